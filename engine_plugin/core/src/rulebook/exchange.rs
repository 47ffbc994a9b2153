//! Exchange trees: branches lead down to exchanges, and exchanges to their outcomes.
//!
//! A node with several parents is compiled once for each, so every node has one lineage.

use std::sync::Arc;

use crate::{
    name::Name,
    rulebook::{
        Book,
        logic::{Argument, Query, Role, Sort},
        rule::{Act, Weighted},
        schema::IntentId,
    },
    span::Span,
    syntax::verdict::Verdict,
};

/// Something that one character can try on another.
#[derive(Debug)]
#[non_exhaustive]
pub struct Exchange {
    /// Its name, for players and for moves.
    pub name: Name,
    /// A description for players.
    pub about: Name,
    /// An icon's name, for games.
    pub icon: Option<Name>,
    /// Whether nobody sees it but those who take part.
    pub private: bool,
    /// Its node on each path that reaches it.
    pub(crate) nodes: Vec<NodeId>,
    pub(crate) span: Span,
}

/// A position in the book's nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(pub usize);

/// A branch, an exchange or an outcome, on one path from a root.
#[derive(Debug)]
pub(crate) struct Node {
    pub name: Name,
    pub parent: Option<NodeId>,
    pub intent: IntentId,
    /// The name of each role bound so far, by position.
    pub roles: Vec<Name>,
    pub when: Query,
    pub rules: Vec<Weighted>,
    /// The verdict that it is for, if it is for only one.
    pub verdict: Option<Verdict>,
    pub children: Vec<NodeId>,
    pub kind: NodeKind,
    pub span: Span,
}

/// What a [`Node`] is, with what only that kind has.
#[derive(Debug)]
pub(crate) enum NodeKind {
    /// It only groups its children.
    Branch,
    Exchange(Proposal),
    Outcome(Leaf),
}

/// The part of an exchange that decides the verdict.
#[derive(Clone, Debug)]
pub(crate) struct Proposal {
    pub exchange: usize,
    /// The rules that weigh the response.
    pub responder: Vec<Weighted>,
    /// The least response that accepts.
    pub threshold: i64,
    /// The width of the neutral band, just below the threshold.
    pub neutral: i64,
    /// From this score up, every verdict is sure to have an outcome.
    pub assured_from: i64,
    /// Below this score, no outcome can reach the world's lowest score.
    pub possible_from: i64,
}

/// The part of an outcome that plays.
#[derive(Debug)]
pub(crate) struct Leaf {
    pub act: Arc<Act>,
    /// A tag that the response's strongest reason must carry.
    pub because: Option<Name>,
    /// Breaks ties between outcomes that score the same and are equally fresh.
    pub salience: i32,
    pub follow_ups: Vec<FollowUp>,
}

/// An exchange that an outcome may lead straight on to.
#[derive(Debug)]
pub(crate) struct FollowUp {
    pub exchange: usize,
    pub by: Argument,
    pub to: Argument,
    /// The least score at which it plays.
    pub threshold: i64,
}

impl Proposal {
    /// The verdict that a response of this score comes to.
    #[inline]
    pub(crate) fn verdict(&self, response: i64) -> Verdict {
        // Counting the bounds that it falls short of needs no branch.
        let short = self.threshold - response;
        let position = usize::from(short > 0) + usize::from(short > self.neutral);
        Verdict::ALL[position]
    }

    /// Whether an offer of this score has an outcome, if the score alone settles that.
    #[inline]
    pub(crate) fn has_outcome_at(&self, score: i64) -> Option<bool> {
        let assured = score >= self.assured_from;
        let impossible = score < self.possible_from;
        (assured | impossible).then_some(assured)
    }

    /// Whether it has an outcome whatever its score and the answer are.
    pub(crate) fn is_always_assured(&self) -> bool {
        self.assured_from == i64::MIN
    }

    /// The verdicts that a response can come to.
    pub(crate) fn verdicts(&self) -> impl Iterator<Item = Verdict> + use<> {
        let neutral = self.neutral > 0;
        Verdict::ALL
            .into_iter()
            .filter(move |&verdict| neutral || verdict != Verdict::Neutral)
    }
}

impl Book {
    pub(crate) fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }

    /// The proposal of a node that is known to be an exchange.
    #[inline]
    pub(crate) fn proposal(&self, exchange: NodeId) -> &Proposal {
        let NodeKind::Exchange(proposal) = &self.node(exchange).kind else {
            unreachable!("offers stop at exchanges")
        };
        proposal
    }

    /// A node, then each one above it.
    pub(crate) fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self.node(id).parent)
    }

    /// Whether a node comes after the verdict: an outcome, or a branch on the way to one.
    pub(crate) fn is_below_exchange(&self, id: NodeId) -> bool {
        let mut above = self.ancestry(id).skip(1);
        above.any(|id| matches!(self.node(id).kind, NodeKind::Exchange(_)))
    }

    /// The path from the root down to `id`.
    pub(crate) fn lineage(&self, id: NodeId) -> Vec<&Node> {
        let mut path: Vec<&Node> = self.ancestry(id).map(|id| self.node(id)).collect();
        path.reverse();
        path
    }

    /// The roles that items fill on the way down to a node.
    pub(crate) fn item_roles(&self, node: &Node) -> Vec<Role> {
        let mut path = match node.parent {
            Some(parent) => self.lineage(parent),
            None => Vec::new(),
        };
        path.push(node);

        let mut roles = Vec::new();
        for node in path {
            for &(role, sort) in &node.when.free {
                if sort == Sort::Item {
                    roles.push(role);
                }
            }
        }
        roles
    }

    /// Every outcome at or below `id`.
    pub(crate) fn leaves_below(&self, id: NodeId) -> Vec<(&Node, &Leaf)> {
        let node = self.node(id);
        match &node.kind {
            NodeKind::Outcome(leaf) => vec![(node, leaf)],
            _ => node
                .children
                .iter()
                .flat_map(|&child| self.leaves_below(child))
                .collect(),
        }
    }

    /// Every outcome of an exchange, once for each path to it.
    pub(crate) fn leaves_of<'a>(
        &'a self,
        exchange: &'a Exchange,
    ) -> impl Iterator<Item = (&'a Node, &'a Leaf)> {
        exchange.nodes.iter().flat_map(|&id| self.leaves_below(id))
    }
}
