//! Events about stories, past moves and saves.

use bevy::prelude::*;
use cif_core::{Name, PastMove, Scene};

use crate::Hint;

/// A society has started afresh, as [`BeginStory`](crate::BeginStory) asked. Unless it is free play,
/// [`DayBegan`] follows.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct StoryBegan {
    /// Which society.
    #[event_target]
    pub society: Entity,
}

/// A day of a story has begun, and its cast is on stage.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct DayBegan {
    /// Which society.
    #[event_target]
    pub society: Entity,
    /// The day's position, from 0.
    pub day: usize,
    /// The day's title.
    pub title: Name,
    /// What opens it.
    pub scene: Scene,
}

/// A story's last day has ended.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct StoryEnded {
    /// Which society.
    #[event_target]
    pub society: Entity,
    /// The id of the ending that was earned.
    pub ending: Name,
    /// The ending's title.
    pub title: Name,
    /// How it is told.
    pub scene: Scene,
}

/// One of a story's goals has been met, or lost again.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct GoalChanged {
    /// Which society.
    #[event_target]
    pub society: Entity,
    /// The goal's id.
    pub goal: Name,
    /// Whether it is met now.
    pub met: bool,
}

/// A move is over, with its triggers and any unasked turn, and has joined the society's
/// [`PastMoves`](crate::PastMoves). It derefs to that [`PastMove`].
#[derive(EntityEvent, Clone, Debug, Deref)]
#[non_exhaustive]
pub struct MoveMade {
    /// Which society.
    #[event_target]
    pub society: Entity,
    /// Its position among the past moves.
    pub position: usize,
    /// What was done, and what came of it.
    #[deref]
    pub past_move: PastMove,
}

/// A society has moved to another point among its [`PastMoves`](crate::PastMoves): by a request, or
/// because [`LiveSociety::replace`](crate::LiveSociety::replace) went to another step.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct Rewound {
    /// Which society.
    #[event_target]
    pub society: Entity,
    /// How many past moves there are now.
    pub moves: usize,
}

/// A society has taken up a save, as [`LoadSave`](crate::LoadSave) asked.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct SaveLoaded {
    /// Which society.
    #[event_target]
    pub society: Entity,
    /// What in the save no longer applies.
    pub notes: Vec<String>,
}

/// The answer to [`FindHint`](crate::FindHint).
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct HintFound {
    /// Which society.
    #[event_target]
    pub society: Entity,
    /// The goal's id.
    pub goal: Name,
    /// What to do next.
    pub hint: Hint,
}
