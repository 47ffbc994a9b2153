//! The answers to every distinct test, as bits. A set bit means "not the default answer", so a
//! fresh index is all zeros and sparse ties make sparse rows.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{
    all_ones, answers::Asked, bit, layout::Layout, menu::Shortlists, ones, plan::Literal, set_bit,
    sieve::Stance,
};
use crate::{
    Rulebook, Society,
    eval::Binding,
    rulebook::logic::{Sort, TestBits},
    society::{
        cast::{Cast, Slot},
        facts::{FactKey, Facts},
        track::{Clock, Track},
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
    pub(super) memos: Vec<Arc<Memo>>,
    /// Replaced by any change that rules of far reach might notice.
    epoch: Arc<()>,
    /// Facts whose answers can change just by steps passing.
    restless: Arc<FxHashSet<FactKey>>,
}

/// What follows from the bits of one member and their neighbours.
#[derive(Default)]
pub(super) struct Memo {
    /// In the scorer's sieve, and in the menu's.
    pub stances: [OnceLock<Stance>; 2],
    pub shortlists: OnceLock<Shortlists>,
}

/// What a member's scores were computed from. Equal stamps mean that nothing reached them.
#[derive(Clone)]
pub(crate) struct Stamp(Arc<Memo>, Arc<()>);

impl PartialEq for Stamp {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) && Arc::ptr_eq(&self.1, &other.1)
    }
}

impl Index {
    #[inline(never)]
    pub(crate) fn new(society: &Society) -> Self {
        let (book, clock) = (&*society.book, society.clock());
        let layout = Layout::new(book, society.cast.members.len());
        let mut shards: Vec<Vec<u64>> = society
            .cast
            .members
            .iter()
            .map(|_| layout.blank())
            .collect();
        let (mut restless, mut set) = (Vec::new(), Vec::new());
        for (shard, member) in shards.iter_mut().zip(&society.cast.members) {
            member
                .sort()
                .into_iter()
                .for_each(|sort| set_bit(shard, sort as usize, true));
        }
        for (kind, tests) in book
            .schema
            .types
            .iter()
            .zip(&book.tests.by_type)
            .filter(|(_, tests)| !tests.is_empty())
        {
            let asked = Asked {
                book,
                kind,
                tests,
                cast: &society.cast,
                facts: &society.facts,
                clock,
            };
            let lag = asked.lag();
            society.facts.tracks(kind.index).for_each(|(key, track)| {
                if track.settles_at(kind, clock).saturating_add(lag) > clock.now {
                    restless.push(key);
                }
                asked.answers(key, track, |bits, pair, differs| {
                    set.extend(differs.then_some((bits, pair)))
                });
            });
            set.drain(..)
                .for_each(|(bits, pair)| layout.add(&mut shards, bits, pair));
        }
        let mut columns = vec![0; book.tests.columns as usize * layout.row_words];
        for (slot, shard) in shards.iter().enumerate() {
            all_ones(layout.own(shard)).for_each(|column| {
                columns[column * layout.row_words + slot / 64] |= 1 << (slot % 64)
            });
        }
        let restless = restless.into_iter().collect();
        let memos = shards.iter().map(|_| Arc::default()).collect();
        let shards = shards.into_iter().map(Arc::from).collect();
        Self {
            layout,
            shards,
            columns: columns.into(),
            memos,
            epoch: Arc::default(),
            restless: Arc::new(restless),
        }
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
            let shard = &self.shards[usize::from(binding.get(literal.first))];
            let start = if literal.is_tie() {
                self.layout
                    .profile_start(shard, binding.get(literal.second))
            } else {
                0
            };
            let word = shard[start + literal.bit as usize / 64];
            (word >> (literal.bit % 64) & 1 != 0) == literal.differs
        })
    }

    pub(crate) fn stamp(&self, member: Slot) -> Stamp {
        Stamp(self.memos[usize::from(member)].clone(), self.epoch.clone())
    }

    /// Notes a member joining, or leaving once its facts are gone.
    pub(crate) fn set_sort(&mut self, member: Slot, sort: Option<Sort>) {
        if usize::from(member) == self.shards.len() {
            self.shards.push(self.layout.blank().into());
            self.memos.push(Arc::default());
        }
        for each in [Sort::Person, Sort::Item] {
            self.set_column(member, each as u32, sort == Some(each));
        }
        self.unsettle(member.into());
        self.disturb();
    }

    /// Brings the answers about one fact up to date.
    pub(crate) fn refresh(
        &mut self,
        book: &Rulebook,
        cast: &Cast,
        facts: &Facts,
        clock: Clock,
        key: FactKey,
    ) {
        if book.scorer.far_types.contains(&key.of) {
            self.disturb();
        }
        let (kind, tests) = (&book.schema[key.of], &book.tests.by_type[key.of.index()]);
        if tests.is_empty() {
            return;
        }
        let (asked, track) = (
            Asked {
                book,
                kind,
                tests,
                cast,
                facts,
                clock,
            },
            facts.track(key),
        );
        let restless = track.is_some_and(|track| {
            track.settles_at(kind, clock).saturating_add(asked.lag()) > clock.now
        });
        if restless != self.restless.contains(&key) {
            let all = Arc::make_mut(&mut self.restless);
            _ = if restless {
                all.insert(key)
            } else {
                all.remove(&key)
            };
        }
        asked.answers(
            key,
            track.unwrap_or(&Track::always(kind.default)),
            |bits, pair, differs| {
                if self.differs(bits, pair[0] != pair[1], pair) != differs {
                    self.flip(book, bits, pair, differs);
                }
            },
        );
    }

    /// Brings the answers up to date after a step has passed.
    pub(crate) fn advance(&mut self, book: &Rulebook, cast: &Cast, facts: &Facts, clock: Clock) {
        let restless: Vec<FactKey> = self.restless.iter().copied().collect();
        restless
            .into_iter()
            .for_each(|key| self.refresh(book, cast, facts, clock, key));
        if book.scorer.reaches_far {
            self.disturb();
        }
    }

    /// Notes a change that no memo depends on, but that other rules might.
    pub(crate) fn disturb(&mut self) {
        if Arc::get_mut(&mut self.epoch).is_none() {
            self.epoch = Arc::default();
        }
    }

    fn flip(
        &mut self,
        book: &Rulebook,
        TestBits { row, column }: TestBits,
        [first, second]: [Slot; 2],
        differs: bool,
    ) {
        if first == second {
            self.set_column(first, column, differs);
            let (layout, shard) = (self.layout, &self.shards[usize::from(first)]);
            let mut neighbours: SmallVec<[u64; 16]> = smallvec::smallvec![0; layout.row_words];
            for &row in book.scorer.watched_through[column as usize]
                .iter()
                .chain(&book.menu.watched_through[column as usize])
            {
                ones(layout.summary(shard, row))
                    .for_each(|word| neighbours[word] |= layout.row_word(shard, row, word));
            }
            return all_ones(&neighbours)
                .chain([first.into()])
                .for_each(|member| self.unsettle(member));
        }
        for (end, member, other) in [(0, first, second), (1, second, first)] {
            let shard = &mut self.shards[usize::from(member)];
            if !self.layout.has_block_for(shard, other) {
                let mut grown = shard.to_vec();
                self.layout.add_block_for(&mut grown, other);
                *shard = grown.into();
            }
            let tied = self
                .layout
                .set_tie(Arc::make_mut(shard), other, row + end, differs);
            self.set_column(member, column + end, tied);
            self.unsettle(member.into());
        }
    }

    fn set_column(&mut self, member: Slot, column: u32, value: bool) {
        let (member, column) = (usize::from(member), column as usize);
        if bit(&self.shards[member], column) != value {
            set_bit(Arc::make_mut(&mut self.shards[member]), column, value);
            set_bit(
                &mut Arc::make_mut(&mut self.columns)[column * self.layout.row_words..],
                member,
                value,
            );
        }
    }

    /// Drops a memo. If a clone or a stamp shares it, this index takes a new one.
    fn unsettle(&mut self, member: usize) {
        let memo = &mut self.memos[member];
        match Arc::get_mut(memo) {
            Some(own) => *own = Memo::default(),
            None => *memo = Arc::default(),
        }
    }
}
