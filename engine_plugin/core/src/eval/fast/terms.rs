//! Breaks influence rules into terms, and merges terms that share their conditions.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    plan::{Join, Literal},
    sieve::{Conjunction, contradicts_itself},
};
use crate::{
    Rulebook,
    rulebook::{
        logic::{INITIATOR, Query, RESPONDER, Role, Sort},
        rule::{Rule, Side},
        schema::TypeId,
    },
};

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

/// Weights by lane: a lane for each intent when initiating, and, if they differ, when responding.
pub(super) type Weights = BTreeMap<usize, i64>;

#[derive(Default)]
pub(super) struct Terms {
    pub merged: BTreeMap<Conditions, Weights>,
    /// Joins that count one member's neighbours of some description.
    pub tallies: Vec<Join>,
    /// Joins that count those who are tied to both members.
    pub joins: Vec<Join>,
    /// Columns that third roles are tested on, each with a row that leads from its member to those who test it.
    pub watched: BTreeSet<(u32, u32)>,
    /// Types that can change a score without touching either member or their neighbours.
    pub far_types: BTreeSet<TypeId>,
    pub reaches_far: bool,
}

impl Terms {
    pub(super) fn new(book: &Rulebook, sided: bool) -> Self {
        let mut terms = Self::default();
        let intents = book.schema.intents.len();
        for (at, rule) in book.rules.iter().enumerate() {
            let sides = [Side::Initiating, Side::Responding].into_iter().take(1 + usize::from(sided));
            let sides = sides.filter(|&side| rule.counts_for(side));
            let lanes = sides.flat_map(|side| {
                rule.wants.iter().map(move |&(intent, weight)| (side as usize * intents + intent.0, weight.into()))
            });
            terms.add(book, at, rule, &lanes.collect::<Vec<(usize, i64)>>());
        }
        terms
    }

    fn add(&mut self, book: &Rulebook, at: usize, rule: &Rule, weights: &[(usize, i64)]) {
        let Query { atoms, free, plan, .. } = &rule.influence.when;
        let all_bits = rule.influence.per.is_none() && atoms.iter().all(|atom| Literal::of(atom).is_some());
        let near = match &plan.joins[..] {
            [join] if all_bits && !rule.solo && join.ties.first().is_some_and(|tie| tie.differs) => Some(join),
            _ => None,
        };
        if let Some(join) = near {
            let back = join.ties[0].reversed().bit;
            self.watched.extend(join.columns.iter().map(|&(column, _)| (column, back)));
        } else if !(all_bits && free.is_empty()) || rule.solo {
            self.reaches_far = true;
            rule.influence.when.reads(&book.conditions, &mut self.far_types);
            rule.influence.per.iter().for_each(|per| per.quantity.reads(&book.conditions, &mut self.far_types));
        }
        if rule.solo {
            return;
        }

        // A third role that hangs on a sparse tie needs its anchor to have such a tie.
        let anchors = plan.joins.iter().flat_map(|join| &join.ties).filter(|tie| tie.differs && tie.first <= RESPONDER);
        let gate: Vec<Literal> = plan.ground.iter().copied().chain(anchors.map(|tie| tie.has_any())).collect();
        match near
            .filter(|join| rule.influence.cap.is_none() && join.ties.iter().all(|tie| tie.first == join.ties[0].first))
        {
            Some(join) => self.add_tally(join, free[0].1, &gate, &plan.ground, weights),
            None if all_bits && free.is_empty() => self.merge(&gate, Factor::Once, weights, 1),
            None if let Some(join) = near => {
                let factor = Factor::Join { join: self.joins.len(), cap: rule.influence.cap.unwrap_or(i32::MAX) };
                self.joins.push(join.clone());
                self.merge(&gate, factor, weights, 1);
            }
            None => self.merge(&gate, Factor::Rule(at), weights, 1),
        }
    }

    /// A third role tied to one side only is tallied once for that member, not for each pair. The
    /// tally may include the other side, who can't fill the role, so a second term takes that back.
    fn add_tally(&mut self, join: &Join, sort: Sort, gate: &[Literal], ground: &[Literal], weights: &[(usize, i64)]) {
        let side = join.ties[0].first;
        let other: Role = 1 - side;
        self.merge(gate, Factor::Tally { side: side.into(), tally: self.tallies.len() }, weights, 1);
        self.tallies.push(join.clone());
        if sort == Sort::Person {
            let ties = join.ties.iter().map(|&tie| Literal { second: other, ..tie });
            let column =
                |&(bit, differs): &(u32, bool)| Literal { first: other, second: other, bit, differs, tied_column: bit };
            let overlap: Vec<Literal> =
                ground.iter().copied().chain(ties).chain(join.columns[1..].iter().map(column)).collect();
            self.merge(&overlap, Factor::Once, weights, -1);
        }
    }

    fn merge(&mut self, literals: &[Literal], factor: Factor, weights: &[(usize, i64)], sign: i64) {
        let mut conditions = Conditions { factor, ..Conditions::default() };
        for literal in literals {
            match literal.is_tie() {
                true => conditions.pair.push((literal.read_from(INITIATOR).bit, literal.differs)),
                false => conditions.own[usize::from(literal.first)].push((literal.bit, literal.differs)),
            }
        }
        for conjunction in conditions.own.iter_mut().chain([&mut conditions.pair]) {
            conjunction.sort_unstable();
            conjunction.dedup();
            if contradicts_itself(conjunction) {
                return;
            }
        }
        let merged = self.merged.entry(conditions).or_default();
        for &(lane, weight) in weights {
            *merged.entry(lane).or_default() += sign * weight;
        }
    }
}
