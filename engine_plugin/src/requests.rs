//! What a game asks for, by triggering an event. A society carries out its requests in order, later
//! in the frame.

use std::sync::Arc;

use bevy::prelude::*;
use cif_core::{Choice, Name, Report, SavedStory, Snapshot, Trace, Verdict};

/// Asks for an exchange to be played. [`SocialOffer::play`](crate::SocialOffer::play) makes one.
///
/// In a story it takes one of the day's turns.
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
    /// The third roles of an offer that are filled by members who have no entity, by id.
    pub(crate) unembodied: Vec<(Name, Name)>,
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
            unembodied: Vec::new(),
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
///
/// If the story lists it in `conversations`, it takes one of the day's turns, and it and each beat are moves.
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

/// Starts a society afresh, playing a story or freely. It gains a [`LiveStory`](crate::LiveStory).
///
/// If its world is still loading, this waits.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct BeginStory {
    /// Which society.
    pub society: Entity,
    /// [`Trace::story`] or [`Trace::free`]. Any moves in it are made at once, without their events.
    pub trace: Trace,
}

impl BeginStory {
    /// The story of a trace, in this society.
    pub fn new(society: Entity, trace: Trace) -> Self {
        Self { society, trace }
    }
}

/// Goes on to the next day of this society's story, or to its ending.
#[derive(Event, Clone, Copy, Debug)]
pub struct EndDay(pub Entity);

/// Takes back the last of this society's [`PastMoves`](crate::PastMoves), and all that has happened since.
#[derive(Event, Clone, Copy, Debug)]
pub struct Undo(pub Entity);

/// Goes back to just before one of a society's [`PastMoves`](crate::PastMoves).
#[derive(Event, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Rewind {
    /// Which society.
    pub society: Entity,
    /// The position of the move, which is also how many are left.
    pub before: usize,
}

impl Rewind {
    /// To just before the move at this position.
    pub fn new(society: Entity, before: usize) -> Self {
        Self { society, before }
    }
}

/// Swaps a saved story into a society. Members keep their entities, by id.
///
/// If its world is still loading, this waits. If the save is refused, the old story goes on.
#[derive(Event, Clone, Debug)]
pub struct LoadSave {
    /// Which society.
    pub society: Entity,
    pub(crate) save: Arc<Save>,
}

#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "it is only ever behind an `Arc`")]
pub(crate) enum Save {
    Snapshot(Snapshot),
    Story(SavedStory),
}

impl LoadSave {
    /// Loads what [`Society::snapshot`](cif_core::Society::snapshot) gave. Any story that was being played ends.
    pub fn snapshot(society: Entity, snapshot: Snapshot) -> Self {
        let save = Arc::new(Save::Snapshot(snapshot));
        Self { society, save }
    }

    /// Loads what [`Social::save_story`](crate::Social::save_story) gave, with its past moves if
    /// the world still leads through them.
    pub fn story(society: Entity, story: SavedStory) -> Self {
        let save = Arc::new(Save::Story(story));
        Self { society, save }
    }
}

/// Searches for a way to one of a story's goals, off the main thread. [`HintFound`](crate::HintFound)
/// answers, unless a move is made or taken back first, or another hint is asked for.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct FindHint {
    /// Which society.
    pub society: Entity,
    /// The goal's id.
    pub goal: Name,
}

impl FindHint {
    /// A hint for the goal with this id.
    pub fn new(society: Entity, goal: impl Into<Name>) -> Self {
        let goal = goal.into();
        Self { society, goal }
    }
}

/// Any one request, as it was triggered.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is named for the event that it holds")]
pub enum Request {
    PlayExchange(PlayExchange),
    ReportHappening(ReportHappening),
    AdvanceStep(AdvanceStep),
    BeginConversation(BeginConversation),
    Speak(Speak),
    Interrupt(Interrupt),
    BeginStory(BeginStory),
    EndDay(EndDay),
    Undo(Undo),
    Rewind(Rewind),
    LoadSave(LoadSave),
    FindHint(FindHint),
}
