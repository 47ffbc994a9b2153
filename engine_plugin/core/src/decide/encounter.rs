//! Walks exchange trees: down to the exchanges for offers, and on to the outcomes for a verdict.

use std::cell::OnceCell;

use smallvec::SmallVec;

use super::reason::{Ground, grounds, volition_grounds};
use crate::{
    eval::{
        binding::Binding,
        tree::{Needed, TreeView, Visited},
        view::View,
    },
    name::Name,
    rulebook::{
        exchange::{Leaf, NodeId, NodeKind, Proposal},
        rule::Occasion,
    },
    state::{
        cast::Pair,
        draw::{Dice, Purpose},
    },
    syntax::verdict::Verdict,
};

/// One initiator and responder, with their volitions worked out at most once.
pub(crate) struct Encounter<'a> {
    pub view: View<'a>,
    pub pair: Pair,
    tree: TreeView<'a>,
    wishes: OnceCell<Scores>,
    willingness: OnceCell<Scores>,
}

/// A node that has been reached, with the binding and score that reached it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reached {
    pub node: NodeId,
    pub score: i64,
    pub binding: Binding,
}

/// A volition for each intent.
type Scores = SmallVec<[i64; 16]>;

impl Reached {
    /// The best score first; among equals, the first path and the first in the cast.
    #[inline]
    pub(crate) fn rank(&self) -> (i64, NodeId, &Binding) {
        (-self.score, self.node, &self.binding)
    }
}

/// Down to the exchanges.
impl<'a> Encounter<'a> {
    #[inline]
    pub(crate) fn new(view: View<'a>, pair: Pair) -> Self {
        Self {
            view,
            pair,
            tree: TreeView::new(view, pair),
            wishes: OnceCell::new(),
            willingness: OnceCell::new(),
        }
    }

    /// Visits the castings of each exchange whose conditions hold, under some roots. The visitor
    /// says whether it takes one, for when only the best is `needed`.
    #[inline]
    pub(crate) fn each_proposal(
        &self,
        roots: impl IntoIterator<Item = NodeId>,
        needed: Needed,
        visit: &mut impl FnMut(&Reached, &'a Proposal) -> bool,
    ) {
        let book = self.view.book;
        let binding = Binding::of(self.pair);
        for root in roots {
            let intent = book.node(root).intent;
            if book.intents()[intent.0].solo == self.is_alone() {
                self.descend(root, &binding, self.wishes()[intent.0], needed, visit);
            }
        }
    }

    /// Why the initiator wants an offer or doesn't.
    pub(crate) fn offer_grounds(&self, offer: &Reached) -> Vec<Ground<'a>> {
        let lineage = self.view.book.lineage(offer.node);
        let mut all = volition_grounds(
            self.view,
            self.pair,
            lineage[0].intent,
            Occasion::Initiating,
        );
        for node in lineage {
            let known = offer.binding.slots()[..node.roles.len()].iter().copied();
            all.extend(grounds(
                self.view.seen_by(self.pair[0]),
                &node.rules,
                &Binding::of(known),
            ));
        }
        all
    }

    fn descend(
        &self,
        id: NodeId,
        parent: &Binding,
        score: i64,
        needed: Needed,
        visit: &mut impl FnMut(&Reached, &'a Proposal) -> bool,
    ) {
        let node = self.view.book.node(id);
        if let NodeKind::Exchange(proposal) = &node.kind {
            let needed = needed.after(score);
            return self.tree.castings(id, parent, needed, |binding, total| {
                let reached = Reached {
                    node: id,
                    score: score + total,
                    binding: *binding,
                };
                if needed.admits(total) && visit(&reached, proposal) {
                    Visited::Taken
                } else {
                    Visited::Passed
                }
            });
        }
        self.tree
            .castings(id, parent, Needed::All, |binding, total| {
                for &child in &node.children {
                    self.descend(child, binding, score + total, needed, visit);
                }
                Visited::Passed
            });
    }

    /// The initiator's volition for each intent.
    #[inline]
    fn wishes(&self) -> &[i64] {
        self.wishes
            .get_or_init(|| self.volitions(self.pair, Occasion::Initiating))
    }

    fn volitions(&self, pair: Pair, occasion: Occasion) -> Scores {
        let mut scores = Scores::from_elem(0, self.view.book.intents().len());
        self.view.volitions(pair, occasion, &mut scores);
        scores
    }

    fn is_alone(&self) -> bool {
        self.pair[0] == self.pair[1]
    }
}

/// The responder's answer.
impl<'a> Encounter<'a> {
    /// The responder's own volition for each intent.
    #[inline]
    pub(crate) fn willingness(&self) -> &[i64] {
        self.willingness
            .get_or_init(|| self.volitions(self.reversed(), self.responding()))
    }

    #[inline]
    pub(crate) fn response(&self, offer: &Reached) -> i64 {
        let intent = self.view.book.node(offer.node).intent;
        self.willingness()[intent.0] + self.tree.response(offer.node, &offer.binding)
    }

    #[inline]
    pub(crate) fn verdict(&self, offer: &Reached) -> Verdict {
        self.view
            .book
            .proposal(offer.node)
            .verdict(self.response(offer))
    }

    pub(crate) fn response_grounds(&self, offer: &Reached) -> Vec<Ground<'a>> {
        let book = self.view.book;
        let intent = book.node(offer.node).intent;
        let own_rules = &book.proposal(offer.node).responder;
        let mut all = volition_grounds(self.view, self.reversed(), intent, self.responding());
        all.extend(grounds(
            self.view.seen_by(self.pair[1]),
            own_rules,
            &offer.binding,
        ));
        all
    }

    fn reversed(&self) -> Pair {
        [self.pair[1], self.pair[0]]
    }

    /// Someone who acts alone has only the one volition.
    fn responding(&self) -> Occasion {
        if self.is_alone() {
            Occasion::Initiating
        } else {
            Occasion::Responding
        }
    }
}

/// On to the outcomes.
impl<'a> Encounter<'a> {
    /// Whether some outcome would play.
    #[inline]
    pub(crate) fn has_outcome(&self, offer: &Reached, proposal: &Proposal) -> bool {
        match proposal.has_outcome_at(offer.score) {
            Some(settled) => settled,
            None => !self.each_outcome(offer, self.verdict(offer), &mut |_, _| false),
        }
    }

    /// Visits each binding of each outcome that fits a verdict. Returns false if `visit` stopped it.
    pub(crate) fn each_outcome(
        &self,
        offer: &Reached,
        verdict: Verdict,
        visit: &mut dyn FnMut(&Reached, &'a Leaf) -> bool,
    ) -> bool {
        let lowest = self.view.book.settings.lowest_score.unwrap_or(i64::MIN);
        let strongest_tag = OnceCell::new();
        let is_because =
            |tag| *strongest_tag.get_or_init(|| self.strongest_tag(offer, verdict)) == Some(tag);
        self.below(offer, verdict, &mut |outcome, leaf| {
            let fits = outcome.score >= lowest && leaf.because.as_ref().is_none_or(is_because);
            !fits || visit(outcome, leaf)
        })
    }

    /// The best score wins; then one not seen lately; then the most salient; then a seeded draw. A
    /// world may put salience before freshness.
    pub(crate) fn choose_outcome(&self, offer: &Reached, verdict: Verdict) -> Option<Reached> {
        let mut all = Vec::new();
        self.each_outcome(offer, verdict, &mut |outcome, leaf| {
            let first_salience = self
                .view
                .book
                .settings
                .prefers_specific
                .then_some(leaf.salience);
            let merit = (
                outcome.score,
                first_salience,
                self.is_fresh(offer, outcome),
                leaf.salience,
            );
            all.push((merit, *outcome));
            true
        });
        let best = all.iter().map(|&(merit, _)| merit).max()?;
        all.retain(|&(merit, _)| merit == best);
        all.sort_by(|(_, one), (_, other)| one.rank().cmp(&other.rank()));

        // Draw the outcome first, so that one with many bindings is no likelier than the rest.
        let outcomes: Vec<_> = all
            .chunk_by(|(_, one), (_, next)| one.node == next.node)
            .collect();
        let dice = Dice::new(self.view.state, Purpose::Outcome);
        dice.pick(1, dice.pick(0, &outcomes)?)
            .map(|&(_, outcome)| outcome)
    }

    fn is_fresh(&self, offer: &Reached, outcome: &Reached) -> bool {
        let state = self.view.state;
        let [exchange, outcome] =
            [offer, outcome].map(|reached| state.book.node(reached.node).name.clone());
        let seen = state.seen.get(&(exchange, outcome));
        seen.is_none_or(|&step| state.now - step > state.book.settings.lately)
    }

    /// The tag of the responder's strongest reason for a verdict, the first among equals.
    fn strongest_tag(&self, offer: &Reached, verdict: Verdict) -> Option<&'a Name> {
        let sign = if verdict == Verdict::Accept { 1 } else { -1 };
        let supporting = self
            .response_grounds(offer)
            .into_iter()
            .filter(|ground| ground.weight * sign > 0);
        supporting
            .min_by_key(|ground| -ground.weight * sign)?
            .rule()?
            .tag
            .as_ref()
    }

    fn below(
        &self,
        parent: &Reached,
        verdict: Verdict,
        visit: &mut dyn FnMut(&Reached, &'a Leaf) -> bool,
    ) -> bool {
        let book = self.view.book;
        book.node(parent.node).children.iter().all(|&id| {
            let node = book.node(id);
            let mut going = true;
            if node.verdict.is_none_or(|only| only == verdict) {
                self.tree
                    .castings(id, &parent.binding, Needed::All, |binding, total| {
                        let reached = Reached {
                            node: id,
                            score: parent.score + total,
                            binding: *binding,
                        };
                        going = match &node.kind {
                            NodeKind::Outcome(leaf) => visit(&reached, leaf),
                            _ => self.below(&reached, verdict, visit),
                        };
                        if going {
                            Visited::Passed
                        } else {
                            Visited::Enough
                        }
                    });
            }
            going
        })
    }
}
