//! How much of a world gets used.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::census::{Position, RuleInfo, RuleKind, position};
use crate::{
    decide::{
        encounter::{Encounter, Reached},
        reason::grounds,
    },
    error::Error,
    eval::{binding::Binding, view::View},
    ids::MemberId,
    name::Name,
    rulebook::{
        cause::Cause,
        conversation::Conversation,
        rule::{Occasion, Weighted},
    },
    society::{Society, rulebook::Rulebook},
    state::history::Happening,
    syntax::verdict::Verdict,
};

/// Which rules have fired and which outcomes have played, over any number of stories of one world.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    rules: FxHashSet<Position>,
    triggers: BTreeSet<Name>,
    outcomes: BTreeSet<(Name, Name)>,
    verdicts: BTreeMap<(Name, Verdict), usize>,
}

impl Coverage {
    /// Notes the rules that hold from one character toward another, for any exchange on offer.
    pub fn note_rules(
        &mut self,
        society: &Society,
        initiator: MemberId,
        responder: MemberId,
    ) -> Result<(), Error> {
        let pair = society.pair(initiator, responder)?;
        let offers = society.offers(initiator, responder)?;
        society.look(|view| {
            let binding = Binding::of(pair);
            for rule in view
                .book
                .rules
                .iter()
                .filter(|rule| rule.solo == (initiator == responder))
            {
                let is_asked = rule.counts_for(Occasion::Initiating) || !offers.is_empty();
                let place = position(rule.influence.span);
                if is_asked
                    && !self.rules.contains(&place)
                    && view
                        .seen_by(pair[0])
                        .times_counted(&rule.influence, &binding)
                        != 0
                {
                    self.rules.insert(place);
                }
            }
            let encounter = Encounter::new(view, pair);
            for offer in &offers {
                self.note_offer(&encounter, &offer.reached);
            }
        })
    }

    /// Notes an outcome or a firing.
    pub fn note(&mut self, happening: &Happening) {
        match &happening.cause {
            Cause::Trigger(name) => {
                self.triggers.insert(name.clone());
            }
            Cause::Exchange {
                exchange,
                outcome,
                verdict,
            } => {
                self.outcomes.insert((exchange.clone(), outcome.clone()));
                *self
                    .verdicts
                    .entry((exchange.clone(), *verdict))
                    .or_default() += 1;
            }
            _ => {}
        }
    }

    /// How often an exchange ended in a verdict.
    pub fn times(&self, exchange: &str, verdict: Verdict) -> usize {
        self.verdicts
            .get(&(exchange.into(), verdict))
            .copied()
            .unwrap_or(0)
    }

    /// The rules and triggers that never fired. Those of conversations and reactions are not watched.
    pub fn idle_rules(&self, rulebook: &Rulebook) -> Vec<RuleInfo> {
        let files = &rulebook.sources().files;
        let spoken = rulebook
            .conversations()
            .iter()
            .flat_map(Conversation::rules);
        let reacting = rulebook.book.reactions.iter().flat_map(|it| &it.rules);
        let unwatched = spoken
            .chain(reacting)
            .map(|rule| position(rule.influence.span));
        let place = |(file, start): Position| {
            Some((files.get(file as usize)?.path.as_str(), start as usize))
        };
        let fired: BTreeSet<(&str, usize)> = self
            .rules
            .iter()
            .copied()
            .chain(unwatched)
            .filter_map(place)
            .collect();

        let mut idle = rulebook.rules();
        idle.retain(|rule| match rule.kind {
            RuleKind::Trigger => !self.triggers.contains(&rule.name),
            _ => !fired.contains(&(rule.place.path(), rule.place.range().start)),
        });
        idle
    }

    /// The exchange and name of each outcome that never played, and how many outcomes there are.
    pub fn unseen_outcomes(&self, rulebook: &Rulebook) -> (Vec<(Name, Name)>, usize) {
        let mut all = BTreeSet::new();
        for exchange in rulebook.exchanges() {
            let leaves = rulebook.book.leaves_of(exchange);
            all.extend(leaves.map(|(node, _)| (exchange.name.clone(), node.name.clone())));
        }
        (all.difference(&self.outcomes).cloned().collect(), all.len())
    }

    fn note_offer(&mut self, encounter: &Encounter, offer: &Reached) {
        let truth = encounter.view;
        let book = truth.book;
        let [initiator, responder] = encounter.pair;
        for node in book.ancestry(offer.node) {
            self.note_weighted(
                truth.seen_by(initiator),
                &book.node(node).rules,
                &offer.binding,
            );
        }
        self.note_weighted(
            truth.seen_by(responder),
            &book.proposal(offer.node).responder,
            &offer.binding,
        );

        if book
            .leaves_below(offer.node)
            .iter()
            .any(|(node, _)| !node.rules.is_empty())
        {
            encounter.each_outcome(offer, encounter.verdict(offer), &mut |outcome, _| {
                self.note_weighted(truth, &book.node(outcome.node).rules, &outcome.binding);
                true
            });
        }
    }

    fn note_weighted(&mut self, view: View, rules: &[Weighted], binding: &Binding) {
        for rule in rules {
            let place = position(rule.influence.span);
            if !self.rules.contains(&place)
                && !grounds(view, std::slice::from_ref(rule), binding).is_empty()
            {
                self.rules.insert(place);
            }
        }
    }
}
