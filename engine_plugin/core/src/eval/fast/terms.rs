//! Weighted conjunctions about a pair, merged wherever they share their conditions.

use std::collections::BTreeMap;

use super::{
    masks::{Conjunction, contradicts_itself},
    plan::{Join, Literal},
};
use crate::rulebook::logic::INITIATOR;

/// The conditions of a term: bits of the decider, of the other and of the pair, then a factor.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Conditions {
    pub own: [Conjunction; 2],
    pub pair: Conjunction,
    pub factor: Factor,
}

/// How many times a term counts once its bits hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Factor {
    #[default]
    Once,
    /// As often as a tally of one side's neighbours says.
    Tally { side: usize, tally: usize },
    /// As often as this join, which is all that the rule has left to ask, has candidates.
    Join { join: usize, cap: i32 },
    /// As often as the rule, evaluated in full, says.
    Rule(usize),
}

/// Weights by lane. Each lane is one of the sums that a pair is asked for.
pub(super) type Weights = BTreeMap<usize, i64>;

#[derive(Default)]
pub(super) struct Terms {
    pub merged: BTreeMap<Conditions, Weights>,
    /// Joins that count one member's neighbours of some description.
    pub tallies: Vec<Join>,
    /// Joins that count those who are tied to both members.
    pub joins: Vec<Join>,
}

impl Terms {
    /// Adds weights under literals that name the first two roles only.
    pub(super) fn add(&mut self, literals: &[Literal], factor: Factor, weights: &[(usize, i64)]) {
        let mut conditions = Conditions {
            factor,
            ..Conditions::default()
        };
        for literal in literals {
            match literal.is_tie() {
                true => conditions
                    .pair
                    .push((literal.read_from(INITIATOR).bit, literal.differs)),
                false => {
                    conditions.own[usize::from(literal.first)].push((literal.bit, literal.differs))
                }
            }
        }
        for conjunction in conditions.own.iter_mut().chain([&mut conditions.pair]) {
            conjunction.sort_unstable();
            conjunction.dedup();
            if contradicts_itself(conjunction) {
                return;
            }
        }
        // Most pairs lack a tie, so count its absence for everyone and take it back from the few who have it.
        if factor == Factor::Once && conditions.pair.iter().all(|&(_, set)| !set) {
            while let Some((tie, _)) = conditions.pair.pop() {
                let mut present = conditions.clone();
                present.pair.push((tie, true));
                self.merge(present, weights, -1);
            }
        }
        self.merge(conditions, weights, 1);
    }

    fn merge(&mut self, conditions: Conditions, weights: &[(usize, i64)], sign: i64) {
        let merged = self.merged.entry(conditions).or_default();
        for &(lane, weight) in weights {
            *merged.entry(lane).or_default() += sign * weight;
        }
    }
}
