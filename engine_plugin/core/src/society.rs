//! One running story: its cast, facts and history.

pub(crate) mod cast;
pub(crate) mod facts;
pub(crate) mod history;
pub(crate) mod mark;
pub(crate) mod memory;
mod opening;
pub(crate) mod snapshot;
pub(crate) mod track;
pub(crate) mod write;

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    sync::Arc,
};

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use self::{cast::Cast, facts::Facts, history::History, memory::Memories};
use crate::{MemberId, Name, OpenConversation, Rulebook, eval::fast::Index};

/// A tick of social time. The story starts at 0, so backstory has negative steps.
pub type Step = i32;

/// One running story of a world: who is in it, what is so, and what has happened.
///
/// Clones share what they have in common, so cloning is the way to preview, undo and search.
/// The same world, seed and moves always give the same story, and asking changes nothing.
#[derive(Clone)]
pub struct Society {
    pub(crate) book: Arc<Rulebook>,
    pub(crate) seed: u64,
    pub(crate) now: Step,
    /// How many outcomes and beats have played. Draws are seeded with it.
    pub(crate) moves: u64,
    pub(crate) cast: Arc<Cast>,
    pub(crate) facts: Facts,
    pub(crate) history: History,
    pub(crate) memories: Memories,
    /// When each exchange's outcomes last played.
    pub(crate) seen: Arc<BTreeMap<(Name, Name), Step>>,
    /// Bindings of edge triggers that have fired and still hold.
    pub(crate) latched: Arc<Firings>,
    /// Bindings that have fired this step, in a world that cascades.
    pub(crate) fired: Arc<Firings>,
    pub(crate) conversations: Arc<Vec<OpenConversation>>,
    pub(crate) aside: Arc<snapshot::Aside>,
    /// Absent under the plain evaluator.
    pub(crate) index: Option<Index>,
}

pub(crate) type Firings = BTreeSet<(Name, Vec<MemberId>)>;

/// How a [`Society`] evaluates its rules. Both give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluator {
    /// Rows of bits, kept up to date as facts change.
    #[default]
    Fast,
    /// Nested loops: the oracle of the tests and the baseline of the benchmarks.
    Plain,
}

/// What a seeded draw is for, so that no two draws in one move are alike.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Outcome = 1,
    Topic,
    Wording,
    Move,
    Pace,
    Goal,
    Part,
    Beat,
    Post,
}

impl Society {
    /// Starts a story, with the world's cast and backstory in place.
    pub fn new(rulebook: Arc<Rulebook>, seed: u64) -> Self {
        let cast = Cast::authored(&rulebook);
        let mut society = Self::open(rulebook, seed, cast).with_evaluator(Evaluator::Fast);
        society.latch_edges(|_| true);
        society
    }

    /// The same story under that evaluator, with nothing cached.
    #[must_use]
    pub fn with_evaluator(mut self, evaluator: Evaluator) -> Self {
        self.index = None;
        self.index = (evaluator == Evaluator::Fast).then(|| Index::new(&self));
        self
    }

    pub(crate) fn evaluator(&self) -> Evaluator {
        if self.index.is_some() {
            Evaluator::Fast
        } else {
            Evaluator::Plain
        }
    }

    /// The world that this is a story of.
    pub fn rulebook(&self) -> &Arc<Rulebook> {
        &self.book
    }

    /// The current step.
    pub fn step(&self) -> Step {
        self.now
    }

    /// The seed of all its draws.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// A number below `bound` that depends only on the seed, the move, the step and the arguments.
    pub(crate) fn draw(&self, purpose: Purpose, salt: u64, bound: u64) -> u64 {
        let mix =
            |state: u64, part: u64| Xoshiro256PlusPlus::seed_from_u64(state ^ part).next_u64();
        let bits = [0, self.moves, self.now as u64, purpose as u64, salt]
            .into_iter()
            .fold(self.seed, mix);
        ((u128::from(bits) * u128::from(bound)) >> 64) as u64
    }

    /// One of `options`, by seeded draw.
    pub(crate) fn pick<'a, T>(
        &self,
        purpose: Purpose,
        salt: u64,
        options: &'a [T],
    ) -> Option<&'a T> {
        options.get(self.draw(purpose, salt, options.len() as u64) as usize)
    }

    /// A position in `chances`, drawn in proportion to them. None if they are all zero.
    pub(crate) fn pick_weighted(
        &self,
        purpose: Purpose,
        salt: u64,
        chances: &[u64],
    ) -> Option<usize> {
        let total = chances
            .iter()
            .fold(0, |sum: u64, &chance| sum.saturating_add(chance));
        let mut left = self.draw(purpose, salt, total);
        chances
            .iter()
            .position(|&chance| left.checked_sub(chance).map(|rest| left = rest).is_none())
    }
}

impl fmt::Debug for Society {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut out = f.debug_struct("Society");
        out.field("world", &self.book.name())
            .field("seed", &self.seed)
            .field("step", &self.now)
            .finish_non_exhaustive()
    }
}
