//! Matches as a save holds them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Development, Milestone, StorylineMatch};
use crate::{
    ids::MemberId,
    name::Name,
    rulebook::storyline::Storyline,
    state::{State, history::Happening, snapshot::Remembered},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedStoryline {
    pub id: Name,
    /// The id of each stage, and how many roles are filled by then.
    pub stages: Vec<(Name, usize)>,
    pub matches: Vec<SavedMatch>,
    /// What no turn has reported yet, each with its place among that of all storylines.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unreported: Vec<(usize, SavedMatch, Milestone)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedMatch {
    pub id: u64,
    pub members: Vec<MemberId>,
    pub happenings: Vec<Remembered>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub mirror: bool,
}

impl SavedStoryline {
    /// Each storyline that has any match.
    pub(in crate::state) fn all(
        state: &State,
        save: impl Fn(&Arc<Happening>) -> Remembered,
    ) -> Vec<Self> {
        let blank = |storyline: &Storyline| Self {
            id: storyline.id.clone(),
            stages: outline(storyline),
            matches: Vec::new(),
            unreported: Vec::new(),
        };
        let mut all: Vec<Self> = state.book.storylines.iter().map(blank).collect();
        let saved = |found: &StorylineMatch| SavedMatch {
            id: found.id,
            members: found.members().to_vec(),
            happenings: found.happenings.iter().map(&save).collect(),
            mirror: found.is_mirror,
        };
        for (storyline, found) in state.storylines.all() {
            all[storyline].matches.push(saved(found));
        }
        for (place, Development { of, milestone }) in state.storylines.unreported.iter().enumerate()
        {
            if let Some(storyline) = all.iter_mut().find(|it| it.id == of.storyline) {
                storyline.unreported.push((place, saved(of), *milestone));
            }
        }
        all.retain(|saved| saved.all_matches().next().is_some());
        all
    }

    /// Its matches, and those that are only waiting to be reported.
    pub(in crate::state) fn all_matches(&self) -> impl Iterator<Item = &SavedMatch> {
        self.matches
            .iter()
            .chain(self.unreported.iter().map(|(_, saved, _)| saved))
    }

    pub(in crate::state) fn all_matches_mut(&mut self) -> impl Iterator<Item = &mut SavedMatch> {
        self.matches
            .iter_mut()
            .chain(self.unreported.iter_mut().map(|(_, saved, _)| saved))
    }

    /// Whether a storyline still has the stages that these matches were found with. Their ids may have changed.
    pub(crate) fn fits(&self, storyline: &Storyline) -> bool {
        let filled = storyline.stages.iter().map(|stage| stage.filled());
        self.stages.iter().map(|&(_, filled)| filled).eq(filled)
    }

    pub(in crate::state) fn is_sound(&self, next_id: u64) -> bool {
        self.all_matches().all(|saved| {
            let reached = saved
                .happenings
                .len()
                .checked_sub(1)
                .and_then(|last| self.stages.get(last));
            saved.id < next_id && reached.is_some_and(|&(_, filled)| filled == saved.members.len())
        })
    }
}

fn outline(storyline: &Storyline) -> Vec<(Name, usize)> {
    let stages = storyline.stages.iter();
    stages
        .map(|stage| (stage.id.clone(), stage.filled()))
        .collect()
}
