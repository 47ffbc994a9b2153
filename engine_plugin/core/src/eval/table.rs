//! Everyone's volitions toward everyone on stage.

use std::sync::Arc;

use super::{Engine, fast::rescore::Difference, motive, view::View};
use crate::{error::Error, ids::MemberId, rulebook::rule::Occasion, state::cast::Slot};

/// The scores of all pairs on stage, and the moment that they are the scores of.
#[derive(Clone, Default)]
pub(crate) struct Table {
    members: Vec<MemberId>,
    slots: Vec<Slot>,
    intents: usize,
    scores: Vec<i64>,
    /// It shares nearly everything with the story, so keeping it costs only what changes next.
    scored: Option<Engine>,
}

impl Table {
    /// Brings the scores up to date, and says how many pairs that reached.
    pub(crate) fn update(&mut self, engine: &Engine) -> Result<usize, Error> {
        let scored = self.scored.take();
        let earlier = scored.filter(|old| Arc::ptr_eq(&old.state.cast, &engine.state.cast));
        let followed = match &earlier {
            Some(old) => old
                .look(|old| engine.look(|new| self.follow(old, new)))
                .flatten()
                .ok()
                .flatten(),
            None => None,
        };
        let reached = match followed {
            Some(reached) => reached,
            None => engine.look(|view| self.score_all(view))?,
        };
        self.scored = engine.is_fast().then(|| engine.clone());
        Ok(reached)
    }

    pub(crate) fn get(&self, decider: MemberId, toward: MemberId) -> Option<&[i64]> {
        let row = self.members.binary_search(&decider).ok()?;
        let column = self.members.binary_search(&toward).ok()?;
        Some(&self.scores[(row * self.members.len() + column) * self.intents..][..self.intents])
    }

    fn score_all(&mut self, view: View) -> usize {
        self.slots = view.state.cast.on_stage().collect();
        self.members = self
            .slots
            .iter()
            .map(|&slot| view.state.cast[slot].id)
            .collect();
        self.intents = view.book.intents().len();
        self.scores.clear();
        self.scores
            .resize(self.slots.len().pow(2) * self.intents, 0);

        let has_solo = view.book.intents().iter().any(|intent| intent.solo);
        self.count_pairs(|positions, pair, scores| {
            let is_scored = has_solo || positions[0] != positions[1];
            if is_scored {
                view.volitions(pair, Occasion::Initiating, scores);
            }
            is_scored
        })
    }

    /// Adds the difference between two moments. None if it can't be known.
    fn follow(&mut self, old: View, new: View) -> Option<usize> {
        let difference = Difference::between(old.fast()?, new.fast()?, &self.slots)?;
        Some(self.count_pairs(|positions, pair, scores| {
            let has_other_changes = positions.iter().any(|&at| difference.has_other_changes(at));
            let is_alone = pair[0] == pair[1];
            let starts_afresh = if is_alone {
                has_other_changes
            } else {
                difference.has_new_ties(positions)
            };
            if starts_afresh {
                new.volitions(pair, Occasion::Initiating, scores);
            }
            if starts_afresh || is_alone {
                return starts_afresh;
            }

            let has_new_motives = has_other_changes && new.book.motives.weighs_intents;
            if has_new_motives {
                motive::add_all(&old.seen_by(pair[0]), pair, -1, scores);
                motive::add_all(&new.seen_by(pair[0]), pair, 1, scores);
            }
            difference.apply(positions, scores) || has_new_motives
        }))
    }

    /// Visits each pair's positions, slots and scores, and counts those that the visitor says to.
    fn count_pairs(
        &mut self,
        mut visit: impl FnMut([usize; 2], [Slot; 2], &mut [i64]) -> bool,
    ) -> usize {
        let mut count = 0;
        for (row, &decider) in self.slots.iter().enumerate() {
            for (column, &other) in self.slots.iter().enumerate() {
                let start = (row * self.slots.len() + column) * self.intents;
                let scores = &mut self.scores[start..][..self.intents];
                count += usize::from(visit([row, column], [decider, other], scores));
            }
        }
        count
    }
}
