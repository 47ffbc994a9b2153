//! The pause menu, settings and saves.

use bevy_egui::egui::{Button, Grid, TextEdit, Ui, vec2};

use crate::{
    Game,
    model::{
        Overlay, Screen,
        settings::{Difficulty, TextSize, TextSpeed},
    },
    ui::{
        theme::{self, icons},
        widgets,
    },
};

pub(super) fn menu(ui: &mut Ui, game: &mut Game) {
    ui.spacing_mut().item_spacing.y = 8.0;
    ui.spacing_mut().button_padding.y = 8.0;
    ui.vertical_centered_justified(|ui| {
        let in_story = game.session().is_some();
        if in_story && widgets::button(ui, icons::FLOPPY_DISK, "Save or load").clicked() {
            game.overlay = Some(Overlay::Saves {
                name: String::new(),
            });
        }
        if in_story && widgets::button(ui, icons::EXPORT, "Export this story").clicked() {
            game.export();
        }
        if in_story && widgets::button(ui, icons::REWIND, "Start over").clicked() {
            game.rewind(0);
        }
        if widgets::button(ui, icons::GEAR, "Settings").clicked() {
            game.overlay = Some(Overlay::Settings);
        }
        if widgets::button(ui, icons::HOUSE, "Back to the title").clicked() {
            game.go_to(Screen::Title);
        }
    });
}

pub(super) fn settings(ui: &mut Ui, game: &mut Game) {
    let mut settings = game.settings;
    Grid::new("settings")
        .spacing(vec2(24.0, 12.0))
        .show(ui, |ui| {
            options(
                ui,
                "Text size",
                &mut settings.text_size,
                &[
                    (TextSize::Normal, "Normal"),
                    (TextSize::Large, "Large"),
                    (TextSize::Larger, "Larger"),
                ],
            );
            options(
                ui,
                "Text speed",
                &mut settings.text_speed,
                &[
                    (TextSpeed::Slow, "Slow"),
                    (TextSpeed::Normal, "Brisk"),
                    (TextSpeed::Instant, "Instant"),
                ],
            );
            options(
                ui,
                "Motion",
                &mut settings.reduced_motion,
                &[(false, "Full"), (true, "Reduced")],
            );
            options(
                ui,
                "Display",
                &mut settings.full_screen,
                &[(false, "Window"), (true, "Full screen")],
            );
            options(
                ui,
                "Difficulty",
                &mut settings.difficulty,
                &[
                    (Difficulty::Freshman, "Freshman"),
                    (Difficulty::Junior, "Junior"),
                    (Difficulty::Senior, "Senior"),
                ],
            );
        });
    ui.add_space(10.0);
    let (peek, lower) = (
        settings.difficulty.peek_price(),
        settings.difficulty.lower_rank_price(),
    );
    ui.label(theme::faded(format!(
        "Difficulty sets prices and nothing else. A peek costs {peek} influence, and an unlikely exchange {lower}."
    )));
    if settings != game.settings {
        game.settings = settings;
        let written = game.store.write("settings", &settings);
        game.or_toast(written);
    }
}

fn options<T: Copy + PartialEq>(ui: &mut Ui, name: &str, value: &mut T, options: &[(T, &str)]) {
    ui.label(theme::bold(name));
    ui.horizontal(|ui| {
        for &(option, text) in options {
            let chosen = *value == option;
            let button = Button::new(if chosen {
                format!("{} {text}", icons::CHECK_CIRCLE)
            } else {
                text.to_owned()
            })
            .selected(chosen);
            if widgets::named(ui.add(button), text).clicked() {
                *value = option;
            }
        }
    });
    ui.end_row();
}

pub(super) fn saves(ui: &mut Ui, game: &mut Game) {
    let (in_story, mut slot) = (game.session().is_some(), None);
    if let (Some(Overlay::Saves { name }), true) = (&mut game.overlay, in_story) {
        ui.horizontal(|ui| {
            ui.add(
                TextEdit::singleline(name)
                    .hint_text("Name this save")
                    .desired_width(380.0)
                    .margin(vec2(8.0, 4.0)),
            );
            slot = widgets::primary(ui, icons::FLOPPY_DISK, "Save")
                .clicked()
                .then(|| name.clone());
        });
        ui.separator();
    }
    if let Some(slot) = slot.filter(|slot| game.save(slot)) {
        game.toast(format!("Saved as “{slot}”"));
    }
    let slots = game.store.slots();
    if slots.is_empty() {
        ui.label("No saves yet. The game saves itself after every turn.");
    }
    widgets::scrolling(ui, "saves", |ui| {
        for (time, slot) in slots {
            ui.horizontal(|ui| {
                if widgets::button(ui, icons::FOLDER_OPEN, &slot).clicked() {
                    game.load(&slot, false);
                }
                ui.label(theme::faded(
                    match time.elapsed().unwrap_or_default().as_secs() / 60 {
                        0..2 => "just now".to_owned(),
                        minutes @ 2..120 => format!("{minutes} minutes ago"),
                        minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
                        minutes => format!("{} days ago", minutes / 1440),
                    },
                ));
            });
        }
    });
}

pub(super) fn damaged(ui: &mut Ui, game: &mut Game, slot: &str, cause: &str) {
    ui.label(format!("“{slot}” can't be loaded: {cause}."));
    ui.add_space(10.0);
    if !game.store.has(slot, true) {
        ui.label("There is no earlier save under that name.");
    } else if widgets::primary(ui, icons::REWIND, "Load the one before it").clicked() {
        game.load(slot, true);
    }
}
