//! The timeline of one fact: an index into history that answers questions without scanning the log.

use std::{borrow::Cow, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    FactType, Step,
    rulebook::logic::{Asks, Test, Window},
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Track {
    /// The value before the first entry, and the step from which it drifts.
    pub initial: (Step, i32),
    pub expires: Option<Step>,
    /// Only the world's start and backstory have written it, so a reload may replace it.
    pub authored: bool,
    pub past: Option<Arc<Past>>,
    /// The last write, or else `initial`. Most questions need no more, and so never follow `past`.
    latest: (Step, i32),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Past {
    pub entries: Vec<Entry>,
    /// The values that it had at the end of a step beyond the horizon, as sorted runs from least to most.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub once_held: Vec<(i32, i32)>,
    /// How often it moved by each amount beyond the horizon, sorted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub once_moved: Vec<(i32, u32)>,
}

/// A write: its step, the value before and the value after.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry(pub Step, pub i32, pub i32);

/// The steps that exist.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub first: Step,
    pub now: Step,
}

impl Clock {
    /// The first and last steps of a window that exist. Empty if it lies before the first.
    pub(crate) fn steps(self, window: Window) -> (Step, Step) {
        (
            window
                .oldest
                .map_or(self.first, |oldest| (self.now - oldest).max(self.first)),
            self.now - window.newest,
        )
    }
}

impl Track {
    pub(crate) fn always(value: i32) -> Self {
        Self::new((Step::MIN, value), None)
    }

    pub(crate) fn new(initial: (Step, i32), past: Option<Past>) -> Self {
        let latest = past
            .as_ref()
            .and_then(|past| past.entries.last())
            .map_or(initial, |&Entry(step, _, to)| (step, to));
        Self {
            initial,
            expires: None,
            authored: false,
            past: past.map(Arc::new),
            latest,
        }
    }

    /// Whether two tracks are copies of each other, without reading their pasts.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.initial == other.initial
            && self.past.as_ref().map(Arc::as_ptr) == other.past.as_ref().map(Arc::as_ptr)
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        self.past.as_ref().map_or(&[], |past| &past.entries)
    }

    pub(crate) fn entries_between(&self, first: Step, last: Step) -> &[Entry] {
        let entries = &self.entries()[self.entries().partition_point(|entry| entry.0 < first)..];
        &entries[..entries.partition_point(|entry| entry.0 <= last)]
    }

    /// The last write at or before `step`: when, and to what.
    #[inline]
    fn written(&self, step: Step) -> (Step, i32) {
        if self.latest.0 <= step {
            return self.latest;
        }
        let last = self.entries()[..self.entries().partition_point(|entry| entry.0 <= step)].last();
        last.map_or(self.initial, |&Entry(step, _, to)| (step, to))
    }

    /// The value at the end of `step`. Nothing drifts before the story starts.
    #[inline]
    pub(crate) fn value_at(&self, kind: &FactType, step: Step) -> i32 {
        let (since, value) = self.written(step);
        kind.drift
            .map_or(value, |drift| drift.after(value, step - since.max(0)))
    }

    /// The last step at which its value changes, if nothing writes it again.
    #[inline]
    pub(crate) fn settles_at(&self, kind: &FactType, clock: Clock) -> Step {
        let (since, value) = self.latest;
        match kind.drift {
            Some(drift) => since.max(0).saturating_add(drift.steps_to_rest(value)),
            None => since.max(clock.first),
        }
    }

    pub(crate) fn push(&mut self, entry: Entry) {
        self.latest = (entry.0, entry.2);
        Arc::make_mut(self.past.get_or_insert_default())
            .entries
            .push(entry);
    }

    /// Folds the entries from before `step` into the summary.
    pub(crate) fn forget_before(&mut self, kind: &FactType, step: Step, clock: Clock) {
        let old = self.entries().partition_point(|entry| entry.0 < step);
        let Some(past) = self.past.as_mut().filter(|_| old > 0).map(Arc::make_mut) else {
            return;
        };
        for Entry(step, from, to) in past.entries.drain(..old) {
            let (since, value) = std::mem::replace(&mut self.initial, (step, to));
            if since.max(clock.first) < step {
                let drifted = kind.drift.into_iter().flat_map(|drift| {
                    let steps = (step - 1 - since.max(0)).min(drift.steps_to_rest(value));
                    (1..=steps).map(move |steps| drift.after(value, steps))
                });
                drifted
                    .chain([value])
                    .for_each(|value| add_to_runs(&mut past.once_held, value));
            }
            match past
                .once_moved
                .binary_search_by_key(&(to - from), |&(amount, _)| amount)
            {
                Ok(at) => past.once_moved[at].1 = past.once_moved[at].1.saturating_add(1),
                Err(at) => past.once_moved.insert(at, (to - from, 1)),
            }
        }
    }
}

fn add_to_runs(runs: &mut Vec<(i32, i32)>, value: i32) {
    let first = runs.partition_point(|&(_, most)| most < value - 1);
    let touching = first..first + runs[first..].partition_point(|&(least, _)| least <= value + 1);
    let joined = runs[touching.clone()]
        .iter()
        .fold((value, value), |all, run| {
            (all.0.min(run.0), all.1.max(run.1))
        });
    runs.splice(touching, [joined]);
}

/// A fact's timeline as someone sees it.
pub(crate) struct Reading<'a> {
    pub kind: &'a FactType,
    pub track: Cow<'a, Track>,
}

pub(crate) type Readings<'a> = smallvec::SmallVec<[Reading<'a>; 2]>;

impl Test {
    /// Whether it holds at one step, whatever its window.
    pub(crate) fn holds_at(&self, readings: &[Reading], step: Step) -> bool {
        match self.key.asks {
            Asks::Held(comparison, constant) => {
                let value = readings
                    .iter()
                    .map(|reading| reading.track.value_at(reading.kind, step))
                    .max();
                comparison.holds(value.unwrap_or(0).into(), constant.into())
            }
            Asks::Changed(least, most) => readings
                .iter()
                .flat_map(|reading| reading.track.entries_between(step, step))
                .any(|Entry(_, from, to)| (least..=most).contains(&(to - from))),
        }
    }

    /// Its answer, given a way to find the first step in a range at which it holds.
    pub(crate) fn answer(&self, readings: &[Reading], clock: Clock, earliest: Earliest) -> bool {
        let window = self.key.window;
        let (first, last) = clock.steps(window);
        if first > last {
            return self.default;
        }
        earliest(self, readings, first, last).is_some()
            || (window.oldest.is_none() && self.times_forgotten(readings) > 0)
    }

    /// How many writes in its window fit it.
    pub(crate) fn times(&self, readings: &[Reading], clock: Clock) -> i64 {
        let Asks::Changed(least, most) = self.key.asks else {
            return 0;
        };
        let (first, last) = clock.steps(self.key.window);
        let entries = readings
            .iter()
            .flat_map(|reading| reading.track.entries_between(first, last));
        let kept = entries
            .filter(|Entry(_, from, to)| (least..=most).contains(&(to - from)))
            .count() as i64;
        kept + if self.key.window.oldest.is_none() {
            self.times_forgotten(readings)
        } else {
            0
        }
    }

    /// For a question of what was held, only whether it is zero means anything.
    fn times_forgotten(&self, readings: &[Reading]) -> i64 {
        let pasts = readings
            .iter()
            .filter_map(|reading| reading.track.past.as_ref());
        match self.key.asks {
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
}

/// Finds the first step, from one to another, at which a test holds. Each evaluator has its own.
pub(crate) type Earliest = fn(&Test, &[Reading], Step, Step) -> Option<Step>;
