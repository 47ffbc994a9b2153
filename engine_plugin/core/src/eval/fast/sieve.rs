//! Sums thousands of weighted rules for a pair, without looking at most of them.
//!
//! Each rule becomes a *term*: demands on each member's own bits and on the pair's ties, perhaps
//! some *factors* that take more work, and a weight for each of the sums, or *lanes*, that it adds
//! to. Rules with the same conditions become one term.
//!
//! What depends on one member alone is worked out once, as their [`Share`]: the sum of the terms
//! that ask nothing else, and a bit for each other term whose demands on them are met. Those other
//! terms are filed under a tie that they need. A pair has few ties, so summing it ANDs the two
//! shares' bits with those filed under each tie, and visits what is left. Most of what is left is
//! [`Plain`], and is added without a branch.

pub(super) mod builder;
mod factor;
mod filing;
pub(super) mod members;
mod share;

use smallvec::SmallVec;

pub(super) use self::share::Share;
use self::{factor::Factor, share::Consequence};
use super::{
    bits::{Batch, Masks, for_each_one, has_bit, ones},
    index::ties::Ties,
    run::{Frame, Runner},
};
use crate::{eval::binding::Binding, state::cast::Pair};

pub(super) struct Sieve {
    /// Which of each member's shares is this sieve's.
    position: usize,
    pub lanes: usize,
    /// How many sums a share has for each side: the lanes, then the counts that plain terms read.
    width: usize,
    /// For each of a member's bits, what follows from the demands that are filed under it.
    by_bit: Vec<Vec<Consequence>>,
    /// What follows from the demands that need no bit set.
    for_anyone: Vec<Consequence>,
    /// For each row, the terms that are filed under it.
    by_tie: Vec<Filing>,
    /// The terms that need no tie.
    untied: Filing,
    /// The terms about both members, by their bit. There are a whole number of words of them.
    pub terms: Vec<Term>,
    /// The plain terms again, by their bit, apart from the rest so that summing reads little.
    plain: Vec<Plain>,
    pub factors: Vec<Factor>,
}

/// The terms that are filed under one tie.
#[derive(Clone, Default)]
struct Filing {
    /// By lane, the sum of those that ask for nothing else. Empty if they are too few to be worth it.
    sums: Box<[i64]>,
    terms: SmallVec<[Filed; 1]>,
}

/// The terms of one word of a share that are filed together.
#[derive(Clone, Copy, Default)]
struct Filed {
    word: usize,
    plain: u64,
    involved: u64,
}

/// A term with one weight, which asks at most for one more tie and for a count about one member.
#[derive(Clone, Copy, Default)]
struct Plain {
    weight: i64,
    lane: u32,
    /// Where each side's share has the count that multiplies it. That may be the constant 1.
    counts: [u32; 2],
    row: u32,
    /// Whether it holds without that row, and whether it holds with it.
    holds: [bool; 2],
}

/// What is left of a term once both members' own bits are known to meet it.
#[derive(Clone, Default)]
pub(super) struct Term {
    ties: Masks,
    /// The terms of its word that have the same ties and factors, itself included.
    alike: u64,
    /// The positions of the factors whose product says how often it counts.
    pub factors: SmallVec<[u32; 2]>,
    weights: SmallVec<[Weight; 1]>,
}

#[derive(Clone, Copy, Default)]
struct Weight {
    lane: usize,
    weight: i64,
}

/// One pair on its way through a sieve.
pub(super) struct Sifting<'a> {
    sieve: &'a Sieve,
    runner: &'a Runner<'a>,
    frame: Frame,
    ties: [&'a Ties; 2],
    profile: &'a [u64],
    /// The latest amounts to be worked out, so that rules which share a definition pay for it once.
    recent: [(u32, Option<i64>); RECENT],
}

const RECENT: usize = 8;

impl Sieve {
    /// Writes the sum of every lane for a pair.
    pub(super) fn sum(&self, runner: &Runner, pair: Pair, lanes: &mut [i64]) {
        let (own_sums, own_meets) = self.share(runner, pair[0]).side(0);
        let (other_sums, other_meets) = self.share(runner, pair[1]).side(1);
        for (lane, (own, other)) in lanes.iter_mut().zip(own_sums.iter().zip(other_sums)) {
            *lane = own + other;
        }

        let mut sifting = Sifting::new(self, runner, pair);
        let profile = sifting.profile;
        let add_plain = |batch: &mut Batch, lanes: &mut [i64]| {
            batch.drain(|at| {
                let term = &self.plain[at];
                let holds = term.holds[usize::from(has_bit(profile, term.row as usize))];
                let count = own_sums[term.counts[0] as usize] * other_sums[term.counts[1] as usize];
                lanes[term.lane as usize] += term.weight * count * i64::from(holds);
            });
        };

        let mut plain = Batch::default();
        let mut add = |filing: &Filing| {
            for (lane, sum) in lanes.iter_mut().zip(&filing.sums) {
                *lane += sum;
            }
            for filed in &filing.terms {
                let met = own_meets[filed.word] & other_meets[filed.word];
                if plain.is_full() {
                    add_plain(&mut plain, lanes);
                }
                plain.push(filed.word, met & filed.plain);
                if met & filed.involved != 0 {
                    sifting.add(filed.word, met & filed.involved, 1, lanes);
                }
            }
        };
        add(&self.untied);
        for_each_one(profile, |row| add(&self.by_tie[row]));
        add_plain(&mut plain, lanes);
    }

    /// Makes room for profiles of so many rows.
    pub(super) fn allow_for_rows(&mut self, rows: usize) {
        self.by_tie.resize(rows, Filing::default());
    }

    /// How many words of bits a share has for each side.
    pub(super) fn words(&self) -> usize {
        self.terms.len() / 64
    }
}

impl<'a> Sifting<'a> {
    #[inline]
    pub(super) fn new(sieve: &'a Sieve, runner: &'a Runner<'a>, pair: Pair) -> Self {
        let ties = pair.map(|member| runner.index.ties(member));
        Self {
            sieve,
            runner,
            frame: Frame::new(Binding::of(pair)),
            ties,
            profile: ties[0].profile(pair[1]),
            recent: [(u32::MAX, None); RECENT],
        }
    }

    /// Adds, times `sign`, some terms of one word that both members' own bits meet.
    pub(super) fn add(&mut self, word: usize, mut met: u64, sign: i64, lanes: &mut [i64]) {
        let terms = &self.sieve.terms[word * 64..][..64];
        while met != 0 {
            let first = &terms[met.trailing_zeros() as usize];
            let times = sign * self.times(first);
            if times != 0 {
                for bit in ones(met & first.alike) {
                    for &Weight { lane, weight } in &terms[bit].weights {
                        lanes[lane] += weight * times;
                    }
                }
            }
            met &= !first.alike;
        }
    }

    /// How often a term counts.
    #[inline]
    fn times(&mut self, term: &Term) -> i64 {
        let mut times = i64::from(term.ties.hold(self.profile));
        for &factor in &term.factors {
            if times != 0 {
                times *= self.factor(&self.sieve.factors[factor as usize]);
            }
        }
        times
    }

    #[inline]
    fn factor(&mut self, factor: &Factor) -> i64 {
        let (id, amount) = &mut self.recent[factor.amount_id as usize % RECENT];
        if *id != factor.amount_id {
            *id = factor.amount_id;
            *amount = factor.work_out(self.runner, self.ties, &mut self.frame);
        }
        factor.given(*amount)
    }
}
