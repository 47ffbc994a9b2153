//! Which ambitions a character has, and which of their offers are worth trying for one.

mod wishes;

use std::collections::BTreeMap;

use self::wishes::Wish;
use super::{
    closeness::Guide,
    encounter::{Encounter, Reached},
};
use crate::{
    eval::{binding::Binding, tree::Needed, view::View},
    rulebook::{
        ambition::Ambition,
        exchange::NodeId,
        logic::{Argument, INITIATOR, RESPONDER},
        schema::TypeId,
    },
    state::cast::{NOBODY, Pair, Slot},
    syntax::verdict::Verdict,
};

/// A larger write promises no more than one of this size.
const LARGEST: i32 = 50;

/// Who fills the roles of an ambition that a character has, and has yet to reach: the first in cast order.
pub(crate) fn pursuit(view: View, ambition: &Ambition, member: Slot) -> Option<Binding> {
    let view = view.seen_by(member);
    let mut held = view.all(&ambition.when, &Binding::of([member])).into_iter();
    held.find(|binding| !view.any(&ambition.wants, binding))
}

/// Tells, without playing them, which offers are likely to bring an ambition nearer.
#[derive(Clone)]
pub(crate) struct Hunch {
    wishes: Vec<Wish>,
    /// What the outcomes of each exchange and verdict write that is wished for or against.
    bearings: BTreeMap<(NodeId, Verdict), Vec<Bearing>>,
}

/// Whom a write is about, with `None` for anyone.
type About = [Option<Argument>; 2];

/// A write that bears on a wish, if it turns out to be about the same members.
#[derive(Clone)]
struct Bearing {
    about: About,
    /// The position of the wish.
    wish: usize,
    /// Negative if it goes against the wish. It is in proportion to how many of the outcomes make it.
    promise: i64,
}

impl Hunch {
    /// `view` is the schemer's.
    pub(crate) fn new(view: View, guide: &Guide, ambition: &Ambition, binding: &Binding) -> Self {
        let book = view.book;
        let wishes = wishes::of(view, guide, &ambition.wants, binding);
        let mut bearings = BTreeMap::new();
        for &exchange in book.exchanges.iter().flat_map(|it| &it.nodes) {
            let leaves = book.leaves_below(exchange);
            for verdict in Verdict::ALL {
                let outcomes = leaves
                    .iter()
                    .filter(|(node, _)| node.verdict.unwrap_or(Verdict::Accept) == verdict);
                let share = 100 / outcomes.clone().count().clamp(1, 100) as i64;
                let effects = outcomes.flat_map(|(_, leaf)| &leaf.act.effects);
                let mut promises: BTreeMap<(About, usize), i64> = BTreeMap::new();
                for effect in effects {
                    for (at, wish) in wishes.iter().enumerate() {
                        for push in effect.pushes(book, wish.of) {
                            let way = if push.lean * wish.lean < 0 { -1 } else { 1 };
                            *promises.entry((push.about, at)).or_default() +=
                                way * share * wish.strength * i64::from(push.size.min(LARGEST));
                        }
                    }
                }
                let played = book
                    .schema
                    .played(book.proposal(exchange).exchange, verdict);
                for (at, wish) in wishes
                    .iter()
                    .enumerate()
                    .filter(|(_, wish)| wish.of == played)
                {
                    promises.insert(
                        (
                            [INITIATOR, RESPONDER].map(|role| Some(Argument::Role(role))),
                            at,
                        ),
                        100 * wish.lean * wish.strength * i64::from(LARGEST),
                    );
                }
                let all = promises
                    .into_iter()
                    .map(|((about, wish), promise)| Bearing {
                        about,
                        wish,
                        promise,
                    });
                bearings.insert((exchange, verdict), all.collect());
            }
        }
        Self { wishes, bearings }
    }

    /// Every casting of a character's offers that scores at least so much: the most promising first, and
    /// then the most wanted.
    pub(crate) fn offers(
        &self,
        view: View,
        member: Slot,
        others: &[Slot],
        least: i64,
    ) -> Vec<Reached> {
        let mut all = Vec::new();
        for &other in others.iter().chain([&member]) {
            let pair = [member, other];
            if !pair.iter().all(|&slot| view.state.is_free(slot)) {
                continue;
            }
            let encounter = Encounter::new(view, pair);
            let roots = view.book.roots.iter().copied();
            encounter.each_proposal(roots, Needed::All, &mut |offer, proposal| {
                if offer.score >= least && encounter.has_outcome(offer, proposal) {
                    all.push((self.promise(view, offer, encounter.verdict(offer)), *offer));
                }
                false
            });
        }
        all.sort_unstable_by(|one, other| (-one.0, one.1.rank()).cmp(&(-other.0, other.1.rank())));
        all.into_iter().map(|(_, offer)| offer).collect()
    }

    /// Whether a change to a fact goes the way of some wish.
    pub(crate) fn welcomes(&self, of: TypeId, pair: Pair, lean: i64) -> bool {
        let mut wishes = self.wishes.iter().filter(|wish| wish.of == of && lean != 0);
        wishes.any(|wish| wish.lean * lean >= 0 && is_about(wish, pair))
    }

    fn promise(&self, view: View, offer: &Reached, verdict: Verdict) -> i64 {
        let bearings = self.bearings[&(offer.node, verdict)].iter();
        let fits = |bearing: &&Bearing| {
            let slot = |term: Option<Argument>| {
                term.map_or(NOBODY, |term| offer.binding.resolve(term, &view.state.cast))
            };
            is_about(&self.wishes[bearing.wish], bearing.about.map(slot))
        };
        bearings.filter(fits).map(|bearing| bearing.promise).sum()
    }
}

/// Whoever is not settled yet, on either side, may be anyone.
fn is_about(wish: &Wish, pair: Pair) -> bool {
    let mut places = wish.pair.into_iter().zip(pair);
    places.all(|(wished, written)| wished == written || wished == NOBODY || written == NOBODY)
}
