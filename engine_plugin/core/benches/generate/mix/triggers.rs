//! Triggers, which turn what has happened into moods and feelings.

use super::{
    Dice, condition,
    deck::{self, Costly, Deck},
    schema::{BONDS, FEELINGS, LABELS, MOODS, TRAITS},
};

const TRIGGERS: usize = 50;

/// Every trigger.
pub(super) fn items(dice: &mut Dice) -> Vec<String> {
    let mut deck = Deck::new(dice, deck::TRIGGERS, TRIGGERS);
    (0..TRIGGERS)
        .map(|at| trigger(dice, at, deck.deal()))
        .collect()
}

fn trigger(dice: &mut Dice, at: usize, card: Option<Costly>) -> String {
    let bond = dice.pick(&BONDS);
    let when = match card {
        // `r` has just done something to someone whom `i` knows.
        None => [
            format!("{bond}(i, o)"),
            format!("{}(r, o)", LABELS.any(dice)),
        ],
        // These may hold for long, so they are kept to a few people.
        Some(Costly::Count | Costly::Ever) => [
            format!("{bond}(i, r) and {}(i)", TRAITS.any(dice)),
            condition::dealt(dice, card),
        ],
        Some(_) => [format!("{bond}(i, r)"), condition::dealt(dice, card)],
    };
    let then = if card.is_some() && dice.one_in(2) {
        [format!("{}(r)", MOODS.any(dice))]
    } else {
        [format!("{}(i, r)", FEELINGS.any(dice))]
    };
    format!("Trigger(name: \"Trigger {at}\", when: {when:?}, then: {then:?})")
}
