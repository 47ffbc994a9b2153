//! What a game observes. Each event arrives once the components show it.

mod members;
mod stories;
mod storylines;

use std::sync::Arc;

use bevy::prelude::*;
use cif_core::{Advanced, CastChange, Diagnostics, Happening, Name, Played, Signal, Step};

pub use self::{members::*, stories::*, storylines::*};
use crate::{Request, SocialError};

/// A society has started, or has taken up an edit to its world.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct WorldLoaded {
    /// Which society.
    #[event_target]
    pub society: Entity,
    /// Whether the story was already running.
    pub reloaded: bool,
    /// What in the story no longer applies.
    pub notes: Vec<String>,
}

/// A society's world has mistakes, or can't be read. If it was running, it goes on under the last good one.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct WorldBroken {
    /// Which society.
    #[event_target]
    pub society: Entity,
    /// Each mistake, with its place.
    pub diagnostics: Diagnostics,
}

/// An exchange has played. It derefs to [`Played`], for the scene, the response and the changes.
#[derive(EntityEvent, Clone, Debug, Deref)]
#[non_exhaustive]
pub struct ExchangePlayed {
    /// Which society.
    #[event_target]
    pub society: Entity,
    /// Who started it.
    pub initiator: Entity,
    /// Who answered.
    pub responder: Entity,
    /// What happened.
    #[deref]
    pub played: Played,
}

/// A beat of a conversation has played, or its completion. It derefs to [`Played`].
#[derive(EntityEvent, Clone, Debug, Deref)]
#[non_exhaustive]
pub struct BeatPlayed {
    /// Which society.
    #[event_target]
    pub society: Entity,
    /// What happened.
    #[deref]
    pub played: Played,
}

/// A conversation is over: played out, interrupted, timed out, or left by someone in it.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct ConversationEnded {
    /// Which society.
    #[event_target]
    pub society: Entity,
    /// The conversation's name.
    pub name: Name,
    /// Those who took part.
    pub participants: Vec<Entity>,
}

/// A trigger has fired and done something. It derefs to its [`Happening`].
#[derive(EntityEvent, Clone, Debug, Deref)]
#[non_exhaustive]
pub struct TriggerFired {
    /// Which society.
    #[event_target]
    pub society: Entity,
    /// Its entry in history.
    #[deref]
    pub happening: Arc<Happening>,
}

/// A reaction has fired. It derefs to [`Played`], for the scene and the changes.
#[derive(EntityEvent, Clone, Debug, Deref)]
#[non_exhaustive]
pub struct ReactionPlayed {
    /// Which society.
    #[event_target]
    pub society: Entity,
    /// Who reacted, unless the world did.
    pub by: Option<Entity>,
    /// What happened.
    #[deref]
    pub played: Played,
}

/// An effect has made a character, or moved one on or off stage.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct CastChanged {
    /// Which society.
    #[event_target]
    pub society: Entity,
    /// What changed, and for which member.
    pub change: CastChange,
    /// Their entity. A new character has none in a society that spawns no members, and stays off stage
    /// until one [`Embodies`](crate::Embodies) them.
    pub member: Option<Entity>,
    /// What changed it.
    pub happening: Arc<Happening>,
}

/// A step has passed.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct StepAdvanced {
    /// Which society.
    #[event_target]
    pub society: Entity,
    /// The new step.
    pub step: Step,
    /// What ran out.
    pub advanced: Advanced,
}

/// An effect has emitted a signal, for the game to act on. It derefs to the [`Signal`], for its name
/// and numbers.
///
/// Previews, hints, undo and loading send none.
#[derive(EntityEvent, Clone, Debug, Deref)]
#[non_exhaustive]
pub struct SignalEmitted {
    /// Which society.
    #[event_target]
    pub society: Entity,
    /// Who fills each role, of those who have an entity.
    pub entities: Vec<(Name, Entity)>,
    /// What was emitted.
    #[deref]
    pub signal: Signal,
    /// What emitted it.
    pub happening: Arc<Happening>,
}

impl SignalEmitted {
    /// The entity in one of the signal's roles.
    pub fn entity_in(&self, role: &str) -> Option<Entity> {
        entity_in(&self.entities, role)
    }
}

/// A request, or a write to a component, could not be carried out. It is also logged.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct RequestRefused {
    /// Which society, if that much was clear.
    pub society: Option<Entity>,
    /// Which request. None for a write, a newcomer or anything else that was no request.
    pub request: Option<Request>,
    /// Why.
    pub error: SocialError,
}

impl RequestRefused {
    pub(crate) fn logged(
        society: Option<Entity>,
        request: Option<Request>,
        error: SocialError,
    ) -> Self {
        warn!("{error}");
        Self {
            society,
            request,
            error,
        }
    }
}

fn entity_in(roles: &[(Name, Entity)], role: &str) -> Option<Entity> {
    let &(_, entity) = roles.iter().find(|(name, _)| name == role)?;
    Some(entity)
}
