//! Evaluates the nodes of exchange trees for one initiator and responder.

use super::{binding::Binding, fast::exchanges::PairTables, view::View};
use crate::{
    rulebook::exchange::NodeId,
    state::cast::{Pair, Slot},
};

/// One pair's view of every node. The fast evaluator works out at once, for all nodes, what depends
/// on the pair alone.
pub(crate) struct TreeView<'a> {
    view: View<'a>,
    pair: Pair,
    fast: Option<PairTables<'a>>,
}

/// Which of a node's castings a caller needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Needed {
    /// Every one, until the visitor has had [enough](Visited::Enough).
    All,
    /// The best that the visitor [takes](Visited::Taken), and the first in the cast among equals,
    /// if it scores at least this. Any that could not be that one may be skipped.
    BestFrom(i64),
}

impl Needed {
    /// The best, whatever it scores.
    pub(crate) const BEST: Self = Self::BestFrom(i64::MIN);

    /// What is needed of the rest of a score, given a part of it.
    #[inline]
    pub(crate) fn after(self, part: i64) -> Self {
        match self {
            Self::All => Self::All,
            Self::BestFrom(least) => Self::BestFrom(least.saturating_sub(part)),
        }
    }

    /// Whether a casting with this score could be needed.
    #[inline]
    pub(crate) fn admits(self, score: i64) -> bool {
        match self {
            Self::All => true,
            Self::BestFrom(least) => score >= least,
        }
    }
}

/// What a visitor made of a casting.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Visited {
    Passed,
    Taken,
    Enough,
}

/// Told of each way to fill a node's roles, and what its rules then add up to.
pub(crate) type VisitCasting<'v> = dyn FnMut(&Binding, i64) -> Visited + 'v;

impl<'a> TreeView<'a> {
    #[inline]
    pub(crate) fn new(view: View<'a>, pair: Pair) -> Self {
        let fast = view.fast().map(|runner| PairTables::new(runner, pair));
        Self { view, pair, fast }
    }

    /// Visits the ways of filling the roles that a node adds to its parent's. The initiator's
    /// beliefs count down to the exchange, and the truth below it.
    #[inline(always)]
    pub(crate) fn castings(
        &self,
        id: NodeId,
        parent: &Binding,
        needed: Needed,
        mut visit: impl FnMut(&Binding, i64) -> Visited,
    ) {
        match &self.fast {
            Some(fast) if self.view.book.node(id).when.free.is_empty() => {
                if let Some(total) = fast.weigh(id, parent) {
                    visit(parent, total);
                }
            }
            Some(fast) => fast.castings(id, parent, needed, &mut visit),
            None => self.plain_castings(id, parent, &mut visit),
        }
    }

    /// What an exchange's own rules add to the responder's volition.
    #[inline]
    pub(crate) fn response(&self, exchange: NodeId, binding: &Binding) -> i64 {
        if let Some(fast) = &self.fast {
            return fast.response(exchange, binding);
        }
        let rules = &self.view.book.proposal(exchange).responder;
        self.view.seen_by(self.pair[1]).total(rules, binding)
    }

    fn plain_castings(&self, id: NodeId, parent: &Binding, visit: &mut VisitCasting) {
        let node = self.view.book.node(id);
        let viewer: Option<Slot> = (!self.view.book.is_below_exchange(id)).then_some(self.pair[0]);
        let view = self.view.seen_by_or_true(viewer);
        view.each(&node.when, parent, &mut |binding| {
            visit(binding, view.total(&node.rules, binding)) != Visited::Enough
        });
    }
}
