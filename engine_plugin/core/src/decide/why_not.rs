//! Says what keeps an exchange from being on offer.

use super::tree::Encounter;
use crate::{
    Error, MemberId, Move, Name, Society,
    eval::{Binding, View},
    rulebook::{
        exchange::NodeId,
        logic::{Query, Role, Roles},
    },
};

impl Society {
    /// Why an exchange is not on offer between two characters, or `None` if it is.
    pub fn why_not(
        &self,
        initiator: MemberId,
        responder: MemberId,
        exchange: &str,
    ) -> Result<Option<String>, Error> {
        match self.offer(&Move::new(initiator, responder, exchange)) {
            Ok(_) => Ok(None),
            Err(Error::NotOnOffer { reason, .. }) => Ok(Some(reason)),
            Err(other) => Err(other),
        }
    }

    /// Why a member can't start or answer anything now, if they can't.
    pub(crate) fn unavailable(&self, member: MemberId) -> Option<String> {
        let state = if self.is_on_stage(member) {
            "in a conversation"
        } else {
            "off stage"
        };
        (!self.is_free(member)).then(|| format!("{} is {state}", self.name(member)))
    }

    pub(crate) fn obstacle(&self, the_move: &Move) -> Result<String, Error> {
        let Move {
            initiator,
            responder,
            roles,
            ..
        } = the_move;
        if let Some(reason) = self
            .unavailable(*initiator)
            .or_else(|| self.unavailable(*responder))
        {
            return Ok(reason);
        }
        let (exchange, pair) = (
            self.book.exchange(&the_move.exchange)?,
            [self.slot(*initiator)?, self.slot(*responder)?],
        );
        let fits = |&&node: &&NodeId| {
            self.book.intents()[self.book.node(node).intent.0].solo == (initiator == responder)
        };
        let Some(&node) = exchange.nodes.iter().find(fits) else {
            return Ok(if initiator == responder {
                "it takes two"
            } else {
                "it is done alone"
            }
            .to_owned());
        };
        let names = &self.book.node(node).roles;
        let lineage = self.book.lineage(node);
        let conditions = lineage
            .iter()
            .flat_map(|node| node.when.conditions())
            .collect();
        let free = lineage
            .iter()
            .flat_map(|node| node.when.free.iter().copied())
            .collect();
        let query = Query::new(conditions, free, 0b11, exchange.span);
        let (mut binding, mut given) = (Binding::of(pair), 0);
        for (role, member) in roles {
            let (slot, Some(at)) = (
                self.slot(*member)?,
                names.iter().skip(2).position(|name| name == role),
            ) else {
                continue;
            };
            if binding.0.contains(&slot) {
                return Ok(format!("{} can't fill two roles", self.name(*member)));
            }
            binding.set(at as Role + 2, slot);
            given |= 4 << at;
        }
        self.look(|view| {
            view.seen_by(pair[0])
                .first_failure(&query.given(given), names, &binding)
                .unwrap_or_else(|| {
                    let (encounter, mut verdict) = (Encounter::new(view, pair), None);
                    encounter.each_proposal(|_| true, &mut |reached, proposal| {
                        if reached.node == node && verdict.is_none() {
                            verdict =
                                Some(proposal.verdict(encounter.response(&reached, proposal)));
                        }
                    });
                    verdict.map_or_else(
                        || "nobody fits its roles".to_owned(),
                        |verdict| {
                            let lowest = self
                                .book
                                .settings
                                .lowest_score
                                .map(|lowest| format!(" with a score of {lowest} or more"));
                            format!(
                                "it would be {verdict}, and no such outcome fits{}",
                                lowest.unwrap_or_default()
                            )
                        },
                    )
                })
        })
    }
}

impl View<'_> {
    /// The first condition that can't hold together with those before it, in words.
    pub(crate) fn first_failure(
        &self,
        query: &Query,
        roles: &[Name],
        binding: &Binding,
    ) -> Option<String> {
        let failed = self.failing_condition(query, binding)?;
        let needs = self.book.atom_in_english(&query.atoms[failed], &|role| {
            self.role_name(roles, binding, role)
        });
        Some(format!("it needs that {needs}"))
    }

    pub(crate) fn failing_condition(&self, query: &Query, binding: &Binding) -> Option<usize> {
        (0..query.atoms.len()).find(|&last| {
            let used: Roles = query.atoms[..=last]
                .iter()
                .fold(0, |all, atom| all | atom.roles());
            let free = query
                .free
                .iter()
                .copied()
                .filter(|(role, _)| used & 1 << role != 0)
                .collect();
            !self.any(
                &Query::new(
                    query.conditions().take(last + 1).collect(),
                    free,
                    query.apart,
                    query.span,
                ),
                binding,
            )
        })
    }
}
