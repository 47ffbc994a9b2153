//! Ranks simple exchanges without walking their trees.
//!
//! An exchange is simple if every condition on its path, in its rules and in its outcomes is one
//! bit, and it adds at most one role. All that it asks about the pair then becomes a few lanes of
//! one sieve, and what it asks about the third role a run of bit tests. Any other tree is walked as
//! the plain evaluator walks it.

mod bits;
mod recipe;
mod table;

use self::bits::Bits;
pub(super) use self::table::Shortlists;
use super::{plan::Join, sieve::Sieve};
use crate::{
    Verdict,
    rulebook::{
        exchange::{NodeId, Proposal},
        schema::IntentId,
    },
};

/// What a lane loses when its conditions fail, which is more than any weights can make up.
const FAILED: i64 = 1 << 58;

#[derive(Debug, Default)]
pub(crate) struct Menu {
    sieve: Sieve,
    /// In the order of their exchanges.
    dishes: Vec<Dish>,
    /// The roots whose exchanges are not among the dishes.
    pub walked: Vec<NodeId>,
    /// The least score that an outcome needs.
    lowest: i64,
    /// Whether any dish's being on offer depends on the answer.
    asks_responder: bool,
    /// For each column, the rows that lead to members whose shortlists depend on it.
    pub(super) watched_through: Vec<Vec<u32>>,
}

/// One simple exchange.
#[derive(Debug)]
struct Dish {
    node: NodeId,
    intent: IntentId,
    proposal: Proposal,
    third: Option<Third>,
    score: Sum,
    response: Sum,
    /// Empty if it is sure of an outcome at any score.
    outcomes: Vec<(Option<Verdict>, Sum)>,
}

#[derive(Debug)]
struct Third {
    join: Join,
    /// The side that it hangs on, if it is tied to that side alone. That member then keeps a shortlist for it.
    anchor: Option<usize>,
    /// The part of the score that the shortlist holds, because it doesn't name the other side.
    listed: Bits,
    /// The most that the third role can add to the score.
    headroom: i64,
}

/// A lane of the sieve, plus the conjunctions that name the third role.
#[derive(Debug, Default)]
struct Sum {
    lane: usize,
    bits: Bits,
}

impl Menu {
    pub(crate) fn is_empty(&self) -> bool {
        self.dishes.is_empty()
    }
}
