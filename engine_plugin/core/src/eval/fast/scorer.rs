//! Sums all influence rules for a pair at once, and knows how far a change can reach.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::{
    Index,
    plan::{Join, Literal},
    sieve::Sieve,
    terms::{Factor, Terms},
};
use crate::{
    Rulebook,
    eval::View,
    rulebook::{
        logic::{Query, RESPONDER, Role, Sort},
        rule::Side,
        schema::TypeId,
    },
    society::cast::Slot,
};

#[derive(Debug, Default)]
pub(crate) struct Scorer {
    /// It has a lane for each intent when initiating and, if they differ, for each when responding.
    sieve: Sieve,
    /// Where the lanes for responding start.
    responding: usize,
    /// The rules for undirected intents.
    pub solo: Vec<usize>,
    /// For each column, the rows that lead to members whose stance depends on it.
    pub(super) watched_through: Vec<BTreeSet<u32>>,
    /// Types that can change a score without touching either member or their neighbours.
    pub(super) far_types: BTreeSet<TypeId>,
    pub(super) reaches_far: bool,
    pub has_motives: bool,
}

impl Scorer {
    pub(crate) fn new(book: &Rulebook) -> Self {
        let (sided, intents) = (
            book.rules.iter().any(|rule| rule.only.is_some()),
            book.schema.intents.len(),
        );
        let has_motives = book.motives.weigh_intents();
        let mut scorer = Self {
            responding: if sided { intents } else { 0 },
            watched_through: vec![BTreeSet::new(); book.tests.columns as usize],
            far_types: book
                .schema
                .types
                .iter()
                .filter(|_| has_motives)
                .map(|kind| kind.index)
                .collect(),
            reaches_far: has_motives,
            has_motives,
            ..Self::default()
        };
        let (mut terms, mut weights) = (Terms::default(), Vec::new());
        for (at, rule) in book.rules.iter().enumerate() {
            weights.clear();
            for side in [Side::Initiating, Side::Responding]
                .into_iter()
                .take(1 + usize::from(sided))
            {
                let wants = rule.wants.iter().filter(|_| rule.counts_for(side));
                weights.extend(
                    wants.map(|&(intent, weight)| {
                        (side as usize * intents + intent.0, weight.into())
                    }),
                );
            }
            scorer.take_rule(book, at, &weights, &mut terms);
        }
        Self {
            sieve: Sieve::new(0, scorer.responding + intents, terms, book),
            ..scorer
        }
    }

    fn take_rule(
        &mut self,
        book: &Rulebook,
        at: usize,
        weights: &[(usize, i64)],
        terms: &mut Terms,
    ) {
        let (rule, influence) = (&book.rules[at], &book.rules[at].influence);
        let Query {
            atoms, free, plan, ..
        } = &influence.when;
        let all_bits =
            influence.per.is_none() && atoms.iter().all(|atom| Literal::of(atom).is_some());
        let near = match &plan.joins[..] {
            [join]
                if all_bits && !rule.solo && join.ties.first().is_some_and(|tie| tie.differs) =>
            {
                Some(join)
            }
            _ => None,
        };
        if let Some(join) = near {
            let back = join.ties[0].reversed().bit;
            join.columns
                .iter()
                .for_each(|&(column, _)| _ = self.watched_through[column as usize].insert(back));
        } else if !(all_bits && free.is_empty()) || rule.solo {
            self.reaches_far = true;
            influence.when.reads(&book.conditions, &mut self.far_types);
            influence
                .per
                .iter()
                .for_each(|per| per.quantity.reads(&book.conditions, &mut self.far_types));
        }
        if rule.solo {
            return self.solo.push(at);
        }

        // A third role that hangs on a sparse tie needs its anchor to have such a tie.
        let anchors = plan
            .joins
            .iter()
            .flat_map(|join| &join.ties)
            .filter(|tie| tie.differs && tie.first <= RESPONDER);
        let gate: SmallVec<[Literal; 4]> = plan
            .ground
            .iter()
            .copied()
            .chain(anchors.map(|tie| tie.has_any()))
            .collect();
        match near {
            Some(join) if influence.cap.is_none() && join.anchor().is_some() => {
                add_tally(terms, join, free[0].1, &gate, &plan.ground, weights);
            }
            Some(join) => {
                terms.add(
                    &gate,
                    Factor::Join {
                        join: terms.joins.len(),
                        cap: influence.cap.unwrap_or(i32::MAX),
                    },
                    weights,
                );
                terms.joins.push(join.clone());
            }
            None if all_bits && free.is_empty() => terms.add(&gate, Factor::Once, weights),
            None => terms.add(&gate, Factor::Rule(at), weights),
        }
    }

    /// Writes the first member's volition for each directed intent toward the second.
    #[inline]
    pub(crate) fn score(
        &self,
        view: &View,
        index: &Index,
        pair: [Slot; 2],
        side: Side,
        out: &mut [i64],
    ) {
        if self.responding == 0 {
            return self.sieve.sum(view, index, pair, out);
        }
        let mut lanes: SmallVec<[i64; 32]> = smallvec::smallvec![0; self.sieve.lanes];
        self.sieve.sum(view, index, pair, &mut lanes);
        out.copy_from_slice(&lanes[side as usize * self.responding..][..self.responding]);
    }
}

/// A third role tied to one side only is tallied once for that member, not for each pair. The
/// tally may include the other side, who can't fill the role, so a second term takes that back.
fn add_tally(
    terms: &mut Terms,
    join: &Join,
    sort: Sort,
    gate: &[Literal],
    ground: &[Literal],
    weights: &[(usize, i64)],
) {
    let side = join.ties[0].first;
    let other: Role = 1 - side;
    terms.add(
        gate,
        Factor::Tally {
            side: side.into(),
            tally: terms.tallies.len(),
        },
        weights,
    );
    terms.tallies.push(join.clone());
    if sort == Sort::Person {
        let ties = join.ties.iter().map(|&tie| Literal {
            second: other,
            ..tie
        });
        let column = |&(bit, differs): &(u32, bool)| Literal {
            first: other,
            second: other,
            bit,
            differs,
            tied_column: bit,
        };
        let overlap: Vec<Literal> = ground
            .iter()
            .copied()
            .chain(ties)
            .chain(join.columns[1..].iter().map(column))
            .collect();
        let taken_back: Vec<(usize, i64)> = weights
            .iter()
            .map(|&(lane, weight)| (lane, -weight))
            .collect();
        terms.add(&overlap, Factor::Once, &taken_back);
    }
}
