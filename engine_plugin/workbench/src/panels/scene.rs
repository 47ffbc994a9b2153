//! Plays an outcome of the open exchange for any cast, on a copy of the story.

use bevy_cif::cif::{Error, Exchange, Name, Played};
use bevy_egui::egui::Ui;

use super::{
    memo::Memo,
    theme,
    trial::Casting,
    widgets::{pick_word, scroll},
};
use crate::editing::{item::Item, outline::title, session::Session, trial::Binding};

#[derive(Default)]
pub(super) struct ScenePanel {
    outcome: Option<Name>,
    casting: Casting,
    played: Memo<(u64, Name, Name, Binding), Result<Played, Error>>,
}

impl ScenePanel {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session, item: &Item) {
        let society = session.preview();
        let book = society.rulebook();
        let open = item
            .lineage
            .last()
            .filter(|node| matches!(node.name(), "Accept" | "Neutral" | "Reject"))
            .map(title);
        let around = item
            .lineage
            .iter()
            .find(|node| node.name() == "Exchange")
            .map(title);
        // A shared outcome stands outside any exchange, so take the first that leads to it.
        let fits = |exchange: &&Exchange| match around {
            Some(name) => exchange.name == name,
            None => book
                .outcomes_of(exchange)
                .any(|(name, _)| open == Some(name.as_str())),
        };
        let Some(exchange) = book.exchanges().iter().find(fits) else {
            ui.weak("Open an exchange or an outcome to see its scene.");
            return;
        };
        let outcomes: Vec<(&Name, &[Name])> = book.outcomes_of(exchange).collect();
        let wanted = open.or(self.outcome.as_deref());
        let found = outcomes
            .iter()
            .find(|(name, _)| wanted == Some(name.as_str()))
            .or(outcomes.first());
        let Some(&(outcome, roles)) = found else {
            return;
        };
        if open.is_none()
            && let Some(name) = pick_word(
                ui,
                "outcome",
                outcome,
                outcomes.iter().map(|&(name, _)| name),
            )
        {
            self.outcome = Some(name.clone());
        }
        let roles: Vec<String> = roles.iter().map(ToString::to_string).collect();
        let free = |binding: &Binding| {
            society
                .on_stage()
                .find(|&who| binding.iter().all(|&(_, taken)| taken != who))
        };
        let binding = self.casting.show(ui, society, &roles, free);
        let key = (
            session.revision(),
            exchange.name.clone(),
            outcome.clone(),
            binding.clone(),
        );
        let play = || {
            society
                .clone()
                .force_outcome(Some(exchange.name.as_str()), outcome, &binding)
        };
        match &*self.played.get(key, play) {
            Ok(played) => scroll(ui, "scene", |ui| {
                for line in &played.scene.lines {
                    let speaker = binding
                        .iter()
                        .find(|&&(_, member)| line.speaker == Some(member));
                    let colour =
                        speaker.map_or(theme::FAINT, |(role, _)| theme::role(role, &roles));
                    ui.colored_label(colour, line.to_string());
                }
                for change in &played.happening.changes {
                    ui.weak(society.describe(change));
                }
                for signal in &played.happening.signals {
                    ui.weak(format!("-> {}", society.describe_signal(signal)));
                }
            }),
            Err(error) => _ = ui.colored_label(theme::BAD, error.to_string()),
        }
    }
}
