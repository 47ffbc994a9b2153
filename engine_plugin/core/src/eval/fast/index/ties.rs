//! One member's ties to others.

use crate::{
    eval::fast::{
        bits::{Block, for_each_one, has_bit, set_bit},
        questions::{Number, Questions, Row},
    },
    state::cast::Slot,
};

/// A sparse matrix of rows by other members, stored both ways round. Joins read a row across all
/// the others, and scoring a pair reads one other's profile across all the rows.
#[derive(Clone, Debug)]
pub(in crate::eval::fast) struct Ties {
    /// Those to whom there is any tie, in cast order.
    others: Vec<Slot>,
    /// A profile with no bits set, then that of each other.
    profiles: Vec<u64>,
    /// How many words a profile has.
    width: usize,
    /// For each slot within a block, one more than the position of the first other who has it.
    /// It finds most others at once, and says of most strangers that they are.
    first_with_slot: [u16; 64],
    /// How far each kept number is from its default: none, then a run for each other.
    numbers: Vec<i32>,
    /// How many numbers a run has.
    run: usize,
    /// Where each row's blocks start, and where the last row's end.
    starts: Vec<u32>,
    /// The blocks that are not empty, by row and then in cast order.
    blocks: Vec<Block>,
}

/// A member's profiles and numbers while an index is being built. They are laid out as in [`Ties`].
#[derive(Default)]
pub(super) struct Profiles {
    others: Vec<Slot>,
    words: Vec<u64>,
    numbers: Vec<i32>,
    width: usize,
    run: usize,
}

impl Profiles {
    /// Room for these others, who are in cast order.
    pub(super) fn blank(questions: &Questions, others: Vec<Slot>) -> Self {
        let width = questions.profile_width();
        let run = questions.numbers;
        Self {
            words: vec![0; (1 + others.len()) * width],
            numbers: vec![0; (1 + others.len()) * run],
            others,
            width,
            run,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.others.is_empty()
    }

    /// The profile and numbers of one of the others.
    #[inline]
    pub(super) fn of(&mut self, other: Slot) -> (&mut [u64], &mut [i32]) {
        let at = 1 + self.others.partition_point(|&known| known < other);
        (
            &mut self.words[at * self.width..][..self.width],
            &mut self.numbers[at * self.run..][..self.run],
        )
    }
}

impl Ties {
    /// No ties in any of the rows.
    pub(in crate::eval::fast) fn none(questions: &Questions) -> Self {
        Self::new(questions, Profiles::blank(questions, Vec::new()), |_| {})
    }

    /// From the profile of each other, which it sorts into rows. `note` is told of each row that is
    /// not empty.
    pub(super) fn new(
        questions: &Questions,
        profiles: Profiles,
        mut note: impl FnMut(Row),
    ) -> Self {
        let Profiles {
            others,
            words: profiles,
            numbers,
            width,
            run,
        } = profiles;
        let rows = questions.rows.len();
        let mut found: Vec<(u32, Block)> = Vec::with_capacity(rows.min(8 * others.len()));
        let mut members = vec![0; rows];
        let mut occupied = vec![0; width];
        let mut each_profile = profiles[width..].chunks_exact(width);
        for group in others.chunk_by(|one, next| one / 64 == next / 64) {
            for (&other, profile) in group.iter().zip(&mut each_profile) {
                let bit = Block::of(other).members;
                for_each_one(profile, |row| members[row] |= bit);
                occupied
                    .iter_mut()
                    .zip(profile)
                    .for_each(|(all, word)| *all |= word);
            }
            let block = Block::of(group[0]);
            for_each_one(&occupied, |row| {
                found.push((row as u32, block.with(std::mem::take(&mut members[row]))));
            });
            occupied.fill(0);
        }
        // Each block's rows are in order already, so this only merges them.
        found.sort_by_key(|&(row, _)| row);

        let mut starts = vec![0; rows + 1];
        for &(row, _) in &found {
            starts[row as usize + 1] += 1;
            note(Row(row));
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let blocks = found.into_iter().map(|(_, block)| block).collect();
        let first_with_slot = first_with_slot(&others);
        Self {
            others,
            profiles,
            width,
            first_with_slot,
            numbers,
            run,
            starts,
            blocks,
        }
    }

    pub(super) fn others(&self) -> &[Slot] {
        &self.others
    }

    /// A bit for each row that holds another member.
    #[inline]
    pub(in crate::eval::fast) fn profile(&self, other: Slot) -> &[u64] {
        &self.profiles[self.position(other) * self.width..][..self.width]
    }

    /// How far a number between this member and another is from its default.
    #[inline]
    pub(in crate::eval::fast) fn number(&self, number: Number, other: Slot) -> i32 {
        self.numbers[self.position(other) * self.run + number.index()]
    }

    /// The members of a row, in cast order.
    #[inline]
    pub(in crate::eval::fast) fn row(&self, row: Row) -> &[Block] {
        let start = self.starts[row.index()] as usize;
        let end = self.starts[row.index() + 1] as usize;
        &self.blocks[start..end]
    }

    /// The members of a row within one block.
    #[inline]
    pub(in crate::eval::fast) fn members(&self, row: Row, block: usize) -> u64 {
        match self.row(row) {
            [] => 0,
            [only] => std::hint::select_unpredictable(only.at == block, only.members, 0),
            blocks => match blocks.binary_search_by_key(&block, |block| block.at) {
                Ok(found) => blocks[found].members,
                Err(_) => 0,
            },
        }
    }

    #[inline]
    pub(in crate::eval::fast) fn has(&self, row: Row, other: Slot) -> bool {
        has_bit(self.profile(other), row.index())
    }

    /// Sets a tie that is clear, or clears one that is set.
    pub(super) fn set(&mut self, row: Row, other: Slot, value: bool) {
        self.set_in_profile(row, other, value);
        self.flip_in_row(row, Block::of(other));
    }

    /// Sets a number. One that is not at its default has a tie to say so, and so has a place here.
    pub(super) fn set_number(&mut self, number: Number, other: Slot, offset: i32) {
        let position = self.position(other);
        if position > 0 {
            self.numbers[position * self.run + number.index()] = offset;
        }
    }

    /// One more than another's position among the others, or 0 for a stranger.
    #[inline]
    fn position(&self, other: Slot) -> usize {
        let first = usize::from(self.first_with_slot[usize::from(other) % 64]);
        if first == 0 || self.others[first - 1] == other {
            return first;
        }
        self.others.binary_search(&other).map_or(0, |at| at + 1)
    }

    fn set_in_profile(&mut self, row: Row, other: Slot, value: bool) {
        let at = self.others.partition_point(|&known| known < other);
        let words = (at + 1) * self.width..(at + 2) * self.width;
        let numbers = (at + 1) * self.run..(at + 2) * self.run;
        if self.others.get(at) != Some(&other) {
            self.others.insert(at, other);
            let blank = std::iter::repeat_n(0, self.width);
            self.profiles.splice(words.start..words.start, blank);
            self.numbers.splice(
                numbers.start..numbers.start,
                std::iter::repeat_n(0, self.run),
            );
            self.first_with_slot = first_with_slot(&self.others);
        }
        let profile = &mut self.profiles[words.clone()];
        set_bit(profile, row.index(), value);
        if profile.iter().all(|&word| word == 0) {
            self.others.remove(at);
            self.profiles.drain(words);
            self.numbers.drain(numbers);
            self.first_with_slot = first_with_slot(&self.others);
        }
    }

    fn flip_in_row(&mut self, row: Row, flipped: Block) {
        let start = self.starts[row.index()] as usize;
        let found = self
            .row(row)
            .binary_search_by_key(&flipped.at, |block| block.at);
        let later = &mut self.starts[row.index() + 1..];
        match found {
            Ok(at) if self.blocks[start + at].members == flipped.members => {
                self.blocks.remove(start + at);
                later.iter_mut().for_each(|start| *start -= 1);
            }
            Ok(at) => self.blocks[start + at].members ^= flipped.members,
            Err(at) => {
                self.blocks.insert(start + at, flipped);
                later.iter_mut().for_each(|start| *start += 1);
            }
        }
    }
}

fn first_with_slot(others: &[Slot]) -> [u16; 64] {
    let mut first = [0; 64];
    for (at, &other) in others.iter().enumerate().rev() {
        first[usize::from(other) % 64] = at as u16 + 1;
    }
    first
}
