//! What has changed since an earlier moment, for whatever mirrors a society.

use super::Society;
use crate::state::{listing::Fact, mark::Moment};

/// A society's cast and facts at one moment. It shares them, so it is cheap to take.
#[derive(Clone)]
pub struct Mark(Moment);

impl Mark {
    /// Marks how things stand now.
    pub fn of(society: &Society) -> Self {
        Self(Moment::of(society.state()))
    }

    /// Whether nobody has joined, left, changed their profile or gone on or off stage.
    pub fn has_same_cast(&self, society: &Society) -> bool {
        self.0.has_same_cast(society.state())
    }

    /// The facts whose values differ now, in no particular order, with reciprocal ones both ways.
    /// `None` if the two have too little in common to tell, as under another rulebook.
    pub fn changes<'a>(&self, society: &'a Society) -> Option<Vec<Fact<'a>>> {
        self.0.changes(society.state())
    }
}
