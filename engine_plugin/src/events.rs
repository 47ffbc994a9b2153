//! Requests, which a game triggers, and results, which it observes. Requests are carried out in
//! order, later in the frame; results arrive once the components show them.

use std::sync::Arc;

use bevy::prelude::*;
use cif_core::{Advanced, Choice, Diagnostics, Happening, Name, Played, Report, Step, Verdict};

use crate::SocialError;

/// Asks for an exchange to be played. [`SocialOffer::play`](crate::SocialOffer::play) makes one.
#[derive(Event, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayExchange {
    /// Who starts it.
    pub initiator: Entity,
    /// Who answers.
    pub responder: Entity,
    /// The exchange's name.
    pub exchange: Name,
    /// Who fills third roles. Any left out go to the binding that scores best.
    pub roles: Vec<(Name, Entity)>,
    /// A verdict that overrules the responder.
    pub verdict: Option<Verdict>,
}

impl PlayExchange {
    /// Leaves third roles and the verdict to the rules.
    pub fn new(initiator: Entity, responder: Entity, exchange: impl Into<Name>) -> Self {
        Self {
            initiator,
            responder,
            exchange: exchange.into(),
            roles: Vec::new(),
            verdict: None,
        }
    }
}

/// Tells a society of something that happened in the game. The members named in it say which society.
#[derive(Event, Clone, Debug)]
pub struct ReportHappening(pub Report<Entity>);

/// Asks for a step to pass in this society, whatever its [`Pace`](crate::Pace). Autonomous characters act first.
#[derive(Event, Clone, Copy, Debug)]
pub struct AdvanceStep(pub Entity);

/// Opens a conversation, which then waits for [`Speak`] or for an autonomous character's turn.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct BeginConversation {
    /// The conversation's name.
    pub name: Name,
    /// In the order of its roles.
    pub participants: Vec<Entity>,
}

impl BeginConversation {
    /// A conversation among these people.
    pub fn new(name: impl Into<Name>, participants: impl IntoIterator<Item = Entity>) -> Self {
        Self {
            name: name.into(),
            participants: participants.into_iter().collect(),
        }
    }
}

/// Plays the next beat of a conversation.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct Speak {
    /// Anyone who is in it.
    pub participant: Entity,
    /// What to play, unless that is left to a draw.
    pub choice: Option<Choice>,
}

impl Speak {
    /// Plays one of [`Social::choices`](crate::Social::choices).
    pub fn chosen(participant: Entity, choice: Choice) -> Self {
        Self {
            participant,
            choice: Some(choice),
        }
    }

    /// Lets whoever's turn it is draw for themselves.
    pub fn drawn(participant: Entity) -> Self {
        Self {
            participant,
            choice: None,
        }
    }
}

/// Ends the conversation that this character is in, without its completion.
#[derive(Event, Clone, Copy, Debug)]
pub struct Interrupt(pub Entity);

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

/// A society's world has mistakes. If it was running, it goes on under the last good one.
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

/// A conversation is over: played out, interrupted, timed out, or left by a despawned character.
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

/// A trigger has fired and changed something. It derefs to its [`Happening`].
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

/// A request, or a write to a component, could not be carried out. It is also logged.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct RequestRefused {
    /// Which society, if that much was clear.
    pub society: Option<Entity>,
    /// Why.
    pub error: SocialError,
}

impl RequestRefused {
    pub(crate) fn logged(society: Option<Entity>, error: SocialError) -> Self {
        warn!("{error}");
        Self { society, error }
    }
}
