//! The usual policy: play, run the reactions and triggers, and move on a step.

use std::sync::Arc;

use super::{
    act::{Detail, Played},
    aftermath,
    step::{Advanced, advance},
};
use crate::{
    error::Error,
    eval::Engine,
    state::{history::Happening, storylines::Development},
};

/// All that one turn did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Turn {
    /// The exchange, then its follow-ups.
    pub played: Vec<Played>,
    /// Each reaction that fired, with its scene.
    pub reactions: Vec<Played>,
    /// Each firing of a trigger that changed or emitted something.
    pub triggered: Vec<Arc<Happening>>,
    /// What became of storylines, up to the end of the triggers.
    pub storylines: Vec<Development>,
    /// What the new step brought.
    pub advanced: Advanced,
}

impl Turn {
    /// Every happening of the turn, in order.
    pub fn happenings(&self) -> impl Iterator<Item = &Arc<Happening>> {
        let played = self
            .played
            .iter()
            .chain(&self.reactions)
            .map(|played| &played.happening);
        let mut all: Vec<_> = played
            .chain(&self.triggered)
            .chain(&self.advanced.expired)
            .collect();
        all.sort_by_key(|happening| happening.id);
        all.into_iter()
    }

    /// All that became of storylines in the turn, in order.
    pub fn developments(&self) -> impl Iterator<Item = &Development> {
        self.storylines.iter().chain(&self.advanced.storylines)
    }
}

/// Ends the turn in which these were played.
pub(crate) fn end_turn(
    engine: &mut Engine,
    played: Vec<Played>,
    detail: Detail,
) -> Result<Turn, Error> {
    let aftermath = aftermath::run(engine, detail)?;
    Ok(Turn {
        played,
        advanced: advance(engine),
        ..aftermath
    })
}
