//! The title screen.

use bevy::prelude::*;
use bevy_cif::LiveSociety;
use bevy_egui::egui::{Align2, Button, Color32, RichText, Ui, Vec2, pos2, vec2};

use super::Screen;
use crate::{
    Options,
    alt_prom::Deck,
    overlays::{Overlay, open_workbench},
    platform,
    school::{LoadSlot, School},
    stage::{Actor, Stage},
    storage::{Slot, Store, Version},
    ui::{
        Easel,
        theme::{self, GOLD, INK, PAPER, icons},
        widgets,
    },
};

const LOGO: Color32 = Color32::from_rgb(0xf0, 0x4f, 0x93);

/// Who stands where, with what face.
const POSES: [(&str, f32, &str); 6] = [
    ("tobias", 95.0, "Happy"),
    ("wren", 225.0, "Nervous"),
    ("kenji", 355.0, "Smitten"),
    ("dario", 930.0, "Delighted"),
    ("juniper", 1055.0, "Annoyed"),
    ("noor", 1180.0, "Smug"),
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LastPlayed>()
        .add_systems(OnEnter(Screen::Title), find_last_played);
    super::add(app, Screen::Title, draw);
}

/// What "Continue" loads.
#[derive(Resource, Default)]
struct LastPlayed(Option<Slot>);

fn find_last_played(school: School, store: Res<Store>, mut last: ResMut<LastPlayed>) {
    last.0 = store.latest_autosave(school.society().rulebook());
}

fn draw(
    mut commands: Commands,
    mut easel: Easel,
    mut stage: ResMut<Stage>,
    school: School,
    last: Res<LastPlayed>,
    deck: Option<Res<Deck>>,
    options: Res<Options>,
) -> Result {
    *stage = group_photo(school.society());

    let (mut ui, canvas) = easel.open("title")?;
    let height = if last.0.is_some() { 573.0 } else { 525.0 };
    widgets::panel_at(
        &mut ui,
        canvas.rect(440.0, 72.0, 400.0, height),
        PAPER,
        |ui| {
            logo(ui);
            ui.spacing_mut().item_spacing.y = 9.0;
            ui.vertical_centered(|ui| {
                menu(ui, last.0.as_ref(), deck.is_some(), &options, &mut commands)
            });
        },
    );
    Ok(())
}

fn group_photo(society: &LiveSociety) -> Stage {
    let mut stage = Stage::empty("prom");
    for (id, x, emotion) in POSES {
        let member = society.member(id).ok();
        if let Some(mut actor) = member.and_then(|member| Actor::new(society, member, x)) {
            actor.feet.y = 650.0;
            actor.scale = 0.52;
            actor.emotion = Some(emotion.into());
            stage.actors.push(actor);
        }
    }
    stage
}

fn logo(ui: &mut Ui) {
    let centre = pos2(ui.max_rect().center().x, ui.max_rect().top() + 58.0);
    let write = |offset: Vec2, text: &str, font, colour| {
        ui.painter()
            .text(centre + offset, Align2::CENTER_CENTER, text, font, colour);
    };
    write(vec2(3.0, 4.0), "Last Dance", theme::title_font(68.0), INK);
    write(Vec2::ZERO, "Last Dance", theme::title_font(68.0), LOGO);
    let motto = "One week to prom. Everyone has their reasons.";
    write(vec2(0.0, 58.0), motto, theme::hand_font(21.0), INK);
    ui.add_space(152.0);
}

fn menu(
    ui: &mut Ui,
    last: Option<&Slot>,
    has_alt_prom: bool,
    options: &Options,
    commands: &mut Commands,
) {
    let mut is_first = true;
    let mut item = |icon: &str, text: &str| {
        let label = RichText::new(format!("{icon}  {text}")).size(20.0);
        let mut button = Button::new(label).min_size(vec2(260.0, 40.0));
        if std::mem::take(&mut is_first) {
            button = button.fill(GOLD);
        }
        widgets::named(ui.add(button), text).clicked()
    };

    if let Some(slot) = last
        && item(icons::PLAY, "Continue")
    {
        commands.trigger(LoadSlot(slot.clone(), Version::Latest));
    }
    if item(icons::BOOK_OPEN, "Stories") {
        commands.set_state(Screen::Stories);
    }
    if item(icons::EXAM, "Pop quiz") {
        let suggested = options.fresh_seed() % 10_000;
        commands.insert_resource(Overlay::Quiz(suggested.to_string()));
    }
    if item(icons::USERS_THREE, "Free play") {
        commands.set_state(Screen::FreePlay);
    }
    if has_alt_prom && item(icons::VINYL_RECORD, "Alt-Prom") {
        commands.set_state(Screen::NightSetup);
    }
    if item(icons::FOLDER_OPEN, "Load") {
        commands.insert_resource(Overlay::Saves);
    }
    if item(icons::GEAR, "Settings") {
        commands.insert_resource(Overlay::Settings);
    }
    // A page can't quit, and a tablet has no F1.
    if platform::IS_WEB {
        if item(icons::WRENCH, "Workbench") {
            commands.queue(open_workbench);
        }
    } else if item(icons::DOOR_OPEN, "Quit") {
        commands.write_message(AppExit::Success);
    }
}
