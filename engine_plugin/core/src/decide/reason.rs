//! Explanations: the signed reasons that add up to a score.

use crate::{
    eval::{
        binding::Binding,
        motive::{Origin, motives},
        view::View,
    },
    name::Name,
    rulebook::{
        rule::{Influence, Occasion, Weighted},
        schema::IntentId,
    },
    span::Place,
    state::{State, cast::Pair},
    wording::reasons::Source,
};

/// One part of a score, in the author's words.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reason {
    /// What it adds to the score. Never zero.
    pub weight: i64,
    /// A sentence without its full stop.
    pub text: String,
    /// The name or hash of the rule, unless it comes from a need or an authored goal.
    pub rule: Option<Name>,
    /// The rule's tag.
    pub tag: Option<Name>,
    /// Where the rule was written.
    pub place: Option<Place>,
}

/// A reason that has not been put into words yet.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub weight: i64,
    pub source: Source<'a>,
}

impl<'a> Ground<'a> {
    /// The rule that it comes from, if one does.
    pub(crate) fn rule(&self) -> Option<&'a Influence> {
        match self.source {
            Source::Rule(rule, _) => Some(rule),
            _ => None,
        }
    }
}

/// Puts grounds into words, strongest first.
pub(crate) fn explain(state: &State, mut grounds: Vec<Ground>) -> Vec<Reason> {
    grounds.sort_by_key(|ground| -ground.weight.abs());
    let reason = |ground: Ground| Reason {
        weight: ground.weight,
        text: ground.source.words(state),
        rule: ground.rule().map(|rule| rule.name.clone()),
        tag: ground.rule().and_then(|rule| rule.tag.clone()),
        place: ground
            .rule()
            .map(|rule| state.book.sources.place(rule.span)),
    };
    grounds.into_iter().map(reason).collect()
}

/// The grounds that some rules give.
pub(crate) fn grounds<'a>(view: View, rules: &'a [Weighted], binding: &Binding) -> Vec<Ground<'a>> {
    let mut grounds = Vec::new();
    for rule in rules {
        add_grounds(view, &rule.influence, rule.weight, binding, &mut grounds);
    }
    grounds
}

/// The grounds of the first member's volition for an intent toward the second.
pub(crate) fn volition_grounds(
    view: View<'_>,
    pair: Pair,
    intent: IntentId,
    occasion: Occasion,
) -> Vec<Ground<'_>> {
    let view = view.seen_by(pair[0]);
    let binding = Binding::of(pair);
    let mut grounds = Vec::new();
    for &(rule, weight) in &view.book.rules_by_intent[intent.0] {
        let rule = &view.book.rules[rule];
        if rule.counts_for(occasion) && rule.solo == (pair[0] == pair[1]) {
            add_grounds(view, &rule.influence, weight, &binding, &mut grounds);
        }
    }

    if view.book.motives.weighs_intents {
        for motive in motives(&view, pair)
            .into_iter()
            .filter(|motive| motive.intent == intent)
        {
            let source = match motive.origin {
                Origin::Status(rule) => Source::Rule(rule, binding),
                Origin::Need(need) => Source::Need(need, pair[0]),
                Origin::Goal(goal) => Source::Goal(goal, pair),
            };
            grounds.push(Ground {
                weight: motive.weight,
                source,
            });
        }
    }
    grounds
}

/// Adds a ground for each binding that counts. Under a cap, those earliest in the cast count.
fn add_grounds<'a>(
    view: View,
    rule: &'a Influence,
    weight: i32,
    binding: &Binding,
    grounds: &mut Vec<Ground<'a>>,
) {
    let mut times = 0;
    for binding in view.all(&rule.when, binding) {
        let before = rule.capped(times);
        times += view.amount(rule, &binding);
        let weight = i64::from(weight) * (rule.capped(times) - before);
        if weight != 0 {
            grounds.push(Ground {
                weight,
                source: Source::Rule(rule, binding),
            });
        }
    }
}
