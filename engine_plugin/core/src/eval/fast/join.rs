//! Runs a [`Plan`](super::Plan) against the index.

use super::{Index, ones, plan::Join};
use crate::{
    eval::{Binding, View, Visit},
    rulebook::logic::{Query, Role, Roles},
    society::cast::Slot,
};

struct Search<'a, 'v> {
    index: &'a Index,
    view: &'a View<'a>,
    query: &'a Query,
    binding: Binding,
    /// Absent when only the number of matches is wanted.
    visit: Option<&'a mut Visit<'v>>,
    found: i64,
}

impl Index {
    /// Counts or visits the matches of a query whose ground bits have passed.
    pub(crate) fn search(
        &self,
        view: &View,
        query: &Query,
        binding: &Binding,
        visit: Option<&mut Visit>,
    ) -> i64 {
        let mut search = Search {
            index: self,
            view,
            query,
            binding: *binding,
            visit,
            found: 0,
        };
        if view.spend(1) && search.accepts(&query.plan.filters) {
            search.fill(&query.plan.joins, query.apart);
        }
        search.found
    }

    /// Which words of a join's rows can hold a candidate.
    #[inline]
    pub(super) fn live_words(&self, join: &Join, binding: &Binding) -> u64 {
        let sparse = join.ties.iter().take_while(|tie| tie.differs);
        let all = u64::MAX >> (64 - self.layout.row_words);
        sparse.fold(all, |live, tie| {
            live & self
                .layout
                .summary(&self.shards[usize::from(binding.get(tie.first))], tie.bit)
        })
    }

    /// One word of a join's candidates.
    #[inline]
    pub(super) fn candidates(
        &self,
        join: &Join,
        binding: &Binding,
        taken: Roles,
        word: usize,
    ) -> u64 {
        let mut left = u64::MAX;
        for tie in &join.ties {
            let shard = &self.shards[usize::from(binding.get(tie.first))];
            left &= wanted(self.layout.row_word(shard, tie.bit, word), tie.differs);
        }
        left = self.in_columns(join, word, left);
        for slot in ones(taken.into()).map(|role| usize::from(binding.get(role as Role))) {
            left &= !(u64::from(slot / 64 == word) << (slot % 64));
        }
        left
    }

    /// A join's candidates in cast order, whether or not they fill another role.
    pub(super) fn all_candidates(
        &self,
        join: &Join,
        binding: &Binding,
    ) -> impl Iterator<Item = Slot> {
        let words = ones(self.live_words(join, binding));
        words.flat_map(|word| {
            ones(self.candidates(join, binding, 0, word)).map(move |bit| (word * 64 + bit) as Slot)
        })
    }

    /// How many candidates a join has, given the shard of its [`anchor`](Join::anchor).
    #[inline]
    pub(super) fn tally(&self, join: &Join, shard: &[u64]) -> u32 {
        let (first, mut count) = (join.ties[0].bit, 0);
        for word in ones(self.layout.summary(shard, first)) {
            let mut left = self.layout.row_word(shard, first, word);
            for tie in &join.ties[1..] {
                left &= wanted(self.layout.row_word(shard, tie.bit, word), tie.differs);
            }
            count += self.in_columns(join, word, left).count_ones();
        }
        count
    }

    /// Those of one word of members who have the columns that a join asks for.
    #[inline]
    fn in_columns(&self, join: &Join, word: usize, members: u64) -> u64 {
        let column = |&(column, differs): &(u32, bool)| {
            wanted(
                self.columns[column as usize * self.layout.row_words + word],
                differs,
            )
        };
        join.columns
            .iter()
            .map(column)
            .fold(members, |left, column| left & column)
    }

    /// Those whom a member, on one side of a pair, is tied to as a join asks, folded into one word.
    /// If two sides' sketches share no bit, the join has no candidates.
    pub(super) fn sketch(&self, join: &Join, side: usize, shard: &[u64]) -> u64 {
        let fold = |row: u32| {
            ones(self.layout.summary(shard, row))
                .fold(0, |all, word| all | self.layout.row_word(shard, row, word))
        };
        let own = join
            .ties
            .iter()
            .filter(|tie| tie.differs && usize::from(tie.first) == side);
        own.fold(u64::MAX, |left, tie| left & fold(tie.bit))
    }

    /// How many candidates a join has, before its filters.
    #[inline]
    pub(super) fn count_candidates(&self, join: &Join, binding: &Binding, taken: Roles) -> u32 {
        ones(self.live_words(join, binding))
            .map(|word| self.candidates(join, binding, taken, word).count_ones())
            .sum()
    }
}

/// The bits that are set, or else those that are clear.
#[inline]
fn wanted(bits: u64, set: bool) -> u64 {
    bits ^ u64::from(set).wrapping_sub(1)
}

impl Search<'_, '_> {
    /// Returns whether to go on.
    fn fill(&mut self, joins: &[Join], taken: Roles) -> bool {
        let Some((join, rest)) = joins.split_first() else {
            self.found += 1;
            return self.visit.as_mut().is_none_or(|visit| visit(&self.binding));
        };
        if rest.is_empty() && join.filters.is_empty() && self.visit.is_none() {
            self.found += i64::from(self.index.count_candidates(join, &self.binding, taken));
            return true;
        }
        for word in ones(self.index.live_words(join, &self.binding)) {
            for bit in ones(self.index.candidates(join, &self.binding, taken, word)) {
                self.binding.set(join.role, (word * 64 + bit) as Slot);
                if !self.view.spend(1)
                    || (self.accepts(&join.filters) && !self.fill(rest, taken | 1 << join.role))
                {
                    return false;
                }
            }
        }
        true
    }

    #[inline]
    fn accepts(&self, filters: &[usize]) -> bool {
        filters
            .iter()
            .all(|&at| self.view.holds(&self.query.atoms[at], &self.binding))
    }
}
