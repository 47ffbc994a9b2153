//! The fast evaluator.
//!
//! The [`Index`] keeps the answer to every distinct test as bits, updated when a fact changes. A
//! [`Plan`] fills a query's roles by ANDing rows of those bits. The [`Scorer`] merges all
//! influence rules, and reaches only those that a pair's set bits can satisfy.

mod index;
mod join;
mod menu;
mod plan;
mod scorer;
mod sieve;
mod terms;

pub(crate) use index::{Index, Stamp};
pub(crate) use menu::{Menu, Table};
pub(crate) use plan::Plan;
pub(crate) use scorer::Scorer;

use crate::{Step, rulebook::logic::Test, society::track::Reading};

/// Columns 0 and 1 say who is a person and what is an item.
pub(crate) const SORT_COLUMNS: u32 = 2;

/// Looks only at the steps where an answer can change: writes, and each step of a drift.
pub(super) fn earliest(test: &Test, readings: &[Reading], first: Step, last: Step) -> Option<Step> {
    if test.holds_at(readings, first) {
        return Some(first);
    } else if first == last {
        return None;
    }
    let earliest_in = |reading: &Reading| match reading.kind.drift {
        Some(drift) => {
            let longest = drift.steps_to_rest(reading.kind.min).max(drift.steps_to_rest(reading.kind.max));
            let writes = reading.track.entries_between(first, last).iter().map(|entry| entry.0);
            let mut checked = first;
            std::iter::once(first).chain(writes).find_map(|start| {
                let end = last.min(start.max(0).max(reading.track.initial.0) + longest);
                let from = std::mem::replace(&mut checked, end).max(start);
                (from..=end).find(|&step| test.holds_at(readings, step))
            })
        }
        None => {
            let mut writes = reading.track.entries_between(first + 1, last).iter().map(|entry| entry.0);
            writes.find(|&step| test.holds_at(readings, step))
        }
    };
    readings.iter().filter_map(earliest_in).min()
}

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
    words.iter().enumerate().flat_map(|(at, &word)| ones(word).map(move |bit| at * 64 + bit))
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
