//! Walks exchange trees: down to the exchanges for offers, and on to the outcomes for a verdict.

use std::cell::OnceCell;

use smallvec::SmallVec;

use super::reason::Ground;
use crate::{
    Name, Verdict,
    eval::{Binding, View},
    rulebook::{
        exchange::{Leaf, NodeId, NodeKind, Proposal},
        rule::Side,
    },
    society::{Purpose, cast::Slot},
};

/// A node that has been reached, with the binding and score that reached it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reached {
    pub node: NodeId,
    pub score: i64,
    pub binding: Binding,
}

impl Reached {
    /// The best score first; among equals, the first path and the first in the cast.
    pub(crate) fn rank(&self) -> (i64, NodeId, &Binding) {
        (-self.score, self.node, &self.binding)
    }
}

type Scores = SmallVec<[i64; 16]>;

/// One initiator and responder, with their volitions worked out at most once.
pub(crate) struct Encounter<'a> {
    pub view: View<'a>,
    pub pair: [Slot; 2],
    initiating: OnceCell<Scores>,
    responding: OnceCell<Scores>,
}

impl<'a> Encounter<'a> {
    pub(crate) fn new(view: View<'a>, pair: [Slot; 2]) -> Self {
        Self {
            view,
            pair,
            initiating: OnceCell::new(),
            responding: OnceCell::new(),
        }
    }

    fn volitions(&self, decider: Slot, other: Slot, side: Side) -> Scores {
        let mut scores: Scores = smallvec::smallvec![0; self.view.book.intents().len()];
        self.view.volitions(decider, other, side, &mut scores);
        scores
    }

    /// Visits each binding of each exchange whose conditions hold, under the roots that `wanted` picks.
    pub(crate) fn each_proposal(
        &self,
        wanted: impl Fn(NodeId) -> bool,
        visit: &mut dyn FnMut(Reached, &'a Proposal),
    ) {
        let ([initiator, responder], book) = (self.pair, self.view.book);
        let binding = Binding::of(self.pair);
        let view = self.view.seen_by(initiator);
        for &root in book.roots.iter().filter(|&&root| wanted(root)) {
            let intent = book.node(root).intent;
            if book.intents()[intent.0].solo == (initiator == responder) {
                Self::descend(&view, root, &binding, self.wishes()[intent.0], visit);
            }
        }
    }

    fn descend(
        view: &View<'a>,
        id: NodeId,
        binding: &Binding,
        score: i64,
        visit: &mut dyn FnMut(Reached, &'a Proposal),
    ) {
        let node = view.book.node(id);
        view.each(&node.when, binding, &mut |binding| {
            let score = score + view.total(&node.rules, binding);
            match &node.kind {
                NodeKind::Exchange(proposal) => visit(
                    Reached {
                        node: id,
                        score,
                        binding: *binding,
                    },
                    proposal,
                ),
                _ => node
                    .children
                    .iter()
                    .for_each(|&child| Self::descend(view, child, binding, score, visit)),
            }
            true
        });
    }

    /// The initiator's volition for each intent.
    #[inline]
    pub(crate) fn wishes(&self) -> &[i64] {
        self.initiating
            .get_or_init(|| self.volitions(self.pair[0], self.pair[1], Side::Initiating))
    }

    /// The responder's own volition for each intent. Someone who acts alone has only the one.
    #[inline]
    pub(crate) fn willingness(&self) -> &[i64] {
        let [initiator, responder] = self.pair;
        self.responding
            .get_or_init(|| self.volitions(responder, initiator, self.responding_side()))
    }

    fn responding_side(&self) -> Side {
        if self.pair[0] == self.pair[1] {
            Side::Initiating
        } else {
            Side::Responding
        }
    }

    pub(crate) fn response(&self, offer: &Reached, proposal: &Proposal) -> i64 {
        let own = self
            .view
            .seen_by(self.pair[1])
            .total(&proposal.responder, &offer.binding);
        self.willingness()[self.view.book.node(offer.node).intent.0] + own
    }

    pub(crate) fn response_grounds(
        &self,
        offer: &Reached,
        proposal: &'a Proposal,
    ) -> Vec<Ground<'a>> {
        let ([initiator, responder], intent) = (self.pair, self.view.book.node(offer.node).intent);
        let mut grounds =
            self.view
                .volition_grounds([responder, initiator], intent, self.responding_side());
        grounds.extend(
            self.view
                .seen_by(responder)
                .grounds(&proposal.responder, &offer.binding),
        );
        grounds
    }

    /// Whether some outcome would play.
    pub(crate) fn has_outcome(&self, offer: &Reached, proposal: &'a Proposal) -> bool {
        proposal.has_outcome_at(offer.score).unwrap_or_else(|| {
            let verdict = proposal.verdict(self.response(offer, proposal));
            !self.each_outcome(offer, proposal, verdict, &mut |_, _| false)
        })
    }

    /// Visits each binding of each outcome that fits a verdict. Returns false if `visit` stopped it.
    pub(crate) fn each_outcome(
        &self,
        offer: &Reached,
        proposal: &'a Proposal,
        verdict: Verdict,
        visit: &mut dyn FnMut(Reached, &'a Leaf) -> bool,
    ) -> bool {
        let strongest: OnceCell<Option<&Name>> = OnceCell::new();
        let strongest_tag = || {
            let sign = if verdict == Verdict::Accept { 1 } else { -1 };
            let grounds = self.response_grounds(offer, proposal);
            grounds
                .iter()
                .rev()
                .filter(|ground| ground.weight * sign > 0)
                .max_by_key(|ground| ground.weight * sign)?
                .tag()
        };
        let lowest = self.view.book.settings.lowest_score.unwrap_or(i64::MIN);
        self.below(offer, verdict, &mut |outcome, leaf| {
            let fits = outcome.score >= lowest
                && leaf
                    .because
                    .as_ref()
                    .is_none_or(|tag| *strongest.get_or_init(strongest_tag) == Some(tag));
            !fits || visit(outcome, leaf)
        })
    }

    fn below(
        &self,
        parent: &Reached,
        verdict: Verdict,
        visit: &mut dyn FnMut(Reached, &'a Leaf) -> bool,
    ) -> bool {
        let book = self.view.book;
        let mut going = true;
        for &id in &book.node(parent.node).children {
            let node = book.node(id);
            if going && node.verdict.is_none_or(|only| only == verdict) {
                self.view.each(&node.when, &parent.binding, &mut |binding| {
                    let reached = Reached {
                        node: id,
                        score: parent.score + self.view.total(&node.rules, binding),
                        binding: *binding,
                    };
                    going = match &node.kind {
                        NodeKind::Outcome(leaf) => visit(reached, leaf),
                        _ => self.below(&reached, verdict, visit),
                    };
                    going
                });
            }
        }
        going
    }

    /// The best score wins; then one not seen lately; then the most salient; then a seeded draw.
    pub(crate) fn choose_outcome(
        &self,
        offer: &Reached,
        proposal: &'a Proposal,
        verdict: Verdict,
    ) -> Option<Reached> {
        let (society, book) = (self.view.society, self.view.book);
        let exchange = &book.node(offer.node).name;
        let mut all: Vec<((i64, bool, i32), Reached)> = Vec::new();
        self.each_outcome(offer, proposal, verdict, &mut |outcome, leaf| {
            let seen = society
                .seen
                .get(&(exchange.clone(), book.node(outcome.node).name.clone()));
            let fresh = seen.is_none_or(|&step| society.now - step > book.settings.lately);
            all.push(((outcome.score, fresh, leaf.salience), outcome));
            true
        });
        let best = all.iter().map(|&(merit, _)| merit).max()?;
        let mut tied: Vec<Reached> = all
            .into_iter()
            .filter(|&(merit, _)| merit == best)
            .map(|(_, outcome)| outcome)
            .collect();
        tied.sort_by(|a, b| a.rank().cmp(&b.rank()));
        // Draw the outcome first, so that one with many bindings is no likelier than the rest.
        let outcomes: Vec<&[Reached]> = tied.chunk_by(|a, b| a.node == b.node).collect();
        society
            .pick(
                Purpose::Outcome,
                1,
                society.pick(Purpose::Outcome, 0, &outcomes)?,
            )
            .copied()
    }
}
