//! Conjunctions of bits, and their form as masks.

use std::collections::BTreeMap;

/// Bits and the value that each must have.
pub(super) type Conjunction = Vec<(u32, bool)>;

/// The bit to file a conjunction under, if it needs any to be set: the least common.
pub(super) fn key_of(conjunction: &Conjunction, common: &[usize]) -> Option<u32> {
    conjunction
        .iter()
        .filter(|(_, set)| *set)
        .map(|&(bit, _)| bit)
        .min_by_key(|&bit| common[bit as usize])
}

/// A conjunction as masks. Two words are checked without a branch, which is nearly always all of it.
#[derive(Clone, Debug, Default)]
pub(super) struct Masks {
    common: [Mask; 2],
    rare: Box<[Mask]>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Mask {
    word: usize,
    care: u64,
    want: u64,
}

impl Masks {
    /// The conjunction without `known`, a bit that is known to be set.
    pub(super) fn new(conjunction: &Conjunction, known: Option<u32>) -> Self {
        let mut words: BTreeMap<usize, Mask> = BTreeMap::new();
        for &(bit, set) in conjunction
            .iter()
            .filter(|&&(bit, set)| !(set && Some(bit) == known))
        {
            let word = bit as usize / 64;
            let mask = words.entry(word).or_insert(Mask {
                word,
                care: 0,
                want: 0,
            });
            mask.care |= 1 << (bit % 64);
            mask.want |= u64::from(set) << (bit % 64);
        }
        let mut masks = words.into_values();
        Self {
            common: std::array::from_fn(|_| masks.next().unwrap_or_default()),
            rare: masks.collect(),
        }
    }

    #[inline]
    pub(super) fn hold(&self, profile: &[u64]) -> bool {
        let wrong = |mask: &Mask| profile[mask.word] & mask.care ^ mask.want;
        wrong(&self.common[0]) | wrong(&self.common[1]) == 0
            && self.rare.iter().all(|mask| wrong(mask) == 0)
    }
}

/// Whether a conjunction, sorted, wants some bit both set and clear.
pub(super) fn contradicts_itself(conjunction: &Conjunction) -> bool {
    conjunction
        .windows(2)
        .any(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1)
}
