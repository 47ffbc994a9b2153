//! The storylines that have been found, why others have not, and what the ambitious are up to.

use std::{collections::BTreeMap, sync::Arc};

use bevy_cif::cif::{Name, Society, Storyline, StorylineMatch};
use bevy_egui::egui::{Panel, Ui};
use cif_authoring::transcript::{self, storyline_heading};

use super::{
    memo::Memo,
    theme,
    widgets::{inset, rows, scroll},
};
use crate::editing::session::Session;

/// The most matches of a storyline that are told.
const TOLD: usize = 30;

#[derive(Default)]
pub(super) struct StorylinesPanel {
    /// `None` shows the plans.
    chosen: Option<Name>,
    /// For each storyline that has matches, how many are complete and how many are under way.
    counts: Memo<u64, BTreeMap<Name, (usize, usize)>>,
    account: Memo<(u64, Name), Account>,
    plans: Memo<u64, Vec<String>>,
}

/// What there is to say of one storyline.
struct Account {
    /// Why it has no complete match.
    lack: Option<String>,
    /// Its furthest and latest matches, each with its prose.
    tales: Vec<(Arc<StorylineMatch>, String)>,
}

impl StorylinesPanel {
    /// Returns the id of a happening whose causes were asked for.
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session) -> Option<i64> {
        Panel::left("storylines")
            .default_size(330.0)
            .show(ui, |ui| self.list(ui, session));

        let book = session.society().rulebook();
        let mut asked = None;
        inset(ui, |ui| {
            scroll(ui, "account", |ui| {
                match self.chosen.as_ref().and_then(|id| book.storyline(id).ok()) {
                    Some(storyline) => asked = self.storyline(ui, session, storyline),
                    None => self.plans(ui, session),
                }
            });
        });
        asked
    }

    fn list(&mut self, ui: &mut Ui, session: &Session) {
        let society = session.society();
        ui.selectable_value(&mut self.chosen, None, "Plans");
        ui.separator();
        let all = society.rulebook().storylines();
        if all.is_empty() {
            ui.weak("This world has no storylines. Make one under Content.");
        }
        let counts = &*self.counts.get(session.revision(), || count(society));
        rows(ui, "storylines", all.len(), |ui, at| {
            let Storyline { id, title, .. } = &all[at];
            ui.selectable_value(&mut self.chosen, Some(id.clone()), title.as_str());
            let (complete, under_way) = counts.get(id).copied().unwrap_or_default();
            if complete > 0 {
                ui.colored_label(theme::GOOD, format!("{complete} complete"));
            }
            if under_way > 0 {
                ui.weak(format!("{under_way} under way"));
            }
        });
    }

    fn storyline(&mut self, ui: &mut Ui, session: &Session, storyline: &Storyline) -> Option<i64> {
        let society = session.society();
        let key = (session.revision(), storyline.id.clone());
        let account = self.account.get(key, || Account::new(society, storyline));
        ui.heading(storyline.title.as_str());
        if let Some(lack) = &account.lack {
            ui.colored_label(theme::WARNING, lack);
        }

        let mut asked = None;
        for (found, tale) in &account.tales {
            ui.separator();
            let colour = if found.is_complete {
                theme::GOOD
            } else {
                theme::FAINT
            };
            ui.colored_label(colour, storyline_heading(society, found));
            ui.label(tale);
            ui.horizontal_wrapped(|ui| {
                ui.weak("Causes of");
                for (stage, happening) in storyline.stages().zip(&found.happenings) {
                    if ui.link(stage.as_str()).clicked() {
                        asked = Some(happening.id);
                    }
                }
            });
        }
        asked
    }

    fn plans(&mut self, ui: &mut Ui, session: &Session) {
        let society = session.society();
        let plans = self.plans.get(session.revision(), || {
            society
                .on_stage()
                .filter(|&member| society.ambitions(member).is_ok_and(|held| !held.is_empty()))
                .map(|member| transcript::plan(society, member).unwrap_or_else(|it| it.to_string()))
                .collect()
        });
        ui.heading("Plans");
        if plans.is_empty() {
            ui.weak("Nobody on stage has an ambition to reach.");
        }
        for plan in &*plans {
            ui.separator();
            ui.label(plan);
        }
    }
}

impl Account {
    fn new(society: &Society, storyline: &Storyline) -> Self {
        let id = &storyline.id;
        let mut all = Vec::from_iter(society.storylines().filter(|found| found.storyline == *id));
        all.sort_by_key(|found| (found.happenings.len(), found.id));
        let told = |found: &Arc<StorylineMatch>| {
            Some((found.clone(), society.retell_storyline(found).ok()?))
        };
        Self {
            lack: society
                .why_no_storyline(id, &[])
                .unwrap_or_else(|error| Some(error.to_string())),
            tales: all.into_iter().rev().take(TOLD).filter_map(told).collect(),
        }
    }
}

fn count(society: &Society) -> BTreeMap<Name, (usize, usize)> {
    let mut counts: BTreeMap<Name, (usize, usize)> = BTreeMap::new();
    for found in society.storylines() {
        let (complete, under_way) = counts.entry(found.storyline.clone()).or_default();
        *if found.is_complete {
            complete
        } else {
            under_way
        } += 1;
    }
    counts
}
