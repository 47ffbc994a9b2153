//! Beginning a conversation, and picking what to say in it.

use bevy::prelude::*;
use bevy_cif::{
    cif::{Choice, Line, Locked, Society},
    prelude::*,
};
use bevy_egui::egui::{Color32, Key, RichText, TextStyle, Ui};

use crate::{
    overlays::Overlay,
    school::{Fork, School, Session},
    stage::Stage,
    ui::{
        Canvas, Easel, page,
        theme::{self, FADED, INK, PAPER, SHADE, icons},
        widgets,
    },
};

/// Fills the tray while a conversation can be begun.
pub(super) fn invite(
    ui: &mut Ui,
    society: &Society,
    begin: &BeginConversation,
    commands: &mut Commands,
) {
    ui.vertical_centered(|ui| {
        ui.label(RichText::new(begin.name.as_str()).font(theme::title_font(32.0)));
        if let Ok(conversation) = society.rulebook().conversation(&begin.name) {
            ui.label(conversation.about.as_str());
        }
        ui.add_space(4.0);
        if widgets::primary(ui, icons::MICROPHONE_STAGE, "Take the floor").clicked() {
            commands.trigger(begin.clone());
        }
        ui.label(theme::faded(
            "Or let the moment pass, and spend the turn on any two people.",
        ));
    });
}

pub(super) fn draw(
    mut commands: Commands,
    mut easel: Easel,
    mut stage: ResMut<Stage>,
    school: School,
) -> Result {
    let session = school.session()?;
    let society = session.society;
    let Some(fork) = Fork::of(society) else {
        return Ok(());
    };
    *stage = Stage::of(
        session.setting(),
        society,
        &session.cast(),
        &fork.participants,
    );

    let (mut ui, canvas) = easel.open("talking")?;
    if canvas.pressed(&ui, Key::Escape) {
        commands.insert_resource(Overlay::Menu);
    }
    let picked = widgets::panel_at(&mut ui, canvas.tray(), PAPER, |ui| {
        let name = society.name(fork.chooser);
        ui.heading(format!("{}: what does {name} do?", fork.conversation));
        if let Some(line) = last_line(&session) {
            let text = match line.speaker {
                Some(_) => format!("{}: “{}”", line.speaker_name, line.text),
                None => line.text.clone(),
            };
            widgets::clipped(ui, &text, TextStyle::Small, FADED, 1);
        }
        cards(ui, canvas, &fork)
    });
    if let Some((choice, speaker)) = picked.zip(society.entity(fork.chooser)) {
        commands.trigger(Speak::chosen(speaker, choice.clone()));
    }
    Ok(())
}

/// What the player is answering.
fn last_line<'a>(session: &Session<'a>) -> Option<&'a Line> {
    let beats = &session.past.last()?.result.as_ref()?.turn.played;
    beats.last()?.scene.lines.last()
}

/// Returns the one that was picked.
fn cards<'a>(ui: &mut Ui, canvas: Canvas, fork: &'a Fork) -> Option<&'a Choice> {
    let count = fork.choices.len() + fork.locked.len();
    let height = ui.available_height();
    let cells = page::grid(ui, count, count.max(1), height);
    let (open, shut) = cells.split_at(fork.choices.len());

    let mut picked = None;
    for (at, (choice, &cell)) in fork.choices.iter().zip(open).enumerate() {
        let card = widgets::card(ui, cell, &choice.title, Color32::WHITE, |ui| {
            open_face(ui, at, choice)
        });
        if card.clicked() || canvas.numbered(ui, at) {
            picked = Some(choice);
        }
    }
    for (locked, &cell) in fork.locked.iter().zip(shut) {
        ui.painter().rect_filled(cell, 10, SHADE);
        widgets::within(ui, cell.shrink(9.0), |ui| locked_face(ui, locked));
    }
    picked
}

fn open_face(ui: &mut Ui, at: usize, choice: &Choice) {
    widgets::clipped(
        ui,
        &format!("{} {}", at + 1, choice.title),
        TextStyle::Button,
        INK,
        2,
    );
    if let Some(reason) = choice.reasons.first() {
        widgets::clipped(ui, &reason.text, TextStyle::Body, INK, 2);
    }
}

fn locked_face(ui: &mut Ui, locked: &Locked) {
    widgets::clipped(
        ui,
        &format!("{} {}", icons::LOCK, locked.title),
        TextStyle::Button,
        FADED,
        2,
    );
    widgets::clipped(ui, &locked.reason, TextStyle::Small, INK, 3);
}
