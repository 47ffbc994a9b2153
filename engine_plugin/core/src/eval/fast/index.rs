//! The answers to every distinct test, as bits. A set bit means "not the default answer", so a
//! fresh index is all zeros and sparse ties make sparse rows.

use std::{
    borrow::Cow,
    sync::{Arc, OnceLock},
};

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{all_ones, bit, earliest, plan::Literal, scorer::Stance, set_bit};
use crate::{
    Direction, Rulebook, Society, Step,
    eval::Binding,
    rulebook::logic::{Asks, Sort, Test, TestBits, Window},
    society::{
        cast::{Cast, Slot},
        facts::{FactKey, Facts},
        track::{Clock, Reading, Track},
    },
};

#[derive(Clone)]
pub(crate) struct Index {
    pub(super) layout: Layout,
    /// One block of bits for each member, so that a clone copies only the members it changes.
    pub(super) shards: Vec<Arc<[u64]>>,
    /// For each column, a row over all members.
    pub(super) columns: Arc<[u64]>,
    /// Worked out when first needed, and replaced when a change can reach them.
    pub(super) stances: Vec<Arc<OnceLock<Stance>>>,
    /// Replaced by any change that rules of far reach might notice.
    epoch: Arc<()>,
    /// Facts whose answers can change just by steps passing.
    restless: Arc<FxHashSet<FactKey>>,
}

/// A shard holds the same bits two ways round: first the member's own columns, then a profile
/// of all tests for each other member, then a row over all other members for each test.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    capacity: usize,
    own_words: usize,
    profile_words: usize,
    /// Words in a row over all members. In a shard, a word before them says which are not zero.
    pub row_words: usize,
    rows_start: usize,
    shard_words: usize,
}

/// What a member's scores were computed from. Equal stamps mean that nothing reached them.
#[derive(Clone)]
pub(crate) struct Stamp(Arc<OnceLock<Stance>>, Arc<()>);

impl PartialEq for Stamp {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) && Arc::ptr_eq(&self.1, &other.1)
    }
}

impl Layout {
    fn new(book: &Rulebook, members: usize) -> Self {
        let capacity = (members + members / 16 + 4).min(crate::limits::CAST);
        let [own_words, profile_words] = [book.tests.columns, book.tests.rows].map(|bits| (bits as usize).div_ceil(64));
        let row_words = capacity.div_ceil(64);
        let rows_start = own_words + capacity * profile_words;
        let shard_words = rows_start + book.tests.rows as usize * (1 + row_words);
        Self { capacity, own_words, profile_words, row_words, rows_start, shard_words }
    }

    #[inline]
    pub(super) fn own<'a>(&self, shard: &'a [u64]) -> &'a [u64] {
        &shard[..self.own_words]
    }

    #[inline]
    pub(super) fn profile<'a>(&self, shard: &'a [u64], other: Slot) -> &'a [u64] {
        &shard[self.own_words + usize::from(other) * self.profile_words..][..self.profile_words]
    }

    /// Where a row's summary word is. The row follows it.
    #[inline]
    pub(super) fn row(&self, row: u32) -> usize {
        self.rows_start + row as usize * (1 + self.row_words)
    }

    #[inline]
    fn set_column(&self, shard: &mut [u64], columns: &mut [u64], member: Slot, column: u32, value: bool) {
        set_bit(shard, column as usize, value);
        set_bit(&mut columns[column as usize * self.row_words..], member.into(), value);
    }

    /// Writes one end of a tie: `end` 0 is the first member's, and 1 the second's.
    #[inline]
    fn set_tie(
        &self,
        shard: &mut [u64],
        columns: &mut [u64],
        pair: [Slot; 2],
        bits: TestBits,
        end: usize,
        value: bool,
    ) {
        let (member, other, row) = (pair[end], usize::from(pair[1 - end]), bits.row + end as u32);
        set_bit(&mut shard[self.own_words + other * self.profile_words..], row as usize, value);
        let row = &mut shard[self.row(row)..];
        set_bit(&mut row[1..], other, value);
        let occupied = row[1 + other / 64] != 0;
        set_bit(row, other / 64, occupied);
        let tied = row[0] != 0;
        self.set_column(shard, columns, member, bits.column + end as u32, tied);
    }
}

impl Index {
    pub(crate) fn new(society: &Society) -> Self {
        let (book, clock) = (&*society.book, society.clock());
        let layout = Layout::new(book, society.cast.members.len());
        let mut shards: Vec<Arc<[u64]>> = society.cast.members.iter().map(|_| zeros(layout.shard_words)).collect();
        let mut writable: Vec<&mut [u64]> = shards.iter_mut().map(Arc::make_mut).collect();
        let mut columns = vec![0; book.tests.columns as usize * layout.row_words];
        let mut restless = FxHashSet::default();
        for (slot, member) in (0..).zip(&society.cast.members) {
            if let Some(sort) = member.sort() {
                layout.set_column(writable[usize::from(slot)], &mut columns, slot, sort as u32, true);
            }
        }
        for (kind, tests) in book.schema.types.iter().zip(&book.tests.by_type).filter(|(_, tests)| !tests.is_empty()) {
            let lag = lag(tests);
            for (key, track) in society.facts.tracks(kind.index) {
                if track.settles_at(kind, clock).saturating_add(lag) > clock.now {
                    restless.insert(key);
                }
                answers(book, &society.cast, &society.facts, clock, key, Some(track), |bits, pair, differs| {
                    if differs && pair[0] == pair[1] {
                        layout.set_column(writable[usize::from(pair[0])], &mut columns, pair[0], bits.column, true);
                    } else if differs {
                        (0..2).for_each(|end| {
                            layout.set_tie(writable[usize::from(pair[end])], &mut columns, pair, bits, end, true)
                        });
                    }
                });
            }
        }
        let stances = shards.iter().map(|_| Arc::default()).collect();
        Self { layout, shards, columns: columns.into(), stances, epoch: Arc::default(), restless: Arc::new(restless) }
    }

    /// How many slots there is room for.
    pub(crate) fn capacity(&self) -> usize {
        self.layout.capacity
    }

    #[inline]
    pub(crate) fn differs(&self, bits: TestBits, binary: bool, [first, second]: [Slot; 2]) -> bool {
        let shard = &self.shards[usize::from(first)];
        if binary {
            bit(self.layout.profile(shard, second), bits.row as usize)
        } else {
            bit(shard, bits.column as usize)
        }
    }

    /// Whether all the literals hold, for a binding that fills their roles.
    #[inline]
    pub(crate) fn passes(&self, literals: &[Literal], binding: &Binding) -> bool {
        literals.iter().all(|literal| {
            let profile = self.layout.own_words + usize::from(binding.get(literal.second)) * self.layout.profile_words;
            let start = if literal.is_tie() { profile } else { 0 };
            let word = self.shards[usize::from(binding.get(literal.first))][start + literal.bit as usize / 64];
            (word >> (literal.bit % 64) & 1 != 0) == literal.differs
        })
    }

    pub(crate) fn stamp(&self, member: Slot) -> Stamp {
        Stamp(self.stances[usize::from(member)].clone(), self.epoch.clone())
    }

    /// Notes a member joining, or leaving once its facts are gone.
    pub(crate) fn set_sort(&mut self, member: Slot, sort: Option<Sort>) {
        if usize::from(member) == self.shards.len() {
            self.shards.push(zeros(self.layout.shard_words));
            self.stances.push(Arc::default());
        }
        let (shard, columns) = (Arc::make_mut(&mut self.shards[usize::from(member)]), Arc::make_mut(&mut self.columns));
        for each in [Sort::Person, Sort::Item] {
            self.layout.set_column(shard, columns, member, each as u32, sort == Some(each));
        }
        self.unsettle(member.into());
        self.disturb();
    }

    /// Brings the answers about one fact up to date.
    pub(crate) fn refresh(&mut self, book: &Rulebook, cast: &Cast, facts: &Facts, clock: Clock, key: FactKey) {
        if book.scorer.far_types.contains(&key.of) {
            self.disturb();
        }
        let (kind, tests, track) = (&book.schema[key.of], &book.tests.by_type[key.of.index()], facts.track(key));
        if tests.is_empty() {
            return;
        }
        let restless = track.is_some_and(|track| track.settles_at(kind, clock).saturating_add(lag(tests)) > clock.now);
        if restless != self.restless.contains(&key) {
            let all = Arc::make_mut(&mut self.restless);
            _ = if restless { all.insert(key) } else { all.remove(&key) };
        }
        answers(book, cast, facts, clock, key, track, |bits, pair, differs| {
            if self.differs(bits, pair[0] != pair[1], pair) != differs {
                self.flip(book, bits, pair, differs);
            }
        });
    }

    /// Brings the answers up to date after a step has passed.
    pub(crate) fn advance(&mut self, book: &Rulebook, cast: &Cast, facts: &Facts, clock: Clock) {
        let restless: Vec<FactKey> = self.restless.iter().copied().collect();
        restless.into_iter().for_each(|key| self.refresh(book, cast, facts, clock, key));
        if book.scorer.reaches_far {
            self.disturb();
        }
    }

    /// Notes a change that no stance depends on, but that other rules might.
    pub(crate) fn disturb(&mut self) {
        if Arc::get_mut(&mut self.epoch).is_none() {
            self.epoch = Arc::default();
        }
    }

    fn flip(&mut self, book: &Rulebook, bits: TestBits, pair: [Slot; 2], differs: bool) {
        let columns = Arc::make_mut(&mut self.columns);
        let [first, second] = pair.map(usize::from);
        if first != second {
            for (end, member) in [first, second].into_iter().enumerate() {
                self.layout.set_tie(Arc::make_mut(&mut self.shards[member]), columns, pair, bits, end, differs);
            }
        } else {
            let shard = Arc::make_mut(&mut self.shards[first]);
            self.layout.set_column(shard, columns, pair[0], bits.column, differs);
            let mut neighbours: SmallVec<[u64; 16]> = smallvec::smallvec![0; self.layout.row_words];
            for &row in &book.scorer.watched_through[bits.column as usize] {
                neighbours.iter_mut().zip(&shard[self.layout.row(row) + 1..]).for_each(|(all, word)| *all |= word);
            }
            all_ones(&neighbours).for_each(|neighbour| self.unsettle(neighbour));
        }
        self.unsettle(first);
        self.unsettle(second);
    }

    /// Drops a stance. If a clone or a stamp shares it, this index takes a new one.
    fn unsettle(&mut self, member: usize) {
        let stance = &mut self.stances[member];
        match Arc::get_mut(stance) {
            Some(own) => _ = own.take(),
            None => *stance = Arc::default(),
        }
    }
}

fn zeros(words: usize) -> Arc<[u64]> {
    std::iter::repeat_n(0, words).collect()
}

/// For how many steps after a fact settles its answers can still change.
fn lag(tests: &[Arc<Test>]) -> Step {
    let lag = |test: &Arc<Test>| match (test.question.asks, test.question.window) {
        (Asks::Held(..), Window::NOW) => 0,
        (_, Window { oldest: Some(oldest), .. }) => oldest + 1,
        (_, Window { newest, oldest: None }) => newest,
    };
    tests.iter().map(lag).max().unwrap_or(0)
}

/// Answers every test that reads one fact, saying whether the answer differs from the default.
#[inline]
fn answers(
    book: &Rulebook,
    cast: &Cast,
    facts: &Facts,
    clock: Clock,
    key: FactKey,
    track: Option<&Track>,
    mut each: impl FnMut(TestBits, [Slot; 2], bool),
) {
    let Some((first, second)) = cast.slot(key.pair.0).zip(cast.slot(key.pair.1)) else { return };
    let kind = &book.schema[key.of];
    let reading =
        [Reading { kind, track: track.map_or_else(|| Cow::Owned(Track::always(kind.default)), Cow::Borrowed) }];
    let value = reading[0].track.value_at(kind, clock.now);
    for test in &book.tests.by_type[key.of.index()] {
        let (question, Some(bits)) = (&test.question, test.bits) else { continue };
        if question.binary != (first != second) {
            continue;
        }
        let answer = match (&question.types[..], question.asks, question.window) {
            ([_], Asks::Held(comparison, constant), Window::NOW) => comparison.holds(value.into(), constant.into()),
            ([_], ..) => test.answer(&reading, clock, earliest),
            (group, ..) => {
                let readings: Vec<Reading> =
                    group.iter().map(|&of| facts.reading(&book.schema[of], key.pair.0, key.pair.1)).collect();
                test.answer(&readings, clock, earliest)
            }
        };
        each(bits, [first, second], answer != test.default);
        if kind.direction == Direction::Reciprocal {
            each(bits, [second, first], answer != test.default);
        }
    }
}
