//! Exchange trees. A node with several parents is compiled once for each, so every node has one lineage.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    logic::{Query, Role, Sort, Term},
    rule::{Act, Weighted},
    schema::IntentId,
};
use crate::{Name, syntax::Span};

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

/// How a responder answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Verdict {
    /// At or above the threshold.
    Accept,
    /// In the band just below it.
    Neutral,
    /// Below that.
    Reject,
}

impl Verdict {
    pub(crate) const ALL: [Self; 3] = [Self::Accept, Self::Neutral, Self::Reject];
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["accepted", "neutral", "rejected"][*self as usize])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NodeId(pub usize);

#[derive(Debug)]
pub(crate) struct Node {
    pub name: Name,
    pub parent: Option<NodeId>,
    pub intent: IntentId,
    /// The name of each role bound so far, by position.
    pub roles: Vec<Name>,
    pub when: Query,
    pub rules: Vec<Weighted>,
    pub verdict: Option<Verdict>,
    pub children: Vec<NodeId>,
    pub kind: NodeKind,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum NodeKind {
    Branch,
    Exchange(Proposal),
    Outcome(Leaf),
}

/// The part of an exchange that decides the verdict.
#[derive(Clone, Debug)]
pub(crate) struct Proposal {
    pub exchange: usize,
    pub responder: Vec<Weighted>,
    pub threshold: i64,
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
    pub because: Option<Name>,
    pub salience: i32,
    pub follow_ups: Vec<FollowUp>,
}

#[derive(Debug)]
pub(crate) struct FollowUp {
    pub exchange: usize,
    pub by: Term,
    pub to: Term,
    pub threshold: i64,
}

impl Proposal {
    #[inline]
    pub(crate) fn verdict(&self, response: i64) -> Verdict {
        let short = self.threshold - response;
        Verdict::ALL[usize::from(short > 0) + usize::from(short > self.neutral)]
    }

    /// Whether an offer of this score has an outcome, if the score alone settles that.
    #[inline]
    pub(crate) fn has_outcome_at(&self, score: i64) -> Option<bool> {
        ((score >= self.assured_from) | (score < self.possible_from))
            .then_some(score >= self.assured_from)
    }

    /// The verdicts that a response can come to.
    pub(crate) fn verdicts(&self) -> impl Iterator<Item = Verdict> + use<> {
        let neutral = self.neutral > 0;
        Verdict::ALL
            .into_iter()
            .filter(move |&verdict| neutral || verdict != Verdict::Neutral)
    }
}

impl super::Rulebook {
    pub(crate) fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }

    #[inline]
    pub(crate) fn proposal(&self, exchange: NodeId) -> &Proposal {
        let NodeKind::Exchange(proposal) = &self.node(exchange).kind else {
            unreachable!("offers stop at exchanges")
        };
        proposal
    }

    /// The path from the root down to `id`.
    pub(crate) fn lineage(&self, id: NodeId) -> Vec<&Node> {
        let mut path: Vec<&Node> = std::iter::successors(Some(self.node(id)), |node| {
            node.parent.map(|parent| self.node(parent))
        })
        .collect();
        path.reverse();
        path
    }

    /// The roles that items fill on the way down to a node.
    pub(crate) fn item_roles(&self, node: &Node) -> Vec<Role> {
        let path = node
            .parent
            .into_iter()
            .flat_map(|parent| self.lineage(parent))
            .chain([node]);
        path.flat_map(|node| &node.when.free)
            .filter(|(_, sort)| *sort == Sort::Item)
            .map(|&(role, _)| role)
            .collect()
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
