//! Sums all influence rules for a pair at once.
//!
//! What depends on one member alone is worked out once, as their [`Stance`]: the sum of the terms
//! that ask nothing else, and a bit for each other term whose demands on them are met. Scoring a
//! pair ANDs two stances' bits with those of the terms that the pair's own ties can satisfy.

use std::collections::{BTreeMap, BTreeSet};

use smallvec::SmallVec;

use super::{
    Index, all_ones, ones,
    plan::Join,
    set_bit,
    sieve::{Conjunction, Masks, key_of},
    terms::{Conditions, Factor, Terms, Weights},
};
use crate::{
    Rulebook,
    eval::{Binding, View},
    rulebook::{rule::Side, schema::TypeId},
    society::cast::Slot,
};

#[derive(Debug, Default)]
pub(crate) struct Scorer {
    lanes: usize,
    /// Where the lanes for responding start.
    responding: usize,
    tallies: Vec<Join>,
    joins: Vec<Join>,
    /// What follows from each conjunction of one member's columns, filed by column. The last
    /// list is of those that need no column set.
    traits: Vec<Vec<Trait>>,
    /// For each tie, by lane, the sum of the terms that ask for it alone.
    tie_sums: Vec<i64>,
    /// The other terms about both members have a bit each: first those that only add one weight,
    /// then those that take more.
    plain: Vec<(usize, i64)>,
    involved: Vec<Term>,
    plain_words: usize,
    words: usize,
    /// For each tie, the bits of its plain and involved terms. The last entry is for no tie.
    by_tie: Vec<[Vec<(usize, u64)>; 2]>,
    /// The rules for undirected intents.
    pub solo: Vec<usize>,
    /// For each column, the rows that lead to members whose stance depends on it.
    pub(super) watched_through: Vec<Vec<u32>>,
    pub(super) far_types: BTreeSet<TypeId>,
    pub(super) reaches_far: bool,
    pub has_motives: bool,
}

/// What follows when a member's own bits meet one conjunction.
#[derive(Debug, Default)]
struct Trait {
    rest: Masks,
    /// Lanes here run over both sides: the member as decider, then as the other.
    adds: Vec<(usize, i64)>,
    meets: Vec<(usize, u64)>,
    tallies: Vec<Tally>,
}

#[derive(Debug)]
struct Tally {
    join: usize,
    /// Weights to add for each neighbour counted.
    adds: Vec<(usize, i64)>,
    /// The term that is met, if any neighbour is counted.
    meets: Option<usize>,
}

#[derive(Debug)]
struct Term {
    weights: SmallVec<[(usize, i64); 1]>,
    factor: Factor,
    rest: Masks,
}

/// One member's share of every score that they are part of. Each field has a half for when they
/// decide and a half for when they are the other.
#[derive(Debug)]
pub(super) struct Stance {
    sums: Box<[i64]>,
    meets: Box<[u64]>,
    tallies: Box<[u16]>,
}

impl Scorer {
    pub(crate) fn new(book: &Rulebook) -> Self {
        let sided = book.rules.iter().any(|rule| rule.only.is_some());
        let Terms { merged, tallies, joins, watched, mut far_types, reaches_far } = Terms::new(book, sided);
        let has_motives = book.motives.weigh_intents();
        if has_motives {
            far_types.extend(book.schema.types.iter().map(|kind| kind.index));
        }
        let responding = if sided { book.schema.intents.len() } else { 0 };
        let mut scorer = Self {
            lanes: responding + book.schema.intents.len(),
            responding,
            tallies,
            joins,
            solo: (0..book.rules.len()).filter(|&rule| book.rules[rule].solo).collect(),
            watched_through: vec![Vec::new(); book.tests.columns as usize],
            far_types,
            reaches_far: reaches_far || has_motives,
            has_motives,
            ..Self::default()
        };
        watched.into_iter().for_each(|(column, row)| scorer.watched_through[column as usize].push(row));
        scorer.file(book, merged);
        scorer
    }

    fn file(&mut self, book: &Rulebook, merged: BTreeMap<Conditions, Weights>) {
        let mut traits: BTreeMap<Conjunction, Trait> = BTreeMap::new();
        let mut paired: Vec<(Option<u32>, Conditions, Weights)> = Vec::new();
        for (conditions, mut weights) in merged {
            weights.retain(|_, weight| *weight != 0);
            let only_about = |side: usize| conditions.own[1 - side].is_empty() && conditions.pair.is_empty();
            let adds = |side: usize| weights.iter().map(move |(&lane, &weight)| (side, lane, weight));
            let lanes = |(side, lane, weight): (usize, usize, i64)| (side * self.lanes + lane, weight);
            match conditions.factor {
                Factor::Once if only_about(0) || only_about(1) => {
                    let side = usize::from(!only_about(0));
                    traits.entry(conditions.own[side].clone()).or_default().adds.extend(adds(side).map(lanes));
                }
                Factor::Tally { side, tally } if only_about(side) => {
                    let tally = Tally { join: tally, adds: adds(side).map(lanes).collect(), meets: None };
                    traits.entry(conditions.own[side].clone()).or_default().tallies.push(tally);
                }
                _ => paired.push((key_of(&conditions.pair, |_| 0), conditions, weights)),
            }
        }

        // A term that needs nothing beyond its bits becomes one term for each weight, so that adding it
        // takes no loop. Those come first, and the rest start on a word of their own.
        let is_plain = |(key, conditions, _): &(Option<u32>, Conditions, Weights)| {
            conditions.factor == Factor::Once && Masks::new(&conditions.pair, *key).is_empty()
        };
        let (plain, mut involved): (Vec<_>, Vec<_>) = paired.into_iter().partition(is_plain);
        let ties = book.tests.rows as usize + 1;
        self.tie_sums = vec![0; ties * self.lanes];
        let mut singles = Vec::new();
        for (key, conditions, weights) in plain {
            for (lane, weight) in weights {
                match key.filter(|_| conditions.own.iter().all(Vec::is_empty)) {
                    Some(tie) => self.tie_sums[tie as usize * self.lanes + lane] += weight,
                    None => singles.push((key, conditions.clone(), Weights::from([(lane, weight)]))),
                }
            }
        }
        singles.sort_by_key(|(key, ..)| *key);
        involved.sort_by_key(|(key, ..)| *key);
        self.plain_words = singles.len().div_ceil(64);
        self.words = self.plain_words + involved.len().div_ceil(64);
        self.by_tie = vec![Default::default(); ties];
        let numbered = (0..).zip(singles).chain((self.plain_words * 64..).zip(involved));
        for (at, (key, Conditions { own, pair, factor }, weights)) in numbered {
            let is_involved = at / 64 >= self.plain_words;
            push_bit(&mut self.by_tie[key.unwrap_or(book.tests.rows) as usize][usize::from(is_involved)], at);
            for (side, conjunction) in own.into_iter().enumerate() {
                let (entry, meets) = (traits.entry(conjunction).or_default(), side * self.words * 64 + at);
                match factor {
                    Factor::Tally { side: own, tally } if own == side => {
                        entry.tallies.push(Tally { join: tally, adds: Vec::new(), meets: Some(meets) });
                    }
                    _ => push_bit(&mut entry.meets, meets),
                }
            }
            match is_involved {
                true => self.involved.push(Term {
                    weights: weights.into_iter().collect(),
                    factor,
                    rest: Masks::new(&pair, key),
                }),
                false => self.plain.extend(weights),
            }
        }

        self.traits.resize_with(book.tests.columns as usize + 1, Vec::new);
        for (conjunction, entry) in traits {
            let key = key_of(&conjunction, |column| self.traits[column as usize].len());
            self.traits[key.unwrap_or(book.tests.columns) as usize]
                .push(Trait { rest: Masks::new(&conjunction, key), ..entry });
        }
    }

    fn stance<'a>(&self, index: &'a Index, member: Slot) -> &'a Stance {
        index.stances[usize::from(member)].get_or_init(|| {
            let mut stance = Stance {
                sums: vec![0; 2 * self.lanes].into(),
                meets: vec![0; 2 * self.words].into(),
                tallies: vec![0; self.tallies.len()].into(),
            };
            let (own, binding) = (index.layout.own(&index.shards[usize::from(member)]), Binding::of([member; 2]));
            for column in all_ones(own).chain([self.traits.len() - 1]) {
                for entry in self.traits[column].iter().filter(|entry| entry.rest.hold(own)) {
                    entry.adds.iter().for_each(|&(lane, weight)| stance.sums[lane] += weight);
                    entry.meets.iter().for_each(|&(word, bits)| stance.meets[word] |= bits);
                    for tally in &entry.tallies {
                        let count = index.count_candidates(&self.tallies[tally.join], &binding, 0);
                        stance.tallies[tally.join] = count as u16;
                        tally.adds.iter().for_each(|&(lane, weight)| stance.sums[lane] += weight * i64::from(count));
                        tally.meets.into_iter().for_each(|term| set_bit(&mut stance.meets, term, count > 0));
                    }
                }
            }
            stance
        })
    }

    /// Writes the first member's volition for each directed intent toward the second.
    pub(crate) fn score(&self, view: &View, index: &Index, pair: [Slot; 2], side: Side, out: &mut [i64]) {
        if self.responding == 0 {
            return self.score_lanes(view, index, pair, out);
        }
        let mut lanes: SmallVec<[i64; 32]> = smallvec::smallvec![0; self.lanes];
        self.score_lanes(view, index, pair, &mut lanes);
        out.copy_from_slice(&lanes[side as usize * self.responding..][..self.responding]);
    }

    fn score_lanes(&self, view: &View, index: &Index, pair: [Slot; 2], lanes: &mut [i64]) {
        let stances = pair.map(|member| self.stance(index, member));
        let sums = stances[0].sums.iter().zip(&stances[1].sums[self.lanes..]);
        lanes.iter_mut().zip(sums).for_each(|(lane, (own, other))| *lane = own + other);

        let profile = index.layout.profile(&index.shards[usize::from(pair[0])], pair[1]);
        let meets = [&stances[0].meets[..self.words], &stances[1].meets[self.words..]];
        let mut sift = |tie: usize| {
            lanes.iter_mut().zip(&self.tie_sums[tie * self.lanes..]).for_each(|(lane, weight)| *lane += weight);
            let [plain, involved] = &self.by_tie[tie];
            for &(word, filed) in plain {
                for bit in ones(filed & meets[0][word] & meets[1][word]) {
                    let (lane, weight) = self.plain[word * 64 + bit];
                    lanes[lane] += weight;
                }
            }
            for &(word, filed) in involved {
                for bit in ones(filed & meets[0][word] & meets[1][word]) {
                    let term = &self.involved[(word - self.plain_words) * 64 + bit];
                    if profile.is_empty() || term.rest.hold(profile) {
                        let times = self.times(term.factor, view, index, pair, stances);
                        term.weights.iter().for_each(|&(lane, weight)| lanes[lane] += weight * times);
                    }
                }
            }
        };
        all_ones(profile).for_each(&mut sift);
        sift(self.by_tie.len() - 1);
    }

    #[inline]
    fn times(&self, factor: Factor, view: &View, index: &Index, pair: [Slot; 2], stances: [&Stance; 2]) -> i64 {
        match factor {
            Factor::Once => 1,
            Factor::Tally { side, tally } => stances[side].tallies[tally].into(),
            Factor::Join { join, cap } => {
                i64::from(index.count_candidates(&self.joins[join], &Binding::of(pair), 0b11)).min(cap.into())
            }
            Factor::Rule(rule) => view.times_counted(&view.book.rules[rule].influence, &Binding::of(pair)),
        }
    }
}

/// Adds a bit to a sparse list of words.
fn push_bit(words: &mut Vec<(usize, u64)>, at: usize) {
    match words.iter_mut().rev().take(2).find(|(word, _)| *word == at / 64) {
        Some((_, bits)) => *bits |= 1 << (at % 64),
        None => words.push((at / 64, 1 << (at % 64))),
    }
}
