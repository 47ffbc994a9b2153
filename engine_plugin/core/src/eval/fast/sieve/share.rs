//! One member's share of every sum that they are part of.

use smallvec::SmallVec;

use super::{Sieve, Weight};
use crate::{
    eval::{
        binding::Binding,
        fast::{
            bits::{Masks, for_each_one},
            run::{Frame, Runner},
        },
    },
    state::cast::Slot,
};

/// Each part has a half for side 0, when the member decides, and one for side 1, when they are the
/// other.
pub(in crate::eval::fast) struct Share {
    sums: Box<[i64]>,
    meets: Box<[u64]>,
}

/// What follows when a member's own bits meet some demands. Lanes and words count through both
/// halves of a share.
#[derive(Default)]
pub(super) struct Consequence {
    /// The demands, apart from the one that it is filed under.
    pub rest: Masks,
    pub adds: Vec<Weight>,
    /// The bits of the terms that are met, by word.
    pub meets: Vec<(usize, u64)>,
    /// Weights that count as often as a factor about this member says.
    pub scaled: Vec<(u32, SmallVec<[Weight; 1]>)>,
}

impl Share {
    /// The sums of one side, and the bits of the terms that it meets.
    #[inline]
    pub(in crate::eval::fast) fn side(&self, side: usize) -> (&[i64], &[u64]) {
        let width = self.sums.len() / 2;
        let words = self.meets.len() / 2;
        (
            &self.sums[side * width..][..width],
            &self.meets[side * words..][..words],
        )
    }
}

impl Sieve {
    #[inline]
    pub(in crate::eval::fast) fn share<'a>(&self, runner: &Runner<'a>, member: Slot) -> &'a Share {
        let place = &runner.memo(Some(member)).shares[self.position];
        runner
            .adopt(place.get_or_init(|| runner.apart(|runner| self.work_out_share(runner, member))))
    }

    fn work_out_share(&self, runner: &Runner, member: Slot) -> Share {
        let bits = runner.program.member_bits.of(runner, member);
        let mut sums = vec![0; 2 * self.width];
        let mut meets = vec![0; 2 * self.words()];
        let ties = [runner.index.ties(member); 2];
        let mut frame = Frame::new(Binding::of([member; 2]));

        let mut follow = |all: &[Consequence]| {
            for consequence in all.iter().filter(|consequence| consequence.rest.hold(bits)) {
                for &Weight { lane, weight } in &consequence.adds {
                    sums[lane] += weight;
                }
                for &(word, terms) in &consequence.meets {
                    meets[word] |= terms;
                }
                for (factor, weights) in &consequence.scaled {
                    let factor = &self.factors[*factor as usize];
                    let times = factor.given(factor.work_out(runner, ties, &mut frame));
                    for &Weight { lane, weight } in weights {
                        sums[lane] += weight * times;
                    }
                }
            }
        };
        follow(&self.for_anyone);
        for_each_one(bits, |bit| {
            follow(self.by_bit.get(bit).map_or(&[], Vec::as_slice))
        });
        Share {
            sums: sums.into(),
            meets: meets.into(),
        }
    }
}
