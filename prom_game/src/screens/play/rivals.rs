//! What the ambitious are up to, for the player to read.

use bevy_cif::cif::{FactType, Move, Plan, Society};
use bevy_egui::egui::{TextStyle, Ui};

use crate::{
    school::Session,
    ui::{
        theme::{self, BAD, FADED, INK, icons},
        widgets,
    },
};

/// The category of the flags that mark a story's rival.
const AGENDA: &str = "agenda";

/// A line for each rival on stage: what they want, or that they are biding their time or have given up.
pub(super) fn ambitions(ui: &mut Ui, session: &Session) {
    let society = session.society;
    let agendas = society
        .rulebook()
        .types()
        .iter()
        .filter(|it| it.category == AGENDA);
    for member in society.on_stage().filter(|_| !session.now.is_over()) {
        let has = |kind: &FactType| {
            society
                .fact(&kind.key, member, None)
                .is_ok_and(|it| it.value != 0)
        };
        let (text, colour) = match society.ambitions(member).unwrap_or_default().pop() {
            Some((_, why)) => (why, BAD),
            None if agendas.clone().any(has) => {
                (format!("{} is keeping quiet", society.name(member)), FADED)
            }
            None => continue,
        };
        widgets::clipped(
            ui,
            &format!("{} {text}", icons::SWORD),
            TextStyle::Small,
            colour,
            2,
        );
    }
}

/// What somebody is about to do unasked.
pub(super) fn warning(society: &Society, next: &Move) -> String {
    let [one, other] = [next.initiator, next.responder].map(|it| society.name(it));
    let exchange = &next.exchange;
    match next.ambition {
        Some(_) => format!(
            "{one} has a plan, and will try {exchange} on {other} after your turn. Point at {one} to read it."
        ),
        None => {
            format!("{one} can't wait much longer to try {exchange} on {other}. You have one turn.")
        }
    }
}

pub(super) fn plan(ui: &mut Ui, plan: &Plan) {
    ui.label(theme::bold(format!("{} {}.", icons::SWORD, plan.why)).color(BAD));
    for (number, planned) in (1..).zip(&plan.moves) {
        widgets::clipped(
            ui,
            &format!("{number}. {}.", planned.text),
            TextStyle::Small,
            INK,
            2,
        );
    }
}
