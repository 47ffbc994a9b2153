//! Plays an outcome of the open exchange, or the open reaction, on a copy of the story.

use bevy_cif::cif::{Error, Exchange, Name, Played, Society, inspect::rehearse_reaction};
use bevy_egui::egui::Ui;
use cif_authoring::transcript::{cast_changes, cued_line};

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
    played: Memo<(u64, Name, Name, Binding), Performed>,
    reaction: Memo<(u64, Name), Performed>,
}

/// A scene, and the story as it left it, which holds anyone whom it brought in.
type Performed = Result<(Society, Played), Error>;

impl ScenePanel {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session, item: &Item) {
        match item.lineage.first().filter(|it| it.name() == "Reaction") {
            Some(reaction) => self.reaction(ui, session, title(reaction)),
            None => self.outcome(ui, session, item),
        }
    }

    fn reaction(&mut self, ui: &mut Ui, session: &Session, name: &str) {
        let play = || {
            let mut after = session.preview().clone();
            let played = rehearse_reaction(&mut after, name)?;
            Ok((after, played))
        };
        let key = (session.revision(), Name::from(name));
        script(ui, self.reaction.get(key, play));
    }

    fn outcome(&mut self, ui: &mut Ui, session: &Session, item: &Item) {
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
            ui.weak("Open an exchange, an outcome or a reaction to see its scene.");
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
            let mut after = society.clone();
            let played = after.force_outcome(Some(exchange.name.as_str()), outcome, &binding)?;
            Ok((after, played))
        };
        script(ui, self.played.get(key, play));
    }
}

/// What is said, in the colours of the roles, and what it changes.
fn script(ui: &mut Ui, performed: &Performed) {
    let (society, played) = match performed {
        Ok(performed) => performed,
        Err(error) => {
            ui.colored_label(theme::BAD, error.to_string());
            return;
        }
    };
    let cast = &played.happening.roles;
    let roles: Vec<String> = cast.iter().map(|(role, _)| role.to_string()).collect();

    scroll(ui, "scene", |ui| {
        for line in &played.scene.lines {
            let speaker = cast
                .iter()
                .find(|&&(_, member)| line.speaker == Some(member));
            let colour = speaker.map_or(theme::FAINT, |(role, _)| theme::role(role, &roles));
            ui.colored_label(colour, cued_line(society, line));
        }
        for change in &played.happening.changes {
            ui.weak(society.describe(change));
        }
        for change in cast_changes(society, &played.happening) {
            ui.weak(change);
        }
        for signal in &played.happening.signals {
            ui.weak(format!("-> {}", society.describe_signal(signal)));
        }
        for effect in &played.happening.skipped {
            ui.colored_label(theme::WARNING, format!("skipped: {effect}"));
        }
    });
}
