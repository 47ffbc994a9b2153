//! Sets as words of bits.

use std::{collections::BTreeMap, hint::select_unpredictable};

use crate::state::cast::Slot;

/// Some of the 64 members of one block of slots.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    /// Which block: the slots from 64 times this.
    pub at: usize,
    pub members: u64,
}

impl Block {
    /// The block of one member.
    #[inline]
    pub(super) fn of(member: Slot) -> Self {
        Self {
            at: usize::from(member) / 64,
            members: 1 << (member % 64),
        }
    }

    #[inline]
    pub(super) fn with(self, members: u64) -> Self {
        Self { members, ..self }
    }

    #[inline]
    pub(super) fn slots(self) -> impl Iterator<Item = Slot> {
        ones(self.members).map(move |bit| (self.at * 64 + bit) as Slot)
    }
}

/// The positions of the set bits of a word.
#[inline]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// Visits the position of each set bit of several words.
#[inline]
pub(super) fn for_each_one(words: &[u64], mut visit: impl FnMut(usize)) {
    for (at, &word) in words.iter().enumerate() {
        for bit in ones(word) {
            visit(at * 64 + bit);
        }
    }
}

const BATCH: usize = 16;

/// A few words of a large set, gathered so that one loop visits all their bits. A loop for each word
/// would spend most of its time on mispredicted exits.
#[derive(Default)]
pub(super) struct Batch {
    /// Those that are not zero, each with its position.
    words: [(usize, u64); BATCH],
    len: usize,
}

impl Batch {
    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.len == BATCH
    }

    /// It must not be full.
    #[inline]
    pub(super) fn push(&mut self, at: usize, word: u64) {
        self.words[self.len % BATCH] = (at, word);
        self.len += usize::from(word != 0);
    }

    /// Visits the position of each set bit, and empties the batch.
    #[inline]
    pub(super) fn drain(&mut self, mut visit: impl FnMut(usize)) {
        let len = std::mem::take(&mut self.len);
        let (mut at, mut word) = self.words[0];
        let mut done = 0;
        while done < len {
            visit(at * 64 + word.trailing_zeros() as usize);
            word &= word.wrapping_sub(1);

            let is_spent = word == 0;
            let (next_at, next_word) = self.words[(done + 1) % BATCH];
            at = select_unpredictable(is_spent, next_at, at);
            word = select_unpredictable(is_spent, next_word, word);
            done += usize::from(is_spent);
        }
    }
}

#[inline]
pub(super) fn has_bit(words: &[u64], at: usize) -> bool {
    words[at / 64] >> (at % 64) & 1 != 0
}

#[inline]
pub(super) fn set_bit(words: &mut [u64], at: usize, value: bool) {
    let word = &mut words[at / 64];
    *word = *word & !(1 << (at % 64)) | u64::from(value) << (at % 64);
}

/// The bits that are set, or else those that are clear.
#[inline]
pub(super) fn where_is(bits: u64, set: bool) -> u64 {
    if set { bits } else { !bits }
}

/// Bits by position, and the value that each must have.
pub(super) type Demands = Vec<(u32, bool)>;

/// [`Demands`] in the form that is quickest to check.
#[derive(Clone, Debug, Default)]
pub(super) struct Masks {
    /// Nearly always all that there is, and checked without a branch.
    first: [Mask; 2],
    more: Box<[Mask]>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Mask {
    word: usize,
    care: u64,
    want: u64,
}

impl Masks {
    pub(super) fn new(demands: impl IntoIterator<Item = (u32, bool)>) -> Self {
        let mut by_word: BTreeMap<usize, Mask> = BTreeMap::new();
        for (bit, set) in demands {
            let word = bit as usize / 64;
            let mask = by_word.entry(word).or_default();
            mask.word = word;
            mask.care |= 1 << (bit % 64);
            mask.want |= u64::from(set) << (bit % 64);
        }
        let mut masks = by_word.into_values();
        Self {
            first: std::array::from_fn(|_| masks.next().unwrap_or_default()),
            more: masks.collect(),
        }
    }

    /// Whether some bits, of which there is at least a word, meet the demands.
    #[inline]
    pub(super) fn hold(&self, words: &[u64]) -> bool {
        let wrong = |mask: &Mask| words[mask.word] & mask.care ^ mask.want;
        wrong(&self.first[0]) | wrong(&self.first[1]) == 0
            && self.more.iter().all(|mask| wrong(mask) == 0)
    }
}
