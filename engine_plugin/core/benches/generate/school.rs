//! The shipped school, with more classes.
//!
//! Each new class is dealt the authored class's facts, so it is just as dense
//! and has no ties to any other. Traits, tastes and ties are dealt by separate
//! shuffles, so its members are not copies of anyone.

use std::collections::BTreeMap;

use cif_core::{Change, Direction, Fact, FactType, Happening, MemberId, Society, Sources};

use super::{Dice, shipped};

/// The school with `classes` times its authored cast.
pub(crate) fn school(classes: usize) -> Sources {
    let mut sources = shipped::read("prom");
    let authored = shipped::start(&sources);
    let mut dice = Dice::new(3);
    for number in 1..classes {
        // Files are read in order of path, which keeps each class together.
        let path = format!("newcomers/class{number:04}.ron");
        sources.insert(&path, class(&mut dice, &authored, number));
    }
    sources
}

fn class(dice: &mut Dice, authored: &Society, number: usize) -> String {
    let ids: Vec<String> = (0..authored.on_stage().count())
        .map(|at| format!("pupil{number}_{at}"))
        .collect();
    let traits = StandIns::draw(dice, authored, &ids);
    let tastes = StandIns::draw(dice, authored, &ids);
    let ties = StandIns::draw(dice, authored, &ids);

    let mut text = String::from("[\n");
    for id in &ids {
        text += &format!("Character(id: {id:?}),\n");
    }

    // A secret is left to the backstory, which gives it witnesses.
    let facts: Vec<String> = authored
        .facts_where(|kind| !kind.private && !is_label(kind))
        .iter()
        .filter(|fact| authored.is_on_stage(fact.first) && !is_mirror(fact))
        .map(|fact| match fact.second {
            None => traits.fact(fact),
            Some(_) if fact.kind.about_items => tastes.fact(fact),
            Some(_) => ties.fact(fact),
        })
        .collect();
    text += &format!("Start({facts:#?}),\n");

    for happening in authored.history() {
        text.extend(ties.backstory(happening));
    }
    text + "]\n"
}

fn is_label(kind: &FactType) -> bool {
    kind.duration == Some(0)
}

/// A reciprocal fact is listed both ways, and this is the second of the two.
fn is_mirror(fact: &Fact) -> bool {
    fact.kind.direction == Direction::Reciprocal && fact.second < Some(fact.first)
}

/// Which newcomer stands in for each authored character.
struct StandIns<'a> {
    authored: &'a Society,
    ids: BTreeMap<MemberId, String>,
}

impl<'a> StandIns<'a> {
    fn draw(dice: &mut Dice, authored: &'a Society, newcomers: &[String]) -> Self {
        let newcomers = dice.shuffled(newcomers.to_vec());
        let ids = authored.on_stage().zip(newcomers).collect();
        Self { authored, ids }
    }

    /// Items stand for themselves.
    fn id(&self, member: MemberId) -> &str {
        if let Some(id) = self.ids.get(&member) {
            return id;
        }
        let profile = self.authored.profile(member);
        &profile.expect("nobody should have left yet").id
    }

    fn atom(&self, key: &str, first: MemberId, second: Option<MemberId>) -> String {
        let first = self.id(first);
        match second {
            Some(second) => format!("{key}(@{first}, @{})", self.id(second)),
            None => format!("{key}(@{first})"),
        }
    }

    fn fact(&self, fact: &Fact) -> String {
        let atom = self.atom(&fact.kind.key, fact.first, fact.second);
        effect(fact.kind, &atom, fact.value)
    }

    fn change(&self, change: &Change) -> String {
        let places = 1 + usize::from(change.second.is_some());
        let kind = self.authored.rulebook().fact_type(&change.key, places);
        let kind = kind.expect("a change should be of a declared type");
        let atom = self.atom(&change.key, change.first, change.second);
        effect(kind, &atom, change.to)
    }

    fn backstory(&self, happening: &Happening) -> Option<String> {
        if happening.changes.is_empty() {
            return None;
        }

        let ago = -happening.step;
        let changes = happening.changes.iter();
        let then: Vec<String> = changes.map(|change| self.change(change)).collect();
        let witnesses = happening.witnesses.iter();
        let witnesses: Vec<&str> = witnesses.map(|&member| self.id(member)).collect();
        Some(format!(
            "Backstory(ago: {ago}, then: {then:?}, witnesses: {witnesses:?}),\n"
        ))
    }
}

/// The effect that gives a fact this value.
fn effect(kind: &FactType, atom: &str, value: i32) -> String {
    if !kind.flag {
        format!("{atom} = {value}")
    } else if value == 0 {
        format!("not {atom}")
    } else {
        atom.to_owned()
    }
}
