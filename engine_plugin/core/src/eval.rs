//! Answers questions about a story: whether conditions hold, who fits them, and what rules sum to.
//!
//! There are two evaluators with one meaning. [`atom`] says what each kind of condition means, and
//! [`plain`] fills roles with nested loops; together they are the oracle. [`fast`] keeps answers
//! and brings them up to date from each change. A [`View`] is the one interface to both.

mod atom;
pub(crate) mod binding;
pub(crate) mod cost;
pub(crate) mod fast;
mod meter;
pub(crate) mod motive;
mod plain;
mod reader;
pub(crate) mod table;
mod timeline;
mod total;
pub(crate) mod tree;
pub(crate) mod view;

use std::sync::Arc;

use self::{
    fast::{
        index::Index,
        program::Program,
        watch::{Leads, Watch},
    },
    meter::Meter,
    view::View,
};
use crate::{
    error::Error,
    state::{State, cast::Slot},
};

/// A story's state, and the index that the fast evaluator derives from it.
///
/// Every write goes through [`write`](Self::write), which keeps the two in step.
#[derive(Clone)]
pub(crate) struct Engine {
    state: State,
    /// Absent under the plain evaluator.
    index: Option<Index>,
}

impl Engine {
    /// Evaluates a state with a program of its rulebook, or else plainly.
    pub(crate) fn new(mut state: State, program: Option<Arc<Program>>) -> Self {
        state.touched = Vec::new();
        let index = program.map(|program| Index::new(program, &state));
        Self { state, index }
    }

    #[inline]
    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    pub(crate) fn into_state(self) -> State {
        self.state
    }

    pub(crate) fn is_fast(&self) -> bool {
        self.index.is_some()
    }

    /// Asks something of the truth. Fails if a rule explores too many bindings on the way.
    #[inline]
    pub(crate) fn look<T>(&self, ask: impl FnOnce(View) -> T) -> Result<T, Error> {
        let meter = Meter::default();
        let answer = ask(View::new(self, &meter));
        match meter.exhausted_by() {
            Some(rule) => Err(Error::TooManyBindings(self.state.book.sources.place(rule))),
            None => Ok(answer),
        }
    }

    /// Changes the state, then updates whatever the change reaches.
    pub(crate) fn write<T>(&mut self, change: impl FnOnce(&mut State) -> T) -> T {
        let result = change(&mut self.state);
        self.state.touch_talkers();
        if let Some(index) = &mut self.index {
            index.follow(&self.state);
        }
        self.state.touched.clear();
        result
    }

    /// Moves the clock on a step. Call [`catch_up`](Self::catch_up) until it is done.
    pub(crate) fn tick(&mut self) {
        self.state.now = self.state.now.saturating_add(1);
        if let Some(index) = &mut self.index {
            index.tick(&self.state);
        }
    }

    /// Gives the story another seed, and so other draws.
    pub(crate) fn reseed(&mut self, seed: u64) {
        self.state.seed = seed;
        // Only what depends on the step depends on the seed.
        if let Some(index) = &mut self.index {
            index.tick(&self.state);
        }
    }

    /// Updates one of the answers that the new step may have changed. False once none is left.
    pub(crate) fn catch_up(&mut self) -> bool {
        let index = self.index.as_mut();
        index.is_some_and(|index| index.catch_up(&self.state))
    }

    /// The members for whom a watched trigger's conditions may have changed, as its first role.
    pub(crate) fn leads(&self, watch: Watch) -> &Leads {
        match &self.index {
            Some(index) => index.watches.leads(watch),
            None => &Leads::Anyone,
        }
    }

    /// Takes the [`leads`](Self::leads), which start afresh.
    pub(crate) fn take_leads(&mut self, watch: Watch) -> Leads {
        match &mut self.index {
            Some(index) => index.watches.take(watch),
            None => Leads::Anyone,
        }
    }

    /// Asks for a lead, or for anyone, to be looked at again whether or not anything changes.
    pub(crate) fn keep_lead(&mut self, watch: Watch, lead: Option<Slot>) {
        if let Some(index) = &mut self.index {
            index.watches.add(watch, lead, self.state.cast.slots());
        }
    }
}
