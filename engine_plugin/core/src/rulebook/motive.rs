//! Needs, personalities and goals.

use std::collections::BTreeMap;

use crate::{
    name::Name,
    rulebook::{
        logic::Argument,
        profile::Profile,
        rule::Weighted,
        schema::{IntentId, TypeId},
    },
};

/// What drives characters, besides the influence rules.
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
    /// Whether any of it bears on volitions.
    pub weighs_intents: bool,
}

impl Motives {
    /// A member's own mind, or else that of their personality.
    pub(crate) fn mind(&self, profile: &Profile) -> Option<&Mind> {
        if let Some(own) = self.minds.get(&profile.id) {
            return Some(own);
        }
        self.personalities.get(profile.personality.as_ref()?)
    }

    /// Works out [`weighs_intents`](Self::weighs_intents), once all of it is here.
    pub(crate) fn finish(&mut self) {
        let mut minds = self.minds.values().chain(self.personalities.values());
        self.weighs_intents = !self.goals.is_empty()
            || self.needs.iter().any(|need| !need.wants.is_empty())
            || minds.any(|mind| !mind.goals.is_empty());
    }
}

/// A drive that characters feel more or less, kept in two numbers.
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

/// How one character, or all of one personality, chooses.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mind {
    /// Intensities and traits that a character with this mind starts with.
    pub facts: BTreeMap<TypeId, i32>,
    pub focus: Focus,
    pub combine: Combine,
    /// For each conversation named, a weight added to every part in it.
    pub tendencies: BTreeMap<Name, i32>,
    pub goals: Vec<AuthoredGoal>,
}

/// Something that the author says a character wants.
#[derive(Clone, Debug)]
pub(crate) struct AuthoredGoal {
    pub intent: IntentId,
    /// Everyone, if none.
    pub toward: Option<Argument>,
    pub weight: i32,
    pub why: Name,
}

/// How a character's chances follow their scores when they draw a goal or a part.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Focus {
    /// All alike.
    Even,
    /// By their scores.
    #[default]
    Proportional,
    /// By the squares of their scores.
    Keen,
    /// Only the best.
    Strongest,
}

impl Focus {
    /// Turns scores into chances. Nothing that scores 0 or less has any.
    pub(crate) fn chances(self, scores: &[i64]) -> Vec<u64> {
        let best = scores.iter().copied().max().unwrap_or(0);
        let chance = |&score: &i64| match self {
            _ if score <= 0 => 0,
            Self::Even => 1,
            Self::Proportional => score as u64,
            Self::Keen => (score as u64).saturating_mul(score as u64),
            Self::Strongest => u64::from(score == best),
        };
        scores.iter().map(chance).collect()
    }
}

/// How several goals for one intent add up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Combine {
    #[default]
    Sum,
    Max,
    Mean,
}
