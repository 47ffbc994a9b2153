//! The title screen.

use bevy_cif::cif::MemberKind;
use bevy_egui::egui::{Align2, Button, Color32, RichText, Ui, Vec2, pos2, vec2};

use crate::{
    Game,
    model::{AUTOSAVE, Overlay, Screen},
    ui::{
        Canvas,
        stage::{Actor, Stage},
        theme::{self, GOLD, INK, PAPER, icons},
        widgets,
    },
};

pub(in crate::ui) fn title(ui: &mut Ui, canvas: Canvas, game: &mut Game) -> Stage {
    widgets::panel_at(
        ui,
        canvas.rect(
            440.0,
            96.0,
            400.0,
            if game.store.has(AUTOSAVE, false) {
                524.0
            } else {
                476.0
            },
        ),
        PAPER,
        |ui| {
            let centre = pos2(ui.max_rect().center().x, ui.max_rect().top() + 58.0);
            for (offset, colour) in [
                (vec2(3.0, 4.0), INK),
                (Vec2::ZERO, Color32::from_rgb(0xf0, 0x4f, 0x93)),
            ] {
                ui.painter().text(
                    centre + offset,
                    Align2::CENTER_CENTER,
                    "Last Dance",
                    theme::title_font(68.0),
                    colour,
                );
            }
            ui.painter().text(
                centre + vec2(0.0, 58.0),
                Align2::CENTER_CENTER,
                "One week to prom. Everyone has their reasons.",
                theme::hand_font(21.0),
                INK,
            );
            ui.add_space(152.0);
            ui.spacing_mut().item_spacing.y = 9.0;
            ui.vertical_centered(|ui| title_buttons(ui, game));
        },
    );
    let poses = [
        ("tobias", 95.0, "Happy"),
        ("wren", 225.0, "Nervous"),
        ("kenji", 355.0, "Smitten"),
        ("dario", 930.0, "Delighted"),
        ("juniper", 1055.0, "Annoyed"),
        ("noor", 1180.0, "Smug"),
    ];
    let actors = poses.map(|(id, x, emotion)| Actor {
        feet: pos2(x, 650.0),
        scale: 0.52,
        ..Actor::new(id, x, emotion)
    });
    Stage {
        actors: actors.into(),
        ..Stage::empty("prom")
    }
}

fn title_buttons(ui: &mut Ui, game: &mut Game) {
    let (saved, mut first) = (game.store.has(AUTOSAVE, false), true);
    let mut item = |icon: &str, text: &str| {
        let button = Button::new(RichText::new(format!("{icon}  {text}")).size(20.0))
            .min_size(vec2(260.0, 40.0));
        widgets::named(
            ui.add(if std::mem::take(&mut first) {
                button.fill(GOLD)
            } else {
                button
            }),
            text,
        )
        .clicked()
    };
    if saved && item(icons::PLAY, "Continue") {
        game.load(AUTOSAVE, false);
    }
    if item(icons::BOOK_OPEN, "Stories") {
        game.go_to(Screen::Stories);
    }
    if item(icons::USERS_THREE, "Free play") {
        let cast = game
            .book
            .cast()
            .filter(|profile| profile.kind == MemberKind::Character)
            .take(5)
            .map(|profile| profile.id.clone())
            .collect();
        game.go_to(Screen::FreePlay {
            cast,
            setting: "hallway".into(),
        });
    }
    if game.alt_prom.is_some() && item(icons::VINYL_RECORD, "Alt-Prom") {
        game.go_to(Screen::NightSetup);
    }
    if item(icons::FOLDER_OPEN, "Load") {
        game.overlay = Some(Overlay::Saves {
            name: String::new(),
        });
    }
    if item(icons::GEAR, "Settings") {
        game.overlay = Some(Overlay::Settings);
    }
    game.quit |= item(icons::DOOR_OPEN, "Quit");
}
