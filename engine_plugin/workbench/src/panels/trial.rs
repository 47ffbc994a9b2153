//! Tries the open item's conditions on chosen characters, or on everyone.

use std::collections::BTreeMap;

use bevy_cif::cif::{Error, MemberId, Name, Society};
use bevy_egui::egui::Ui;
use cif_authoring::transcript::counted;

use super::{
    memo::Memo,
    theme,
    widgets::{pick, rows},
};
use crate::editing::{
    item::Item,
    session::Session,
    trial::{Binding, Trial, try_conditions},
};

#[derive(Default)]
pub(super) struct TrialPanel {
    casting: Casting,
    result: Memo<(u64, String, Binding, Option<&'static str>), Result<Trial, Error>>,
}

/// Who the designer has put in each role.
#[derive(Default)]
pub(super) struct Casting(BTreeMap<String, MemberId>);

impl Casting {
    /// A picker for each role. `fallback` fills one that the designer has left open.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        society: &Society,
        roles: &[String],
        fallback: impl Fn(&Binding) -> Option<MemberId>,
    ) -> Binding {
        let mut binding = Binding::new();
        ui.horizontal_wrapped(|ui| {
            for role in roles {
                ui.colored_label(theme::role(role, roles), role);
                let chosen = self
                    .0
                    .get(role)
                    .copied()
                    .filter(|&member| society.contains(member));
                let chosen = chosen.or_else(|| fallback(&binding));
                let members = society
                    .members()
                    .map(|(member, profile)| (profile.name.to_string(), Some(member)));
                let options = std::iter::once(("anyone".to_owned(), None)).chain(members);
                match pick(
                    ui,
                    role,
                    chosen.map_or("anyone", |member| society.name(member)),
                    options,
                ) {
                    Some(Some(member)) => _ = self.0.insert(role.clone(), member),
                    Some(None) => _ = self.0.remove(role),
                    None => {}
                }
                binding.extend(chosen.map(|member| (Name::from(role.as_str()), member)));
            }
        });
        binding
    }
}

impl TrialPanel {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session, item: &Item) {
        let (society, conditions, viewer) = (session.preview(), item.conditions(), item.viewer());
        if conditions.is_empty() {
            ui.weak("There are no conditions here to test.");
            return;
        }
        let given = self.casting.show(ui, society, &item.roles(), |_| None);
        if given
            .iter()
            .enumerate()
            .any(|(at, (_, member))| given[..at].iter().any(|(_, other)| other == member))
        {
            ui.colored_label(theme::BAD, "Nobody can fill two roles.");
            return;
        }
        let key = (
            session.revision(),
            conditions.join("\n"),
            given.clone(),
            viewer,
        );
        match &*self
            .result
            .get(key, || try_conditions(society, &conditions, &given, viewer))
        {
            Ok(trial) => report(ui, society, trial),
            Err(_) if session.problems().has_errors() => _ = ui.weak("Fix the errors to test it."),
            Err(error) => _ = ui.colored_label(theme::BAD, error.to_string()),
        }
    }
}

fn report(ui: &mut Ui, society: &Society, trial: &Trial) {
    ui.horizontal_wrapped(|ui| {
        for condition in &trial.held {
            ui.colored_label(theme::GOOD, format!("Holds: {condition}."));
        }
    });
    if trial.cut_short {
        ui.colored_label(
            theme::WARNING,
            "There are too many bindings to try them all. Fill a role to see the rest.",
        );
    }
    if let Some((condition, lack)) = &trial.failed {
        ui.colored_label(theme::BAD, format!("Fails: {condition}: {lack}."));
        return;
    }
    ui.strong(format!(
        "Fires for {}",
        counted(trial.bindings.len(), "binding")
    ));
    rows(ui, "bindings", trial.bindings.len(), |ui, at| {
        let filled = trial.bindings[at]
            .iter()
            .map(|(role, member)| format!("{role} = {}", society.name(*member)));
        ui.label(filled.collect::<Vec<String>>().join(", "));
    });
}
