//! Setting up free play: who is there, and where.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_cif::cif::{MemberKind, Name, Profile, Rulebook};
use bevy_egui::egui::{Color32, Sense, Ui, vec2};

use super::Screen;
use crate::{
    Options,
    school::{NewStory, School},
    stage::Stage,
    storage::Store,
    ui::{
        Canvas, Easel, page,
        theme::{self, PINK, SKY, icons},
        widgets,
    },
};

const FIRST_ON_STAGE: usize = 5;
const MOST_ON_STAGE: usize = 9;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::FreePlay), suggest);
    super::add(app, Screen::FreePlay, draw);
}

#[derive(Resource)]
struct Choices {
    cast: BTreeSet<Name>,
    setting: Name,
}

fn people(book: &Rulebook) -> impl Iterator<Item = &Profile> {
    book.cast().filter(|it| it.kind == MemberKind::Character)
}

fn suggest(mut commands: Commands, school: School) {
    let first = people(school.society().rulebook()).take(FIRST_ON_STAGE);
    commands.insert_resource(Choices {
        cast: first.map(|profile| profile.id.clone()).collect(),
        setting: "hallway".into(),
    });
}

fn draw(
    mut commands: Commands,
    mut easel: Easel,
    mut stage: ResMut<Stage>,
    mut choices: ResMut<Choices>,
    school: School,
    store: Res<Store>,
    options: Res<Options>,
) -> Result {
    let (mut ui, canvas) = easel.open("free play")?;
    let rect = canvas.rect(90.0, 50.0, 1100.0, 620.0);
    let mut start = false;
    if page::show(&mut ui, canvas, rect, "Free play", |ui| {
        widgets::scrolling(ui, "free play", |ui| {
            pick_cast(ui, canvas, school.society().rulebook(), &mut choices.cast);
            pick_setting(ui, canvas, &mut choices.setting);
            ui.add_space(16.0);
            ui.vertical_centered(|ui| {
                ui.add_enabled_ui(choices.cast.len() >= 2, |ui| {
                    start = widgets::primary(ui, icons::PLAY, "Ring the bell").clicked();
                });
            });
        });
    }) {
        commands.set_state(Screen::Title);
    }

    *stage = Stage::empty(&choices.setting);
    if start {
        let cast = choices.cast.iter().cloned().collect();
        NewStory::free(cast, choices.setting.clone(), &options).choose(&store, &mut commands);
    }
    Ok(())
}

fn tick(is_chosen: bool) -> &'static str {
    if is_chosen { icons::CHECK_CIRCLE } else { "" }
}

fn pick_cast(ui: &mut Ui, canvas: Canvas, book: &Rulebook, cast: &mut BTreeSet<Name>) {
    let count = cast.len();
    ui.heading(format!(
        "Who is there? ({count} of at most {MOST_ON_STAGE})"
    ));
    for (profile, cell) in people(book).zip(page::grid(ui, people(book).count(), 6, 68.0)) {
        let is_chosen = cast.contains(&profile.id);
        let fill = if is_chosen { PINK } else { Color32::WHITE };
        let face = if is_chosen { "Happy" } else { "Neutral" };
        let card = widgets::card(ui, cell, &profile.name, fill, |ui| {
            ui.horizontal_centered(|ui| {
                canvas.portraits.show(ui, 50.0, &profile.id, face);
                ui.label(theme::bold(format!("{} {}", profile.name, tick(is_chosen))));
            });
        });

        if card.on_hover_text(profile.about.as_str()).clicked() {
            if is_chosen {
                cast.remove(&profile.id);
            } else if count < MOST_ON_STAGE {
                cast.insert(profile.id.clone());
            }
        }
    }
}

fn pick_setting(ui: &mut Ui, canvas: Canvas, setting: &mut Name) {
    ui.heading("Where?");
    let settings = canvas.portraits.settings();
    for (&name, cell) in settings
        .iter()
        .zip(page::grid(ui, settings.len(), 6, 128.0))
    {
        let is_chosen = *setting == name;
        let fill = if is_chosen { SKY } else { Color32::WHITE };
        let card = widgets::card(ui, cell, name, fill, |ui| {
            let size = vec2(ui.available_width(), 85.0);
            let (picture, _) = ui.allocate_exact_size(size, Sense::hover());
            let path = format!("settings/{name}");
            canvas.portraits.paint_picture(ui.painter(), &path, picture);
            let words = name.replace('_', " ");
            ui.label(theme::bold(format!("The {words} {}", tick(is_chosen))));
        });
        if card.clicked() {
            *setting = name.into();
        }
    }
}
