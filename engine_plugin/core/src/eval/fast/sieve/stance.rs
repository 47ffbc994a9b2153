//! One member's share of every sum that they are part of.

use smallvec::SmallVec;

use super::Sieve;
use crate::{
    eval::fast::{Index, masks::Masks, ones, set_bit},
    society::cast::Slot,
};

/// The sums and the bits have a half for when the member decides and a half for when they are the other.
#[derive(Debug)]
pub(in crate::eval::fast) struct Stance {
    pub(super) sums: Box<[i64]>,
    pub(super) meets: Box<[u64]>,
    /// A one, then the count of each tally.
    pub(super) counts: Box<[u16]>,
    /// For each join and side, its [`sketch`](Index::sketch), or zero if its demands are not met.
    pub(super) sketches: Box<[[u64; 2]]>,
    /// For each side, a bit for each sketch that is not zero.
    pub(super) sketched: SmallVec<[[u64; 2]; 1]>,
}

/// What follows when a member's own bits meet one conjunction.
#[derive(Debug, Default)]
pub(super) struct Trait {
    pub rest: Masks,
    pub adds: Vec<(usize, i64)>,
    pub meets: Vec<(usize, u64)>,
    pub surveys: Vec<Survey>,
}

/// A look at a member's neighbours.
#[derive(Debug)]
pub(super) enum Survey {
    /// Counts them, and adds a weight for each.
    Add {
        tally: usize,
        lane: usize,
        weight: i64,
    },
    /// Counts them for a term, which is met if there are any.
    Count { tally: usize, term: usize },
    /// Sketches those that one side offers to a join.
    Sketch { join: usize, side: usize },
}

impl Sieve {
    #[inline]
    pub(super) fn stance<'a>(&self, index: &'a Index, member: Slot) -> &'a Stance {
        index.memos[usize::from(member)].stances[self.seat]
            .get_or_init(|| self.take_stance(index, member))
    }

    #[inline(never)]
    fn take_stance(&self, index: &Index, member: Slot) -> Stance {
        let mut stance = Stance {
            sums: vec![0; 2 * self.lanes].into(),
            meets: vec![0; 2 * self.pages.len()].into(),
            counts: vec![0; 1 + self.tallies.len()].into(),
            sketches: vec![[0; 2]; self.joins.len()].into(),
            sketched: smallvec::smallvec![[0; 2]; self.joins.len().div_ceil(64)],
        };
        stance.counts[0] = 1;
        let shard = &index.shards[usize::from(member)][..];
        let own = index.layout.own(shard);
        let mut take_up = |column: usize| {
            for entry in self.traits[column]
                .iter()
                .filter(|entry| entry.rest.hold(own))
            {
                self.take_up(entry, index, shard, &mut stance);
            }
        };
        own.iter()
            .enumerate()
            .for_each(|(at, &word)| ones(word).for_each(|bit| take_up(at * 64 + bit)));
        take_up(self.traits.len() - 1);
        stance
    }

    #[inline(never)]
    fn take_up(&self, entry: &Trait, index: &Index, shard: &[u64], stance: &mut Stance) {
        let (sums, meets) = (&mut stance.sums[..], &mut stance.meets[..]);
        entry
            .adds
            .iter()
            .for_each(|&(lane, weight)| sums[lane] += weight);
        entry
            .meets
            .iter()
            .for_each(|&(word, bits)| meets[word] |= bits);
        for survey in &entry.surveys {
            match *survey {
                Survey::Add {
                    tally,
                    lane,
                    weight,
                } => {
                    sums[lane] += weight * i64::from(index.tally(&self.tallies[tally], shard));
                }
                Survey::Count { tally, term } => {
                    let count = index.tally(&self.tallies[tally], shard);
                    stance.counts[1 + tally] = count as u16;
                    set_bit(meets, term, count > 0);
                }
                Survey::Sketch { join, side } => {
                    stance.sketches[join][side] = index.sketch(&self.joins[join], side, shard);
                    stance.sketched[join / 64][side] |=
                        u64::from(stance.sketches[join][side] != 0) << (join % 64);
                }
            }
        }
    }
}
