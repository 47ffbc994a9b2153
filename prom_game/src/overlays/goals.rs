//! Goals as live checklists.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_cif::cif::{Gauge, Goal, Playthrough};
use bevy_egui::egui::{CollapsingHeader, RichText, TextStyle, Ui, vec2};

use super::{Panel, close};
use crate::{
    school::{School, Session, ShownHint},
    storage::Settings,
    ui::{
        theme::{self, BAD, FADED, GOOD, icons},
        widgets,
    },
};

pub(super) fn draw(
    mut panel: Panel,
    mut hint: ResMut<ShownHint>,
    school: School,
    settings: Res<Settings>,
) -> Result {
    let session = school.session()?;
    let story = session
        .now
        .story()
        .ok_or("free play has no goals to show")?;
    let goals = story
        .goals
        .iter()
        .map(|goal| 110.0 + 28.0 * goal.checks.len() as f32);
    let height = settings.text_size.scale() * (110.0 + goals.sum::<f32>());
    panel.show(
        "Goals",
        vec2(720.0, height.min(620.0)),
        |ui, _, commands| {
            widgets::scrolling(ui, "goals", |ui| {
                ui.label(story.about.as_str());
                for goal in &story.goals {
                    ui.separator();
                    checklist(ui, &session, goal, TextStyle::Body);
                    if session.now.is_over() || states(&session, goal).iter().all(|it| it.holds) {
                        continue;
                    }
                    if let Some(advice) = &goal.hint {
                        let header = CollapsingHeader::new(theme::faded("Word in the hallway"))
                            .id_salt(&goal.id);
                        header.show(ui, |ui| ui.label(advice.as_str()));
                    }
                    let button = ui.button(format!("{} Hint", icons::LIGHTBULB));
                    if widgets::named(button, &format!("Hint for {}", goal.title)).clicked() {
                        hint.ask(goal, &session, commands);
                        close(commands);
                    }
                }
            });
        },
    )
}

/// Whether one check holds, and whether it did before the last move.
pub(crate) struct CheckState {
    pub holds: bool,
    held: bool,
}

impl CheckState {
    pub(crate) fn mark(&self) -> RichText {
        match (self.holds, self.held) {
            (true, _) => RichText::new(icons::CHECK_CIRCLE).color(GOOD),
            (false, true) => RichText::new(icons::WARNING_CIRCLE).color(BAD),
            (false, false) => RichText::new(icons::X_CIRCLE).color(FADED.gamma_multiply(0.55)),
        }
    }
}

pub(crate) fn states(session: &Session, goal: &Goal) -> Vec<CheckState> {
    let checks = |moment: &Playthrough| moment.checks(&goal.id).unwrap_or_default();
    // From before an edit, they may be other checks.
    let is_comparable = Arc::ptr_eq(
        session.before().society().rulebook(),
        session.society.rulebook(),
    );
    let before = if is_comparable {
        session.before()
    } else {
        &session.now
    };
    let pairs = checks(&session.now).into_iter().zip(checks(before));
    pairs
        .map(|(holds, held)| CheckState { holds, held })
        .collect()
}

pub(crate) fn checklist(ui: &mut Ui, session: &Session, goal: &Goal, style: TextStyle) {
    ui.label(RichText::new(goal.title.as_str()).text_style(TextStyle::Button));
    let gauges = session.now.gauges(&goal.id).unwrap_or_default();
    for ((check, state), gauge) in goal.checks.iter().zip(states(session, goal)).zip(gauges) {
        let value = gauge
            .map(|it| format!(": {}", reading(it)))
            .unwrap_or_default();
        let news = match (state.held, state.holds) {
            (false, true) => " (just now!)",
            (true, false) => " (just lost)",
            _ => "",
        };
        let text = RichText::new(format!("{}{value}{news}", check.text)).text_style(style.clone());
        widgets::bullet(ui, state.mark().text_style(style.clone()), |ui| {
            _ = ui.label(text)
        });
    }
}

/// A check's number, as in "54 of 60".
pub(crate) fn reading(gauge: Gauge) -> String {
    if gauge.is_ceiling || gauge.shortfall() < 0 {
        format!("now {}", gauge.value)
    } else {
        format!("{} of {}", gauge.value, gauge.target)
    }
}
