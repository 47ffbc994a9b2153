//! The characters, their culture and their past.

use std::collections::BTreeSet;

use super::{
    Dice,
    schema::{FEELINGS, LABELS, NETWORKS, REPUTATIONS, TASTES, TRAITS},
};

const ITEMS: usize = 60;
const TRAITS_EACH: usize = 8;
/// How many items someone has each taste for.
const ITEMS_EACH: usize = 4;
const DEEDS_EACH: usize = 5;
/// Someone's ties reach this far along the cast, either way.
const REACH: usize = 9;

/// The items, and then each character with their facts and backstory.
pub(super) fn items(dice: &mut Dice, cast: usize) -> Vec<String> {
    assert!(cast >= 2, "the mix needs a cast of at least two");
    let mut items = Vec::new();
    for at in 0..ITEMS {
        let traits = [REPUTATIONS.any(dice)];
        items.push(format!("Item(id: \"item{at}\", traits: {traits:?})"));
    }

    for at in 0..cast {
        let neighbours = neighbours(at, cast);
        let traits: Vec<String> = (0..TRAITS_EACH).map(|_| TRAITS.any(dice)).collect();
        let traits = Vec::from_iter(BTreeSet::from_iter(traits));
        items.push(format!("Character(id: \"p{at}\", traits: {traits:?})"));
        items.push(format!("Start({:?})", tastes(dice, at)));
        items.push(format!("Start({:?})", ties(dice, at, &neighbours)));

        for _ in 0..DEEDS_EACH {
            let ago = 1 + dice.below(40);
            let other = dice.pick(&neighbours);
            let then = [format!("{}(@p{at}, @p{other})", LABELS.any(dice))];
            items.push(format!("Backstory(ago: {ago}, then: {then:?})"));
        }
    }
    items
}

/// Those within [`REACH`] of someone. In a cast of 18, that is everyone else.
fn neighbours(at: usize, cast: usize) -> Vec<usize> {
    let is_near = |other: usize| {
        let distance = at.abs_diff(other);
        (1..=REACH).contains(&distance.min(cast - distance))
    };
    (0..cast).filter(|&other| is_near(other)).collect()
}

fn tastes(dice: &mut Dice, at: usize) -> Vec<String> {
    let items = dice.shuffled(Vec::from_iter(0..ITEMS));
    let tastes = TASTES.repeat(ITEMS_EACH).into_iter().zip(items);
    tastes
        .map(|(taste, item)| format!("{taste}(@p{at}, @item{item})"))
        .collect()
}

fn ties(dice: &mut Dice, at: usize, neighbours: &[usize]) -> Vec<String> {
    let mut facts = Vec::new();
    for &other in neighbours {
        let pair = format!("@p{at}, @p{other}");
        for network in NETWORKS {
            if dice.one_in(2) {
                facts.push(format!("{network}({pair}) = {}", dice.below(101)));
            }
        }
        if dice.one_in(16) {
            facts.push(format!("{}({pair})", FEELINGS.any(dice)));
        }

        // A bond is the same both ways, so it is drawn once for the pair.
        if at < other {
            match dice.below(30) {
                0..5 => facts.push(format!("friends({pair})")),
                5 => facts.push(format!("dating({pair})")),
                6..9 => facts.push(format!("enemies({pair})")),
                _ => {}
            }
        }
    }
    facts
}
