//! Needs, personalities and goals.

use std::collections::BTreeMap;

use super::{
    logic::Term,
    rule::Weighted,
    schema::{IntentId, TypeId},
};
use crate::{Name, Profile};

#[derive(Debug, Default)]
pub(crate) struct Motives {
    pub needs: Vec<Need>,
    /// The need that sets how often someone takes the initiative.
    pub pace: Option<usize>,
    /// Goals and subgoals that follow from status rules.
    pub goals: Vec<(IntentId, Weighted)>,
    pub personalities: BTreeMap<Name, Mind>,
    /// Authored characters who have a mind of their own, with their personality folded in.
    pub minds: BTreeMap<Name, Mind>,
}

#[derive(Debug)]
pub(crate) struct Need {
    /// From 0, sated, to 100.
    pub level: TypeId,
    /// From -100 to 100: how much it matters to this character.
    pub intensity: TypeId,
    pub wants: Vec<IntentId>,
    /// Traits that a high intensity opens up, and those that a low one does.
    pub high: Vec<TypeId>,
    pub low: Vec<TypeId>,
}

impl Need {
    /// How far from zero an intensity must be to open up its traits.
    pub(crate) const OPENS_AT: i32 = 50;
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Mind {
    /// Intensities and traits that a character with this mind starts with.
    pub facts: BTreeMap<TypeId, i32>,
    pub focus: Focus,
    pub combine: Combine,
    pub tendencies: BTreeMap<Name, i32>,
    pub goals: Vec<AuthoredGoal>,
}

#[derive(Clone, Debug)]
pub(crate) struct AuthoredGoal {
    pub intent: IntentId,
    /// Everyone, if none.
    pub toward: Option<Term>,
    pub weight: i32,
    pub why: Name,
}

/// How a character's chances follow their scores when they draw a goal or a part.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Focus {
    Even,
    #[default]
    Proportional,
    Keen,
    Strongest,
}

/// How several goals for one intent add up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Combine {
    #[default]
    Sum,
    Max,
    Mean,
}

impl Motives {
    pub(crate) fn mind(&self, profile: &Profile) -> Option<&Mind> {
        self.minds
            .get(&profile.id)
            .or_else(|| self.personalities.get(profile.personality.as_ref()?))
    }

    /// Whether any of it bears on volitions.
    pub(crate) fn weigh_intents(&self) -> bool {
        !self.goals.is_empty()
            || self.needs.iter().any(|need| !need.wants.is_empty())
            || self
                .minds
                .values()
                .chain(self.personalities.values())
                .any(|mind| !mind.goals.is_empty())
    }
}
