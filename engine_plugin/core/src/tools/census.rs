//! What a world holds.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::{
    Error, MemberId, MemberKind, Name, Place, Rulebook, Society,
    eval::Binding,
    rulebook::{logic::Query, text::Script},
    syntax::Span,
};

/// Counts of what a world holds. Something that several paths reach counts once.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field counts what it is named for")]
pub struct Census {
    pub characters: usize,
    pub items: usize,
    pub types: usize,
    pub exchanges: usize,
    pub conversations: usize,
    pub influence_rules: usize,
    pub triggers: usize,
    /// Outcomes and beats that have lines.
    pub scenes: usize,
    /// Those scenes that recall history or mention an item.
    pub topical_scenes: usize,
    pub dialogue_words: usize,
    pub backstory: usize,
    pub posts: usize,
    pub stories: usize,
    pub tests: usize,
}

/// One rule, for a list of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RuleInfo {
    /// Its name or hash.
    pub name: Name,
    /// What sort of rule it is.
    pub kind: RuleKind,
    /// Its conditions, in words.
    pub english: String,
    /// Where it was written.
    pub place: Place,
}

/// What sort of rule a [`RuleInfo`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleKind {
    /// It weighs intents.
    Volition,
    /// It weighs one exchange, outcome or beat.
    Local,
    /// It changes facts.
    Trigger,
}

pub(super) fn order(span: Span) -> (u32, u32) {
    (span.file, span.start)
}

impl Rulebook {
    /// Counts what the world holds.
    #[doc(hidden)]
    pub fn census(&self) -> Census {
        let mut scenes: BTreeMap<(u32, u32), (&Script, bool)> = BTreeMap::new();
        for (node, leaf) in self
            .exchanges
            .iter()
            .flat_map(|exchange| self.leaves_of(exchange))
        {
            let items = self.item_roles(node);
            scenes.insert(
                order(node.span),
                (&leaf.act.script, leaf.act.script.mentions_any(&items)),
            );
        }
        let beats = self
            .conversations
            .iter()
            .flat_map(|it| &it.beats)
            .map(|beat| (&beat.act.script, false));
        let scenes: Vec<(&Script, bool)> = scenes
            .into_values()
            .chain(beats)
            .filter(|(script, _)| !script.lines.is_empty())
            .collect();
        let of_kind = |kind: MemberKind| self.cast().filter(|profile| profile.kind == kind).count();
        Census {
            characters: of_kind(MemberKind::Character),
            items: of_kind(MemberKind::Item),
            types: self.types().len(),
            exchanges: self.exchanges.len(),
            conversations: self.conversations.len(),
            influence_rules: self
                .influences()
                .map(|rule| order(rule.span))
                .collect::<BTreeSet<_>>()
                .len(),
            triggers: self.triggers.len(),
            scenes: scenes.len(),
            topical_scenes: scenes
                .iter()
                .filter(|(script, item)| *item || !script.topics.is_empty())
                .count(),
            dialogue_words: scenes.iter().map(|(script, _)| script.words()).sum(),
            backstory: self.backstory.len(),
            posts: self.posts.len(),
            stories: self.stories.len(),
            tests: self.scenarios.len(),
        }
    }

    /// Every rule: those that weigh intents, then local ones, then triggers.
    #[doc(hidden)]
    pub fn rules(&self) -> Vec<RuleInfo> {
        let info =
            |name: &Name, kind: RuleKind, when: &Query, roles: &[Name], span: Span| RuleInfo {
                name: name.clone(),
                kind,
                english: self.in_english(when, &|role| {
                    roles
                        .get(usize::from(role))
                        .map_or("someone".to_owned(), |role| format!("[{role}]"))
                }),
                place: self.sources.place(span),
            };
        let mut seen = BTreeSet::new();
        let weighted = self
            .influences()
            .enumerate()
            .filter(|(_, rule)| seen.insert(order(rule.span)))
            .map(|(at, rule)| {
                info(
                    &rule.name,
                    if at < self.rules.len() {
                        RuleKind::Volition
                    } else {
                        RuleKind::Local
                    },
                    &rule.when,
                    &rule.roles,
                    rule.span,
                )
            });
        weighted
            .chain(
                self.triggers
                    .iter()
                    .map(|it| info(&it.name, RuleKind::Trigger, &it.when, &it.roles, it.span)),
            )
            .collect()
    }
}

impl Society {
    /// Evaluates the `rule`th of [`Rulebook::rules`] by itself for each pair that it is about, if it weighs intents,
    /// and says how many times it counted. Timing this shows what a rule costs.
    #[doc(hidden)]
    pub fn count_rule(&self, rule: usize, pairs: &[(MemberId, MemberId)]) -> Result<i64, Error> {
        let Some(rule) = self.book.rules.get(rule) else {
            return Ok(0);
        };
        let fitting = pairs.iter().filter(|(a, b)| rule.solo == (a == b));
        let slots = fitting.filter_map(|&(a, b)| Some([self.cast.slot(a)?, self.cast.slot(b)?]));
        self.look(|view| {
            slots
                .map(|pair| {
                    view.seen_by(pair[0])
                        .times_counted(&rule.influence, &Binding::of(pair))
                })
                .sum()
        })
    }
}
