//! What characters do when left to themselves.

use super::{
    encounter::Reached,
    moves::Move,
    offer::{move_for, ranked, unranked},
    parts::choose_part,
};
use crate::{
    eval::{motive::mind, view::View},
    ids::MemberId,
    name::Name,
    rulebook::motive::Need,
    state::{
        State,
        cast::Slot,
        draw::{Dice, Purpose, locate, total},
    },
};

/// The least chance in 100 that anyone has of starting something.
const LEAST_PACE: i64 = 5;

/// Something that a character has decided to start.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Initiative {
    /// An exchange, for [`Society::play`](crate::Society::play).
    Exchange(Move),
    /// A conversation, for [`Society::begin`](crate::Society::begin).
    #[non_exhaustive]
    Conversation {
        /// Its name.
        name: Name,
        /// Who takes each part.
        participants: Vec<MemberId>,
    },
}

/// The least score that gives an offer a chance of being drawn.
pub(crate) const LEAST_WANTED: i64 = 1;

/// Those within `reach` who are free, if a character is to start anything now.
pub(crate) fn company(state: &State, member: Slot, reach: &[MemberId]) -> Option<Vec<Slot>> {
    let salt = u64::from(state.cast[member].id.0);
    let motives = &state.book.motives;
    let is_keen = motives.pace.is_none_or(|need| {
        (Dice::new(state, Purpose::Pace).below(salt, 100) as i64)
            < pace(state, member, &motives.needs[need])
    });
    if !is_keen || !state.is_free(member) || state.cast[member].profile.player {
        return None;
    }
    let reach = reach.iter().filter_map(|&other| state.cast.slot(other));
    let mut others: Vec<Slot> = reach
        .filter(|&other| other != member && state.is_free(other))
        .collect();
    others.sort_unstable();
    others.dedup();
    Some(others)
}

/// What a character with no plan would start, alone or with some `others`.
pub(crate) fn impulse(view: View, member: Slot, mut others: Vec<Slot>) -> Option<Initiative> {
    let state = view.state;
    let salt = u64::from(state.cast[member].id.0);
    let focus = mind(state, member)
        .map(|mind| mind.focus)
        .unwrap_or_default();
    if let Some(conversation) = choose_part(view, member, &others, focus) {
        return Some(conversation);
    }

    others.push(member);
    let offers = offers_to_all(view, member, &others, LEAST_WANTED);
    let scores: Vec<i64> = offers.iter().map(|offer| offer.score).collect();
    let drawn = Dice::new(state, Purpose::Move).pick_weighted(salt + 1, &focus.chances(&scores))?;
    Some(Initiative::Exchange(move_for(state, &offers[drawn])))
}

/// One exchange between two of those on stage, drawn in proportion to volition, or else the least
/// unwanted.
///
/// A large cast's offers would not fit in memory, so it draws an initiator by their share of all
/// the volition, and then ranks their offers again.
pub(crate) fn draw_move(view: View) -> Option<Move> {
    let state = view.state;
    let free: Vec<Slot> = state
        .cast
        .on_stage()
        .filter(|&member| state.is_free(member))
        .collect();
    let mut movers = free.clone();
    movers.retain(|&member| !state.cast[member].profile.player);
    let mut offers = Vec::new();
    let share = |&initiator: &Slot| {
        offers.clear();
        for &responder in &free {
            unranked(view, [initiator, responder], LEAST_WANTED, &mut offers);
        }
        total(offers.iter().map(chance))
    };
    let shares: Vec<u64> = movers.iter().map(share).collect();

    let point = Dice::new(state, Purpose::Move).below(0, total(shares.iter().copied()));
    let drawn = match locate(point, shares.into_iter()) {
        Some((initiator, point)) => {
            let offers = offers_to_all(view, movers[initiator], &free, LEAST_WANTED);
            offers[locate(point, offers.iter().map(chance))?.0]
        }
        None => movers
            .iter()
            .flat_map(|&initiator| offers_to_all(view, initiator, &free, i64::MIN))
            .min_by_key(|offer| -offer.score)?,
    };
    Some(move_for(state, &drawn))
}

fn chance(offer: &Reached) -> u64 {
    offer.score.max(0) as u64
}

fn offers_to_all(view: View, initiator: Slot, responders: &[Slot], least: i64) -> Vec<Reached> {
    let mut all = Vec::new();
    for &responder in responders {
        all.append(&mut ranked(view, [initiator, responder], least, |offer| {
            offer
        }));
    }
    all
}

/// The chance in 100 of starting something. It follows the signed intensity, so that a loner speaks
/// up less than someone who is indifferent.
fn pace(state: &State, member: Slot, need: &Need) -> i64 {
    let intensity = i64::from(state.value(need.intensity, [member; 2]));
    let level = i64::from(state.value(need.level, [member; 2]));
    ((100 + intensity) * level / 200).max(LEAST_PACE)
}
