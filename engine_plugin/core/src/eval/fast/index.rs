//! The answers that one story has to its world's questions.
//!
//! A set bit means "not the default answer", so a new index is all zeros and sparse ties make
//! sparse rows. Like the state, it is shared between clones and copied a member at a time.

mod beliefs;
mod build;
mod facts;
mod outlook;
mod storylines;
pub(super) mod ties;

use std::sync::Arc;

use smallvec::SmallVec;

use self::{beliefs::Belief, ties::Ties};
use super::{
    bits::{Block, set_bit},
    memo::Memos,
    program::{Dependent, Program},
    questions::{Column, Row},
    reach::Input,
    rescore::Journal,
    watch::Watches,
};
use crate::{
    rulebook::logic::{Sort, Standing},
    state::{
        State, Touched,
        agenda::Agenda,
        cast::{NOBODY, Pair, Slot},
        facts::FactKey,
        paged::Paged,
    },
};

/// Everything that is derived from one state. It can be thrown away and built again at any time.
#[derive(Clone)]
pub(in crate::eval) struct Index {
    pub(super) program: Arc<Program>,
    /// For each block of 64 members, a word of every column.
    columns: Arc<Vec<Arc<[u64]>>>,
    ties: Paged<Arc<Ties>>,
    /// Each member's answers to belief questions that are not the default, in order.
    beliefs: Paged<Arc<Vec<Belief>>>,
    /// The answers that steps alone will change, by the step at which they will.
    agenda: Agenda<Reminder>,
    /// What the current step has yet to look at.
    overdue: Vec<Reminder>,
    pub(super) memos: Memos,
    /// Those whose memos the change being followed has reached. Many of its parts reach the same.
    stale: Vec<Slot>,
    pub(in crate::eval) watches: Watches,
    pub(super) journal: Journal,
}

/// Answers to work out again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reminder {
    Fact(FactKey),
    /// What one member believes of a fact.
    Belief(Slot, FactKey),
}

/// Reading.
impl Index {
    /// How many blocks of members there are.
    #[inline]
    pub(super) fn blocks(&self) -> usize {
        self.columns.len()
    }

    /// A word of every column, for one block of members.
    #[inline]
    pub(super) fn columns(&self, block: usize) -> &[u64] {
        &self.columns[block]
    }

    #[inline]
    pub(super) fn has(&self, member: Slot, column: Column) -> bool {
        let block = Block::of(member);
        let columns = self.columns.get(block.at);
        columns.is_some_and(|columns| columns[column.index()] & block.members != 0)
    }

    /// A member's ties. Nobody has none.
    #[inline]
    pub(super) fn ties(&self, member: Slot) -> &Ties {
        self.ties
            .get(member.into())
            .unwrap_or(&self.program.no_ties)
    }

    /// The members at the end of a path of rows.
    pub(super) fn walk(&self, from: Slot, path: &[Row]) -> SmallVec<[Slot; 16]> {
        let mut reached = SmallVec::from_slice(&[from]);
        for &row in path {
            for member in std::mem::take(&mut reached) {
                for block in self.ties(member).row(row) {
                    reached.extend(block.slots());
                }
            }
        }
        reached
    }
}

/// Following changes.
impl Index {
    /// Updates whatever the state's latest writes have touched.
    pub(in crate::eval) fn follow(&mut self, state: &State) {
        for touched in &state.touched {
            match *touched {
                Touched::Fact(key) => {
                    self.refresh_fact(state, key);
                    self.refresh_owners(state, key);
                }
                Touched::Memory(member, ref memory) => self.refresh_memory(state, member, memory),
                Touched::Member(member) => self.refresh_member(state, member),
                Touched::Storyline(storyline, ref members) => {
                    self.refresh_match(state, storyline, members)
                }
                Touched::Slots => *self = Self::new(self.program.clone(), state),
            }
            self.drop_stale_memos();
        }
    }

    /// Notes that the state's clock has moved on.
    pub(in crate::eval) fn tick(&mut self, state: &State) {
        while let Some((_, due)) = self.agenda.take_due(state.now) {
            self.overdue.extend(due);
        }
        self.notify(Input::Clock, NOBODY);
        self.drop_stale_memos();
    }

    /// Looks at one thing that the step may have changed. False if none is left.
    pub(in crate::eval) fn catch_up(&mut self, state: &State) -> bool {
        match self.overdue.pop() {
            Some(Reminder::Fact(key)) => self.refresh_fact(state, key),
            Some(Reminder::Belief(believer, key)) => self.refresh_belief(state, believer, key),
            None => return false,
        }
        self.drop_stale_memos();
        true
    }

    fn drop_stale_memos(&mut self) {
        if !self.stale.is_empty() {
            self.stale.sort_unstable();
            self.stale.dedup();
            self.memos.forget(&self.stale);
            self.stale.clear();
        }
    }

    /// Makes room for a member who has joined, clears away one who has left, and notes how they stand.
    fn refresh_member(&mut self, state: &State, member: Slot) {
        if usize::from(member) == self.ties.len() {
            self.ties.push(self.program.no_ties.clone());
            self.beliefs.push(Arc::default());
            self.memos.add_member();
            if Block::of(member).at == self.blocks() {
                let columns = self.program.questions.column_commonness.len();
                Arc::make_mut(&mut self.columns).push(vec![0; columns].into());
            }
        }
        let sort = state.cast[member].sort();
        if sort.is_none() {
            self.forget_beliefs_about(member);
        }
        for each in [Sort::Person, Sort::Item] {
            self.set_column(member, Column::of_sort(each), sort == Some(each));
        }
        for standing in Standing::ALL {
            self.set_column(
                member,
                Column::of_standing(standing),
                state.stands(member, standing),
            );
        }
    }

    fn set_column(&mut self, member: Slot, column: Column, value: bool) {
        if self.has(member, column) == value {
            return;
        }
        let block = &mut Arc::make_mut(&mut self.columns)[Block::of(member).at];
        let bit = column.index() * 64 + usize::from(member) % 64;
        set_bit(Arc::make_mut(block), bit, value);
        self.notify(Input::Column(column), member);
    }

    /// Sets or clears a tie at both its ends.
    fn set_tie(&mut self, [first, second]: Pair, row: Row, value: bool) {
        if self.ties(first).has(row, second) == value {
            return;
        }
        let ends = [(first, row, second), (second, row.reversed(), first)];
        for (member, row, other) in ends {
            Arc::make_mut(self.ties.make_mut(member.into())).set(row, other, value);
        }
        for (member, row, _) in ends {
            let is_occupied = !self.ties(member).row(row).is_empty();
            self.set_column(member, self.program.questions.occupied(row), is_occupied);
            self.notify(Input::tie(row), member);
        }
    }

    /// Tells whatever reads a source that it has changed at a member.
    fn notify(&mut self, source: Input, member: Slot) {
        if !self.program.score_readers.of(source).is_empty() {
            self.journal.push(source, member);
        }
        let slots = self.ties.len();
        for (path, dependents) in self.program.dependents.of(source) {
            let reached = path.as_ref().map(|path| self.walk(member, path));
            for &dependent in dependents {
                match (dependent, &reached) {
                    (Dependent::Memo, None) => self.memos.forget_all(),
                    (Dependent::Memo, Some(reached)) => self.stale.extend_from_slice(reached),
                    (Dependent::Watch(watch), None) => self.watches.add(watch, None, slots),
                    (Dependent::Watch(watch), Some(reached)) => {
                        for &lead in reached {
                            self.watches.add(watch, Some(lead), slots);
                        }
                    }
                }
            }
        }
    }
}
