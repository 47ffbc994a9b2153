//! Explanations: the signed reasons that add up to a score.

use crate::{
    Name, Place,
    eval::{Binding, View},
    rulebook::{
        rule::{Influence, Side, Weighted},
        schema::IntentId,
    },
    society::cast::Slot,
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
#[derive(Clone)]
pub(crate) struct Ground<'a> {
    pub weight: i64,
    pub source: Source<'a>,
}

#[derive(Clone)]
pub(crate) enum Source<'a> {
    Rule(&'a Influence, Binding),
    Text(String),
}

impl<'a> Ground<'a> {
    pub(crate) fn tag(&self) -> Option<&'a Name> {
        match self.source {
            Source::Rule(rule, _) => rule.tag.as_ref(),
            Source::Text(_) => None,
        }
    }
}

impl<'a> View<'a> {
    /// One ground for each binding that counts. Under a cap, those earliest in the cast count.
    fn push_grounds(
        &self,
        rule: &'a Influence,
        weight: i32,
        binding: &Binding,
        grounds: &mut Vec<Ground<'a>>,
    ) {
        let mut times = 0;
        for binding in self.all(&rule.when, binding) {
            let before = rule.capped(times);
            times += self.amount(rule, &binding);
            let weight = i64::from(weight) * (rule.capped(times) - before);
            grounds.extend((weight != 0).then_some(Ground {
                weight,
                source: Source::Rule(rule, binding),
            }));
        }
    }

    pub(crate) fn grounds(&self, rules: &'a [Weighted], binding: &Binding) -> Vec<Ground<'a>> {
        let mut grounds = Vec::new();
        rules.iter().for_each(|rule| {
            self.push_grounds(&rule.influence, rule.weight, binding, &mut grounds)
        });
        grounds
    }

    pub(crate) fn volition_grounds(
        &self,
        pair: [Slot; 2],
        intent: IntentId,
        side: Side,
    ) -> Vec<Ground<'a>> {
        let (view, binding, mut grounds) = (self.seen_by(pair[0]), Binding::of(pair), Vec::new());
        for &(rule, weight) in &self.book.rules_by_intent[intent.0] {
            let rule = &self.book.rules[rule];
            if rule.counts_for(side) && rule.solo == (pair[0] == pair[1]) {
                view.push_grounds(&rule.influence, weight, &binding, &mut grounds);
            }
        }
        if self.book.scorer.has_motives {
            grounds.extend(
                view.motives(pair[0], pair[1])
                    .into_iter()
                    .filter(|motive| motive.intent == intent)
                    .flat_map(|motive| motive.grounds),
            );
        }
        grounds
    }

    /// Puts grounds into words, strongest first.
    pub(crate) fn explain(&self, grounds: Vec<Ground>) -> Vec<Reason> {
        let mut reasons: Vec<Reason> = grounds
            .into_iter()
            .map(|ground| self.reason(ground))
            .collect();
        reasons.sort_by_key(|reason| -reason.weight.abs());
        reasons
    }

    pub(crate) fn reason(&self, Ground { weight, source }: Ground) -> Reason {
        match source {
            Source::Rule(rule, binding) => Reason {
                weight,
                text: match &rule.why {
                    Some(why) => self
                        .society
                        .word(why, &binding.named(&rule.roles, &self.society.cast)),
                    None => self
                        .book
                        .rule_in_english(rule, &|role| self.role_name(&rule.roles, &binding, role)),
                },
                rule: Some(rule.name.clone()),
                tag: rule.tag.clone(),
                place: Some(self.book.sources.place(rule.span)),
            },
            Source::Text(text) => Reason {
                weight,
                text,
                rule: None,
                tag: None,
                place: None,
            },
        }
    }
}
