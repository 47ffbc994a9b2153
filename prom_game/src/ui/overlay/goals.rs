//! Goals as live checklists.

use bevy_cif::cif::Goal;
use bevy_egui::egui::{RichText, TextStyle, Ui};

use crate::{
    Game,
    model::{hint::Hint, session::Session},
    ui::{
        theme::{BAD, FADED, GOOD, icons},
        widgets,
    },
};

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
    let before = session
        .moments()
        .iter()
        .rev()
        .nth(1)
        .unwrap_or(session.now());
    let [now, before] = [session.now(), before]
        .map(|moment| moment.playthrough.checks(&goal.id).unwrap_or_default());
    now.into_iter()
        .zip(before)
        .map(|(holds, held)| CheckState { holds, held })
        .collect()
}

pub(crate) fn checklist(ui: &mut Ui, session: &Session, goal: &Goal, style: TextStyle) {
    ui.label(RichText::new(goal.title.as_str()).text_style(TextStyle::Button));
    for (check, state) in goal.checks.iter().zip(states(session, goal)) {
        let news = [["", " (just lost)"], [" (just now!)", ""]][usize::from(state.holds)]
            [usize::from(state.held)];
        widgets::bullet(ui, state.mark().text_style(style.clone()), |ui| {
            _ = ui.label(RichText::new(format!("{}{news}", check.text)).text_style(style.clone()))
        });
    }
}

pub(super) fn draw(ui: &mut Ui, game: &mut Game) {
    let Some(session) = game.session() else {
        return;
    };
    let (playthrough, mut asked) = (session.playthrough().clone(), None);
    let Some(story) = playthrough.story() else {
        return;
    };
    widgets::scrolling(ui, "goals", |ui| {
        ui.label(story.about.as_str());
        for (at, goal) in story.goals.iter().enumerate() {
            ui.separator();
            checklist(ui, session, goal, TextStyle::Body);
            let open =
                states(session, goal).iter().any(|state| !state.holds) && !playthrough.is_over();
            if open
                && widgets::named(
                    ui.button(format!("{} Hint", icons::LIGHTBULB)),
                    &format!("Hint for {}", goal.title),
                )
                .clicked()
            {
                asked = Some(at);
            }
        }
    });
    if let Some(goal) = asked {
        session.hint = Hint::new(&playthrough, goal);
        game.overlay = None;
    }
}
