//! What a world holds, and how much of it gets used.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::{
    Cause, Error, Happening, MemberId, MemberKind, Name, Place, Rulebook, Society, Verdict,
    decide::{reason::Source, tree::Encounter},
    eval::Binding,
    rulebook::{logic::Query, rule::Side, text::Script},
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

fn order(span: Span) -> (u32, u32) {
    (span.file, span.start)
}

impl Rulebook {
    /// Counts what the world holds.
    pub fn census(&self) -> Census {
        let mut scenes: BTreeMap<(u32, u32), (&Script, bool)> = BTreeMap::new();
        for (node, ending) in self.exchanges.iter().flat_map(|exchange| self.endings_of(exchange)) {
            let parent = std::iter::successors(Some(node), |node| node.parent.map(|parent| self.node(parent)));
            let items: Vec<u8> = parent
                .flat_map(|node| &node.when.free)
                .filter(|(_, sort)| *sort == crate::rulebook::logic::Sort::Item)
                .map(|&(role, _)| role)
                .collect();
            scenes.insert(order(node.span), (&ending.act.script, ending.act.script.mentions_any(&items)));
        }
        let beats = self.conversations.iter().flat_map(|it| &it.beats).map(|beat| (&beat.act.script, false));
        let scenes: Vec<(&Script, bool)> =
            scenes.into_values().chain(beats).filter(|(script, _)| !script.lines.is_empty()).collect();
        let of_kind = |kind: MemberKind| self.cast().filter(|profile| profile.kind == kind).count();
        Census {
            characters: of_kind(MemberKind::Character),
            items: of_kind(MemberKind::Item),
            types: self.types().len(),
            exchanges: self.exchanges.len(),
            conversations: self.conversations.len(),
            influence_rules: self.influences().map(|rule| order(rule.span)).collect::<BTreeSet<_>>().len(),
            triggers: self.triggers.len(),
            scenes: scenes.len(),
            topical_scenes: scenes.iter().filter(|(script, item)| *item || !script.topics.is_empty()).count(),
            dialogue_words: scenes.iter().map(|(script, _)| script.words()).sum(),
            backstory: self.backstory.len(),
            posts: self.posts.len(),
            stories: self.stories.len(),
            tests: self.scenarios.len(),
        }
    }

    /// Every rule: those that weigh intents, then local ones, then triggers.
    pub fn rules(&self) -> Vec<RuleInfo> {
        let info = |name: &Name, kind: RuleKind, when: &Query, roles: &[Name], span: Span| RuleInfo {
            name: name.clone(),
            kind,
            english: self.in_english(when, &|role| {
                roles.get(usize::from(role)).map_or("someone".to_owned(), |role| format!("[{role}]"))
            }),
            place: self.sources.place(span),
        };
        let mut seen = BTreeSet::new();
        let weighted =
            self.influences().enumerate().filter(|(_, rule)| seen.insert(order(rule.span))).map(|(at, rule)| {
                info(
                    &rule.name,
                    if at < self.rules.len() { RuleKind::Volition } else { RuleKind::Local },
                    &rule.when,
                    &rule.roles,
                    rule.span,
                )
            });
        weighted
            .chain(self.triggers.iter().map(|it| info(&it.name, RuleKind::Trigger, &it.when, &it.roles, it.span)))
            .collect()
    }
}

impl Society {
    /// Evaluates the `rule`th of [`Rulebook::rules`] by itself for each pair, if it weighs intents,
    /// and says how many times it counted. Timing this shows what a rule costs.
    pub fn count_rule(&self, rule: usize, pairs: &[(MemberId, MemberId)]) -> Result<i64, Error> {
        let Some(rule) = self.book.rules.get(rule) else { return Ok(0) };
        let slots = pairs
            .iter()
            .filter_map(|&(a, b)| Some([self.cast.slot(a)?, self.cast.slot(if rule.solo { a } else { b })?]));
        self.look(|view| {
            slots.map(|pair| view.seen_by(pair[0]).times_counted(&rule.influence, &Binding::of(pair))).sum()
        })
    }
}

/// Which rules have fired and which scenes have played, over any number of stories of one world.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    rules: BTreeSet<(u32, u32)>,
    triggers: BTreeSet<Name>,
    outcomes: BTreeSet<(Name, Name)>,
    verdicts: BTreeMap<Name, [usize; 3]>,
}

impl Coverage {
    /// Notes the rules that hold from one character toward another, for any exchange on offer.
    pub fn note_rules(&mut self, society: &Society, initiator: MemberId, responder: MemberId) -> Result<(), Error> {
        let (pair, offers) =
            ([society.slot(initiator)?, society.slot(responder)?], society.offers(initiator, responder)?);
        society.look(|view| {
            let (encounter, book) = (Encounter::new(view, pair), view.book);
            let mut grounds = Vec::new();
            for rule in book.rules.iter().filter(|rule| {
                rule.solo == (initiator == responder) && (rule.counts_for(Side::Initiating) || !offers.is_empty())
            }) {
                let span = order(rule.influence.span);
                if !self.rules.contains(&span)
                    && view.seen_by(pair[0]).times_counted(&rule.influence, &Binding::of(pair)) != 0
                {
                    self.rules.insert(span);
                }
            }
            for offer in &offers {
                let binding = &offer.reached.binding;
                grounds.extend(
                    book.lineage(offer.reached.node)
                        .into_iter()
                        .flat_map(|node| view.seen_by(pair[0]).grounds(&node.rules, binding)),
                );
                grounds.extend(view.seen_by(pair[1]).grounds(&offer.proposal.responder, binding));
                if book.endings_below(offer.reached.node).iter().any(|(node, _)| !node.rules.is_empty()) {
                    let verdict = offer.proposal.verdict(encounter.response(&offer.reached, offer.proposal));
                    encounter.each_outcome(&offer.reached, offer.proposal, verdict, &mut |outcome, _| {
                        grounds.extend(view.grounds(&book.node(outcome.node).rules, &outcome.binding));
                        true
                    });
                }
            }
            self.rules.extend(grounds.iter().filter_map(|ground| {
                if let Source::Rule(rule, _) = ground.source { Some(order(rule.span)) } else { None }
            }));
        })
    }

    /// Notes an outcome or a firing.
    pub fn note(&mut self, happening: &Happening) {
        match &happening.cause {
            Cause::Trigger(name) => _ = self.triggers.insert(name.clone()),
            Cause::Exchange { exchange, outcome, verdict } => {
                self.outcomes.insert((exchange.clone(), outcome.clone()));
                self.verdicts.entry(exchange.clone()).or_default()[*verdict as usize] += 1;
            }
            _ => {}
        }
    }

    /// How often an exchange ended in a verdict.
    pub fn times(&self, exchange: &str, verdict: Verdict) -> usize {
        self.verdicts.get(exchange).map_or(0, |counts| counts[verdict as usize])
    }

    /// The rules and triggers that never fired. Those of conversations are not watched.
    pub fn idle_rules(&self, rulebook: &Rulebook) -> Vec<RuleInfo> {
        let spoken = rulebook.conversations.iter().flat_map(crate::Conversation::rules);
        let unwatched = spoken.map(|rule| order(rule.influence.span));
        let place = |(file, start): (u32, u32)| (rulebook.sources.files[file as usize].path.as_str(), start as usize);
        let fired: BTreeSet<(&str, usize)> = self.rules.iter().copied().chain(unwatched).map(place).collect();
        let idle = |rule: &RuleInfo| match rule.kind {
            RuleKind::Trigger => !self.triggers.contains(&rule.name),
            _ => !fired.contains(&(rule.place.path(), rule.place.range.start)),
        };
        rulebook.rules().into_iter().filter(idle).collect()
    }

    /// The exchange and name of each outcome that never played, and how many outcomes there are.
    pub fn unseen_outcomes(&self, rulebook: &Rulebook) -> (Vec<(Name, Name)>, usize) {
        let all = rulebook.exchanges.iter().flat_map(|exchange| {
            rulebook.endings_of(exchange).map(|(node, _)| (exchange.name.clone(), node.name.clone()))
        });
        let all: BTreeSet<(Name, Name)> = all.collect();
        (all.difference(&self.outcomes).cloned().collect(), all.len())
    }
}
