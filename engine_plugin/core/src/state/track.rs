//! The timeline of one fact: an index into history that answers questions without scanning the log.

use std::{borrow::Cow, sync::Arc};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{
    ids::Step,
    rulebook::schema::{Drift, FactType},
    syntax::operators::Window,
};

/// Every value that one fact has had.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Track {
    /// The value before the first entry, and the step from which it drifts.
    pub initial: Written,
    /// When a timed flag returns to its default.
    pub expires: Option<Step>,
    /// Only the world's start and backstory have written it, so a reload may replace it.
    pub authored: bool,
    pub past: Option<Arc<Past>>,
    /// The step from which its type's drift applies: 0, unless that came with a later edit.
    pub drifts_from: Step,
    /// The last write, or else `initial`. Most questions need no more, and so never follow `past`.
    latest: Written,
}

/// A value, and the step at which it was given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Written {
    pub step: Step,
    pub value: i32,
}

/// The writes to a fact, with a summary of those beyond the horizon.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Past {
    pub entries: Vec<Entry>,
    /// The values that it had at the end of a step beyond the horizon, as sorted runs from least to
    /// most.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub once_held: Vec<(i32, i32)>,
    /// How often it moved by each amount beyond the horizon, sorted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub once_moved: Vec<(i32, u32)>,
}

/// A write: its step, the value before and the value after. Saves hold it as this tuple.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry(pub Step, pub i32, pub i32);

/// A fact's timeline as someone sees it.
pub(crate) struct Reading<'a> {
    pub kind: &'a FactType,
    pub track: Cow<'a, Track>,
}

/// The timelines of a type, or of a group's types.
pub(crate) type Readings<'a> = SmallVec<[Reading<'a>; 2]>;

/// The steps that exist.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub first: Step,
    pub now: Step,
}

impl Track {
    pub(crate) fn always(value: i32) -> Self {
        let step = Step::MIN;
        Self::new(Written { step, value }, None)
    }

    pub(crate) fn new(initial: Written, past: Option<Past>) -> Self {
        let last = past.as_ref().and_then(|past| past.entries.last());
        Self {
            initial,
            expires: None,
            authored: false,
            drifts_from: 0,
            latest: last.map_or(initial, Entry::written),
            past: past.map(Arc::new),
        }
    }

    #[inline]
    pub(crate) fn entries(&self) -> &[Entry] {
        self.past.as_ref().map_or(&[], |past| &past.entries)
    }

    /// The writes from one step to another, both included.
    #[inline]
    pub(crate) fn entries_between(&self, first: Step, last: Step) -> &[Entry] {
        if self.latest.step < first {
            return &[];
        }
        let entries = self.entries();
        let entries = &entries[entries.partition_point(|entry| entry.step() < first)..];
        &entries[..entries.partition_point(|entry| entry.step() <= last)]
    }

    /// The value at the end of `step`. Nothing drifts before the story starts.
    #[inline]
    pub(crate) fn value_at(&self, kind: &FactType, step: Step) -> i32 {
        let written = self.written_by(step);
        match kind.drift {
            Some(drift) => drift.after(written.value, written.step.max(self.drifts_from), step),
            None => written.value,
        }
    }

    /// The last step at which its value changes, if nothing writes it again.
    #[inline]
    pub(crate) fn settles_at(&self, kind: &FactType, clock: Clock) -> Step {
        let Written { step, value } = self.latest;
        match kind.drift {
            Some(drift) => step
                .max(self.drifts_from)
                .saturating_add(drift.steps_to_rest(value)),
            None => step.max(clock.first),
        }
    }

    pub(crate) fn push(&mut self, entry: Entry) {
        self.latest = entry.written();
        let past = Arc::make_mut(self.past.get_or_insert_default());
        past.entries.push(entry);
    }

    /// Writes out each step that a drift has made so far, so that another can take over from now.
    /// Drift is no change, so each of these entries moves by 0.
    pub(crate) fn settle(&mut self, drift: Option<Drift>, now: Step) {
        let since = std::mem::replace(&mut self.drifts_from, now);
        let Some(drift) = drift else {
            return;
        };
        let writes = match &mut self.past {
            Some(past) => std::mem::take(&mut Arc::make_mut(past).entries),
            None => Vec::new(),
        };
        self.latest = self.initial;
        for write in writes.into_iter().map(Some).chain([None]) {
            let Written { step, value } = self.latest;
            let start = step.max(since);
            let end = write.map_or(now, |next| next.step() - 1);
            for (step, value) in drift.moves(value, start, end) {
                self.push(Entry(step, value, value));
            }
            if let Some(write) = write {
                self.push(write);
            }
        }
    }

    /// Folds the entries from before `step` into the summary, which is all that `ever` needs.
    pub(crate) fn forget_before(&mut self, kind: &FactType, step: Step, clock: Clock) {
        let old = self.entries().partition_point(|entry| entry.step() < step);
        let Some(past) = self.past.as_mut().filter(|_| old > 0) else {
            return;
        };
        let past = Arc::make_mut(past);
        let forgotten: Vec<Entry> = past.entries.drain(..old).collect();
        for entry in forgotten {
            let before = std::mem::replace(&mut self.initial, entry.written());
            // A value that was replaced within its own step was never held at the end of one.
            if before.step.max(clock.first) < entry.step() {
                past.note_held(before.value);
                if let Some(drift) = kind.drift {
                    let since = before.step.max(self.drifts_from);
                    for (_, value) in drift.moves(before.value, since, entry.step() - 1) {
                        past.note_held(value);
                    }
                }
            }
            past.note_moved(entry.amount());
        }
    }

    /// The last write at or before `step`.
    #[inline]
    fn written_by(&self, step: Step) -> Written {
        if self.latest.step <= step {
            return self.latest;
        }
        let entries = self.entries();
        let earlier = &entries[..entries.partition_point(|entry| entry.step() <= step)];
        earlier.last().map_or(self.initial, Entry::written)
    }
}

impl Past {
    /// Adds a value to the runs, joining those that it touches.
    fn note_held(&mut self, value: i32) {
        let runs = &mut self.once_held;
        let first = runs.partition_point(|&(_, most)| most < value - 1);
        let end = runs.partition_point(|&(least, _)| least <= value + 1);
        let mut joined = (value, value);
        for &(least, most) in &runs[first..end] {
            joined = (joined.0.min(least), joined.1.max(most));
        }
        runs.splice(first..end, [joined]);
    }

    fn note_moved(&mut self, amount: i32) {
        let moves = &mut self.once_moved;
        match moves.binary_search_by_key(&amount, |&(amount, _)| amount) {
            Ok(at) => moves[at].1 = moves[at].1.saturating_add(1),
            Err(at) => moves.insert(at, (amount, 1)),
        }
    }
}

impl Entry {
    #[inline]
    pub(crate) fn step(&self) -> Step {
        self.0
    }

    /// How far it moved the value.
    #[inline]
    pub(crate) fn amount(&self) -> i32 {
        self.2 - self.1
    }

    /// The value after it.
    pub(crate) fn value(&self) -> i32 {
        self.2
    }

    fn written(&self) -> Written {
        let &Self(step, _, value) = self;
        Written { step, value }
    }
}

impl<'a> Reading<'a> {
    /// A fact with no track has always had its default.
    #[inline]
    pub(crate) fn new(kind: &'a FactType, track: Option<&'a Track>) -> Self {
        let track = match track {
            Some(track) => Cow::Borrowed(track),
            None => Cow::Owned(Track::always(kind.default)),
        };
        Self { kind, track }
    }

    #[inline]
    pub(crate) fn value_at(&self, step: Step) -> i32 {
        self.track.value_at(self.kind, step)
    }
}

impl Clock {
    /// The first and last steps of a window that exist. The first is the later if none does.
    #[inline]
    pub(crate) fn steps(self, window: Window) -> (Step, Step) {
        let first = match window.oldest {
            Some(oldest) => self.first.max(self.now - oldest),
            None => self.first,
        };
        (first, self.now - window.newest)
    }
}
