//! Reads single facts, as they are or as a viewer believes them to be.

use std::sync::Arc;

use super::timeline::{self, Earliest};
use crate::{
    rulebook::{logic::Test, schema::TypeId, storyline::Reach},
    state::{
        State,
        belief::beliefs,
        cast::{NOBODY, Pair, Slot},
        storylines::{Members, StorylineMatch},
        track::Readings,
    },
};

/// Answers from the timelines themselves. Both evaluators rest on it.
///
/// A fact has its default if a member has left, or if it is about two and is asked of one.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub state: &'a State,
    pub viewer: Option<Slot>,
    pub earliest: Earliest,
}

impl<'a> Reader<'a> {
    pub(super) fn answer(&self, test: &Test, pair: Pair) -> bool {
        match self.readings(test, pair) {
            Some(readings) => timeline::answer(test, &readings, self.state.clock(), self.earliest),
            None => test.default,
        }
    }

    #[inline]
    pub(super) fn number(&self, of: TypeId, pair: Pair) -> i64 {
        let kind = &self.state.book.schema[of];
        let value = match self.viewer {
            _ if !is_valid(pair, kind.places() == 2) => kind.default,
            Some(viewer) if kind.private => {
                beliefs(self.state, viewer, None, &[of], pair)[0].value_at(self.state.now)
            }
            _ => self.state.value(of, pair),
        };
        value.into()
    }

    /// How many writes in a test's window fit it.
    pub(super) fn times(&self, test: &Test, pair: Pair) -> i64 {
        match self.readings(test, pair) {
            Some(readings) => timeline::times(test, &readings, self.state.clock()),
            None => 0,
        }
    }

    /// How many steps ago a test last held within its window, if it did.
    pub(super) fn age(&self, test: &Test, pair: Pair) -> Option<i64> {
        let readings = self.readings(test, pair)?;
        let (first, last) = self.state.clock().steps(test.window);
        let earliest_from =
            |step| (step <= last).then(|| (self.earliest)(test, &readings, step, last))?;

        // It held at `known`, and at no step after `bound`.
        let (mut known, mut bound) = (earliest_from(first)?, last);
        while known < bound {
            let middle = known + (bound - known + 1) / 2;
            match earliest_from(middle) {
                Some(later) => known = later,
                None => bound = middle - 1,
            }
        }
        Some((self.state.now - known).into())
    }

    /// Whether `knower` believes that a test holds, going only by `source` if there is one. Nobody
    /// can tell that another knows what they don't know themselves.
    pub(super) fn knows(
        &self,
        knower: Slot,
        source: Option<Slot>,
        test: &Test,
        pair: Pair,
    ) -> bool {
        if !is_valid(pair, test.binary) || knower == NOBODY || source == Some(NOBODY) {
            return false;
        }
        let believes = |believer: Slot, source: Option<Slot>| {
            let beliefs = beliefs(self.state, believer, source, &test.types, pair);
            timeline::answer(test, &beliefs, self.state.clock(), self.earliest)
        };
        let viewer = self.viewer.filter(|_| test.private);
        believes(knower, source) && viewer.is_none_or(|viewer| believes(viewer, None))
    }

    /// The matches of a storyline that have got so far with these in their first roles. The viewer and any
    /// `knower` must know of each happening on the way.
    pub(super) fn matches(
        self,
        reach: Reach,
        first: impl Iterator<Item = Slot>,
        knower: Option<Slot>,
    ) -> impl Iterator<Item = &'a Arc<StorylineMatch>> {
        let state = self.state;
        let members: Option<Members> = first.map(|slot| state.cast.id(slot)).collect();
        let (earliest, latest) = state.clock().steps(reach.window);
        let all = members.map(|members| state.storylines.among(reach.storyline, &members));
        all.into_iter().flatten().filter(move |found| {
            let Some(so_far @ [.., last]) = found.happenings.get(..=reach.stage) else {
                return false;
            };
            let knows = |member: Slot| so_far.iter().all(|it| state.knows_of(member, it));
            (earliest..=latest).contains(&last.step)
                && self.viewer.is_none_or(knows)
                && knower.is_none_or(knows)
        })
    }

    /// Whether each group of tests held strictly after the group before it.
    ///
    /// Each test takes the earliest step that it can have, which leaves most room for the next.
    pub(super) fn are_in_order<'t, T>(
        &self,
        groups: &'t [Vec<T>],
        resolve: impl Fn(&'t T) -> (&'t Test, Pair),
    ) -> bool {
        let clock = self.state.clock();
        let mut from = clock.first;
        for group in groups {
            let mut latest = from;
            for (test, pair) in group.iter().map(&resolve) {
                let (first, last) = clock.steps(test.window);
                let first = first.max(from);
                let found = match self.readings(test, pair) {
                    _ if first > last => None,
                    Some(readings) => (self.earliest)(test, &readings, first, last),
                    None => test.default.then_some(first),
                };
                let Some(step) = found else {
                    return false;
                };
                latest = latest.max(step);
            }
            from = latest + 1;
        }
        true
    }

    #[inline]
    fn readings(&self, test: &Test, pair: Pair) -> Option<Readings<'a>> {
        if !is_valid(pair, test.binary) {
            return None;
        }
        let schema = &self.state.book.schema;
        let mut readings = Readings::new();
        match self.viewer.filter(|_| test.private) {
            Some(viewer) if test.types.iter().all(|&of| schema[of].private) => {
                readings = beliefs(self.state, viewer, None, &test.types, pair);
            }
            viewer => {
                for &of in &test.types {
                    match viewer.filter(|_| schema[of].private) {
                        Some(viewer) => {
                            readings.extend(beliefs(self.state, viewer, None, &[of], pair))
                        }
                        None => readings.push(self.state.reading(of, pair)),
                    }
                }
            }
        }
        Some(readings)
    }
}

#[inline]
fn is_valid([first, second]: Pair, binary: bool) -> bool {
    first != NOBODY && second != NOBODY && !(binary && first == second)
}
