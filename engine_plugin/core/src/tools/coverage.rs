//! How much of a world gets used.

use std::collections::{BTreeMap, BTreeSet};

use super::census::{RuleInfo, RuleKind, order};
use crate::{
    Cause, Error, Happening, MemberId, Name, Rulebook, Society, Verdict,
    decide::{reason::Source, tree::Encounter},
    eval::Binding,
    rulebook::rule::Side,
};

/// Which rules have fired and which outcomes have played, over any number of stories of one world.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    rules: BTreeSet<(u32, u32)>,
    triggers: BTreeSet<Name>,
    outcomes: BTreeSet<(Name, Name)>,
    verdicts: BTreeMap<Name, [usize; 3]>,
}

impl Coverage {
    /// Notes the rules that hold from one character toward another, for any exchange on offer.
    pub fn note_rules(
        &mut self,
        society: &Society,
        initiator: MemberId,
        responder: MemberId,
    ) -> Result<(), Error> {
        let (pair, offers) = (
            [society.slot(initiator)?, society.slot(responder)?],
            society.offers(initiator, responder)?,
        );
        society.look(|view| {
            let (encounter, book) = (Encounter::new(view, pair), view.book);
            let mut grounds = Vec::new();
            for rule in book.rules.iter().filter(|rule| {
                rule.solo == (initiator == responder)
                    && (rule.counts_for(Side::Initiating) || !offers.is_empty())
            }) {
                let span = order(rule.influence.span);
                if !self.rules.contains(&span)
                    && view
                        .seen_by(pair[0])
                        .times_counted(&rule.influence, &Binding::of(pair))
                        != 0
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
                grounds.extend(
                    view.seen_by(pair[1])
                        .grounds(&offer.proposal.responder, binding),
                );
                if book
                    .leaves_below(offer.reached.node)
                    .iter()
                    .any(|(node, _)| !node.rules.is_empty())
                {
                    let verdict = offer
                        .proposal
                        .verdict(encounter.response(&offer.reached, offer.proposal));
                    encounter.each_outcome(
                        &offer.reached,
                        offer.proposal,
                        verdict,
                        &mut |outcome, _| {
                            grounds.extend(
                                view.grounds(&book.node(outcome.node).rules, &outcome.binding),
                            );
                            true
                        },
                    );
                }
            }
            self.rules.extend(grounds.iter().filter_map(|ground| {
                if let Source::Rule(rule, _) = ground.source {
                    Some(order(rule.span))
                } else {
                    None
                }
            }));
        })
    }

    /// Notes an outcome or a firing.
    pub fn note(&mut self, happening: &Happening) {
        match &happening.cause {
            Cause::Trigger(name) => _ = self.triggers.insert(name.clone()),
            Cause::Exchange {
                exchange,
                outcome,
                verdict,
            } => {
                self.outcomes.insert((exchange.clone(), outcome.clone()));
                self.verdicts.entry(exchange.clone()).or_default()[*verdict as usize] += 1;
            }
            _ => {}
        }
    }

    /// How often an exchange ended in a verdict.
    pub fn times(&self, exchange: &str, verdict: Verdict) -> usize {
        self.verdicts
            .get(exchange)
            .map_or(0, |counts| counts[verdict as usize])
    }

    /// The rules and triggers that never fired. Those of conversations are not watched.
    pub fn idle_rules(&self, rulebook: &Rulebook) -> Vec<RuleInfo> {
        let spoken = rulebook
            .conversations
            .iter()
            .flat_map(crate::Conversation::rules);
        let unwatched = spoken.map(|rule| order(rule.influence.span));
        let place = |(file, start): (u32, u32)| {
            Some((
                rulebook.sources.files.get(file as usize)?.path.as_str(),
                start as usize,
            ))
        };
        let fired: BTreeSet<(&str, usize)> = self
            .rules
            .iter()
            .copied()
            .chain(unwatched)
            .filter_map(place)
            .collect();
        let idle = |rule: &RuleInfo| match rule.kind {
            RuleKind::Trigger => !self.triggers.contains(&rule.name),
            _ => !fired.contains(&(rule.place.path(), rule.place.range.start)),
        };
        rulebook.rules().into_iter().filter(idle).collect()
    }

    /// The exchange and name of each outcome that never played, and how many outcomes there are.
    pub fn unseen_outcomes(&self, rulebook: &Rulebook) -> (Vec<(Name, Name)>, usize) {
        let all = rulebook.exchanges.iter().flat_map(|exchange| {
            rulebook
                .leaves_of(exchange)
                .map(|(node, _)| (exchange.name.clone(), node.name.clone()))
        });
        let all: BTreeSet<(Name, Name)> = all.collect();
        (all.difference(&self.outcomes).cloned().collect(), all.len())
    }
}
