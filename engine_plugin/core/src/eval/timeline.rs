//! Puts a test to the timelines of one fact, or of a group's facts about one pair.

use crate::{
    ids::Step,
    rulebook::logic::{Asks, Test},
    state::track::{Clock, Entry, Reading},
};

/// Finds the first step, from one to another, at which a test holds. Each evaluator has its own.
pub(super) type Earliest = fn(&Test, &[Reading], Step, Step) -> Option<Step>;

/// Whether a test holds at any step of its window.
pub(super) fn answer(test: &Test, readings: &[Reading], clock: Clock, earliest: Earliest) -> bool {
    let (first, last) = clock.steps(test.window);
    if first > last {
        return test.default;
    }
    earliest(test, readings, first, last).is_some() || times_forgotten(test, readings) > 0
}

/// Whether a test holds at one step, whatever its window. A group reads as its greatest flag.
#[inline]
pub(super) fn holds_at(test: &Test, readings: &[Reading], step: Step) -> bool {
    match test.asks {
        Asks::Held(comparison, constant) => {
            let value = readings.iter().map(|reading| reading.value_at(step)).max();
            comparison.holds(value.unwrap_or(0).into(), constant.into())
        }
        Asks::Changed(least, most) => readings
            .iter()
            .flat_map(|reading| reading.track.entries_between(step, step))
            .any(|entry| (least..=most).contains(&entry.amount())),
    }
}

/// How many writes in a test's window fit it.
pub(super) fn times(test: &Test, readings: &[Reading], clock: Clock) -> i64 {
    let Asks::Changed(least, most) = test.asks else {
        return 0;
    };
    let (first, last) = clock.steps(test.window);
    let kept = readings
        .iter()
        .flat_map(|reading| reading.track.entries_between(first, last))
        .filter(|entry| (least..=most).contains(&entry.amount()));
    kept.count() as i64 + times_forgotten(test, readings)
}

/// How many writes beyond the horizon fit a test whose window has no end. For a test of what was
/// held, only whether this is zero means anything.
pub(super) fn times_forgotten(test: &Test, readings: &[Reading]) -> i64 {
    if test.window.oldest.is_some() {
        return 0;
    }
    let pasts = readings
        .iter()
        .filter_map(|reading| reading.track.past.as_ref());
    match test.asks {
        // If any value of a run passes, then so does an end or the one nearest to the constant.
        Asks::Held(comparison, constant) => pasts
            .flat_map(|past| &past.once_held)
            .flat_map(|&(least, most)| [least, most, constant.max(least).min(most)])
            .filter(|&value| comparison.holds(value.into(), constant.into()))
            .count() as i64,
        Asks::Changed(least, most) => pasts
            .flat_map(|past| &past.once_moved)
            .filter(|(amount, _)| (least..=most).contains(amount))
            .map(|&(_, times)| i64::from(times))
            .sum(),
    }
}

/// An [`Earliest`] that looks only at the steps where an answer can change: writes, and each step
/// of a drift.
pub(super) fn earliest(test: &Test, readings: &[Reading], first: Step, last: Step) -> Option<Step> {
    let holds = |&step: &Step| holds_at(test, readings, step);
    if holds(&first) {
        return Some(first);
    }
    if first == last {
        return None;
    }
    let earliest_in = |reading: &Reading| {
        let mut writes = reading
            .track
            .entries_between(first + 1, last)
            .iter()
            .map(Entry::step);
        let Some(drift) = reading.kind.drift else {
            return writes.find(holds);
        };
        let kind = reading.kind;
        let longest = drift
            .steps_to_rest(kind.min)
            .max(drift.steps_to_rest(kind.max));
        let mut checked = first;
        std::iter::once(first).chain(writes).find_map(|start| {
            let track = &reading.track;
            let end = last.min(
                start
                    .max(track.drifts_from)
                    .max(track.initial.step)
                    .saturating_add(longest),
            );
            let from = std::mem::replace(&mut checked, end).max(start);
            (from..=end).find(holds)
        })
    };
    readings.iter().filter_map(earliest_in).min()
}
