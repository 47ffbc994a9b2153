//! Seeds, and the draws made from them.

#[allow(dead_code, reason = "only the benchmarks shuffle")]
#[path = "../../benches/generate/dice.rs"]
mod shared;

use std::{env, ops::Range};

pub(crate) use self::shared::Dice;

impl Dice {
    /// Picks an option in proportion to the weight beside it.
    pub(crate) fn weighted<T: Copy>(&mut self, options: &[(T, usize)]) -> T {
        let total = options.iter().map(|(_, weight)| weight).sum();
        let mut roll = self.below(total);
        for &(option, weight) in options {
            if roll < weight {
                return option;
            }
            roll -= weight;
        }
        unreachable!("the roll is below the sum of the weights")
    }

    /// Up to `count` different options, in random order.
    pub(crate) fn several<T: Clone>(&mut self, options: &[T], count: usize) -> Vec<T> {
        let mut left = options.to_vec();
        (0..count.min(options.len()))
            .map(|_| left.swap_remove(self.below(left.len())))
            .collect()
    }
}

/// The seeds of a property that tries `count` of them in each round.
pub(crate) fn seeds(count: u64) -> Range<u64> {
    let rounds = env::var("CIF_PROPERTY_ROUNDS").map_or(1, |rounds| {
        let rounds = rounds.parse().ok().filter(|&rounds: &u64| rounds > 0);
        rounds.expect("CIF_PROPERTY_ROUNDS should be a whole number above 0")
    });
    0..count * rounds
}

/// The seeds of a story's moves. The thousands name the story.
pub(crate) fn turns(seed: u64, count: u64) -> Range<u64> {
    seed * 1000..seed * 1000 + count
}
