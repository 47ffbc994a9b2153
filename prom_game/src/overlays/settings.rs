//! The settings panel.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Grid, Ui, vec2};

use super::Panel;
use crate::{
    notices::Toasts,
    storage::{Difficulty, Settings, Store, TextSize, TextSpeed, Volume},
    ui::{
        theme::{self, icons},
        widgets,
    },
};

const SIZES: [(TextSize, &str); 3] = [
    (TextSize::Normal, "Normal"),
    (TextSize::Large, "Large"),
    (TextSize::Larger, "Larger"),
];
const SPEEDS: [(TextSpeed, &str); 3] = [
    (TextSpeed::Slow, "Slow"),
    (TextSpeed::Normal, "Brisk"),
    (TextSpeed::Instant, "Instant"),
];
const MOTIONS: [(bool, &str); 2] = [(false, "Full"), (true, "Reduced")];
const DISPLAYS: [(bool, &str); 2] = [(false, "Window"), (true, "Full screen")];
const VOLUMES: [(Volume, &str); 4] = [
    (Volume::Off, "Off"),
    (Volume::Quiet, "Quiet"),
    (Volume::Medium, "Medium"),
    (Volume::Loud, "Loud"),
];
const DIFFICULTIES: [(Difficulty, &str); 3] = [
    (Difficulty::Freshman, "Freshman"),
    (Difficulty::Junior, "Junior"),
    (Difficulty::Senior, "Senior"),
];

pub(super) fn draw(
    mut panel: Panel,
    mut settings: ResMut<Settings>,
    mut toasts: ResMut<Toasts>,
    store: Res<Store>,
) -> Result {
    let mut chosen = *settings;
    panel.show("Settings", vec2(640.0, 430.0), |ui, _, _| {
        Grid::new("settings").spacing(vec2(24.0, 12.0)).show(ui, |ui| {
            row(ui, "Text size", &mut chosen.text_size, &SIZES);
            row(ui, "Text speed", &mut chosen.text_speed, &SPEEDS);
            row(ui, "Motion", &mut chosen.reduced_motion, &MOTIONS);
            row(ui, "Display", &mut chosen.full_screen, &DISPLAYS);
            row(ui, "Music", &mut chosen.music, &VOLUMES);
            row(ui, "Voices", &mut chosen.voices, &VOLUMES);
            row(ui, "Effects", &mut chosen.effects, &VOLUMES);
            row(ui, "Difficulty", &mut chosen.difficulty, &DIFFICULTIES);
        });
        ui.add_space(10.0);
        let peek = chosen.difficulty.peek_price();
        let undo = chosen.difficulty.undo_price();
        let lower = chosen.difficulty.lower_rank_price();
        ui.label(theme::faded(format!(
            "Difficulty sets prices and nothing else. A peek costs {peek} influence, an undo {undo} and an \
             unlikely exchange {lower}."
        )));
    })?;

    if settings.set_if_neq(chosen) {
        toasts.or_show(store.write("settings", &chosen));
    }
    Ok(())
}

fn row<T: Copy + PartialEq>(ui: &mut Ui, name: &str, value: &mut T, options: &[(T, &str)]) {
    ui.label(theme::bold(name));
    ui.horizontal(|ui| {
        for &(option, text) in options {
            let is_chosen = *value == option;
            let tick = if is_chosen { icons::CHECK_CIRCLE } else { "" };
            let button = Button::new(format!("{tick} {text}").trim()).selected(is_chosen);
            if widgets::named(ui.add(button), text).clicked() {
                *value = option;
            }
        }
    });
    ui.end_row();
}
