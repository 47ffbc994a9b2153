//! The shipped village, grown to any size.

use std::collections::BTreeMap;

use cif_core::Sources;

use super::{Dice, shipped};

const PER_PLACE: usize = 10;
const TRAITS: [&str; 4] = ["chatty", "gruff", "kindly", "spiteful"];
const NEEDS: [&str; 3] = ["company", "importance", "justice"];
/// The most others that a newcomer has an opinion of.
const TIES: usize = 3;

/// The village with this many on stage, or its authored cast if that is more.
/// Newcomers who are next to each other in cast order share a place.
pub(crate) fn village(villagers: usize) -> Sources {
    let sources = shipped::read("village");
    let authored = shipped::start(&sources).on_stage().count();
    let newcomers = villagers.saturating_sub(authored);

    let mut dice = Dice::new(2);
    let mut text = String::from("[\n");
    for at in 0..newcomers.div_ceil(PER_PLACE) {
        text += &format!("Thing(id: \"place{at}\", traits: [\"place\"]),\n");
    }
    for at in 0..newcomers {
        text += &villager(&mut dice, at, newcomers);
    }
    sources.with("newcomers.ron", text + "]\n")
}

fn villager(dice: &mut Dice, at: usize, newcomers: usize) -> String {
    let traits = [dice.pick(&TRAITS)];
    let needs = BTreeMap::from(NEEDS.map(|need| (need, 10 + dice.below(71))));
    let places = [format!("place{}", at / PER_PLACE)];

    let mut trust = BTreeMap::new();
    for _ in 0..TIES {
        let other = (at + 1 + dice.below(PER_PLACE)) % newcomers;
        if other != at {
            trust.insert(format!("villager{other}"), 20 + dice.below(61));
        }
    }

    format!(
        "Character(id: \"villager{at}\", traits: {traits:?}, needs: {needs:?}, \
         facts: {{\"at\": {places:?}, \"trust\": {trust:?}}}),\n"
    )
}
