//! Picking a side in Alt-Prom.

use bevy::prelude::*;
use bevy_cif::{SocialWorldAsset, cif::MemberKind};

use super::Screen;
use crate::{
    alt_prom::BeginNight,
    assets::Worlds,
    notices::Mistakes,
    stage::Stage,
    ui::{
        Easel, page,
        theme::{self, icons},
        widgets,
    },
};

const RULES: [&str; 2] = [
    "Across the gym, two cliques want their playlist on. Kenji has the aux cable, and he is watching \
     how they behave. He warms to kindness, honesty and help, and cools at cruelty, boasting and whining.",
    "You can't tell anyone what to do. Play cards on people to change what they need, and their needs \
     pick the games they play. The sound check takes three minutes.",
];

pub(super) fn plugin(app: &mut App) {
    super::add(app, Screen::NightSetup, draw);
}

fn draw(
    mut commands: Commands,
    mut easel: Easel,
    mut stage: ResMut<Stage>,
    handles: Res<Worlds>,
    worlds: Res<Assets<SocialWorldAsset>>,
    mistakes: Res<Mistakes>,
) -> Result {
    *stage = Stage::empty("prom");
    let world = handles.alt_prom.as_ref().and_then(|it| worlds.get(it));
    let book = world.and_then(|it| it.rulebook().ok());
    let book = book.filter(|_| mistakes.alt_prom.is_none());

    let (mut ui, canvas) = easel.open("night set-up")?;
    let rect = canvas.rect(300.0, 220.0, 680.0, theme::scaled(&ui, 400.0) - 175.0);
    let back = page::show(&mut ui, canvas, rect, "Alt-Prom", |ui| {
        for paragraph in RULES {
            ui.label(paragraph);
            ui.add_space(6.0);
        }
        ui.add_space(8.0);
        let Some(book) = book else { return };
        ui.horizontal_wrapped(|ui| {
            let cliques = book.cast().filter(|it| it.kind == MemberKind::Thing);
            for (side, clique) in cliques.enumerate() {
                let text = format!("Back {}", clique.name);
                if widgets::button(ui, icons::FLAG_BANNER, &text).clicked() {
                    commands.trigger(BeginNight(Some(side)));
                }
            }
            if widgets::button(ui, icons::FLASK, "Just meddle").clicked() {
                commands.trigger(BeginNight(None));
            }
        });
    });
    if back {
        commands.set_state(Screen::Title);
    }
    Ok(())
}
