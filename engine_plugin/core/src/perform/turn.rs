//! The usual policy: play, run the triggers, and move on a step.

use std::sync::Arc;

use super::{
    act::Played,
    step::{Advanced, advance},
    triggers,
};
use crate::{error::Error, eval::Engine, state::history::Happening};

/// All that one turn did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Turn {
    /// The exchange, then its follow-ups.
    pub played: Vec<Played>,
    /// Each firing of a trigger that changed or emitted something.
    pub triggered: Vec<Arc<Happening>>,
    /// What the new step brought.
    pub advanced: Advanced,
}

impl Turn {
    /// Every happening of the turn, in order.
    pub fn happenings(&self) -> impl Iterator<Item = &Arc<Happening>> {
        let played = self.played.iter().map(|played| &played.happening);
        played.chain(&self.triggered).chain(&self.advanced.expired)
    }
}

/// Ends the turn in which these were played.
pub(crate) fn end_turn(engine: &mut Engine, played: Vec<Played>) -> Result<Turn, Error> {
    let triggered = triggers::run(engine)?;
    Ok(Turn {
        played,
        triggered,
        advanced: advance(engine),
    })
}
