//! Finds the simple exchanges, and turns their rules into sums.

use super::{Bits, Dish, FAILED, Menu, Sum, Third};
use crate::{
    Rulebook,
    eval::fast::{
        plan::{Join, Literal},
        sieve::Sieve,
        terms::{Factor, Terms},
    },
    rulebook::{
        exchange::{Node, NodeId, NodeKind},
        logic::{Query, Role, Roles},
        rule::Weighted,
    },
};

const THIRD: Role = 2;

struct Kitchen {
    terms: Terms,
    lanes: usize,
    watched_through: Vec<Vec<u32>>,
}

impl Menu {
    pub(crate) fn new(book: &Rulebook) -> Self {
        let (mut simple, mut walked) = (Vec::new(), Vec::new());
        for &root in &book.roots {
            match simple_below(book, root)
                .filter(|_| !book.intents()[book.node(root).intent.0].solo)
            {
                Some(exchanges) => simple.extend(exchanges),
                None => walked.push(root),
            }
        }
        simple.sort_by_key(|&node| book.proposal(node).exchange);
        let watched_through = vec![Vec::new(); book.tests.columns as usize];
        let mut kitchen = Kitchen {
            terms: Terms::default(),
            lanes: 0,
            watched_through,
        };
        let dishes: Vec<Dish> = simple
            .into_iter()
            .map(|node| kitchen.dish(book, node))
            .collect();
        Self {
            sieve: Sieve::new(1, kitchen.lanes, kitchen.terms, book),
            asks_responder: dishes
                .iter()
                .any(|dish| dish.proposal.assured_from != i64::MIN),
            lowest: book.settings.lowest_score.unwrap_or(-FAILED / 2),
            watched_through: kitchen.watched_through,
            dishes,
            walked,
        }
    }
}

/// The exchanges at or below a node, if all of them are simple.
fn simple_below(book: &Rulebook, id: NodeId) -> Option<Vec<NodeId>> {
    let node = book.node(id);
    let all_bits = |rules: &[Weighted]| {
        rules.iter().all(|Weighted { influence, .. }| {
            influence.when.plan.is_ground() && influence.per.is_none()
        })
    };
    let is_plain = |node: &Node| node.when.plan.is_ground() && all_bits(&node.rules);
    let NodeKind::Exchange(proposal) = &node.kind else {
        let below = node.children.iter().map(|&child| simple_below(book, child));
        return Some(
            below
                .collect::<Option<Vec<Vec<NodeId>>>>()
                .filter(|_| is_plain(node))?
                .concat(),
        );
    };
    let plan = &node.when.plan;
    let is_plain_outcome = |node: &Node| {
        matches!(&node.kind, NodeKind::Outcome(it) if it.because.is_none()) && is_plain(node)
    };
    // An exchange that is sure of an outcome at any score is never asked about its answer.
    let answer_is_plain = proposal.assured_from == i64::MIN
        || (all_bits(&proposal.responder)
            && node
                .children
                .iter()
                .all(|&child| is_plain_outcome(book.node(child))));
    let simple = plan.filters.is_empty()
        && plan.joins.len() <= 1
        && plan.joins.iter().all(|join| join.filters.is_empty())
        && book.exchanges[proposal.exchange].nodes.len() == 1
        && all_bits(&node.rules)
        && answer_is_plain;
    simple.then(|| vec![id])
}

impl Kitchen {
    fn dish(&mut self, book: &Rulebook, id: NodeId) -> Dish {
        let (node, proposal, lineage) =
            (book.node(id), book.proposal(id).clone(), book.lineage(id));
        let mut rules: Vec<&Weighted> = lineage.iter().flat_map(|node| &node.rules).collect();
        let mut third = node
            .when
            .plan
            .joins
            .first()
            .map(|join| self.third(join, &mut rules));
        let score = self.sum(lineage.iter().map(|node| &node.when), rules);
        third
            .iter_mut()
            .for_each(|third| third.headroom += score.bits.most());
        let (mut response, mut outcomes) = (Sum::default(), Vec::new());
        if proposal.assured_from != i64::MIN {
            response = self.sum([], &proposal.responder);
            let children = node.children.iter().map(|&child| book.node(child));
            outcomes.extend(
                children.map(|child| (child.verdict, self.sum([&child.when], &child.rules))),
            );
        }
        Dish {
            node: id,
            intent: node.intent,
            proposal,
            third,
            score,
            response,
            outcomes,
        }
    }

    /// Takes from `rules` those that a shortlist can hold.
    fn third(&mut self, join: &Join, rules: &mut Vec<&Weighted>) -> Third {
        let (anchor, mut listed) = (join.anchor(), Bits::default());
        if let Some(anchor) = anchor {
            let mut columns: Vec<u32> = join.columns.iter().map(|&(column, _)| column).collect();
            let fits = |rule: &mut &Weighted| {
                roles_of(literals(rule)) | 1 << anchor == 1 << THIRD | 1 << anchor
            };
            for rule in rules.extract_if(.., fits) {
                listed.add(literals(rule), rule.weight.into());
                columns.extend(
                    literals(rule)
                        .iter()
                        .filter(|it| it.roles() == 1 << THIRD)
                        .map(|it| it.bit),
                );
            }
            let back = join.ties[0].reversed().bit;
            columns
                .into_iter()
                .for_each(|column| self.watched_through[column as usize].push(back));
        }
        Third {
            join: join.clone(),
            anchor: anchor.map(usize::from),
            headroom: listed.most(),
            listed,
        }
    }

    /// The sum of some rules, less [`FAILED`] unless all the conditions hold.
    fn sum<'a>(
        &mut self,
        conditions: impl IntoIterator<Item = &'a Query>,
        rules: impl IntoIterator<Item = &'a Weighted>,
    ) -> Sum {
        let mut sum = Sum {
            lane: self.lanes,
            bits: Bits::default(),
        };
        self.lanes += 1;
        let conditions: Vec<Literal> = conditions
            .into_iter()
            .flat_map(|when| &when.plan.ground)
            .copied()
            .collect();
        let rules = rules
            .into_iter()
            .map(|rule| (literals(rule), rule.weight.into()));
        for (literals, weight) in rules.chain([(&[][..], -FAILED), (&conditions, FAILED)]) {
            match roles_of(literals) & 1 << THIRD {
                0 => self
                    .terms
                    .add(literals, Factor::Once, &[(sum.lane, weight)]),
                _ => sum.bits.add(literals, weight),
            }
        }
        sum
    }
}

fn literals(rule: &Weighted) -> &[Literal] {
    &rule.influence.when.plan.ground
}

fn roles_of(literals: &[Literal]) -> Roles {
    literals
        .iter()
        .fold(0, |all, literal| all | literal.roles())
}
