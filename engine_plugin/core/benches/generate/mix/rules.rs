//! The influence rules that make up volitions.

use super::{
    Dice, condition,
    deck::{self, Costly, Deck},
    list,
    schema::Intent,
};

const RULES: usize = 4302;
/// The few rules that these leave over stand alone.
const MICROTHEORIES: usize = 236;
/// How many rules share each definition, in turn.
const SIZES: [usize; 4] = [12, 14, 18, 28];

/// The microtheories, and then the rules outside them.
pub(super) fn items(dice: &mut Dice) -> Vec<String> {
    let mut definitions = Deck::new(dice, deck::DEFINITIONS, MICROTHEORIES);
    let mut deck = Deck::new(dice, deck::RULES, RULES);
    let mut left = RULES;
    let mut items = Vec::new();

    for at in 0..MICROTHEORIES {
        let when = definition(dice, definitions.deal());
        let size = SIZES[at % SIZES.len()];
        let rules: Vec<String> = (0..size).map(|_| rule(dice, deck.deal())).collect();
        let rules = list(&rules);
        items.push(format!(
            "Microtheory(name: \"Theory {at}\", when: {when:?}, rules: {rules})"
        ));
        left -= size;
    }

    items.extend((0..left).map(|_| format!("Rule{}", rule(dice, deck.deal()))));
    items
}

/// From -5 to 5, and never 0.
pub(super) fn weight(dice: &mut Dice) -> i32 {
    dice.pick(&[-5, -3, -2, -1, -1, 1, 1, 2, 3, 5])
}

fn definition(dice: &mut Dice, card: Option<Costly>) -> Vec<String> {
    if card.is_none() && dice.one_in(16) {
        condition::triangle(dice).into()
    } else {
        vec![condition::dealt(dice, card)]
    }
}

fn rule(dice: &mut Dice, card: Option<Costly>) -> String {
    let mut when = Vec::new();
    if card.is_some() || !dice.one_in(5) {
        when.push(condition::dealt(dice, card));
    }
    if dice.one_in(50) {
        when.extend(condition::triangle(dice));
    }

    let intent = dice.pick(&Intent::all()).text();
    let weight = weight(dice);
    format!("(when: {when:?}, wants: {intent:?}, weight: {weight})")
}
