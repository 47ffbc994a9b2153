//! Setting up free play: who is there, and where.

use bevy_cif::cif::{MemberKind, Name};
use bevy_egui::egui::{Color32, Sense, Ui, vec2};

use super::{grid, page};
use crate::{
    Game,
    model::Screen,
    ui::{
        Canvas,
        stage::Stage,
        theme::{self, PINK, SKY, icons},
        widgets,
    },
};

const MOST_ON_STAGE: usize = 9;

pub(in crate::ui) fn free_play(ui: &mut Ui, canvas: Canvas, game: &mut Game) -> Stage {
    page(
        ui,
        canvas,
        canvas.rect(90.0, 50.0, 1100.0, 620.0),
        "Free play",
        game,
        |ui, game| {
            let Screen::FreePlay { cast, setting } = &mut game.screen else {
                return;
            };
            let mut start = false;
            widgets::scrolling(ui, "free play", |ui| {
                ui.heading(format!(
                    "Who is there? ({} of at most {MOST_ON_STAGE})",
                    cast.len()
                ));
                let people: Vec<_> = game
                    .book
                    .cast()
                    .filter(|profile| profile.kind == MemberKind::Character)
                    .collect();
                for (profile, cell) in people.iter().zip(grid(ui, people.len(), 6, 68.0)) {
                    let chosen = cast.contains(&profile.id);
                    let response = widgets::card(
                        ui,
                        cell,
                        &profile.name,
                        if chosen { PINK } else { Color32::WHITE },
                        |ui| {
                            ui.horizontal_centered(|ui| {
                                canvas.portraits.show(
                                    ui,
                                    50.0,
                                    &profile.id,
                                    if chosen { "Happy" } else { "Neutral" },
                                );
                                ui.label(theme::bold(format!(
                                    "{} {}",
                                    profile.name,
                                    if chosen { icons::CHECK_CIRCLE } else { "" }
                                )));
                            });
                        },
                    );
                    if response.on_hover_text(profile.about.as_str()).clicked()
                        && !cast.remove(&profile.id)
                        && cast.len() < MOST_ON_STAGE
                    {
                        cast.insert(profile.id.clone());
                    }
                }
                ui.heading("Where?");
                let settings = canvas.portraits.settings();
                for (&name, cell) in settings.iter().zip(grid(ui, settings.len(), 6, 128.0)) {
                    let chosen = *setting == name;
                    let response = widgets::card(
                        ui,
                        cell,
                        name,
                        if chosen { SKY } else { Color32::WHITE },
                        |ui| {
                            let (picture, _) = ui.allocate_exact_size(
                                vec2(ui.available_width(), 85.0),
                                Sense::hover(),
                            );
                            canvas.portraits.paint_picture(
                                ui.painter(),
                                &format!("settings/{name}"),
                                picture,
                            );
                            ui.label(theme::bold(format!(
                                "The {} {}",
                                name.replace('_', " "),
                                if chosen { icons::CHECK_CIRCLE } else { "" }
                            )));
                        },
                    );
                    if response.clicked() {
                        *setting = Name::from(name);
                    }
                }
                ui.add_space(16.0);
                ui.vertical_centered(|ui| {
                    start = ui
                        .add_enabled_ui(cast.len() >= 2, |ui| {
                            widgets::primary(ui, icons::PLAY, "Ring the bell")
                        })
                        .inner
                        .clicked()
                });
            });
            if start {
                let (cast, setting) = (cast.iter().cloned().collect(), setting.clone());
                let started = game.start_free_play(cast, setting);
                game.or_toast(started);
            }
        },
    );
    Stage::empty(if let Screen::FreePlay { setting, .. } = &game.screen {
        setting
    } else {
        "hallway"
    })
}
