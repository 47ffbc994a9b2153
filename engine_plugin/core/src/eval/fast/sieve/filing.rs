//! Files terms, each under the rarest bit that it needs.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::{
    Filed, Filing, Plain, Sieve, Term, Weight,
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
    plain: Option<Plain>,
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

/// What goes into shares, while it is not yet known how many sums they have.
struct ShareDraft {
    lanes: usize,
    /// For each side, the terms that ask about that member alone.
    terms: [Vec<(Requirements, Weights)>; 2],
    /// For each side, where each count is: that of a factor, for those who meet some demands.
    counts: [BTreeMap<(u32, Demands), u32>; 2],
}

impl ShareDraft {
    /// The place of the constant 1, which is between the lanes and the counts.
    fn one(&self) -> u32 {
        self.lanes as u32
    }

    fn count(&mut self, side: usize, factor: u32, demands: &Demands) -> u32 {
        let next = self.one() + 1 + self.counts[side].len() as u32;
        *self.counts[side]
            .entry((factor, demands.clone()))
            .or_insert(next)
    }

    fn width(&self) -> usize {
        self.lanes + 1 + self.counts[0].len().max(self.counts[1].len())
    }

    fn consequences(self) -> BTreeMap<Demands, Consequence> {
        let width = self.width();
        let one = self.one();
        let mut all: BTreeMap<Demands, Consequence> = BTreeMap::new();
        for (side, (terms, counts)) in self.terms.into_iter().zip(self.counts).enumerate() {
            let mut add = |demands, factor: Option<u32>, weights| {
                let consequence = all.entry(demands).or_default();
                let weights = listed(weights, side * width);
                match factor {
                    Some(factor) => consequence.scaled.push((factor, weights)),
                    None => consequence.adds.extend(weights),
                }
            };
            for (conditions, weights) in terms {
                let factor = conditions.factors.first().copied();
                add(conditions.own[side].clone(), factor, weights);
            }
            let once = |place: u32| Weights::from([(place as usize, 1)]);
            add(Demands::new(), None, once(one));
            for ((factor, demands), place) in counts {
                add(demands, Some(factor), once(place));
            }
        }
        all
    }
}

impl Builder<'_, '_> {
    /// The sieve of so many lanes, whose shares have this position in each memo.
    pub(in crate::eval::fast) fn finish(mut self, position: usize, lanes: usize) -> Sieve {
        let mut shares = ShareDraft {
            lanes,
            terms: Default::default(),
            counts: Default::default(),
        };
        let mut paired = Vec::new();
        let mut by_tie = vec![Filing::default(); self.lower.questions.rows.len()];
        for (conditions, weights) in std::mem::take(&mut self.terms) {
            match self.sole_member(&conditions) {
                Some(side) => shares.terms[side].push((conditions, weights)),
                None if let Some(row) = conditions.sole_tie()
                    && weights.len() * LANES_PER_TERM >= lanes.max(2 * LANES_PER_TERM) =>
                {
                    let sum = |lane| weights.get(&lane).copied().unwrap_or(0);
                    by_tie[row as usize].sums = (0..lanes).map(sum).collect();
                }
                None => self.pair_up(conditions, listed(weights, 0), &mut shares, &mut paired),
            }
        }

        let mut sieve = Sieve {
            position,
            lanes,
            width: shares.width(),
            by_bit: Vec::new(),
            for_anyone: Vec::new(),
            by_tie,
            untied: Filing::default(),
            terms: Vec::new(),
            plain: Vec::new(),
            factors: self.factors,
        };
        let mut consequences = shares.consequences();
        sieve.file_terms(paired, &mut consequences);
        sieve.file_consequences(consequences, &self.member_bits.commonness);
        sieve
    }

    /// The side whose share can hold a whole term.
    fn sole_member(&mut self, conditions: &Requirements) -> Option<usize> {
        let is_only =
            |&side: &usize| conditions.ties.is_empty() && conditions.own[1 - side].is_empty();
        match conditions.factors[..] {
            [] => [0, 1].into_iter().find(is_only),
            [factor] => self.move_to_share(factor, is_only),
            _ => None,
        }
    }

    /// The side whose share can hold a factor, if that side is `wanted`. Its memo then depends on
    /// the factor.
    fn move_to_share(&mut self, factor: u32, wanted: impl Fn(&usize) -> bool) -> Option<usize> {
        let factor = &self.factors[factor as usize];
        let growth = Growth::of_amount(&self.lower.questions, &factor.amount);
        let side =
            Self::own_side(factor.amount.mentions(), growth, &factor.reads).filter(wanted)?;
        self.member_bits.reads.extend_from_slice(&factor.reads);
        Some(side)
    }

    /// A term that can be plain becomes one for each of its weights, so that adding it takes no loop.
    fn pair_up(
        &mut self,
        conditions: Requirements,
        weights: SmallVec<[Weight; 1]>,
        shares: &mut ShareDraft,
        paired: &mut Vec<Paired>,
    ) {
        let key = rarest(&conditions.ties, |row| {
            self.lower.questions.rows[row as usize].commonness
        });
        let plain = self.plain(&conditions, key, shares);
        let size = match plain {
            Some(_) => 1,
            None => weights.len().max(1),
        };
        for weights in weights.chunks(size) {
            let term = Term {
                ties: Masks::new(conditions.ties.iter().copied()),
                alike: 0,
                factors: conditions.factors.clone(),
                weights: weights.into(),
            };
            paired.push(Paired {
                key,
                plain: plain.map(|plain| Plain {
                    weight: weights[0].weight,
                    lane: weights[0].lane as u32,
                    ..plain
                }),
                own: conditions.own.clone(),
                ties: conditions.ties.clone(),
                term,
            });
        }
    }

    /// A plain term with no weight yet, if the conditions allow one.
    fn plain(
        &mut self,
        conditions: &Requirements,
        key: Option<u32>,
        shares: &mut ShareDraft,
    ) -> Option<Plain> {
        let mut other_ties = conditions.ties.iter().filter(|&&(row, _)| Some(row) != key);
        let (row, holds) = match (other_ties.next(), other_ties.next()) {
            (None, _) => (0, [true; 2]),
            (Some(&(row, set)), None) => (row, [!set, set]),
            _ => return None,
        };
        let mut counts = [shares.one(); 2];
        match conditions.factors[..] {
            [] => {}
            [factor] => {
                let side = self.move_to_share(factor, |_| true)?;
                counts[side] = shares.count(side, factor, &conditions.own[side]);
            }
            _ => return None,
        }
        Some(Plain {
            counts,
            row,
            holds,
            ..Plain::default()
        })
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
                match paired.plain {
                    Some(_) => filed[last].plain |= 1 << (at % 64),
                    None => filed[last].involved |= 1 << (at % 64),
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
        self.plain = vec![Plain::default(); self.terms.len()];
        for &(at, paired) in &placed {
            self.plain[at] = paired.plain.unwrap_or_default();
        }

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
