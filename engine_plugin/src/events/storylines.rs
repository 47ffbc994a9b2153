//! Events about the matches of storylines.

use std::sync::Arc;

use bevy::prelude::*;
use cif_core::{Name, Setback, StorylineMatch};

/// The first stage of a storyline has happened, and there are more.
///
/// The events of storylines come after those of the triggers that follow a happening, or else with the
/// step. An undo or a load brings none: read [`storylines`](cif_core::Society::storylines) afresh.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct StorylineBegan {
    /// Which society.
    #[event_target]
    pub society: Entity,
    /// The match. It keeps its `id` in later events.
    pub found: Arc<StorylineMatch>,
    /// The entity in each of its roles, where there is one.
    pub entities: Vec<(Name, Entity)>,
}

/// Another stage of a storyline has happened, and there are more.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct StorylineAdvanced {
    /// Which society.
    #[event_target]
    pub society: Entity,
    /// The match, with that stage.
    pub found: Arc<StorylineMatch>,
    /// The entity in each of its roles, where there is one.
    pub entities: Vec<(Name, Entity)>,
}

/// The last stage of a storyline has happened.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct StorylineCompleted {
    /// Which society.
    #[event_target]
    pub society: Entity,
    /// The match.
    pub found: Arc<StorylineMatch>,
    /// The entity in each of its roles, where there is one.
    pub entities: Vec<(Name, Entity)>,
}

/// A storyline that had begun will never be complete.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct StorylineBrokeOff {
    /// Which society.
    #[event_target]
    pub society: Entity,
    /// The match, as far as it got.
    pub found: Arc<StorylineMatch>,
    /// The entity in each of its roles, where there is one.
    pub entities: Vec<(Name, Entity)>,
    /// Why.
    pub setback: Setback,
}
