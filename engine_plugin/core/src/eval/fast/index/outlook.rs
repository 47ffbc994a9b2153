//! A test's answer now, and the step at which time alone may change it.

use crate::{
    eval::{fast::questions::Threshold, timeline},
    ids::Step,
    rulebook::{
        logic::{Asks, Test},
        schema::Drift,
    },
    state::track::{Clock, Entry, Reading},
    syntax::operators::Comparison,
};

pub(super) struct Outlook {
    pub holds: bool,
    /// When to look again. It may be too early, but is never too late.
    pub until: Option<Step>,
}

impl Outlook {
    /// `is_counted` asks to look again whenever the number of writes that fit may change.
    #[inline]
    pub(super) fn of(test: &Test, readings: &[Reading], clock: Clock, is_counted: bool) -> Self {
        let is_any_of = matches!(
            test.asks,
            Asks::Changed(..) | Asks::Held(Comparison::Equal, 1)
        );
        let drifts = readings.iter().any(|reading| reading.kind.drift.is_some());
        if test.window.newest > 0 || drifts || is_counted || !(is_any_of || readings.len() == 1) {
            return Self {
                holds: timeline::answer(test, readings, clock, timeline::earliest),
                until: next_move(test, readings, clock),
            };
        }

        // The usual window ends now, and holds until its latest match falls out of it.
        let (first, _) = clock.steps(test.window);
        let latest = readings
            .iter()
            .filter_map(|reading| latest(test, reading, first, clock.now))
            .max();
        let is_ongoing = matches!(test.asks, Asks::Held(..)) && latest == Some(clock.now);
        let length = test.window.oldest.filter(|_| !is_ongoing);
        Self {
            holds: latest.is_some() || timeline::times_forgotten(test, readings) > 0,
            until: latest
                .zip(length)
                .map(|(latest, length)| latest + length + 1),
        }
    }
}

/// The earlier of two steps, either of which may never come.
#[inline]
pub(super) fn sooner(one: Option<Step>, other: Option<Step>) -> Option<Step> {
    match (one, other) {
        (Some(one), Some(other)) => Some(one.min(other)),
        _ => one.or(other),
    }
}

/// In how many moves a drifting value crosses an end of a threshold's range.
pub(super) fn moves_to_cross(threshold: &Threshold, drift: Drift, value: i32) -> Option<Step> {
    let crossing = |end: i32| {
        if value < end && end <= drift.to {
            Some((end - value + drift.by - 1) / drift.by)
        } else if drift.to < end && end <= value {
            Some((value - end) / drift.by + 1)
        } else {
            None
        }
    };
    sooner(
        crossing(threshold.range.start),
        crossing(threshold.range.end),
    )
}

/// The last step, from `first` to now, at which a test holds of a fact that doesn't drift.
#[inline]
fn latest(test: &Test, reading: &Reading, first: Step, now: Step) -> Option<Step> {
    match test.asks {
        Asks::Changed(least, most) => {
            let mut writes = reading.track.entries_between(first, now).iter().rev();
            writes
                .find(|entry| (least..=most).contains(&entry.amount()))
                .map(Entry::step)
        }
        Asks::Held(comparison, constant) => {
            let holds =
                |&step: &Step| comparison.holds(reading.value_at(step).into(), constant.into());
            if holds(&now) {
                return Some(now);
            }
            // A value lasts until the step before the write that replaces it.
            let writes = reading.track.entries_between(first + 1, now).iter().rev();
            writes.map(|entry| entry.step() - 1).find(holds)
        }
    }
}

/// The next step at which an end of a test's window passes a write, or the start of the story.
fn next_move(test: &Test, readings: &[Reading], clock: Clock) -> Option<Step> {
    let leaves_after = test.window.oldest.map(|oldest| match test.asks {
        Asks::Held(..) => oldest,
        Asks::Changed(..) => oldest + 1,
    });
    let lags = || [test.window.newest].into_iter().chain(leaves_after);

    let mut next = None;
    for reading in readings {
        let settles_at = reading.track.settles_at(reading.kind, clock);
        if reading.kind.drift.is_some()
            && lags().any(|lag| settles_at.saturating_add(lag) > clock.now)
        {
            return Some(clock.now + 1);
        }
        for lag in lags() {
            let writes = reading
                .track
                .entries_between(clock.now - lag + 1, clock.now);
            let start = Some(clock.first).filter(|first| first + lag > clock.now);
            let passed = sooner(start, writes.first().map(Entry::step));
            next = sooner(next, passed.map(|step| step + lag));
        }
    }
    next
}
