//! What has happened, newest first. Each change stands under its cause.

use bevy_cif::cif::{Cause, Happening, Society};
use bevy_egui::egui::{Label, RichText, Sense, Ui};

use crate::{
    Game,
    model::Overlay,
    ui::{
        theme::{self, BAD, FADED, icons},
        widgets,
    },
};

pub(super) fn draw(ui: &mut Ui, game: &mut Game, opened: Option<i64>) {
    let Some(session) = game.session() else {
        return;
    };
    let (society, cast, mut rewind, mut open) = (session.society(), session.cast(), None, opened);
    widgets::scrolling(ui, "timeline", |ui| {
        let latest = |at: usize| {
            session.moments()[at]
                .playthrough
                .society()
                .history()
                .next_back()
                .map_or(i64::MIN, |it| it.id)
        };
        for at in (1..session.moments().len()).rev() {
            let [before, after] = [at - 1, at].map(|at| &session.moments()[at].playthrough);
            let took_turn = after.society().step() > before.society().step();
            ui.horizontal(|ui| {
                let heading = if took_turn {
                    format!("Turn {}", before.society().step() + 1)
                } else {
                    "The bell".to_owned()
                };
                ui.heading(&heading);
                if widgets::named(
                    ui.button(
                        RichText::new(format!("{} Rewind to before this", icons::REWIND)).small(),
                    ),
                    &format!("Rewind {heading}"),
                )
                .clicked()
                {
                    rewind = Some(at - 1);
                }
            });
            society
                .history()
                .filter(|it| it.id > latest(at - 1) && it.id <= latest(at))
                .for_each(|it| entry(ui, society, it, None));
            ui.separator();
        }
        ui.heading("Before all this");
        for it in society.history().rev().filter(|it| {
            it.id <= latest(0)
                && (it.id < 0 || it.cause != Cause::Authored)
                && cast.iter().any(|&member| it.involves(member))
        }) {
            entry(ui, society, it, Some(&mut open));
        }
    });
    game.overlay = Some(Overlay::Timeline(open));
    if let Some(moment) = rewind {
        game.rewind(moment);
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
