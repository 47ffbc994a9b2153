//! Plans each node of the exchange trees.

use super::{Counted, Exchanges, NodePlan, Sum, third::Third};
use crate::{
    eval::fast::{
        growth::Growth,
        lower::{Conjunction, Lowerer, Scope},
        plan::{Mentions, Plan, Who},
        program::SIEVES,
        sieve::{builder::Builder, members::MemberBits},
    },
    rulebook::{
        Book,
        exchange::{Node, NodeId, NodeKind},
        logic::{INITIATOR, RESPONDER},
        rule::Weighted,
    },
};

/// Each outcome in the sieve costs every pair a lane, and only the first that fits is needed.
const FEW_OUTCOMES: usize = 4;

/// Plans nodes, and gives out the lanes of their sieve.
struct NodeBuilder<'b, 'l> {
    builder: Builder<'b, 'l>,
    lanes: usize,
}

impl Exchanges {
    pub(in crate::eval::fast) fn new(lower: &mut Lowerer, member_bits: &mut MemberBits) -> Self {
        let book = lower.book;
        let mut nodes_builder = NodeBuilder {
            builder: Builder::new(lower, member_bits),
            lanes: 0,
        };
        let nodes = (0..book.nodes.len())
            .map(|at| nodes_builder.node(NodeId(at)))
            .collect();
        Self {
            sieve: nodes_builder
                .builder
                .finish(SIEVES - 1, nodes_builder.lanes),
            nodes,
        }
    }
}

impl NodeBuilder<'_, '_> {
    fn node(&mut self, id: NodeId) -> NodePlan {
        let book = self.builder.lower.book;
        let node = book.node(id);
        let is_outcome = book.is_below_exchange(id);
        let scope = if is_outcome {
            Scope::TRUTH
        } else {
            Scope::seen_by(Who::Role(INITIATOR))
        };
        // A sieve is for two different members.
        let may_sift =
            !book.intents()[node.intent.0].solo && (!is_outcome || is_asked_in_ranking(book, node));

        let mut when = self.builder.lower.query(&node.when, scope);
        let gate = if may_sift {
            self.take_gate(node, &mut when)
        } else {
            None
        };
        let mut rules: Vec<&Weighted> = node.rules.iter().collect();
        let mut third = None;
        let mut responder = Sum::default();
        if let NodeKind::Exchange(proposal) = &node.kind {
            third = Third::take(self.builder.lower, id, &when, &mut rules).map(Box::new);
            for rule in third
                .iter_mut()
                .flat_map(|third| &mut third.rules)
                .filter(|_| may_sift)
            {
                rule.gate = self.take_gate(node, &mut rule.when);
            }
            // An exchange that is sure of an outcome is ranked without asking the responder.
            let scope = Scope::seen_by(Who::Role(RESPONDER));
            responder = self.sum(
                &proposal.responder,
                scope,
                may_sift && !proposal.is_always_assured(),
            );
        }
        NodePlan {
            gate,
            when,
            rules: self.sum(rules, scope, may_sift),
            responder,
            third,
            span: node.when.span,
        }
    }

    /// Moves a node's conditions on the pair into a lane.
    fn take_gate(&mut self, node: &Node, when: &mut Plan) -> Option<usize> {
        let questions = &*self.builder.lower.questions;
        let literals = when
            .literals
            .extract_if(.., |literal| is_about_pair(literal.mentions()));
        let checks = when.checks.extract_if(.., |check| {
            is_about_pair(check.mentions()) && Growth::of_check(questions, check).is_slight()
        });
        let gate = Conjunction {
            literals: literals.collect(),
            checks: checks.collect(),
        };
        if gate.literals.is_empty() && gate.checks.is_empty() {
            return None;
        }
        let lane = self.new_lane();
        self.builder.add_gate(&gate, node.when.span, lane);
        Some(lane)
    }

    /// The sieve evaluates a rule whether or not its node is reached, so it takes only cheap ones.
    fn sum<'r>(
        &mut self,
        rules: impl IntoIterator<Item = &'r Weighted>,
        scope: Scope,
        may_sift: bool,
    ) -> Sum {
        let mut sum = Sum::default();
        for Weighted { influence, weight } in rules {
            let weight = i64::from(*weight);
            let times = self.builder.lower.times_counted(influence, scope);
            let growth = Growth::of_amount(&self.builder.lower.questions, &times);
            if may_sift && is_about_pair(times.mentions()) && growth.is_slight() {
                let lane = *sum.lane.get_or_insert_with(|| self.new_lane());
                self.builder.add_rule(influence, scope, &[(lane, weight)]);
            } else {
                sum.rest.push(Counted {
                    weight,
                    times,
                    span: influence.when.span,
                });
            }
        }
        sum
    }

    fn new_lane(&mut self) -> usize {
        self.lanes += 1;
        self.lanes - 1
    }
}

fn is_about_pair(mentions: Mentions) -> bool {
    mentions
        .without(Mentions::of([INITIATOR, RESPONDER].map(Who::Role)))
        .is_empty()
}

/// Whether ranking offers is likely to ask about a node below an exchange: it is one of a few
/// outcomes, on which the exchange's being on offer depends.
fn is_asked_in_ranking(book: &Book, node: &Node) -> bool {
    node.parent
        .map(|parent| book.node(parent))
        .is_some_and(|parent| match &parent.kind {
            NodeKind::Exchange(proposal) => {
                !proposal.is_always_assured() && parent.children.len() <= FEW_OUTCOMES
            }
            _ => false,
        })
}
