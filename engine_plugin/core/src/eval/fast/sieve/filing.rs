//! Files terms, each under the rarest bit that it needs.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::{
    Filed, Filing, Sieve, Term, Weight,
    builder::{Builder, Requirements, Weights},
    share::Consequence,
};
use crate::eval::fast::{
    bits::{Demands, Masks},
    growth::Growth,
};

/// Adding to so many lanes at once costs about as much as adding one term.
const LANES_PER_TERM: usize = 8;

/// A term about both members, before it has a bit.
struct Paired {
    /// The row that it is filed under.
    key: Option<u32>,
    is_plain: bool,
    own: [Demands; 2],
    ties: Demands,
    term: Term,
}

impl Paired {
    /// Terms that agree in this count equally often for any pair that meets them.
    fn likeness(&self) -> (Option<u32>, &[u32], &Demands) {
        (self.key, &self.term.factors, &self.ties)
    }
}

impl Builder<'_, '_> {
    /// The sieve of so many lanes, whose shares have this position in each memo.
    pub(in crate::eval::fast) fn finish(mut self, position: usize, lanes: usize) -> Sieve {
        let mut consequences: BTreeMap<Demands, Consequence> = BTreeMap::new();
        let mut paired = Vec::new();
        let mut by_tie = vec![Filing::default(); self.lower.questions.rows.len()];
        for (conditions, weights) in std::mem::take(&mut self.terms) {
            match self.sole_member(&conditions) {
                Some(side) => {
                    let consequence = consequences
                        .entry(conditions.own[side].clone())
                        .or_default();
                    let weights = listed(weights, side * lanes);
                    match conditions.factors.first() {
                        Some(&factor) => consequence.scaled.push((factor, weights)),
                        None => consequence.adds.extend(weights),
                    }
                }
                None if let Some(row) = conditions.sole_tie()
                    && weights.len() * LANES_PER_TERM >= lanes.max(2 * LANES_PER_TERM) =>
                {
                    let sum = |lane| weights.get(&lane).copied().unwrap_or(0);
                    by_tie[row as usize].sums = (0..lanes).map(sum).collect();
                }
                None => self.pair_up(conditions, listed(weights, 0), &mut paired),
            }
        }

        let mut sieve = Sieve {
            position,
            lanes,
            by_bit: Vec::new(),
            for_anyone: Vec::new(),
            by_tie,
            untied: Filing::default(),
            terms: Vec::new(),
            plain: Vec::new(),
            factors: self.factors,
        };
        sieve.file_terms(paired, &mut consequences);
        sieve.file_consequences(consequences, &self.member_bits.commonness);
        sieve
    }

    /// The side whose share can hold a whole term. Its memo then depends on the term's factor.
    fn sole_member(&mut self, conditions: &Requirements) -> Option<usize> {
        let is_only =
            |&side: &usize| conditions.ties.is_empty() && conditions.own[1 - side].is_empty();
        match conditions.factors[..] {
            [] => [0, 1].into_iter().find(is_only),
            [factor] => {
                let factor = &self.factors[factor as usize];
                let growth = Growth::of_amount(&self.lower.questions, &factor.amount);
                let side = Self::own_side(factor.amount.mentions(), growth, &factor.reads)
                    .filter(is_only)?;
                self.member_bits.reads.extend_from_slice(&factor.reads);
                Some(side)
            }
            _ => None,
        }
    }

    /// A term that asks for nothing beyond the tie that it is filed under becomes a plain term for
    /// each of its weights, so that adding it takes no loop.
    fn pair_up(
        &self,
        conditions: Requirements,
        weights: SmallVec<[Weight; 1]>,
        paired: &mut Vec<Paired>,
    ) {
        let Requirements { own, ties, factors } = conditions;
        let key = rarest(&ties, |row| {
            self.lower.questions.rows[row as usize].commonness
        });
        let is_plain = factors.is_empty() && ties.len() == usize::from(key.is_some());
        let size = if is_plain { 1 } else { weights.len().max(1) };
        for weights in weights.chunks(size) {
            let term = Term {
                ties: Masks::new(ties.iter().copied()),
                alike: 0,
                factors: factors.clone(),
                weights: weights.into(),
            };
            paired.push(Paired {
                key,
                is_plain,
                own: own.clone(),
                ties: ties.clone(),
                term,
            });
        }
    }
}

impl Requirements {
    /// The row, if they ask for one tie and nothing else.
    fn sole_tie(&self) -> Option<u32> {
        let is_all = self.own.iter().all(Vec::is_empty) && self.factors.is_empty();
        match self.ties[..] {
            [(row, true)] if is_all => Some(row),
            _ => None,
        }
    }
}

impl Sieve {
    /// Gives each term its bit, keeping those of one tie in one word where they fit.
    fn file_terms(
        &mut self,
        mut paired: Vec<Paired>,
        consequences: &mut BTreeMap<Demands, Consequence>,
    ) {
        paired.sort_by(|one, other| one.likeness().cmp(&other.likeness()));
        let mut placed: Vec<(usize, &Paired)> = Vec::new();
        for group in paired.chunk_by(|one, next| one.key == next.key) {
            if self.terms.len() % 64 + group.len() > 64 {
                self.fill_word();
            }
            let mut filed: Vec<Filed> = Vec::new();
            for paired in group {
                let at = self.terms.len();
                if filed.last().is_none_or(|last| last.word != at / 64) {
                    filed.push(Filed {
                        word: at / 64,
                        ..Filed::default()
                    });
                }
                let last = filed.len() - 1;
                match paired.is_plain {
                    true => filed[last].plain |= 1 << (at % 64),
                    false => filed[last].involved |= 1 << (at % 64),
                }
                placed.push((at, paired));
                self.terms.push(paired.term.clone());
            }
            match group[0].key {
                Some(row) => self.by_tie[row as usize].terms = filed.into(),
                None => self.untied.terms = filed.into(),
            }
        }
        self.fill_word();
        let first_weight = |term: &Term| term.weights.first().copied().unwrap_or_default();
        let words = self.terms.as_chunks::<64>().0.iter();
        self.plain = words
            .map(|terms| terms.each_ref().map(first_weight))
            .collect();

        let are_alike = |(at, one): &(usize, &Paired), (next_at, next): &(usize, &Paired)| {
            at / 64 == next_at / 64 && one.likeness() == next.likeness()
        };
        for group in placed.chunk_by(are_alike) {
            let alike = group.iter().map(|(at, _)| 1 << (at % 64)).sum();
            for &(at, _) in group {
                self.terms[at].alike = alike;
            }
        }

        for side in [0, 1] {
            for &(at, Paired { own, .. }) in &placed {
                let meets = &mut consequences.entry(own[side].clone()).or_default().meets;
                let word = side * self.words() + at / 64;
                match meets.last_mut() {
                    Some((last, terms)) if *last == word => *terms |= 1 << (at % 64),
                    _ => meets.push((word, 1 << (at % 64))),
                }
            }
        }
    }

    fn fill_word(&mut self) {
        self.terms
            .resize(self.terms.len().next_multiple_of(64), Term::default());
    }

    fn file_consequences(
        &mut self,
        consequences: BTreeMap<Demands, Consequence>,
        commonness: &[u8],
    ) {
        self.by_bit.resize_with(commonness.len(), Vec::new);
        for (demands, mut consequence) in consequences {
            let key = rarest(&demands, |bit| commonness[bit as usize]);
            consequence.rest = Masks::new(demands.into_iter().filter(|&(bit, _)| Some(bit) != key));
            match key {
                Some(bit) => self.by_bit[bit as usize].push(consequence),
                None => self.for_anyone.push(consequence),
            }
        }
    }
}

/// The least common of the bits that must be set, if any must.
fn rarest(demands: &Demands, commonness: impl Fn(u32) -> u8) -> Option<u32> {
    let set = demands.iter().filter(|&&(_, set)| set);
    set.map(|&(bit, _)| bit).min_by_key(|&bit| commonness(bit))
}

/// The weights that are not zero, with their lanes counted from `first_lane`.
fn listed(weights: Weights, first_lane: usize) -> SmallVec<[Weight; 1]> {
    let weights = weights.into_iter().filter(|&(_, weight)| weight != 0);
    weights
        .map(|(lane, weight)| Weight {
            lane: first_lane + lane,
            weight,
        })
        .collect()
}
