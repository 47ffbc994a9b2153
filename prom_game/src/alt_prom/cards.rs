//! The deck, and the player's hand.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_cif::{
    cif::{Rulebook, Society},
    prelude::*,
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use serde::Deserialize;

use super::Contest;
use crate::ui::is_uncovered;

pub(crate) const HAND: usize = 4;
pub(crate) const DEAL_SECONDS: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    let has_new_deck = resource_exists_and_changed::<Deck>;
    app.add_systems(
        Update,
        (
            drop_old_pile.run_if(has_new_deck),
            refill.run_if(is_uncovered),
        )
            .chain(),
    );
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Card {
    pub title: String,
    pub text: String,
    pub icon: String,
    /// On the character `x`.
    effects: Vec<String>,
}

impl Card {
    /// What playing it on someone tells their society.
    pub(crate) fn on<M: Copy>(&self, person: M) -> Report<M> {
        let report = Report::new(self.title.as_str(), &self.effects);
        report.by("x", person).private()
    }
}

/// The last deck that fitted its world. Alt-Prom is on the menu once there is one.
#[derive(Resource)]
pub(crate) struct Deck(Vec<Card>);

impl Deck {
    /// Reads a deck, and tries each card on a story that nobody will see.
    pub(super) fn read(book: &Arc<Rulebook>, text: &str) -> Result<Self, String> {
        let cards: Vec<Card> = ron::from_str(text).map_err(|error| format!("cards.ron:{error}"))?;
        let mut trial = Society::new(book.clone(), 0);
        Contest::of(&trial).map_err(|error| format!("Alt-Prom's world: {error}"))?;
        let someone = trial.on_stage().next();
        let someone = someone.ok_or("Alt-Prom's world has nobody on stage")?;

        for card in &cards {
            let tried = trial
                .report(&card.on(someone))
                .and_then(|_| trial.run_triggers());
            tried.map_err(|error| format!("cards.ron, in “{}”:\n{error}", card.title))?;
        }
        Ok(Self(cards))
    }
}

/// The player's cards for one night.
#[derive(Component)]
pub(crate) struct Hand {
    pub cards: Vec<Card>,
    pub picked: Option<usize>,
    /// For how long it has been short of a card.
    pub seconds_short: f32,
    /// The cards that are still to come before the deck is shuffled again.
    pile: Vec<Card>,
    rng: Xoshiro256PlusPlus,
}

impl Hand {
    pub(super) fn dealt(deck: &Deck, seed: u64) -> Self {
        let mut hand = Self {
            cards: Vec::new(),
            picked: None,
            seconds_short: 0.0,
            pile: Vec::new(),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
        };
        for _ in 0..HAND {
            hand.draw(deck);
        }
        hand
    }

    pub(crate) fn take_picked(&mut self) -> Option<Card> {
        let at = self.picked.take().filter(|&at| at < self.cards.len())?;
        Some(self.cards.remove(at))
    }

    /// No card comes again until the whole deck has been dealt.
    fn draw(&mut self, deck: &Deck) {
        if self.pile.is_empty() {
            self.pile.clone_from(&deck.0);
            self.pile.shuffle(&mut self.rng);
        }
        self.cards.extend(self.pile.pop());
    }
}

fn drop_old_pile(mut hand: Single<&mut Hand>) {
    hand.pile.clear();
}

fn refill(time: Res<Time>, deck: If<Res<Deck>>, mut hand: Single<&mut Hand>) {
    if hand.cards.len() < HAND {
        hand.seconds_short += time.delta_secs();
    }
    if hand.seconds_short >= DEAL_SECONDS {
        hand.seconds_short = 0.0;
        hand.draw(&deck);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use bevy_cif::cif::Sources;

    use super::*;

    #[test]
    fn a_seed_deals_each_card_once_in_an_order_of_its_own() {
        let world = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/worlds/alt_prom");
        let book = Arc::new(Rulebook::compile(Sources::read(world).unwrap()).unwrap());
        let deck = Deck::read(&book, include_str!("../../../assets/cards.ron")).unwrap();
        let dealt = |seed: u64| -> Vec<String> {
            let mut hand = Hand::dealt(&deck, seed);
            for _ in HAND..deck.0.len() {
                hand.draw(&deck);
            }
            hand.cards.into_iter().map(|card| card.title).collect()
        };

        assert_eq!(BTreeSet::from_iter(dealt(1)).len(), deck.0.len());
        assert_eq!(dealt(1), dealt(1));
        assert_ne!(dealt(1), dealt(2));
    }
}
