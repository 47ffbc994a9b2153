//! How many of each costly kind of condition there are, and where.

use std::iter;

use super::Dice;

/// A kind of condition that reads more than one present fact.
#[derive(Clone, Copy)]
pub(super) enum Costly {
    Count,
    /// `times`, with one window.
    Times,
    Average,
    Window,
    Ever,
    /// Two steps in order, with a window each.
    Ordered,
}

/// How many of each kind one part of the world has, in the order of [`KINDS`].
pub(super) type Quota = [usize; 6];

const KINDS: [Costly; 6] = [
    Costly::Count,
    Costly::Times,
    Costly::Average,
    Costly::Window,
    Costly::Ever,
    Costly::Ordered,
];

// In all: 456 counts, 161 `times`, 40 averages, 491 windows with those of
// `times` and ordered conditions, 711 `ever`s and 32 ordered conditions.
pub(super) const DEFINITIONS: Quota = [3, 6, 27, 14, 3, 2];
pub(super) const RULES: Quota = [30, 10, 8, 60, 60, 2];
pub(super) const EXCHANGE_RULES: Quota = [280, 62, 5, 84, 317, 2];
pub(super) const OUTCOMES: Quota = [140, 70, 0, 90, 330, 25];
pub(super) const TRIGGERS: Quota = [3, 13, 0, 18, 1, 1];

/// A card for each list of conditions in one part of the world.
pub(super) struct Deck(Vec<Option<Costly>>);

impl Deck {
    /// The quota, shuffled with enough blanks to make `size` cards.
    pub(super) fn new(dice: &mut Dice, quota: Quota, size: usize) -> Self {
        let mut cards = Vec::new();
        for (kind, count) in KINDS.into_iter().zip(quota) {
            cards.extend(iter::repeat_n(Some(kind), count));
        }
        assert!(cards.len() <= size, "the quota should fit in the deck");
        cards.resize(size, None);
        Self(dice.shuffled(cards))
    }

    /// The costly condition that the next list has, if any.
    pub(super) fn deal(&mut self) -> Option<Costly> {
        self.0.pop().expect("there should be a card for each list")
    }
}
