//! A table of volitions that follows a society.

use super::Society;
use crate::{error::Error, eval::table::Table, ids::MemberId};

/// Everyone's volitions toward everyone on stage, kept current at the cost of what changed.
///
/// It can follow a society through play, undo and reloads, or move to another.
#[derive(Clone, Default)]
pub struct VolitionTable(Table);

impl VolitionTable {
    /// Re-scores the pairs that a change can have reached since the last call, and says how many.
    pub fn update(&mut self, society: &Society) -> Result<usize, Error> {
        self.0.update(&society.finished().engine)
    }

    /// As [`Society::volitions`], if both were on stage at the last update.
    pub fn get(&self, decider: MemberId, toward: MemberId) -> Option<&[i64]> {
        self.0.get(decider, toward)
    }
}
