//! Finds what has changed since an earlier moment, for whatever mirrors a society.

use std::sync::Arc;

use super::{
    State,
    cast::{Cast, Pair, Slot},
    facts::{Facts, track_in},
    listing::Fact,
    track::Track,
};
use crate::{
    ids::Step,
    rulebook::{Book, schema::FactType},
};

/// The cast and facts at one moment. It shares them, so it is cheap to take.
#[derive(Clone)]
pub(crate) struct Moment {
    book: Arc<Book>,
    cast: Arc<Cast>,
    facts: Facts,
    step: Step,
}

impl Moment {
    pub(crate) fn of(state: &State) -> Self {
        Self {
            book: state.book.clone(),
            cast: state.cast.clone(),
            facts: state.facts.clone(),
            step: state.now,
        }
    }

    pub(crate) fn has_same_cast(&self, state: &State) -> bool {
        Arc::ptr_eq(&self.cast, &state.cast)
    }

    /// The facts whose values differ now. None if the two can't be compared slot by slot.
    ///
    /// What the two still share has not been written, so only the rest is looked at, unless steps
    /// have passed in a world where numbers drift.
    pub(crate) fn changes<'a>(&self, state: &'a State) -> Option<Vec<Fact<'a>>> {
        if !Arc::ptr_eq(&self.book, &state.book) || !self.cast.has_same_slots(&state.cast) {
            return None;
        }
        let drifts = |kind: &FactType| kind.drift.is_some();
        let drifted = self.step != state.now && state.book.types().iter().any(drifts);
        let members: Vec<Slot> = if drifted {
            (0..self.cast.slots().max(state.cast.slots()) as Slot).collect()
        } else {
            state.facts.unshared(&self.facts).collect()
        };

        let mut changed = Vec::new();
        for first in members {
            for (second, tracks) in state.facts.held_by(first) {
                if drifted || !std::ptr::eq(tracks, self.facts.about([first, second])) {
                    self.compare(state, [first, second], &mut changed);
                }
            }
            for (second, _) in self.facts.held_by(first) {
                if state.facts.about([first, second]).is_empty() {
                    self.compare(state, [first, second], &mut changed);
                }
            }
        }
        Some(changed)
    }

    /// Lists the facts about one pair that have changed or gone.
    fn compare<'a>(&self, state: &'a State, pair: Pair, changed: &mut Vec<Fact<'a>>) {
        let old = self.facts.about(pair);
        let new = state.facts.about(pair);
        let gone = old.iter().filter(|(of, _)| track_in(new, *of).is_none());

        for &(of, _) in new.iter().chain(gone) {
            let kind = &state.book.schema[of];
            let blank = Track::always(kind.default);
            let before = track_in(old, of).unwrap_or(&blank);
            let after = track_in(new, of);
            let is_same = after.is_some_and(|after| {
                before.value_at(kind, self.step) == after.value_at(kind, state.now)
            });
            if !is_same && kind.played.is_none() {
                let members =
                    pair.map(|slot| state.cast.id(slot).unwrap_or_else(|| self.cast[slot].id));
                Fact::list(changed, kind, members, after.unwrap_or(&blank), state.now);
            }
        }
    }
}
