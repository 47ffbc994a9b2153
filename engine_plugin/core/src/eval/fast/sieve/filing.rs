//! Files terms into a [`Sieve`].

use std::collections::BTreeMap;

use super::{
    Drawer, Filed, Involved, NARROW_LANES, Sieve, Term,
    stance::{Survey, Trait},
};
use crate::{
    Rulebook,
    eval::fast::{
        masks::{Conjunction, Masks, key_of},
        terms::{Conditions, Factor, Terms, Weights},
    },
    rulebook::logic::Window,
};

struct Filing {
    sieve: Sieve,
    traits: BTreeMap<Conjunction, Trait>,
    paired: Vec<Paired>,
    /// How much more weight each lane of the drawers' sums can take.
    room: [i64; NARROW_LANES],
    /// A guess at how often each tie is set, and each column. Terms are filed under their rarest bit.
    common_ties: Vec<usize>,
    common_columns: Vec<usize>,
}

/// A term about both members.
struct Paired {
    /// The tie that it is filed under.
    key: Option<u32>,
    effort: Effort,
    own: [Conjunction; 2],
    factor: Factor,
    term: Term,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effort {
    Plain,
    Scaled,
    Involved,
}

impl Sieve {
    pub(in crate::eval::fast) fn new(
        seat: usize,
        lanes: usize,
        terms: Terms,
        book: &Rulebook,
    ) -> Self {
        let Terms {
            merged,
            tallies,
            joins,
        } = terms;
        let (ties, columns) = (book.tests.rows as usize, book.tests.columns as usize);
        let mut filing = Filing {
            sieve: Self {
                drawers: vec![Drawer::default(); ties + 1],
                pages: vec![[Term::default(); 64]],
                untied_joins: joins.iter().map(|_| None).collect(),
                traits: (0..=columns).map(|_| Vec::new()).collect(),
                seat,
                lanes,
                tallies,
                joins,
                ..Self::default()
            },
            traits: BTreeMap::new(),
            paired: Vec::new(),
            room: [i16::MAX.into(); NARROW_LANES],
            common_ties: vec![0; ties],
            common_columns: vec![usize::MAX; columns],
        };
        filing.guess_frequencies(book);
        for (conditions, mut weights) in merged {
            weights.retain(|_, weight| *weight != 0);
            filing.fold_in(&conditions, &mut weights);
            if !weights.is_empty() {
                filing.pair_up(conditions, weights);
            }
        }
        filing.number();
        let Filing {
            mut sieve,
            traits,
            common_columns,
            ..
        } = filing;
        for (conjunction, entry) in traits {
            let key = key_of(&conjunction, &common_columns);
            let rest = Masks::new(&conjunction, key);
            sieve.traits[key.map_or(columns, |key| key as usize)].push(Trait { rest, ..entry });
        }
        sieve
    }
}

impl Filing {
    /// Thresholds on numbers are passed far more often than flags are set, and a window gathers more than a moment.
    fn guess_frequencies(&mut self, book: &Rulebook) {
        for test in book.tests.by_key.values() {
            let (key, Some(bits)) = (&test.key, test.bits) else {
                continue;
            };
            let common = 2 * usize::from(!book.schema[key.types[0]].flag)
                + usize::from(key.window != Window::NOW);
            if key.binary {
                self.common_ties[bits.row as usize..][..2].fill(common);
                self.common_columns[bits.column as usize..][..2].fill(common + 1);
            } else {
                self.common_columns[bits.column as usize] = common;
            }
        }
    }

    /// Takes what it can of the weights of a term that asks about one member alone or one tie alone.
    fn fold_in(&mut self, Conditions { own, pair, factor }: &Conditions, weights: &mut Weights) {
        let only_about = |side: usize| own[1 - side].is_empty() && pair.is_empty();
        let lanes = self.sieve.lanes;
        let on_side =
            |side: usize| move |(lane, weight): (usize, i64)| (side * lanes + lane, weight);
        match (*factor, &pair[..]) {
            (Factor::Once, []) if let Some(side) = (0..2).find(|&side| only_about(side)) => {
                let adds = std::mem::take(weights).into_iter().map(on_side(side));
                self.traits
                    .entry(own[side].clone())
                    .or_default()
                    .adds
                    .extend(adds);
            }
            (Factor::Once, &[(tie, true)]) if own.iter().all(Vec::is_empty) => {
                weights.retain(|&lane, weight| {
                    let Some(room) = self
                        .room
                        .get_mut(lane)
                        .filter(|room| **room >= weight.abs())
                    else {
                        return true;
                    };
                    *room -= weight.abs();
                    self.sieve.drawers[tie as usize].sums[lane] += *weight as i16;
                    false
                })
            }
            (Factor::Tally { side, tally }, _) if only_about(side) => {
                let adds = std::mem::take(weights).into_iter().map(on_side(side));
                let surveys = adds.map(|(lane, weight)| Survey::Add {
                    tally,
                    lane,
                    weight,
                });
                self.traits
                    .entry(own[side].clone())
                    .or_default()
                    .surveys
                    .extend(surveys);
            }
            _ => {}
        }
    }

    /// Unless it is involved, a term becomes one term for each weight, so that adding it takes no loop.
    fn pair_up(&mut self, Conditions { own, pair, factor }: Conditions, weights: Weights) {
        let key = key_of(&pair, &self.common_ties);
        let rest: Conjunction = pair
            .iter()
            .copied()
            .filter(|&(tie, _)| Some(tie) != key)
            .collect();
        let fits = weights
            .values()
            .all(|&weight| i32::try_from(weight).is_ok());
        let (effort, side, count) = match (factor, &rest[..]) {
            (Factor::Once, []) if fits => (Effort::Plain, false, 0),
            (Factor::Once, [_]) if fits => (Effort::Scaled, false, 0),
            (Factor::Tally { side, tally }, [] | [_])
                if fits && let Ok(count) = u16::try_from(1 + tally) =>
            {
                (Effort::Scaled, side == 1, count)
            }
            _ => {
                let rest = Masks::new(&rest, None);
                return self.involve(
                    key,
                    own,
                    Involved {
                        weights: weights.into_iter().collect(),
                        factor,
                        rest,
                    },
                );
            }
        };
        let (tie, holds) = rest
            .first()
            .map_or((0, 0b11), |&(tie, set)| (tie, 1 << u8::from(set)));
        self.paired
            .extend(weights.into_iter().map(|(lane, weight)| {
                let term = Term {
                    weight: weight as i32,
                    lane: lane as u32,
                    tie,
                    count,
                    side,
                    holds,
                };
                Paired {
                    key,
                    effort,
                    own: own.clone(),
                    factor,
                    term,
                }
            }));
    }

    fn involve(&mut self, key: Option<u32>, own: [Conjunction; 2], involved: Involved) {
        let factor = involved.factor;
        if let (None, Factor::Join { join, .. }) = (key, factor) {
            self.sieve.untied_joins[join] = Some(involved);
            for (side, conjunction) in own.into_iter().enumerate() {
                self.traits
                    .entry(conjunction)
                    .or_default()
                    .surveys
                    .push(Survey::Sketch { join, side });
            }
        } else {
            let term = Term {
                lane: self.sieve.involved.len() as u32,
                ..Term::default()
            };
            self.sieve.involved.push(involved);
            self.paired.push(Paired {
                key,
                effort: Effort::Involved,
                own,
                factor,
                term,
            });
        }
    }

    /// Gives each term its bit, keeping those of one tie on one page where they fit.
    fn number(&mut self) {
        let Sieve { pages, drawers, .. } = &mut self.sieve;
        self.paired
            .sort_by_key(|paired| (paired.key, paired.effort));
        let (mut places, mut next) = (Vec::new(), 0_usize);
        for group in self.paired.chunk_by(|a, b| a.key == b.key) {
            if next % 64 + group.len() > 64 {
                next = next.next_multiple_of(64);
            }
            let on_pages = next / 64..(next + group.len()).div_ceil(64);
            let mut filed: Vec<Filed> = on_pages
                .map(|page| Filed {
                    page,
                    ..Filed::default()
                })
                .collect();
            let first_page = next / 64;
            pages.resize(first_page + filed.len(), [Term::default(); 64]);
            for (at, paired) in (next..).zip(group) {
                let Filed {
                    plain,
                    scaled,
                    involved,
                    ..
                } = &mut filed[at / 64 - first_page];
                *[plain, scaled, involved][paired.effort as usize] |= 1 << (at % 64);
                pages[at / 64][at % 64] = paired.term;
                places.push(at);
            }
            next += group.len();
            let tie = group[0].key.map_or(drawers.len() - 1, |tie| tie as usize);
            (drawers[tie].first, drawers[tie].more) = (filed.remove(0), filed);
        }

        for (at, Paired { own, factor, .. }) in places.into_iter().zip(self.paired.drain(..)) {
            for (side, conjunction) in own.into_iter().enumerate() {
                let (entry, term) = (
                    self.traits.entry(conjunction).or_default(),
                    side * pages.len() * 64 + at,
                );
                match factor {
                    Factor::Tally { side: own, tally } if own == side => {
                        entry.surveys.push(Survey::Count { tally, term })
                    }
                    _ => push_bit(&mut entry.meets, term),
                }
            }
        }
    }
}

/// Adds a bit to a sparse list of words.
fn push_bit(words: &mut Vec<(usize, u64)>, at: usize) {
    match words
        .iter_mut()
        .rev()
        .take(2)
        .find(|(word, _)| *word == at / 64)
    {
        Some((_, bits)) => *bits |= 1 << (at % 64),
        None => words.push((at / 64, 1 << (at % 64))),
    }
}
