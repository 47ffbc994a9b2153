//! What is so: a timeline for every fact that has ever been set.

use std::{borrow::Cow, collections::BTreeSet, sync::Arc};

use rustc_hash::FxHashMap;

use super::track::{Clock, Reading, Track};
use crate::{Direction, Error, FactType, MemberId, Society, Step, rulebook::schema::TypeId};

/// Names one fact. An undirected fact repeats its member, and a reciprocal one lists the earlier first.
///
/// A directed flag from a member to itself means "toward everyone", and is passed on to newcomers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FactKey {
    pub of: TypeId,
    pub pair: Pair,
}

pub(crate) type Pair = (MemberId, MemberId);

impl FactKey {
    pub(crate) fn new(kind: &FactType, first: MemberId, second: MemberId) -> Self {
        let swap = kind.direction == Direction::Reciprocal && second < first;
        Self {
            of: kind.index,
            pair: if swap {
                (second, first)
            } else {
                (first, second)
            },
        }
    }

    fn page(self) -> usize {
        (self.pair.0.0 / PAGING % PAGING) as usize
    }
}

/// The facts of one type whose first members have neighbouring ids.
pub(super) type Page = FxHashMap<Pair, Track>;

/// Each page takes runs of this many ids, and a table has at most this many pages.
const PAGING: u32 = 32;

/// A table of pages for each type, so that a clone copies only the pages that it writes.
#[derive(Clone, Default)]
pub(crate) struct Facts {
    tables: Vec<Option<Arc<Vec<Arc<Page>>>>>,
    timers: Arc<BTreeSet<(Step, FactKey)>>,
}

impl Facts {
    pub(crate) fn new(types: usize) -> Self {
        Self {
            tables: vec![None; types],
            timers: Arc::default(),
        }
    }

    pub(crate) fn track(&self, key: FactKey) -> Option<&Track> {
        self.pages(key.of).get(key.page())?.get(&key.pair)
    }

    pub(super) fn pages(&self, of: TypeId) -> &[Arc<Page>] {
        self.tables[of.index()].as_ref().map_or(&[], |pages| pages)
    }

    pub(crate) fn reading<'a>(
        &'a self,
        kind: &'a FactType,
        first: MemberId,
        second: MemberId,
    ) -> Reading<'a> {
        let track = self.track(FactKey::new(kind, first, second));
        Reading {
            kind,
            track: track.map_or_else(|| Cow::Owned(Track::always(kind.default)), Cow::Borrowed),
        }
    }

    /// The tracks of one type, in no particular order.
    pub(crate) fn tracks(&self, of: TypeId) -> impl Iterator<Item = (FactKey, &Track)> {
        self.pages(of)
            .iter()
            .flat_map(|page| page.iter())
            .map(move |(&pair, track)| (FactKey { of, pair }, track))
    }

    /// Changes a track, which is made if need be, and keeps its timer in step.
    pub(crate) fn update(
        &mut self,
        kind: &FactType,
        key: FactKey,
        change: impl FnOnce(&mut Track),
    ) {
        let table = Arc::make_mut(self.tables[key.of.index()].get_or_insert_default());
        table.resize_with(table.len().max(key.page() + 1), Arc::default);
        let track = Arc::make_mut(&mut table[key.page()])
            .entry(key.pair)
            .or_insert_with(|| Track::always(kind.default));
        let before = track.expires;
        change(track);
        if track.expires != before {
            let timers = Arc::make_mut(&mut self.timers);
            if let Some(step) = before {
                timers.remove(&(step, key));
            }
            timers.extend(track.expires.map(|step| (step, key)));
        }
    }

    /// The first flag that is due to return to its default by `step`, and when.
    pub(crate) fn next_due(&self, step: Step) -> Option<(Step, FactKey)> {
        self.timers.first().copied().filter(|&(due, _)| due <= step)
    }

    /// Drops every fact about a member, and lists them.
    pub(crate) fn remove_about(&mut self, member: MemberId) -> Vec<FactKey> {
        let about = |pair: &Pair| pair.0 == member || pair.1 == member;
        let mut removed = Vec::new();
        for (of, table) in (0..).map(TypeId).zip(&mut self.tables) {
            let concerned = |page: &Arc<Page>| page.keys().any(about);
            let Some(table) = table.as_mut().filter(|table| table.iter().any(concerned)) else {
                continue;
            };
            for page in Arc::make_mut(table)
                .iter_mut()
                .filter(|page| concerned(page))
            {
                removed.extend(
                    Arc::make_mut(page)
                        .extract_if(|pair, _| about(pair))
                        .map(|(pair, _)| FactKey { of, pair }),
                );
            }
        }
        Arc::make_mut(&mut self.timers).retain(|(_, key)| !about(&key.pair));
        removed
    }
}

/// One fact and its value now.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Fact<'a> {
    /// Its type.
    pub kind: &'a FactType,
    /// Whom it is about.
    pub first: MemberId,
    /// Toward whom, unless it is undirected.
    pub second: Option<MemberId>,
    /// A flag's values are 0 and 1.
    pub value: i32,
    /// In how many steps a timed flag returns to its default.
    pub steps_left: Option<Step>,
}

impl Society {
    /// Adds a fact, and its mirror if it is reciprocal. Standing facts toward everyone are not listed.
    pub(super) fn push_fact<'a>(
        &self,
        kind: &'a FactType,
        key: FactKey,
        track: &Track,
        all: &mut Vec<Fact<'a>>,
    ) {
        let (first, second) = key.pair;
        let fact = self.fact_from(kind, track, first, (first != second).then_some(second));
        if fact.second.is_some() == (kind.places() == 2) {
            all.push(fact);
            all.extend((kind.direction == Direction::Reciprocal).then_some(Fact {
                first: second,
                second: Some(first),
                ..fact
            }));
        }
    }

    /// One fact, by the name of its type. Give `second` if the type is about two members.
    pub fn fact(
        &self,
        name: &str,
        first: MemberId,
        second: Option<MemberId>,
    ) -> Result<Fact<'_>, Error> {
        let kind = self
            .book
            .fact_type(name, 1 + usize::from(second.is_some()))?;
        self.check_members(kind, first, second)?;
        Ok(self.fact_from(
            kind,
            &self
                .facts
                .reading(kind, first, second.unwrap_or(first))
                .track,
            first,
            second,
        ))
    }

    /// Every fact that differs from its default, in schema and cast order. Reciprocal ones come both ways.
    pub fn facts(&self) -> Vec<Fact<'_>> {
        self.facts_where(|_| true)
    }

    /// Those of [`facts`](Self::facts) whose type passes a test.
    pub fn facts_where(&self, wanted: impl Fn(&FactType) -> bool) -> Vec<Fact<'_>> {
        let mut all = Vec::new();
        for kind in self.book.types().iter().filter(|kind| wanted(kind)) {
            let start = all.len();
            let set = self
                .facts
                .tracks(kind.index)
                .filter(|(_, track)| track.value_at(kind, self.now) != kind.default);
            set.for_each(|(key, track)| self.push_fact(kind, key, track, &mut all));
            all[start..].sort_unstable_by_key(|fact| (fact.first, fact.second));
        }
        all
    }

    fn fact_from<'a>(
        &self,
        kind: &'a FactType,
        track: &Track,
        first: MemberId,
        second: Option<MemberId>,
    ) -> Fact<'a> {
        let steps_left = track.expires.map(|step| step - self.now);
        Fact {
            kind,
            first,
            second,
            value: track.value_at(kind, self.now),
            steps_left,
        }
    }

    /// A fact's value at the end of an earlier step, as far back as the horizon reaches.
    pub fn value_at(&self, fact: &Fact, step: Step) -> Result<i32, Error> {
        let kind = self.book.fact_type(&fact.kind.key, fact.kind.places())?;
        let reading = self
            .facts
            .reading(kind, fact.first, fact.second.unwrap_or(fact.first));
        Ok(reading
            .track
            .value_at(kind, step.clamp(self.book.first_step(), self.now)))
    }

    pub(crate) fn value(&self, of: TypeId, first: MemberId, second: MemberId) -> i32 {
        let kind = &self.book.schema[of];
        let track = self.facts.track(FactKey::new(kind, first, second));
        track.map_or(kind.default, |track| track.value_at(kind, self.now))
    }

    pub(crate) fn clock(&self) -> Clock {
        Clock {
            first: self.book.first_step().min(self.now),
            now: self.now,
        }
    }
}
