//! Sums thousands of weighted conjunctions about a pair, without looking at most of them.
//!
//! What depends on one member alone is worked out once, as their [`Stance`]: the sum of the terms
//! that ask nothing else, and a bit for each other term whose demands on them are met. Those other
//! terms are filed under a tie that they need. A pair has few ties, so summing it ANDs two stances'
//! bits with those filed under each, and visits what is left.

mod filing;
mod stance;

use std::hint::select_unpredictable;

use smallvec::SmallVec;

pub(super) use self::stance::Stance;
use self::stance::Trait;
use super::{Index, bit, masks::Masks, ones, plan::Join, terms::Factor};
use crate::{
    eval::{Binding, View},
    society::cast::Slot,
};

#[derive(Debug, Default)]
pub(super) struct Sieve {
    /// Which of each member's stances is this sieve's.
    seat: usize,
    pub lanes: usize,
    tallies: Vec<Join>,
    joins: Vec<Join>,
    /// What follows from each conjunction of one member's columns, filed by column. The last
    /// list is of those that need no column set.
    traits: Vec<Vec<Trait>>,
    /// The terms about both members, a page for each word of a stance's bits.
    pages: Vec<Page>,
    /// What is filed under each tie, and last under none.
    drawers: Vec<Drawer>,
    involved: Vec<Involved>,
    /// For each join, its term if that needs no tie. Those are on no page, since their sketches say more.
    untied_joins: Vec<Option<Involved>>,
}

type Page = [Term; 64];

/// How many lanes a drawer has sums for.
const NARROW_LANES: usize = 32;

#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
struct Drawer {
    /// By lane, the terms that ask for this tie alone, as far as all drawers' together are sure to fit.
    sums: [i16; NARROW_LANES],
    first: Filed,
    more: Vec<Filed>,
}

/// Some of a page's terms, by what it takes to add them.
#[derive(Clone, Copy, Debug, Default)]
struct Filed {
    page: usize,
    plain: u64,
    scaled: u64,
    involved: u64,
}

/// One weight for one lane. A plain term is no more than that, and an involved one has its position for a lane.
#[derive(Clone, Copy, Debug, Default)]
struct Term {
    weight: i32,
    lane: u32,
    /// One more tie that a scaled term asks about.
    tie: u32,
    /// Which count multiplies a scaled term.
    count: u16,
    /// Whose count that is.
    side: bool,
    /// Bit 0 is set if it holds without that tie, and bit 1 if it holds with it.
    holds: u8,
}

#[derive(Debug)]
struct Involved {
    weights: SmallVec<[(usize, i64); 1]>,
    factor: Factor,
    rest: Masks,
}

/// How many pages' worth of terms are gathered before they are visited.
const BATCH: usize = 16;

/// Terms whose bits hold, waiting to be visited.
#[derive(Default)]
struct Met {
    pages: [(usize, u64); BATCH],
    count: usize,
}

impl Met {
    #[inline]
    fn push(&mut self, page: usize, bits: u64) {
        self.pages[self.count % BATCH] = (page, bits);
        self.count += usize::from(bits != 0);
    }

    /// It is one flat loop, because a loop for each page would mostly be spent on mispredicted exits.
    #[inline]
    fn drain(&mut self, pages: &[Page], mut visit: impl FnMut(&Term)) {
        let (count, mut done, (mut page, mut bits)) =
            (std::mem::take(&mut self.count), 0, self.pages[0]);
        while done < count {
            visit(&pages[page][bits.trailing_zeros() as usize % 64]);
            bits &= bits.wrapping_sub(1);
            let (spent, next) = (bits == 0, self.pages[(done + 1) % BATCH]);
            (page, bits) = (
                select_unpredictable(spent, next.0, page),
                select_unpredictable(spent, next.1, bits),
            );
            done += usize::from(spent);
        }
    }
}

impl Sieve {
    /// Writes the sum of every lane for a pair.
    pub(super) fn sum(&self, view: &View, index: &Index, pair: [Slot; 2], lanes: &mut [i64]) {
        let stances = [self.stance(index, pair[0]), self.stance(index, pair[1])];
        let sums = stances[0].sums.iter().zip(&stances[1].sums[self.lanes..]);
        lanes
            .iter_mut()
            .zip(sums)
            .for_each(|(lane, (own, other))| *lane = own + other);

        let profile = index
            .layout
            .profile(&index.shards[usize::from(pair[0])], pair[1]);
        let sifting = Sifting {
            sieve: self,
            view,
            index,
            pair,
            stances,
            profile,
        };
        let pages = self.pages.len();
        let meets = [
            &stances[0].meets[..pages],
            &stances[1].meets[pages..][..pages],
        ];
        let (mut plain, mut scaled) = (Met::default(), Met::default());
        let (mut drawer, mut tie_sums) =
            (&self.drawers[self.drawers.len() - 1], [0_i16; NARROW_LANES]);
        let (mut word, mut left) = (0, profile[0]);
        'ties: loop {
            tie_sums = std::array::from_fn(|lane| tie_sums[lane] + drawer.sums[lane]);
            let (mut filed, mut more) = (Some(&drawer.first), drawer.more.iter());
            while let Some(&Filed {
                page,
                plain: plain_bits,
                scaled: scaled_bits,
                involved,
            }) = filed
            {
                let met = meets[0][page] & meets[1][page];
                plain.push(page, plain_bits & met);
                scaled.push(page, scaled_bits & met);
                if involved & met != 0 {
                    sifting.add_involved(page, involved & met, lanes);
                }
                if (plain.count | scaled.count) >= BATCH {
                    sifting.add(&mut plain, &mut scaled, lanes);
                }
                filed = more.next();
            }
            while left == 0 {
                word += 1;
                let Some(&next) = profile.get(word) else {
                    break 'ties;
                };
                left = next;
            }
            drawer = &self.drawers[word * 64 + left.trailing_zeros() as usize];
            left &= left - 1;
        }
        sifting.add(&mut plain, &mut scaled, lanes);
        sifting.add_untied_joins(lanes);
        lanes
            .iter_mut()
            .zip(&tie_sums)
            .for_each(|(lane, &sum)| *lane += i64::from(sum));
    }
}

/// One pair on its way through a sieve.
struct Sifting<'a> {
    sieve: &'a Sieve,
    view: &'a View<'a>,
    index: &'a Index,
    pair: [Slot; 2],
    stances: [&'a Stance; 2],
    profile: &'a [u64],
}

impl Sifting<'_> {
    #[inline(never)]
    fn add(&self, plain: &mut Met, scaled: &mut Met, lanes: &mut [i64]) {
        let (pages, profile) = (&self.sieve.pages[..], self.profile);
        plain.drain(pages, |term| {
            lanes[term.lane as usize] += i64::from(term.weight)
        });
        let counts = [&self.stances[0].counts[..], &self.stances[1].counts[..]];
        scaled.drain(pages, |term| {
            let holds = term.holds >> u8::from(bit(profile, term.tie as usize)) & 1;
            let times = i64::from(counts[usize::from(term.side)][usize::from(term.count)])
                * i64::from(holds);
            lanes[term.lane as usize] += i64::from(term.weight) * times;
        });
    }

    #[inline(never)]
    fn add_involved(&self, page: usize, bits: u64, lanes: &mut [i64]) {
        let Sieve {
            involved, pages, ..
        } = self.sieve;
        ones(bits).for_each(|bit| self.evaluate(&involved[pages[page][bit].lane as usize], lanes));
    }

    #[inline]
    fn add_untied_joins(&self, lanes: &mut [i64]) {
        let [own, other] = self.stances;
        for (word, (offered, offered_back)) in own.sketched.iter().zip(&other.sketched).enumerate()
        {
            for join in ones(offered[0] & offered_back[1]).map(|bit| word * 64 + bit) {
                if own.sketches[join][0] & other.sketches[join][1] != 0 {
                    self.sieve.untied_joins[join]
                        .iter()
                        .for_each(|term| self.evaluate(term, lanes));
                }
            }
        }
    }

    #[inline(never)]
    fn evaluate(&self, term: &Involved, lanes: &mut [i64]) {
        let Self {
            sieve,
            view,
            index,
            pair,
            stances,
            profile,
        } = *self;
        let times = match term.factor {
            _ if !term.rest.hold(profile) => return,
            Factor::Once => 1,
            Factor::Tally { side, tally } => stances[side].counts[1 + tally].into(),
            Factor::Join { join, cap } => {
                i64::from(index.count_candidates(&sieve.joins[join], &Binding::of(pair), 0b11))
                    .min(cap.into())
            }
            Factor::Rule(rule) => {
                view.times_counted(&view.book.rules[rule].influence, &Binding::of(pair))
            }
        };
        term.weights
            .iter()
            .for_each(|&(lane, weight)| lanes[lane] += weight * times);
    }
}
