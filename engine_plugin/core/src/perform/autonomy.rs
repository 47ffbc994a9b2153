//! What a character does with a step of their own.

use std::collections::BTreeSet;

use super::{
    act::{Detail, Played},
    conversation, exchange,
};
use crate::{
    decide::initiative::{Initiative, initiative},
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
        }
    }

    /// Whether a member has had their part in it.
    pub fn is_busy(&self, member: MemberId) -> bool {
        self.busy.contains(&member)
    }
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
        let slot = engine.state().cast.require(member)?;
        reach.retain(|&other| !round.is_busy(other));
        match engine.look(|view| initiative(view, slot, &reach))? {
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
