//! Builds an index from a state.

use std::sync::Arc;

use super::{
    Index, Reminder,
    facts::{Answers, answers, numbers},
    ties::{Profiles, Ties},
};
use crate::{
    eval::fast::{
        bits::Block,
        memo::Memos,
        program::Program,
        questions::{Column, Storage},
        rescore::Journal,
        watch::Watches,
    },
    rulebook::logic::Standing,
    state::{
        State,
        agenda::Agenda,
        cast::{Pair, Slot},
        facts::FactKey,
    },
};

/// The answers to tests on the truth, before they are sorted into rows.
struct Unsorted<'a> {
    program: &'a Program,
    state: &'a State,
    columns: Vec<Vec<u64>>,
    /// For each member, the profiles of those with whom they share any fact.
    profiles: Vec<Profiles>,
    /// The facts whose answers time will change.
    reminders: Vec<Reminder>,
    /// The facts that their owners hold beliefs about.
    owned: Vec<FactKey>,
}

impl Index {
    pub(in crate::eval) fn new(program: Arc<Program>, state: &State) -> Self {
        let slots = state.cast.slots();
        let mut draft = Unsorted::new(&program, state);
        for first in 0..slots as Slot {
            draft.answer_for(first);
        }
        let ties = (0..slots).map(|member| draft.take_ties(member)).collect();
        let Unsorted {
            columns,
            reminders,
            owned,
            ..
        } = draft;

        let mut index = Self {
            columns: Arc::new(columns.into_iter().map(Arc::from).collect()),
            ties,
            beliefs: std::iter::repeat_n(Arc::default(), slots).collect(),
            agenda: Agenda::all_at(state.now + 1, reminders),
            overdue: Vec::new(),
            memos: Memos::default(),
            stale: Vec::new(),
            watches: Watches::new(state.book.triggers.len()),
            journal: Journal::default(),
            program,
        };
        if !index.program.questions.beliefs.is_empty() {
            index.add_beliefs(state, owned);
        }
        index.add_matches(state);
        index
    }
}

/// Gathers the answers about one ordered pair.
struct PairAnswers<'a> {
    first: Slot,
    /// The columns of the first member's block.
    columns: &'a mut [u64],
    /// The first member's profile of the second.
    profile: &'a mut [u64],
}

impl Answers for PairAnswers<'_> {
    /// Answers are only ever added here, so no fact need answer for another.
    #[inline]
    fn was_set(&self, _: Storage, _: Pair) -> bool {
        false
    }

    #[inline]
    fn take(&mut self, place: Storage, pair: Pair, set: bool) {
        match place {
            Storage::Column(column) => {
                self.columns[column.index()] |= u64::from(set) << (self.first % 64)
            }
            Storage::Row(row) => {
                let row = if pair[0] == self.first {
                    row
                } else {
                    row.reversed()
                };
                self.profile[row.index() / 64] |= u64::from(set) << (row.index() % 64);
            }
        }
    }
}

impl<'a> Unsorted<'a> {
    fn new(program: &'a Program, state: &'a State) -> Self {
        let slots = state.cast.slots();
        let questions = &program.questions;
        let blank = |member| Profiles::blank(questions, state.facts.others_of(member));
        let mut draft = Self {
            program,
            state,
            columns: vec![vec![0; questions.column_commonness.len()]; slots.div_ceil(64)],
            profiles: (0..slots as Slot).map(blank).collect(),
            reminders: Vec::new(),
            owned: Vec::new(),
        };
        for (slot, member) in state.cast.present() {
            if let Some(sort) = member.sort() {
                draft.set_column(slot, Column::of_sort(sort));
            }
            for standing in Standing::ALL
                .into_iter()
                .filter(|&it| state.stands(slot, it))
            {
                draft.set_column(slot, Column::of_standing(standing));
            }
        }
        draft
    }

    /// Puts every question to the facts in which a member comes first.
    fn answer_for(&mut self, first: Slot) {
        let questions = &self.program.questions;
        let mut profile = vec![0; questions.profile_width()];
        let mut offsets = vec![0; questions.numbers];
        for (second, tracks) in self.state.facts.held_by(first) {
            let columns = &mut self.columns[Block::of(first).at];
            let mut out = PairAnswers {
                first,
                columns,
                profile: &mut profile,
            };
            for (of, track) in tracks {
                let key = FactKey {
                    of: *of,
                    pair: [first, second],
                };
                if answers(questions, self.state, key, Some(track), &mut out).is_some() {
                    self.reminders.push(Reminder::Fact(key));
                }
                for (number, offset) in numbers(questions, self.state, key, Some(track)) {
                    offsets[number.index()] = offset;
                }
                if !questions.by_type[of.index()].beliefs.is_empty() {
                    self.owned.push(key);
                }
            }
            if first != second {
                self.add_to_both([first, second], &mut profile, &mut offsets);
            }
        }
    }

    /// Moves a profile and numbers into the first member's ties, and their reverse into the second's.
    fn add_to_both(&mut self, [first, second]: Pair, profile: &mut [u64], offsets: &mut [i32]) {
        let (words, numbers) = self.profiles[usize::from(second)].of(first);
        for (word, &added) in words.iter_mut().zip(&*profile) {
            *word |= swap_neighbours(added);
        }
        for (at, &offset) in offsets.iter().enumerate() {
            numbers[at ^ 1] += offset;
        }

        let (words, numbers) = self.profiles[usize::from(first)].of(second);
        for (word, added) in words.iter_mut().zip(profile) {
            *word |= std::mem::take(added);
        }
        for (number, offset) in numbers.iter_mut().zip(offsets) {
            *number += std::mem::take(offset);
        }
    }

    /// Sorts a member's profiles into rows, and notes which rows they have.
    fn take_ties(&mut self, member: usize) -> Arc<Ties> {
        let profiles = std::mem::take(&mut self.profiles[member]);
        if profiles.is_empty() {
            return self.program.no_ties.clone();
        }
        let questions = &self.program.questions;
        let ties = Ties::new(questions, profiles, |row| {
            self.set_column(member as Slot, questions.occupied(row))
        });
        Arc::new(ties)
    }

    fn set_column(&mut self, member: Slot, column: Column) {
        let block = Block::of(member);
        self.columns[block.at][column.index()] |= block.members;
    }
}

/// A profile as the other member has it: each row's bit trades places with its reverse's.
fn swap_neighbours(word: u64) -> u64 {
    const EVEN: u64 = 0x5555_5555_5555_5555;
    (word & EVEN) << 1 | (word >> 1) & EVEN
}
