//! Asking for a pop quiz, and waiting for it.

use bevy::prelude::*;
use bevy_egui::egui::{Key, TextEdit, Vec2, vec2};

use super::{Overlay, Panel};
use crate::{
    school::{LoadSlot, QUIZ, SetQuiz},
    storage::{Slot, Store, Version},
    ui::{
        theme::{self, BAD, icons},
        widgets,
    },
};

const SIZE: Vec2 = vec2(680.0, 180.0);

pub(super) fn ask(In(mut typed): In<String>, mut panel: Panel, store: Res<Store>) -> Result {
    let last = Slot::Auto(Some(QUIZ.into()));
    panel.show("Pop quiz", SIZE, |ui, canvas, commands| {
        ui.label("Every number makes a puzzle that can be solved, and that has no easy answer. Give a friend the number, and they get the same one.");
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            let field = ui.add(TextEdit::singleline(&mut typed).desired_width(150.0).margin(vec2(8.0, 4.0)));
            if field.changed() {
                commands.insert_resource(Overlay::Quiz(typed.clone()));
            }
            let Ok(number) = typed.trim().parse() else {
                ui.colored_label(BAD, "That takes a whole number, of up to 19 digits.");
                return;
            };
            let is_entered = field.lost_focus() && canvas.pressed(ui, Key::Enter);
            if widgets::primary(ui, icons::PLAY, "Turn the paper over").clicked() || is_entered {
                commands.trigger(SetQuiz(number));
            }
        });
        if store.has(&last, Version::Latest) {
            ui.horizontal(|ui| {
                if widgets::button(ui, icons::FOLDER_OPEN, "Pick up the last one").clicked() {
                    commands.trigger(LoadSlot(last, Version::Latest));
                }
                ui.label(theme::faded("Your first move in a new quiz replaces it."));
            });
        }
    })
}

pub(super) fn wait(In(number): In<u64>, mut panel: Panel) -> Result {
    panel.show("Pop quiz", SIZE, |ui, _, _| {
        ui.add_space(30.0);
        ui.horizontal(|ui| {
            ui.spinner();
            ui.label(format!(
                "Setting quiz {number}, and making sure that there is no easy way out…"
            ));
        });
    })
}
