//! What needs and goals add to volitions.

use smallvec::SmallVec;

use super::{binding::Binding, view::View};
use crate::{
    rulebook::{
        motive::{AuthoredGoal, Combine, Mind, Need},
        rule::Influence,
        schema::IntentId,
    },
    state::{
        State,
        cast::{Pair, Slot},
    },
};

/// A need's urge runs to 100, and a strong rule weighs about 10.
const URGE_PER_WEIGHT: i64 = 10;

/// One need or goal's part in a volition.
#[derive(Clone, Copy)]
pub(crate) struct Motive<'a> {
    pub intent: IntentId,
    pub weight: i64,
    pub origin: Origin<'a>,
}

/// Where a [`Motive`] comes from.
#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    /// A goal or subgoal that follows from a status rule.
    Status(&'a Influence),
    Need(&'a Need),
    Goal(&'a AuthoredGoal),
}

pub(crate) type Strengths<'a> = SmallVec<[Motive<'a>; 8]>;

/// The first member's motives toward the second, by intent and then strongest first. Those of one
/// intent have been combined in the member's own way, so that their weights add up.
pub(crate) fn motives<'a>(view: &View<'a>, pair: Pair) -> Strengths<'a> {
    let mind = mind(view.state, pair[0]);
    let mut all = gather(view, mind, pair);
    all.sort_by_key(|motive| (motive.intent, -motive.weight));

    match mind.map_or(Combine::Sum, |mind| mind.combine) {
        Combine::Sum => {}
        Combine::Max => all.dedup_by_key(|motive| motive.intent),
        Combine::Mean => {
            for same in all.chunk_by_mut(|one, next| one.intent == next.intent) {
                share_mean(same);
            }
            all.retain(|motive| motive.weight != 0);
        }
    }
    all
}

/// Adds every motive's weight, times `sign`, to its intent.
pub(super) fn add_all(view: &View, pair: Pair, sign: i64, volitions: &mut [i64]) {
    for motive in motives(view, pair) {
        volitions[motive.intent.0] += sign * motive.weight;
    }
}

/// How pressing a need is, from 0 to 100: the size of its intensity times its level.
pub(crate) fn urge(state: &State, member: Slot, need: &Need) -> i64 {
    let intensity = state.value(need.intensity, [member; 2]).abs();
    let level = state.value(need.level, [member; 2]);
    i64::from(intensity) * i64::from(level) / 100
}

pub(crate) fn mind(state: &State, member: Slot) -> Option<&Mind> {
    state.book.motives.mind(&state.cast[member].profile)
}

/// Whether the first member's goal concerns the second, and has yet to be reached with them.
pub(crate) fn pursues(state: &State, goal: &AuthoredGoal, pair: Pair) -> bool {
    let intent = &state.book.intents()[goal.intent.0];
    let kind = &state.book.schema[intent.of];
    let concerns = goal
        .toward
        .is_none_or(|toward| Binding::EMPTY.resolve(toward, &state.cast) == pair[1]);
    let reached = if intent.up { kind.max } else { kind.min };
    concerns && intent.solo == (pair[0] == pair[1]) && state.value(intent.of, pair) != reached
}

fn gather<'a>(view: &View<'a>, mind: Option<&'a Mind>, pair: Pair) -> Strengths<'a> {
    let book = view.book;
    let fits = |intent: IntentId| book.intents()[intent.0].solo == (pair[0] == pair[1]);
    let mut all = Strengths::new();
    let mut push = |intent, weight, origin| {
        all.push(Motive {
            intent,
            weight,
            origin,
        })
    };

    for (intent, rule) in book
        .motives
        .goals
        .iter()
        .filter(|(intent, _)| fits(*intent))
    {
        if rule.weight != 0 && view.any(&rule.influence.when, &Binding::of(pair)) {
            push(*intent, rule.weight.into(), Origin::Status(&rule.influence));
        }
    }
    for need in book
        .motives
        .needs
        .iter()
        .filter(|need| !need.wants.is_empty())
    {
        let weight = urge(view.state, pair[0], need) / URGE_PER_WEIGHT;
        for &intent in need
            .wants
            .iter()
            .filter(|&&intent| weight != 0 && fits(intent))
        {
            push(intent, weight, Origin::Need(need));
        }
    }
    for goal in mind.iter().flat_map(|mind| &mind.goals) {
        if pursues(view.state, goal, pair) {
            push(goal.intent, goal.weight.into(), Origin::Goal(goal));
        }
    }
    all
}

/// Replaces weights with parts that add up to their mean. Dividing the running sum shares out the
/// rounding.
fn share_mean(motives: &mut [Motive]) {
    let count = motives.len() as i64;
    let mut sum = 0;
    for motive in motives {
        let before = sum / count;
        sum += motive.weight;
        motive.weight = sum / count - before;
    }
}
