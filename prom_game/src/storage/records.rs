//! What the player has achieved.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::Resource;
use bevy_cif::cif::{Name, Playthrough, Story};
use serde::{Deserialize, Serialize};

/// For each story that has been finished, the goals met and endings seen.
#[derive(Resource, Default, Serialize, Deserialize)]
pub(crate) struct Records(BTreeMap<Name, Record>);

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub goals: BTreeSet<Name>,
    pub endings: BTreeSet<Name>,
    /// The fewest turns in which the goals of the first ending have been met.
    #[serde(default)]
    pub best: Option<u32>,
}

impl Records {
    pub(crate) fn of(&self, story: &Story) -> Option<&Record> {
        self.0.get(&story.id)
    }

    /// A story's par beside the player's best, if it has one.
    pub(crate) fn against_par(&self, story: &Story) -> Option<String> {
        let par = story.par?;
        Some(match self.of(story).and_then(|it| it.best) {
            Some(best) => format!("Par {par}, best {best}"),
            None => format!("Par {par}"),
        })
    }

    /// A story that must be finished before this one, if any.
    pub(crate) fn lock<'a>(&self, story: &'a Story) -> Option<&'a Name> {
        story.after.iter().find(|id| !self.0.contains_key(*id))
    }

    /// Whether a playthrough that finished after so many turns added anything.
    pub(crate) fn note(&mut self, finished: &Playthrough, turns: u32) -> bool {
        let (Some(story), Ok(met), Ok(Some((ending, _)))) =
            (finished.story(), finished.goals_met(), finished.ending())
        else {
            return false;
        };
        let record = self.0.entry(story.id.clone()).or_default();
        let before = record.clone();
        let grandest = story.endings.first().map_or(&[][..], |it| &it.goals);
        if grandest.iter().all(|&goal| met[goal]) {
            record.best = Some(record.best.map_or(turns, |best| best.min(turns)));
        }
        record.goals.extend(
            story
                .goals
                .iter()
                .zip(met)
                .filter(|&(_, met)| met)
                .map(|(goal, _)| goal.id.clone()),
        );
        record.endings.insert(ending.id.clone());
        *record != before
    }
}
