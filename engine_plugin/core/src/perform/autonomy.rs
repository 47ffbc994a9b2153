//! What a character does with a step of their own.

use std::collections::BTreeSet;

use super::{
    act::{Detail, Played},
    conversation, exchange,
    scheming::Scheming,
};
use crate::{
    decide::{
        initiative::{Initiative, LEAST_WANTED, company, impulse},
        offer::offer_for,
    },
    error::Error,
    eval::Engine,
    ids::MemberId,
    state::conversations::OpenConversation,
};

/// One step's worth of characters acting for themselves. Each takes part in one thing at most.
#[derive(Clone, Debug, Default)]
pub struct Round {
    /// Those who have acted, or been acted on.
    busy: BTreeSet<MemberId>,
    /// The search of whoever is about to act, if it has been begun ahead.
    scheming: Option<Box<Scheming>>,
}

/// What one character did in a [`Round`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Acted {
    /// An exchange and its follow-ups, or a beat and its completion.
    pub played: Vec<Played>,
    /// The conversation that ended with it.
    pub ended: Option<OpenConversation>,
}

impl Round {
    /// A round that these members sit out.
    pub fn without(members: impl IntoIterator<Item = MemberId>) -> Self {
        Self {
            busy: members.into_iter().collect(),
            scheming: None,
        }
    }

    /// Whether a member has had their part in it.
    pub fn is_busy(&self, member: MemberId) -> bool {
        self.busy.contains(&member)
    }

    fn take_scheming(&mut self, member: MemberId) -> Option<Scheming> {
        self.scheming
            .take()
            .map(|scheming| *scheming)
            .filter(|it| it.schemer() == member)
    }
}

/// What a character would start now with those in `reach`: the first move of their plan, if they have one.
/// Their search may have been `begun` already.
pub(crate) fn initiative(
    engine: &Engine,
    member: MemberId,
    reach: &[MemberId],
    begun: Option<Scheming>,
) -> Result<Option<Initiative>, Error> {
    let state = engine.state();
    let slot = state.cast.require(member)?;
    let Some(others) = company(state, slot, reach) else {
        return Ok(None);
    };
    if !state.book.ambitions.is_empty() {
        let scheming =
            begun.unwrap_or_else(|| Scheming::new(engine, slot, others.clone(), LEAST_WANTED));
        let planned = scheming
            .finish()?
            .map(|mut plan| plan.moves.swap_remove(0).the_move);
        // The game may have changed things while they thought.
        let is_in_reach = |other: MemberId| other == member || reach.contains(&other);
        if let Some(the_move) =
            planned.filter(|it| is_in_reach(it.responder) && offer_for(engine, it).is_ok())
        {
            return Ok(Some(Initiative::Exchange(the_move)));
        }
    }
    engine.look(|view| impulse(view, slot, others))
}

/// Works on the search that [`act`] would make for a character, until the time is up. True once it is done.
pub(crate) fn ponder(
    engine: &Engine,
    round: &mut Round,
    member: MemberId,
    reach: &[MemberId],
    time_is_up: impl Fn() -> bool,
) -> Result<bool, Error> {
    let state = engine.state();
    if state.book.ambitions.is_empty() || round.is_busy(member) {
        return Ok(true);
    }
    let mut scheming = match round.take_scheming(member) {
        Some(scheming) => scheming,
        None => {
            let slot = state.cast.require(member)?;
            let reach =
                Vec::from_iter(reach.iter().copied().filter(|&other| !round.is_busy(other)));
            let Some(others) = company(state, slot, &reach) else {
                return Ok(true);
            };
            Scheming::new(engine, slot, others, LEAST_WANTED)
        }
    };
    let mut is_done = !scheming.work()?;
    while !is_done && !time_is_up() {
        is_done = !scheming.work()?;
    }
    round.scheming = Some(Box::new(scheming));
    Ok(is_done)
}

/// Lets a character start something with those in `reach`, or speak if a conversation waits for them.
pub(crate) fn act(
    engine: &mut Engine,
    round: &mut Round,
    member: MemberId,
    mut reach: Vec<MemberId>,
) -> Result<Acted, Error> {
    let is_player = engine
        .state()
        .cast
        .profile(member)
        .is_some_and(|it| it.player);
    if round.is_busy(member) || is_player {
        return Ok(Acted::default());
    }

    if engine.state().conversations.of(member).is_none() {
        reach.retain(|&other| !round.is_busy(other));
        match initiative(engine, member, &reach, round.take_scheming(member))? {
            Some(Initiative::Exchange(the_move)) => {
                let played = exchange::play(engine, &the_move, Detail::Full)?;
                round.busy.extend([the_move.initiator, the_move.responder]);
                return Ok(Acted {
                    played,
                    ended: None,
                });
            }
            Some(Initiative::Conversation { name, participants }) => {
                conversation::begin(engine, &name, &participants)?;
            }
            None => {}
        }
    }

    let open = engine.state().conversations.of(member);
    let Some(open) = open.filter(|open| open.chooser == member).cloned() else {
        return Ok(Acted::default());
    };
    let spoken = conversation::speak(engine, member, None)?;
    round.busy.extend(&open.participants);
    Ok(Acted {
        played: spoken.played,
        ended: spoken.ended.then_some(open),
    })
}
