//! Puts to one fact every test that reads it.

use std::{borrow::Cow, sync::Arc};

use crate::{
    Direction, FactType, Rulebook, Step,
    rulebook::logic::{Asks, Test, TestBits, Window},
    society::{
        cast::{Cast, Slot},
        facts::{FactKey, Facts},
        track::{Clock, Reading, Readings, Track},
    },
};

/// The tests that read one type, and all that answering them takes.
pub(super) struct Asked<'a> {
    pub book: &'a Rulebook,
    pub kind: &'a FactType,
    pub tests: &'a [Arc<Test>],
    pub cast: &'a Cast,
    pub facts: &'a Facts,
    pub clock: Clock,
}

impl Asked<'_> {
    /// For how many steps after a fact settles its answers can still change.
    pub(super) fn lag(&self) -> Step {
        let lag = |test: &Arc<Test>| match (test.key.asks, test.key.window) {
            (Asks::Held(..), Window::NOW) => 0,
            (
                _,
                Window {
                    oldest: Some(oldest),
                    ..
                },
            ) => oldest + 1,
            (
                _,
                Window {
                    newest,
                    oldest: None,
                },
            ) => newest,
        };
        self.tests.iter().map(lag).max().unwrap_or(0)
    }

    /// Says of each test whether its answer about one fact differs from the default.
    #[inline(always)]
    pub(super) fn answers(
        &self,
        key: FactKey,
        track: &Track,
        mut each: impl FnMut(TestBits, [Slot; 2], bool),
    ) {
        let Some((first, second)) = self.cast.slot(key.pair.0).zip(self.cast.slot(key.pair.1))
        else {
            return;
        };
        // A flag toward everyone is a note for newcomers, and answers nothing.
        if (first == second) != (self.kind.direction == Direction::Undirected) {
            return;
        }
        let value = track.value_at(self.kind, self.clock.now);
        for test in self.tests {
            let Some(bits) = test.bits else { continue };
            let answer = match &test.passing {
                Some(values) => values.contains(&value),
                None => self.over_time(test, key, track),
            };
            each(bits, [first, second], answer != test.default);
            if self.kind.direction == Direction::Reciprocal {
                each(bits, [second, first], answer != test.default);
            }
        }
    }

    #[inline(never)]
    fn over_time(&self, test: &Test, key: FactKey, track: &Track) -> bool {
        if let [_] = test.key.types[..] {
            return test.answer(
                &[Reading {
                    kind: self.kind,
                    track: Cow::Borrowed(track),
                }],
                self.clock,
                earliest,
            );
        }
        let group = test.key.types.iter();
        let readings: Readings = group
            .map(|&of| {
                self.facts
                    .reading(&self.book.schema[of], key.pair.0, key.pair.1)
            })
            .collect();
        test.answer(&readings, self.clock, earliest)
    }
}

/// Looks only at the steps where an answer can change: writes, and each step of a drift.
pub(crate) fn earliest(test: &Test, readings: &[Reading], first: Step, last: Step) -> Option<Step> {
    if test.holds_at(readings, first) {
        return Some(first);
    } else if first == last {
        return None;
    }
    let earliest_in = |reading: &Reading| match reading.kind.drift {
        Some(drift) => {
            let longest = drift
                .steps_to_rest(reading.kind.min)
                .max(drift.steps_to_rest(reading.kind.max));
            let writes = reading
                .track
                .entries_between(first, last)
                .iter()
                .map(|entry| entry.0);
            let mut checked = first;
            std::iter::once(first).chain(writes).find_map(|start| {
                let end = last.min(start.max(0).max(reading.track.initial.0) + longest);
                let from = std::mem::replace(&mut checked, end).max(start);
                (from..=end).find(|&step| test.holds_at(readings, step))
            })
        }
        None => {
            let mut writes = reading
                .track
                .entries_between(first + 1, last)
                .iter()
                .map(|entry| entry.0);
            writes.find(|&step| test.holds_at(readings, step))
        }
    };
    readings.iter().filter_map(earliest_in).min()
}
