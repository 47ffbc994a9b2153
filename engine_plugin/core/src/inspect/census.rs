//! What a world holds.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::{
    error::Error,
    eval::{binding::Binding, cost},
    ids::MemberId,
    name::Name,
    rulebook::{Book, profile::MemberKind, text::Script},
    society::{Society, rulebook::Rulebook},
    span::{Place, Span},
    wording::english::conditions::English,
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
    /// Those of outcomes, beats and reactions.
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

/// Where something was written, in a form that sorts.
pub(super) type Position = (u32, u32);

pub(super) fn position(span: Span) -> Position {
    (span.file, span.start)
}

impl Rulebook {
    /// Counts what the world holds.
    pub fn census(&self) -> Census {
        let book = &*self.book;
        let scenes = scenes(book);
        let is_topical =
            |&&(script, names_item): &&(&Script, bool)| names_item || !script.topics.is_empty();
        let of_kind = |kind: MemberKind| book.cast().filter(|profile| profile.kind == kind).count();
        let influences: BTreeSet<Position> =
            book.influences().map(|rule| position(rule.span)).collect();
        Census {
            characters: of_kind(MemberKind::Character),
            items: of_kind(MemberKind::Item),
            types: book.types().len(),
            exchanges: book.exchanges.len(),
            conversations: book.conversations.len(),
            influence_rules: influences.len(),
            triggers: book.triggers.len(),
            scenes: scenes.len(),
            topical_scenes: scenes.iter().filter(is_topical).count(),
            dialogue_words: scenes.iter().map(|(script, _)| script.words()).sum(),
            backstory: book.backstory.len(),
            posts: book.posts.len(),
            stories: book.stories.len(),
            tests: book.scenarios.len(),
        }
    }

    /// Every rule: those that weigh intents, then local ones, then triggers.
    pub fn rules(&self) -> Vec<RuleInfo> {
        let book = &*self.book;
        let mut all = Vec::new();
        let mut seen = BTreeSet::new();
        for (at, rule) in book
            .influences()
            .enumerate()
            .filter(|(_, rule)| seen.insert(position(rule.span)))
        {
            all.push(RuleInfo {
                name: rule.name.clone(),
                kind: if at < book.rules.len() {
                    RuleKind::Volition
                } else {
                    RuleKind::Local
                },
                english: English::in_general(book, &rule.roles).query(&rule.when),
                place: book.sources.place(rule.span),
            });
        }
        for trigger in &book.triggers {
            all.push(RuleInfo {
                name: trigger.name.clone(),
                kind: RuleKind::Trigger,
                english: English::in_general(book, &trigger.roles).query(&trigger.when),
                place: book.sources.place(trigger.span),
            });
        }
        all
    }

    /// The rules, exchanges and triggers that cost more as the cast grows, each with the power of
    /// the cast that it grows with.
    pub fn growing_rules(&self) -> Vec<(Place, u32)> {
        let costly = cost::costly(&self.book, &self.program).into_iter();
        costly
            .map(|rule| (self.book.sources.place(rule.span), rule.power))
            .collect()
    }
}

impl Society {
    /// Evaluates the `rule`th of [`Rulebook::rules`] by itself for each pair that it is about, if it
    /// weighs intents, and says how many times it counted. Timing this shows what a rule costs.
    pub fn count_rule(&self, rule: usize, pairs: &[(MemberId, MemberId)]) -> Result<i64, Error> {
        let Some(rule) = self.state().book.rules.get(rule) else {
            return Ok(0);
        };
        let fitting = pairs
            .iter()
            .filter(|(first, second)| rule.solo == (first == second));
        let pairs = fitting.filter_map(|&(first, second)| self.pair(first, second).ok());
        self.look(|view| {
            let times = pairs.map(|pair| {
                view.seen_by(pair[0])
                    .times_counted(&rule.influence, &Binding::of(pair))
            });
            times.sum()
        })
    }
}

/// Each script of an outcome, beat or reaction that has lines, and whether it names an item.
fn scenes(book: &Book) -> Vec<(&Script, bool)> {
    let mut outcomes = BTreeMap::new();
    for (node, leaf) in book
        .exchanges
        .iter()
        .flat_map(|exchange| book.leaves_of(exchange))
    {
        outcomes.insert(position(node.span), (&*leaf.act, book.item_roles(node)));
    }
    let beats = book
        .conversations
        .iter()
        .flat_map(|conversation| &conversation.beats)
        .map(|beat| &beat.act);
    let others = beats.chain(book.reactions.iter().map(|reaction| &reaction.act));
    let acts = outcomes
        .into_values()
        .chain(others.map(|act| (act, Vec::new())));
    let all = acts.flat_map(|(act, items)| {
        act.scripts()
            .map(move |script| (script, script.mentions_any(&items)))
    });
    all.filter(|(script, _)| !script.lines.is_empty()).collect()
}
