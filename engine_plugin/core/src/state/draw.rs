//! Seeded draws. Each is seeded afresh, so asking never changes an answer.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{State, cast::Slot};

/// What a draw is for, so that no two draws in one move are alike. Stories depend on the numbers.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Outcome = 1,
    Topic,
    Wording,
    Move,
    Pace,
    Goal,
    Part,
    Beat,
    Post,
    Chance,
    Spawn,
    Scene,
    Reaction,
    Imagination,
}

/// The draws of one move at one step.
#[derive(Clone, Copy)]
pub(crate) struct Dice {
    /// The seed, the move, the step and the purpose, mixed.
    bits: u64,
}

impl Dice {
    pub(crate) fn new(state: &State, purpose: Purpose) -> Self {
        let parts = [0, state.moves, state.now as u64, purpose as u64];
        Self {
            bits: parts.into_iter().fold(state.seed, mix),
        }
    }

    /// Draws that stay the same for a whole step, whatever is played in it.
    pub(crate) fn of_step(state: &State, purpose: Purpose) -> Self {
        let parts = [1, state.now as u64, purpose as u64];
        Self {
            bits: parts.into_iter().fold(state.seed, mix),
        }
    }

    /// Other draws for each `salt`.
    pub(crate) fn salted(self, salt: u64) -> Self {
        Self {
            bits: mix(self.bits, salt),
        }
    }

    /// A number below `bound`. Each `salt` gives another.
    pub(crate) fn below(self, salt: u64, bound: u64) -> u64 {
        ((u128::from(mix(self.bits, salt)) * u128::from(bound)) >> 64) as u64
    }

    pub(crate) fn pick<T>(self, salt: u64, options: &[T]) -> Option<&T> {
        options.get(self.below(salt, options.len() as u64) as usize)
    }

    /// A position in `chances`, drawn in proportion to them. None if they are all zero.
    pub(crate) fn pick_weighted(self, salt: u64, chances: &[u64]) -> Option<usize> {
        let point = self.below(salt, total(chances.iter().copied()));
        locate(point, chances.iter().copied()).map(|(at, _)| at)
    }
}

/// What a `chance` draws, from 0 to 99, for those who fill its roles.
pub(crate) fn percentile(state: &State, salt: u64, members: impl Iterator<Item = Slot>) -> i64 {
    let ids = members.map(|slot| state.cast.id(slot).map_or(u64::MAX, |id| id.0.into()));
    ids.fold(Dice::of_step(state, Purpose::Chance), Dice::salted)
        .below(salt, 100) as i64
}

/// A seed for planning with, so that nobody foresees the real draws.
pub(crate) fn imagined_seed(state: &State) -> u64 {
    Dice::of_step(state, Purpose::Imagination).bits
}

/// The sum of some chances, as far as it fits.
pub(crate) fn total(chances: impl Iterator<Item = u64>) -> u64 {
    chances.fold(0, u64::saturating_add)
}

/// With chances laid end to end, the one that a point falls in, and how far into it.
pub(crate) fn locate(mut point: u64, chances: impl Iterator<Item = u64>) -> Option<(usize, u64)> {
    for (at, chance) in chances.enumerate() {
        if point < chance {
            return Some((at, point));
        }
        point -= chance;
    }
    None
}

fn mix(bits: u64, part: u64) -> u64 {
    Xoshiro256PlusPlus::seed_from_u64(bits ^ part).next_u64()
}
