//! Evaluates the nodes of exchange trees.
//!
//! Ranking a pair's offers asks about every exchange, so whatever their conditions and rules ask of
//! the pair alone goes through one sieve, with a lane for each sum. What names a third role is left
//! for each binding, or for [`third`] to do for all candidates at once.

mod build;
mod third;

use std::cell::OnceCell;

use self::third::Third;
use super::{
    plan::{Amount, Plan},
    run::{Frame, Runner},
    sieve::Sieve,
};
use crate::{
    eval::{
        binding::Binding,
        tree::{Needed, VisitCasting, Visited},
    },
    rulebook::exchange::NodeId,
    span::Span,
    state::cast::Pair,
};

/// The plans of every node.
pub(super) struct Exchanges {
    pub sieve: Sieve,
    nodes: Vec<NodePlan>,
}

struct NodePlan {
    /// The lane that is 1 where the conditions on the pair hold, if the sieve has them.
    gate: Option<usize>,
    /// The other conditions.
    when: Plan,
    rules: Sum,
    /// For an exchange, the responder's rules.
    responder: Sum,
    /// For an exchange that adds the one third role. It has the rules which name that role.
    third: Option<Box<Third>>,
    span: Span,
}

/// Some weighted rules: those that a lane adds up, and the rest.
#[derive(Default)]
struct Sum {
    lane: Option<usize>,
    rest: Vec<Counted>,
}

/// A rule's weight, and how many times it counts.
struct Counted {
    weight: i64,
    times: Amount,
    span: Span,
}

/// One pair's way into the nodes' plans.
pub(in crate::eval) struct PairTables<'a> {
    runner: Runner<'a>,
    pair: Pair,
    lanes: OnceCell<Vec<i64>>,
}

impl Exchanges {
    /// Whether finding a node's best casting tries the whole cast in one of its roles.
    pub(super) fn tries_everyone(&self, node: NodeId) -> bool {
        let node = &self.nodes[node.0];
        let skips_strangers = node
            .third
            .as_ref()
            .is_some_and(|third| third.strangers.is_some());
        !skips_strangers && node.when.joins.iter().any(|join| join.anchor().is_none())
    }
}

impl<'a> PairTables<'a> {
    #[inline]
    pub(in crate::eval) fn new(runner: Runner<'a>, pair: Pair) -> Self {
        Self {
            runner,
            pair,
            lanes: OnceCell::new(),
        }
    }

    /// What the rules of a node that adds no roles add up to, if its conditions hold.
    #[inline]
    pub(in crate::eval) fn weigh(&self, id: NodeId, binding: &Binding) -> Option<i64> {
        let runner = &self.runner;
        let node = &runner.program.exchanges.nodes[id.0];
        let admits = || runner.admits(&node.when, &mut Frame::new(*binding));
        let holds = self.is_open(node.gate)
            && (node.when.is_empty() || runner.meter.charge_to(node.span, admits));
        holds.then(|| self.sum(&node.rules, binding))
    }

    /// Visits the ways of filling a node's roles, each with what its rules add up to.
    #[inline]
    pub(in crate::eval) fn castings(
        &self,
        id: NodeId,
        parent: &Binding,
        needed: Needed,
        visit: &mut VisitCasting,
    ) {
        let runner = &self.runner;
        let node = &runner.program.exchanges.nodes[id.0];
        if !self.is_open(node.gate) {
            return;
        }
        let frame = &mut Frame::new(*parent);
        runner.meter.charge_to(node.span, || match &node.third {
            Some(third) if runner.admits(&node.when, frame) => {
                third.castings(
                    self,
                    &node.when.joins[0],
                    frame,
                    self.sum(&node.rules, parent),
                    needed,
                    visit,
                );
            }
            Some(_) => {}
            None => runner.each(&node.when, frame, &mut |binding| {
                visit(binding, self.sum(&node.rules, binding)) != Visited::Enough
            }),
        });
    }

    #[inline]
    pub(in crate::eval) fn response(&self, exchange: NodeId, binding: &Binding) -> i64 {
        self.sum(
            &self.runner.program.exchanges.nodes[exchange.0].responder,
            binding,
        )
    }

    #[inline]
    fn is_open(&self, gate: Option<usize>) -> bool {
        gate.is_none_or(|lane| self.lane(lane) != 0)
    }

    #[inline]
    fn sum(&self, rules: &Sum, binding: &Binding) -> i64 {
        let sifted = rules.lane.map_or(0, |lane| self.lane(lane));
        if rules.rest.is_empty() {
            sifted
        } else {
            sifted + self.sum_each(&rules.rest, binding)
        }
    }

    fn sum_each(&self, rules: &[Counted], binding: &Binding) -> i64 {
        let frame = &mut Frame::new(*binding);
        let mut sum = 0;
        for Counted {
            weight,
            times,
            span,
        } in rules
        {
            let times = self
                .runner
                .meter
                .charge_to(*span, || self.runner.amount(times, frame));
            sum += weight * times.unwrap_or(0);
        }
        sum
    }

    #[inline]
    fn lane(&self, lane: usize) -> i64 {
        let lanes = self.lanes.get_or_init(|| {
            let sieve = &self.runner.program.exchanges.sieve;
            let mut lanes = vec![0; sieve.lanes];
            sieve.sum(&self.runner, self.pair, &mut lanes);
            lanes
        });
        lanes[lane]
    }
}
