//! Weighted conjunctions about three members, laid end to end so that summing them takes no branches.

use crate::{
    eval::fast::{Index, plan::Literal},
    society::cast::Slot,
};

#[derive(Debug, Default)]
pub(super) struct Bits(Vec<Bit>);

#[derive(Clone, Copy, Debug)]
struct Bit {
    source: u8,
    shift: u8,
    /// Whether the bit must be clear.
    invert: bool,
    /// Whether it ends its conjunction, and so has that conjunction's weight.
    last: bool,
    word: u32,
    weight: i64,
}

/// Where bits come from: the three members' own, then the profiles of the three pairs.
pub(super) struct Sources<'a>([&'a [u64]; 8]);

impl<'a> Sources<'a> {
    #[inline]
    pub(super) fn new(index: &'a Index, members: [Slot; 3]) -> Self {
        let [first, second, third] =
            [0, 1, 2].map(|role| &index.shards[usize::from(members[role])][..]);
        let profile = |shard: &'a [u64], role: usize| {
            &shard[index.layout.profile_start(shard, members[role])..]
        };
        Self([
            first,
            second,
            third,
            profile(first, 1),
            profile(first, 2),
            profile(second, 2),
            &[],
            &[],
        ])
    }
}

impl Bits {
    pub(super) fn add(&mut self, literals: &[Literal], weight: i64) {
        self.0
            .extend(literals.iter().enumerate().map(|(at, literal)| {
                let (literal, last) = (
                    literal.read_from(literal.first.min(literal.second)),
                    at + 1 == literals.len(),
                );
                Bit {
                    source: if literal.is_tie() {
                        2 + literal.first + literal.second
                    } else {
                        literal.first
                    },
                    shift: (literal.bit % 64) as u8,
                    invert: !literal.differs,
                    last,
                    word: literal.bit / 64,
                    weight: if last { weight } else { 0 },
                }
            }));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The most that they can come to.
    pub(super) fn most(&self) -> i64 {
        self.0.iter().map(|bit| bit.weight.max(0)).sum()
    }

    #[inline]
    pub(super) fn sum(&self, Sources(sources): &Sources) -> i64 {
        let (mut sum, mut holding) = (0, true);
        for bit in &self.0 {
            holding &= (sources[usize::from(bit.source) % 8][bit.word as usize] >> bit.shift & 1
                != 0)
                != bit.invert;
            sum += bit.weight & -i64::from(holding);
            holding |= bit.last;
        }
        sum
    }
}
