//! The public face of the engine. Each method makes a call or two to the floors below.

mod acting;
mod autonomy;
mod cast;
pub(crate) mod causes;
mod deciding;
mod facts;
mod formerly;
mod locales;
pub(crate) mod mark;
pub(crate) mod offer;
mod pacing;
pub(crate) mod rulebook;
pub(crate) mod saving;
mod storylines;
pub(crate) mod table;

use std::{fmt, sync::Arc};

use self::{pacing::Unfinished, rulebook::Rulebook};
use crate::{
    error::Error,
    eval::{Engine, view::View},
    ids::Step,
    perform::{opening::open, triggers::latches},
    state::{State, cast::Cast},
};

/// One running story of a world: who is in it, what is so, and what has happened.
///
/// Clones share what they have in common, so cloning is the way to preview, undo and search.
/// The same world, seed and moves always give the same story, and asking changes nothing.
#[derive(Clone)]
pub struct Society {
    rulebook: Arc<Rulebook>,
    engine: Engine,
    unfinished: Option<Box<Unfinished>>,
}

/// How a [`Society`] evaluates its rules. Both give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluator {
    /// Answers that are kept, and brought up to date from each change.
    #[default]
    Fast,
    /// Nested loops: the oracle of the tests and the baseline of the benchmarks.
    Plain,
}

impl Society {
    /// Starts a story, with the world's cast and backstory in place.
    pub fn new(rulebook: Arc<Rulebook>, seed: u64) -> Self {
        let state = open(&rulebook.book, seed, Cast::of(&rulebook.book));
        let mut society = Self::of(rulebook, state, Evaluator::Fast);
        latches::latch(&mut society.engine, |_| true);
        society
    }

    /// The same story under that evaluator, with nothing cached.
    #[must_use]
    pub fn with_evaluator(mut self, evaluator: Evaluator) -> Self {
        self.finish();
        Self::of(self.rulebook, self.engine.into_state(), evaluator)
    }

    /// The world that this is a story of.
    pub fn rulebook(&self) -> &Arc<Rulebook> {
        &self.rulebook
    }

    /// The current step.
    pub fn step(&self) -> Step {
        self.state().now
    }

    /// The seed of all its draws.
    pub fn seed(&self) -> u64 {
        self.state().seed
    }

    fn of(rulebook: Arc<Rulebook>, mut state: State, evaluator: Evaluator) -> Self {
        state.set_locale(rulebook.locale.clone());
        let program = (evaluator == Evaluator::Fast).then(|| rulebook.program.clone());
        Self {
            engine: Engine::new(state, program),
            rulebook,
            unfinished: None,
        }
    }

    #[inline]
    pub(crate) fn state(&self) -> &State {
        self.engine.state()
    }

    #[inline]
    pub(crate) fn look<T>(&self, ask: impl FnOnce(View) -> T) -> Result<T, Error> {
        self.engine.look(ask)
    }

    pub(crate) fn engine(&self) -> &Engine {
        &self.engine
    }

    /// The engine, to change. Every change comes through here, so none meets a step half taken.
    pub(crate) fn engine_mut(&mut self) -> &mut Engine {
        self.finish();
        &mut self.engine
    }
}

impl fmt::Debug for Society {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Society")
            .field("world", &self.rulebook.name())
            .field("seed", &self.seed())
            .field("step", &self.step())
            .finish_non_exhaustive()
    }
}
