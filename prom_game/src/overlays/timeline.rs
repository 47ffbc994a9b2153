//! What has happened, newest first. Each change stands under its cause.

use bevy::prelude::{Local, Result};
use bevy_cif::{
    Rewind,
    cif::{Cause, Happening, Society},
};
use bevy_egui::egui::{Label, RichText, Sense, Ui, vec2};

use super::{Panel, close};
use crate::{
    school::{School, Session},
    ui::{
        theme::{self, BAD, FADED, icons},
        widgets,
    },
};

/// `opened` is the id of the happening in the backstory whose changes are showing.
pub(super) fn draw(mut panel: Panel, school: School, mut opened: Local<Option<i64>>) -> Result {
    let session = school.session()?;
    panel.show("Timeline", vec2(960.0, 610.0), |ui, _, commands| {
        widgets::scrolling(ui, "timeline", |ui| {
            for position in (0..session.past.len()).rev() {
                if past_move(ui, &session, position) {
                    commands.trigger(Rewind::new(session.entity, position));
                    close(commands);
                }
                ui.separator();
            }
            backstory(ui, &session, &mut opened);
        });
    })
}

/// The id of the last thing that had happened after so many moves.
fn latest(session: &Session, moves: usize) -> i64 {
    let mut history = session.after(moves).society().history();
    history.next_back().map_or(i64::MIN, |it| it.id)
}

/// Returns whether the player asked to go back to before it.
fn past_move(ui: &mut Ui, session: &Session, position: usize) -> bool {
    let past_move = &session.past[position];
    let heading = match past_move.result {
        Some(_) => format!("Turn {}", past_move.before.society().step() + 1),
        None => "The bell".to_owned(),
    };
    let rewind = ui.horizontal(|ui| {
        ui.heading(&heading);
        let text = RichText::new(format!("{} Rewind to before this", icons::REWIND));
        widgets::named(ui.button(text.small()), &format!("Rewind {heading}"))
    });

    let ids = latest(session, position) + 1..=latest(session, position + 1);
    for happening in session.society.history().filter(|it| ids.contains(&it.id)) {
        entry(ui, session.society, happening, None);
    }
    rewind.inner.clicked()
}

/// What had happened to those on stage before the first move, apart from a day's own opening.
fn backstory(ui: &mut Ui, session: &Session, opened: &mut Option<i64>) {
    ui.heading("Before all this");
    let last = latest(session, 0);
    let cast = session.cast();
    for happening in session.society.history().rev() {
        let is_opening = happening.id >= 0 && happening.cause == Cause::Authored;
        if happening.id <= last && !is_opening && cast.iter().any(|&it| happening.involves(it)) {
            entry(ui, session.society, happening, Some(opened));
        }
    }
}

/// With `opened`, its changes show only when it is clicked.
fn entry(ui: &mut Ui, society: &Society, happening: &Happening, opened: Option<&mut Option<i64>>) {
    let (marker, cause) = match &happening.cause {
        Cause::Exchange {
            exchange, verdict, ..
        } => (
            RichText::new(widgets::verdict_look(*verdict).0)
                .color(widgets::verdict_look(*verdict).2),
            format!("{exchange}, {verdict}: "),
        ),
        Cause::Trigger(name) => (
            RichText::new(icons::LIGHTNING).color(BAD),
            format!("{name}: "),
        ),
        Cause::Expiry => (
            RichText::new(icons::HOURGLASS_LOW).color(FADED),
            String::new(),
        ),
        _ => (
            RichText::new(icons::BOOKMARK_SIMPLE).color(FADED),
            String::new(),
        ),
    };
    widgets::bullet(ui, marker, |ui| {
        let text = if happening.cause == Cause::Expiry {
            "Time passes.".to_owned()
        } else {
            format!("{cause}{}.", society.retell(happening))
        };
        let Some(opened) = opened else {
            ui.label(theme::bold(text));
            return widgets::changes(ui, society, &happening.changes);
        };
        if ui.add(Label::new(text).sense(Sense::click())).clicked() {
            *opened = Some(happening.id).filter(|&id| *opened != Some(id));
        }
        for change in happening
            .changes
            .iter()
            .filter(|_| *opened == Some(happening.id))
        {
            ui.label(theme::faded(society.describe(change)));
        }
    });
}
