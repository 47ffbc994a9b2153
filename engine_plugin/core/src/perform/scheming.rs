//! Searches a few moves ahead for what a character wants, in the world as they believe it to be.
//!
//! Half of an ambition's positions go to first moves, and the rest to following up the best two lines at
//! each depth. Nobody else moves meanwhile. A line counts only for how much nearer it gets than doing nothing
//! for as long would, so nobody takes credit for a drift.

mod search;

use std::fmt;

use self::search::Search;
use crate::{
    decide::{ambitions::pursuit, moves::Move},
    error::Error,
    eval::Engine,
    ids::MemberId,
    name::Name,
    state::cast::Slot,
};

/// What a character means to do about an ambition. It prints as a few lines of words.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// The ambition's id.
    pub ambition: Name,
    /// What they want: a sentence without its full stop.
    pub why: String,
    /// At least one. They plan afresh after each.
    pub moves: Vec<PlannedMove>,
    /// Whether they expect the moves to get them what they want, and not only nearer to it.
    pub suffices: bool,
}

/// One move of a [`Plan`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlannedMove {
    /// What they would play.
    pub the_move: Move,
    /// The move and what they hope for from it: a sentence without its full stop.
    pub text: String,
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.", self.why)?;
        for (number, planned) in (1..).zip(&self.moves) {
            write!(f, "\n{number}. {}.", planned.text)?;
        }
        Ok(())
    }
}

/// A character's plan among everyone on stage. With their ambition's weight, each move scores at least so much.
pub(crate) fn plan(engine: &Engine, member: MemberId, least: i64) -> Result<Option<Plan>, Error> {
    let state = engine.state();
    let schemer = state.cast.require(member)?;
    if state.book.ambitions.is_empty() || !state.is_free(schemer) {
        return Ok(None);
    }
    let others = state.cast.on_stage().filter(|&other| other != schemer);
    Scheming::new(engine, schemer, others.collect(), least).finish()
}

/// A search through a character's ambitions, in authored order, for the first that they can do anything about.
/// It can be done a little at a time, and holds the story as it was when it began.
#[derive(Clone)]
pub(crate) struct Scheming {
    engine: Engine,
    schemer: Slot,
    others: Vec<Slot>,
    least: i64,
    /// The position of the next ambition to take up.
    next: usize,
    search: Option<Search>,
    found: Option<Plan>,
}

impl Scheming {
    pub(crate) fn new(engine: &Engine, schemer: Slot, others: Vec<Slot>, least: i64) -> Self {
        Self {
            engine: engine.clone(),
            schemer,
            others,
            least,
            next: 0,
            search: None,
            found: None,
        }
    }

    pub(crate) fn schemer(&self) -> MemberId {
        self.engine.state().cast[self.schemer].id
    }

    /// Does the next small piece of the search. False once none is left.
    pub(crate) fn work(&mut self) -> Result<bool, Error> {
        if let Some(mut search) = self.search.take() {
            if search.work(&self.engine, &self.others)? {
                self.search = Some(search);
            } else {
                self.found = search.into_plan(&self.engine)?;
            }
            return Ok(true);
        }
        let ambitions = &self.engine.state().book.ambitions;
        let Some(ambition) = ambitions.get(self.next).filter(|_| self.found.is_none()) else {
            return Ok(false);
        };
        if let Some(binding) = self
            .engine
            .look(|view| pursuit(view, ambition, self.schemer))?
        {
            self.search = Some(Search::new(&self.engine, self.next, binding, self.least)?);
        }
        self.next += 1;
        Ok(true)
    }

    pub(crate) fn finish(mut self) -> Result<Option<Plan>, Error> {
        while self.work()? {}
        Ok(self.found)
    }
}

impl fmt::Debug for Scheming {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the scheming of {}", self.schemer())
    }
}
