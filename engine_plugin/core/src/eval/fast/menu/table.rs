//! Weighs and ranks a menu's dishes for one pair.

use super::{Dish, FAILED, Menu, Sum, Third, bits::Sources};
use crate::{
    eval::{Binding, View, fast::Index},
    rulebook::exchange::{NodeId, Proposal},
    society::cast::{NOBODY, Slot},
};

/// How many dishes are weighed and ranked on the stack.
const FEW: usize = 64;

/// A dish that is on offer.
#[derive(Clone, Copy, Default)]
struct Served {
    score: i64,
    dish: u32,
    third: Slot,
}

/// Those who could fill each third role that hangs on one member, in cast order, each with their listed score.
#[derive(Debug)]
pub(in crate::eval::fast) struct Shortlists {
    /// Where each dish's candidates start, and where the last end.
    starts: Box<[u32]>,
    candidates: Box<[(Slot, i64)]>,
}

/// One pair, with all that is known about it before any dish is weighed.
struct Table<'a> {
    menu: &'a Menu,
    index: &'a Index,
    pair: [Slot; 2],
    wishes: &'a [i64],
    willingness: &'a [i64],
    lanes: &'a [i64],
}

impl Menu {
    /// The dishes on offer, the most wanted first. `plate` is given each one's node, proposal, score and third member.
    #[inline]
    pub(crate) fn serve<'m, 'v, T>(
        &'m self,
        (view, index): (&View, &Index),
        pair: [Slot; 2],
        (wishes, willingness): (&'v [i64], impl FnOnce() -> &'v [i64]),
        plate: impl Fn(NodeId, &'m Proposal, i64, Slot) -> T,
    ) -> Vec<T> {
        let willingness = if self.asks_responder {
            willingness()
        } else {
            &[]
        };
        let (mut lanes, mut more_lanes) = ([0; 4 * FEW], Vec::new());
        let lanes = room_for(self.sieve.lanes, &mut lanes, &mut more_lanes);
        self.sieve.sum(view, index, pair, lanes);
        let (mut served, mut more_served) = ([Served::default(); FEW], Vec::new());
        let served = room_for(self.dishes.len(), &mut served, &mut more_served);
        let count = Table {
            menu: self,
            index,
            pair,
            wishes,
            willingness,
            lanes,
        }
        .weigh_all(served);
        let plate = |&Served { score, dish, third }: &Served| {
            let dish = &self.dishes[dish as usize];
            plate(dish.node, &dish.proposal, score, third)
        };
        let served = &mut served[..count];
        match order_of_few(served) {
            Some(order) => order[..count]
                .iter()
                .map(|&at| plate(&served[usize::from(at)]))
                .collect(),
            None => {
                served.sort_by_key(|it| -it.score);
                served.iter().map(plate).collect()
            }
        }
    }

    #[inline]
    fn shortlist<'a>(&self, index: &'a Index, member: Slot, dish: usize) -> &'a [(Slot, i64)] {
        let lists = index.memos[usize::from(member)]
            .shortlists
            .get_or_init(|| self.draw_up_shortlists(index, member));
        &lists.candidates[lists.starts[dish] as usize..lists.starts[dish + 1] as usize]
    }

    #[cold]
    fn draw_up_shortlists(&self, index: &Index, member: Slot) -> Shortlists {
        let (mut starts, mut candidates) = (vec![0], Vec::new());
        for dish in &self.dishes {
            for Third { join, listed, .. } in
                dish.third.iter().filter(|third| third.anchor.is_some())
            {
                let score = |third: Slot| {
                    (
                        third,
                        listed.sum(&Sources::new(index, [member, member, third])),
                    )
                };
                candidates.extend(
                    index
                        .all_candidates(join, &Binding::of([member; 2]))
                        .map(score),
                );
            }
            starts.push(candidates.len() as u32);
        }
        Shortlists {
            starts: starts.into(),
            candidates: candidates.into(),
        }
    }
}

impl Table<'_> {
    /// Fills the front of `served` with the dishes on offer, and says how many there are.
    #[inline(never)]
    fn weigh_all(&self, served: &mut [Served]) -> usize {
        let mut count = 0;
        for (at, dish) in self.menu.dishes.iter().enumerate() {
            let score = self.wishes[dish.intent.0] + self.lanes[dish.score.lane];
            let (score, third, playable) = match &dish.third {
                None => {
                    let settled = dish.proposal.has_outcome_at(score);
                    (
                        score,
                        NOBODY,
                        settled.unwrap_or_else(|| self.has_outcome(dish, score, |_| 0)),
                    )
                }
                Some(third) if score + third.headroom < dish.proposal.possible_from => continue,
                Some(third) => {
                    let (score, third) = self.best_third(at, third, score);
                    (score, third, true)
                }
            };
            served[count] = Served {
                score,
                dish: at as u32,
                third,
            };
            count += usize::from(playable & (score > -FAILED / 2));
        }
        count
    }

    /// The best score at which a dish has an outcome, and who fills its third role for that.
    #[inline]
    fn best_third(&self, at: usize, third: &Third, base: i64) -> (i64, Slot) {
        let (dish, mut best) = (&self.menu.dishes[at], (i64::MIN, NOBODY));
        let mut consider = |(member, listed): (Slot, i64)| {
            let score = base + listed;
            let (score, playable) = match dish.proposal.has_outcome_at(score) {
                Some(playable) if dish.score.bits.is_empty() => (score, playable),
                _ => self.weigh_with(dish, member, score, best.0),
            };
            let free = (member != self.pair[0]) & (member != self.pair[1]);
            best = std::hint::select_unpredictable(
                playable & free & (score > best.0),
                (score, member),
                best,
            );
        };
        match third.anchor {
            Some(side) => self
                .menu
                .shortlist(self.index, self.pair[side], at)
                .iter()
                .copied()
                .for_each(consider),
            None => self
                .index
                .all_candidates(&third.join, &Binding::of(self.pair))
                .for_each(|it| consider((it, 0))),
        }
        best
    }

    /// A dish's whole score with one third member, and whether it beats `rival` and has an outcome.
    #[inline(never)]
    fn weigh_with(&self, dish: &Dish, third: Slot, score: i64, rival: i64) -> (i64, bool) {
        if dish.score.bits.is_empty() && score <= rival {
            return (score, false);
        }
        let sources = Sources::new(self.index, [self.pair[0], self.pair[1], third]);
        let score = score + dish.score.bits.sum(&sources);
        let asked = || self.has_outcome(dish, score, |sum| sum.bits.sum(&sources));
        (
            score,
            score > rival && dish.proposal.has_outcome_at(score).unwrap_or_else(asked),
        )
    }

    /// `third` says what the third role adds to a sum.
    #[inline]
    fn has_outcome(&self, dish: &Dish, score: i64, third: impl Fn(&Sum) -> i64) -> bool {
        let value = |sum: &Sum| self.lanes[sum.lane] + third(sum);
        let verdict = Some(
            dish.proposal
                .verdict(self.willingness[dish.intent.0] + value(&dish.response)),
        );
        let outcomes = dish.outcomes.iter();
        outcomes.fold(false, |any, (only, gain)| {
            any | (*only == verdict) & (score + value(gain) >= self.menu.lowest)
        })
    }
}

/// `length` values on the stack if they fit, or else on the heap.
#[inline]
fn room_for<'a, T: Copy + Default>(
    length: usize,
    stack: &'a mut [T],
    heap: &'a mut Vec<T>,
) -> &'a mut [T] {
    stack.get_mut(..length).unwrap_or_else(|| {
        heap.resize(length, T::default());
        heap
    })
}

/// The positions of a few small scores, the best first and equals in order. Each counts those that
/// beat it, which unlike a sort takes no branches.
#[inline(never)]
fn order_of_few(served: &[Served]) -> Option<[u8; FEW]> {
    if served.len() > FEW
        || served
            .iter()
            .fold(0, |all, it| all | it.score.unsigned_abs())
            >= 1 << 24
    {
        return None;
    }
    let (mut keys, mut order, count) = ([0; FEW], [0; FEW], served.len());
    (0..)
        .zip(&mut keys)
        .zip(served)
        .for_each(|((at, key), it)| *key = it.score as i32 * FEW as i32 - at);
    for (first, some) in (0..count).step_by(8).zip(keys.as_chunks::<8>().0) {
        let mut beaten = [0_u32; 8];
        for key in &keys[..count] {
            beaten = std::array::from_fn(|at| beaten[at] + u32::from(*key > some[at]));
        }
        (first..count)
            .zip(beaten)
            .for_each(|(at, place)| order[place as usize % FEW] = at as u8);
    }
    Some(order)
}
