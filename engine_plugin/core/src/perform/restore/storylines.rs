//! Carries over the matches of storylines. One that the world has gained is looked for from now on.

use std::{collections::BTreeMap, sync::Arc};

use super::{Carrier, Start, history::Logged};
use crate::{
    perform::chronicle,
    rulebook::storyline::Storyline,
    state::{
        State,
        history::Happening,
        snapshot::Remembered,
        storylines::{
            Development, SavedMatch, SavedStoryline, Setback, StorylineMatch, Storylines,
        },
    },
};

impl<'a> Carrier<'a> {
    pub(super) fn storylines(&mut self, state: &mut State, logged: &Logged) {
        // Until something happens, the world's backstory has found all that there is.
        if self.start == Start::AsAuthored && self.saved.next_happening == 0 {
            chronicle::lapse(state);
            state.storylines.take_developments();
            return;
        }

        let mut matches = Vec::new();
        let mut unreported = BTreeMap::new();
        for (position, saved) in self.fitting_storylines() {
            let storyline = &self.book.storylines[position];
            let load = |saved| {
                self.saved_match(saved, storyline, state, logged)
                    .map(Arc::new)
            };
            matches.extend(
                saved
                    .matches
                    .iter()
                    .filter_map(load)
                    .map(|found| (position, found)),
            );
            for (place, saved, milestone) in &saved.unreported {
                unreported.extend(load(saved).map(|of| {
                    (
                        place,
                        Development {
                            of,
                            milestone: *milestone,
                        },
                    )
                }));
            }
        }
        matches.sort_by_key(|(_, found)| found.latest().id);

        state.storylines = Storylines::default();
        state.storylines.next_id = self.saved.next_match;
        for (position, found) in matches {
            state.add_match(position, found);
        }
        for development in unreported.into_values() {
            state.storylines.report(development);
        }
        state.break_off_where(Setback::Departed, |state, _, found| {
            found
                .members()
                .iter()
                .any(|&member| state.cast.slot(member).is_none())
        });
        chronicle::lapse(state);
    }

    /// The saved storylines that still fit the world, each with its position there.
    fn fitting_storylines(&mut self) -> Vec<(usize, &'a SavedStoryline)> {
        let mut fitting = Vec::new();
        for saved in &self.saved.storylines {
            let change = match self.book.storyline(&saved.id) {
                Ok(position) if saved.fits(&self.book.storylines[position]) => {
                    fitting.push((position, saved));
                    continue;
                }
                Ok(_) => "has other stages or roles now",
                Err(_) => "is no longer in the world",
            };
            self.notes.push(format!(
                "the storyline `{}` {change}, so what it had found is forgotten",
                saved.id
            ));
        }
        fitting
    }

    fn saved_match(
        &self,
        saved: &SavedMatch,
        storyline: &Storyline,
        state: &State,
        logged: &Logged,
    ) -> Option<StorylineMatch> {
        let happening = |held: &Remembered| -> Option<Arc<Happening>> {
            match held {
                Remembered::Logged(id @ ..0) => state.history.get(self.id_now(*id)?).cloned(),
                Remembered::Logged(id) => logged.get(id).cloned(),
                Remembered::Whole(happening) => Some(self.happening(happening)),
            }
        };
        Some(StorylineMatch {
            id: saved.id,
            storyline: storyline.id.clone(),
            roles: storyline
                .roles
                .iter()
                .cloned()
                .zip(saved.members.iter().copied())
                .collect(),
            happenings: saved
                .happenings
                .iter()
                .map(happening)
                .collect::<Option<_>>()?,
            is_complete: saved.happenings.len() == storyline.stages.len(),
            is_mirror: saved.mirror,
        })
    }
}
