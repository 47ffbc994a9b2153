//! Where each of a member's bits is, within their shard of the index.
//!
//! A shard starts with the member's own columns, a blank profile, a table of blocks and a summary of
//! each row. A block holds their ties to 64 others two ways round: a word of each row, then a
//! profile of all tests for each of the others. It exists only once one of those ties does.

use super::set_bit;
use crate::{Rulebook, limits, rulebook::logic::TestBits, society::cast::Slot};

#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// How many slots there is room for.
    pub capacity: usize,
    /// Words in a row over all members.
    pub row_words: usize,
    rows: usize,
    own_words: usize,
    profile_words: usize,
    summaries: usize,
    table: usize,
}

impl Layout {
    pub(super) fn new(book: &Rulebook, members: usize) -> Self {
        let (capacity, rows) = (
            (members + members / 16 + 4).min(limits::CAST),
            book.tests.rows as usize,
        );
        let [own_words, profile_words] =
            [book.tests.columns as usize, rows].map(|bits| bits.div_ceil(64).max(1));
        let (row_words, table) = (capacity.div_ceil(64), own_words + profile_words);
        Self {
            capacity,
            row_words,
            rows,
            own_words,
            profile_words,
            table,
            summaries: table + row_words,
        }
    }

    /// The shard of a member with no bits set. It has room for one block.
    pub(super) fn blank(&self) -> Vec<u64> {
        let mut shard = Vec::with_capacity(self.summaries + self.rows + self.block_words());
        shard.resize(self.summaries + self.rows, 0);
        shard
    }

    fn block_words(&self) -> usize {
        self.rows + self.capacity.min(64) * self.profile_words
    }

    #[inline]
    pub(super) fn has_block_for(&self, shard: &[u64], other: Slot) -> bool {
        shard[self.table + usize::from(other) / 64] != 0
    }

    #[cold]
    pub(super) fn add_block_for(&self, shard: &mut Vec<u64>, other: Slot) {
        shard[self.table + usize::from(other) / 64] = shard.len() as u64;
        shard.resize(shard.len() + self.block_words(), 0);
    }

    #[inline]
    pub(super) fn own<'a>(&self, shard: &'a [u64]) -> &'a [u64] {
        &shard[..self.own_words]
    }

    /// Where the answers to all tests on a member and one other are.
    #[inline]
    pub(super) fn profile_start(&self, shard: &[u64], other: Slot) -> usize {
        match shard[self.table + usize::from(other) / 64] as usize {
            0 => self.own_words,
            block => block + self.rows + usize::from(other) % 64 * self.profile_words,
        }
    }

    #[inline]
    pub(super) fn profile<'a>(&self, shard: &'a [u64], other: Slot) -> &'a [u64] {
        &shard[self.profile_start(shard, other)..][..self.profile_words]
    }

    /// Which words of a row are not zero.
    #[inline]
    pub(super) fn summary(&self, shard: &[u64], row: u32) -> u64 {
        shard[self.summaries + row as usize]
    }

    #[inline]
    pub(super) fn row_word(&self, shard: &[u64], row: u32, word: usize) -> u64 {
        match shard[self.table + word] as usize {
            0 => 0,
            block => shard[block + row as usize],
        }
    }

    /// Sets the bits of one answer in the shards of a new index.
    #[inline]
    pub(super) fn add(
        &self,
        shards: &mut [Vec<u64>],
        TestBits { row, column }: TestBits,
        [first, second]: [Slot; 2],
    ) {
        set_bit(&mut shards[usize::from(first)], column as usize, true);
        if first != second {
            set_bit(&mut shards[usize::from(second)], column as usize + 1, true);
            self.add_tie(&mut shards[usize::from(first)], second, row);
            self.add_tie(&mut shards[usize::from(second)], first, row + 1);
        }
    }

    #[inline(always)]
    fn add_tie(&self, shard: &mut Vec<u64>, other: Slot, row: u32) {
        if !self.has_block_for(shard, other) {
            self.add_block_for(shard, other);
        }
        self.set_tie(shard, other, row, true);
    }

    /// Writes one end of a tie, whose block must exist. Returns whether any tie of that row is left.
    #[inline(always)]
    pub(super) fn set_tie(&self, shard: &mut [u64], other: Slot, row: u32, value: bool) -> bool {
        let (word, bit, row) = (
            usize::from(other) / 64,
            usize::from(other) % 64,
            row as usize,
        );
        let block = shard[self.table + word] as usize;
        set_bit(
            shard,
            (block + self.rows + bit * self.profile_words) * 64 + row,
            value,
        );
        set_bit(std::slice::from_mut(&mut shard[block + row]), bit, value);
        let occupied = value || shard[block + row] != 0;
        set_bit(
            std::slice::from_mut(&mut shard[self.summaries + row]),
            word % 64,
            occupied,
        );
        value || shard[self.summaries + row] != 0
    }
}
