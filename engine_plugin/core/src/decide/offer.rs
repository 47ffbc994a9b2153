//! Ranks what one character could try on another, and says how the other would take it.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::{
    encounter::{Encounter, Reached},
    moves::Move,
    reason::{Reason, explain},
    why_not::why_not,
};
use crate::{
    error::Error,
    eval::{Engine, tree::Needed, view::View},
    ids::MemberId,
    name::Name,
    rulebook::{
        Book,
        exchange::{Exchange, NodeId},
        schema::IntentId,
    },
    state::{
        State,
        cast::{Pair, Slot},
    },
    syntax::verdict::Verdict,
};

/// How a responder takes an offer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Response {
    /// Their own answer, even where a move overrules it.
    pub verdict: Verdict,
    /// The sum of the reasons.
    pub score: i64,
    /// The least score that accepts.
    pub threshold: i64,
    /// Strongest first.
    pub reasons: Vec<Reason>,
}

/// The outcomes that could play under one intent.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcomes {
    /// The responder's own volition for the intent.
    pub willingness: i64,
    /// Each outcome that fits its exchange's verdict, once, at its best score, best first.
    pub scores: Vec<(Name, i64)>,
}

/// Both slots, if both members are on stage and in no conversation.
#[inline]
pub(crate) fn free_pair(state: &State, members: [MemberId; 2]) -> Result<Option<Pair>, Error> {
    let pair = [
        state.cast.require(members[0])?,
        state.cast.require(members[1])?,
    ];
    Ok(pair.iter().all(|&slot| state.is_free(slot)).then_some(pair))
}

/// The best playable casting of each exchange, the most wanted first, down to a least score. `make`
/// wraps each.
#[inline]
pub(crate) fn ranked<T>(view: View, pair: Pair, least: i64, make: impl Fn(Reached) -> T) -> Vec<T> {
    let mut offers = Vec::with_capacity(view.book.exchanges.len());
    unranked(view, pair, least, &mut offers);

    // Equal scores go in the order of their exchanges.
    let merit = |offer: &Reached| (-offer.score, view.book.proposal(offer.node).exchange);
    let mut order: SmallVec<[_; 64]> = offers.iter().map(merit).zip(0..).collect();
    order.sort_unstable();
    order.iter().map(|&(_, at)| make(offers[at])).collect()
}

/// Adds to a list the best playable casting of each exchange, down to a least score.
#[inline]
pub(crate) fn unranked(view: View, pair: Pair, least: i64, offers: &mut Vec<Reached>) {
    let encounter = Encounter::new(view, pair);
    // For each exchange, where its offer is.
    let mut places: SmallVec<[u32; 64]> = SmallVec::from_elem(u32::MAX, view.book.exchanges.len());

    encounter.each_proposal(
        view.book.roots.iter().copied(),
        Needed::BestFrom(least),
        &mut |reached, proposal| {
            let place = &mut places[proposal.exchange];
            let rival = offers.get_mut(*place as usize);
            if rival
                .as_ref()
                .is_some_and(|rival| rival.rank() < reached.rank())
            {
                return true;
            }
            let is_playable = encounter.has_outcome(reached, proposal);
            match rival {
                _ if !is_playable => {}
                Some(rival) => *rival = *reached,
                None => {
                    *place = offers.len() as u32;
                    offers.push(*reached);
                }
            }
            is_playable
        },
    );
}

/// Every playable way of filling one exchange's third roles, the most wanted first.
pub(crate) fn castings(view: View, pair: Pair, exchange: &Exchange) -> Vec<Reached> {
    let encounter = Encounter::new(view, pair);
    let mut offers: Vec<Reached> = Vec::new();
    encounter.each_proposal(
        roots_of(view.book, exchange),
        Needed::All,
        &mut |reached, proposal| {
            if exchange.nodes.contains(&reached.node) && encounter.has_outcome(reached, proposal) {
                offers.push(*reached);
            }
            false
        },
    );
    offers.sort_unstable_by(|one, other| one.rank().cmp(&other.rank()));

    // Several paths may lead to the same members.
    if exchange.nodes.len() > 1 {
        let mut seen = BTreeSet::new();
        offers.retain(|offer| seen.insert(third_roles(view.state, offer)));
    }
    offers
}

/// The most wanted playable casting of an exchange, among those that fill some roles as asked.
pub(crate) fn best_casting(
    view: View,
    pair: Pair,
    exchange: &Exchange,
    roles: &[(Name, MemberId)],
) -> Option<Reached> {
    let encounter = Encounter::new(view, pair);
    let fills_as_asked = |reached: &Reached| {
        let filled = || {
            view.book
                .node(reached.node)
                .roles
                .iter()
                .zip(reached.binding.slots())
                .skip(2)
        };
        roles.iter().all(|(role, member)| {
            filled().any(|(name, &slot)| name == role && view.state.cast.id(slot) == Some(*member))
        })
    };

    let needed = if roles.is_empty() {
        Needed::BEST
    } else {
        Needed::All
    };
    let mut best: Option<Reached> = None;
    encounter.each_proposal(
        roots_of(view.book, exchange),
        needed,
        &mut |reached, proposal| {
            let is_better = exchange.nodes.contains(&reached.node)
                && best.is_none_or(|best| reached.rank() < best.rank())
                && fills_as_asked(reached)
                && encounter.has_outcome(reached, proposal);
            if is_better {
                best = Some(*reached);
            }
            is_better
        },
    );
    best
}

/// The offer that a move would play, or why there is none.
pub(crate) fn offer_for(engine: &Engine, the_move: &Move) -> Result<Reached, Error> {
    let state = engine.state();
    let exchange = state.book.exchange(&the_move.exchange)?;
    let pair = free_pair(state, [the_move.initiator, the_move.responder])?;

    let known = || {
        exchange
            .nodes
            .iter()
            .flat_map(|&node| &state.book.node(node).roles)
    };
    if let Some((role, _)) = the_move
        .roles
        .iter()
        .find(|(role, _)| known().all(|known| known != role))
    {
        return Err(Error::unknown("role", role, known().map(Name::as_str)));
    }
    match engine.look(|view| best_casting(view, pair?, exchange, &the_move.roles))? {
        Some(offer) => Ok(offer),
        None => {
            let reason = why_not(engine, exchange, the_move)?;
            Err(Error::NotOnOffer {
                name: the_move.exchange.clone(),
                reason,
            })
        }
    }
}

/// The responder's answer to an offer, and why.
pub(crate) fn response(encounter: &Encounter, offer: &Reached) -> Response {
    let proposal = encounter.view.book.proposal(offer.node);
    let score = encounter.response(offer);
    Response {
        verdict: proposal.verdict(score),
        score,
        threshold: proposal.threshold,
        reasons: explain(encounter.view.state, encounter.response_grounds(offer)),
    }
}

/// The outcomes that could play if the first member pursued one intent toward the second.
pub(crate) fn outcomes(view: View, pair: Pair, intent: IntentId) -> Outcomes {
    let book = view.book;
    let encounter = Encounter::new(view, pair);
    let roots = book
        .roots
        .iter()
        .copied()
        .filter(|&root| book.node(root).intent == intent);
    let mut scores: Vec<(Name, i64)> = Vec::new();
    encounter.each_proposal(roots, Needed::All, &mut |reached, _| {
        encounter.each_outcome(reached, encounter.verdict(reached), &mut |outcome, _| {
            scores.push((book.node(outcome.node).name.clone(), outcome.score));
            true
        })
    });

    scores.sort_by_key(|(name, score)| (name.clone(), -score));
    scores.dedup_by(|later, first| later.0 == first.0);
    scores.sort_by_key(|&(_, score)| -score);
    Outcomes {
        willingness: encounter.willingness()[intent.0],
        scores,
    }
}

/// Who or what would fill an offer's third roles.
pub(crate) fn third_roles(state: &State, offer: &Reached) -> Vec<(Name, MemberId)> {
    let filled = state
        .book
        .node(offer.node)
        .roles
        .iter()
        .zip(offer.binding.slots());
    let named = |(role, &slot): (&Name, &Slot)| Some((role.clone(), state.cast.id(slot)?));
    filled.skip(2).filter_map(named).collect()
}

/// The move that plays an offer.
pub(crate) fn move_for(state: &State, offer: &Reached) -> Move {
    let [initiator, responder] = offer.binding.pair().map(|slot| state.cast[slot].id);
    let exchange = &state.book.exchanges[state.book.proposal(offer.node).exchange];
    Move {
        roles: third_roles(state, offer),
        ..Move::new(initiator, responder, exchange.name.clone())
    }
}

/// The roots of the trees that reach an exchange.
fn roots_of(book: &Book, exchange: &Exchange) -> SmallVec<[NodeId; 2]> {
    let roots = exchange
        .nodes
        .iter()
        .filter_map(|&node| book.ancestry(node).last());
    let mut roots: SmallVec<[NodeId; 2]> = roots.collect();
    roots.sort_unstable();
    roots.dedup();
    roots
}
