//! Works out from which score an exchange is sure of an outcome, so that most
//! offers need no response.
//!
//! An outcome can play only if the offer's score, plus what the rules on the way
//! to it add, reaches the world's lowest score. What those rules add has a least
//! and a most, whoever plays. The least gives a score from which an outcome with
//! no conditions is sure; the most gives one below which it is out of reach.

use crate::{
    rulebook::{
        Book,
        exchange::{NodeId, NodeKind},
        rule::Weighted,
    },
    syntax::verdict::Verdict,
};

/// The scores at which an exchange's node has an outcome.
pub(super) struct Bounds {
    /// The least score that is sure of one, whatever the verdict.
    pub assured_from: i64,
    /// The least score that can have one.
    pub possible_from: i64,
}

/// `None` unless the node is an exchange.
pub(super) fn outcome_bounds(book: &Book, id: NodeId) -> Option<Bounds> {
    let NodeKind::Exchange(proposal) = &book.node(id).kind else {
        return None;
    };

    let paths = outcome_paths(book, id);
    let score_needed = |gain: i64| match book.settings.lowest_score {
        Some(lowest) => lowest - gain,
        None => i64::MIN,
    };
    let sure_from = |verdict: Verdict| {
        paths
            .iter()
            .filter(|path| path.is_sure_for(verdict))
            .map(|path| score_needed(path.least_gain))
            .min()
            .unwrap_or(i64::MAX)
    };

    let assured_from = proposal.verdicts().map(sure_from).max();
    let possible_from = paths.iter().map(|path| score_needed(path.most_gain)).min();
    Some(Bounds {
        assured_from: assured_from.unwrap_or(i64::MAX),
        possible_from: possible_from.unwrap_or(i64::MAX),
    })
}

/// The way from an exchange down to one of the nodes below it.
#[derive(Clone, Copy)]
pub(super) struct Path {
    verdict: Option<Verdict>,
    /// The least and the most that the rules on the way can add.
    least_gain: i64,
    most_gain: i64,
    /// No condition stands on the way.
    is_open: bool,
}

impl Path {
    /// Whether this verdict can always take it.
    pub(super) fn is_sure_for(&self, verdict: Verdict) -> bool {
        self.is_open && self.verdict == Some(verdict)
    }

    fn add_rule(&mut self, rule: &Weighted) {
        let influence = &rule.influence;
        let counts_once = influence.when.free.is_empty() && influence.per.is_none();
        let most_times = if counts_once {
            1
        } else {
            influence.capped(i64::MAX)
        };

        let one_end = i64::from(rule.weight) * most_times;
        // A `per` can be negative, and turn the weight around.
        let other_end = if influence.per.is_some() { -one_end } else { 0 };

        self.least_gain += one_end.min(other_end);
        self.most_gain += one_end.max(other_end);
    }
}

/// The path to each outcome below an exchange's node.
pub(super) fn outcome_paths(book: &Book, exchange: NodeId) -> Vec<Path> {
    let start = Path {
        verdict: book.node(exchange).verdict,
        least_gain: 0,
        most_gain: 0,
        is_open: true,
    };

    let mut paths = Vec::new();
    descend(book, exchange, start, &mut paths);
    paths
}

fn descend(book: &Book, parent: NodeId, above: Path, paths: &mut Vec<Path>) {
    for &id in &book.node(parent).children {
        let node = book.node(id);
        let agrees = above
            .verdict
            .is_none_or(|verdict| node.verdict == Some(verdict));
        let asks_nothing = node.when.atoms.is_empty() && node.when.free.is_empty();

        let mut path = Path {
            verdict: node.verdict,
            is_open: above.is_open && agrees && asks_nothing,
            ..above
        };
        for rule in &node.rules {
            path.add_rule(rule);
        }

        if let NodeKind::Outcome(leaf) = &node.kind {
            path.is_open &= leaf.because.is_none();
            paths.push(path);
        } else {
            descend(book, id, path, paths);
        }
    }
}
