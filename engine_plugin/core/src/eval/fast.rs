//! The fast evaluator.
//!
//! The [`Index`] keeps the answer to every distinct test as bits, updated when a fact changes. A
//! [`Plan`] fills a query's roles by ANDing rows of those bits. A sieve merges many rules, and
//! reaches only those that a pair's set bits can satisfy: the [`Scorer`] has one for influence
//! rules, and the [`Menu`] one for the rules of exchanges.

mod answers;
mod index;
mod join;
mod layout;
mod masks;
mod menu;
mod plan;
mod scorer;
mod sieve;
mod terms;

pub(super) use answers::earliest;
pub(crate) use index::{Index, Stamp};
pub(crate) use menu::Menu;
pub(crate) use plan::Plan;
pub(crate) use scorer::Scorer;

/// Columns 0 and 1 say who is a person and what is an item.
pub(crate) const SORT_COLUMNS: u32 = 2;

/// The positions of the set bits of a word.
#[inline]
fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// The positions of the set bits of several words.
#[inline]
fn all_ones(words: &[u64]) -> impl Iterator<Item = usize> {
    words
        .iter()
        .enumerate()
        .flat_map(|(at, &word)| ones(word).map(move |bit| at * 64 + bit))
}

#[inline]
fn bit(words: &[u64], at: usize) -> bool {
    words[at / 64] >> (at % 64) & 1 != 0
}

#[inline]
fn set_bit(words: &mut [u64], at: usize, value: bool) {
    let word = &mut words[at / 64];
    *word = *word & !(1 << (at % 64)) | u64::from(value) << (at % 64);
}
