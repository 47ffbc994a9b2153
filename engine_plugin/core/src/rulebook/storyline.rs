//! Storylines: patterns of happenings in order, which share roles.

use crate::{
    ids::Step,
    name::Name,
    rulebook::{
        cause::Basis,
        logic::{Argument, Query, Sort},
        reaction::Sought,
    },
    span::Span,
    syntax::operators::Window,
};

/// A named pattern of happenings in order, such as a revenge.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Storyline {
    /// Its name in conditions and saves.
    pub id: Name,
    /// Its name for players.
    pub title: Name,
    /// Its roles, in the order in which its stages name them.
    pub roles: Vec<Name>,
    /// What can fill each role, where that is settled.
    pub(crate) sorts: Vec<Option<Sort>>,
    pub(crate) stages: Vec<Stage>,
    /// How a scene recalls the whole of it.
    pub(crate) retold: Option<Name>,
    pub(crate) span: Span,
}

impl Storyline {
    /// The id of each stage, in order.
    pub fn stages(&self) -> impl ExactSizeIterator<Item = &Name> {
        self.stages.iter().map(|stage| &stage.id)
    }
}

/// One happening of a [`Storyline`].
#[derive(Debug, Default)]
pub(crate) struct Stage {
    pub id: Name,
    /// Any one will do. All name the same new roles.
    pub on: Vec<Pattern>,
    /// How many roles are filled before `when` is asked.
    pub given: usize,
    pub when: Query,
    /// The position of the stage that must have led to it.
    pub because: Option<usize>,
    /// The kinds of link by which it may have come of that. With none, any will do.
    pub through: Vec<Basis>,
    pub deadline: Option<Deadline>,
    /// What breaks the storyline off while it waits for this stage.
    pub unless: Vec<Pattern>,
    /// What the happening means to the story.
    pub says: Option<Name>,
    pub span: Span,
}

impl Stage {
    /// How many of the storyline's roles are filled once it has happened.
    pub(crate) fn filled(&self) -> usize {
        self.given + self.when.free.len()
    }
}

/// That a stage must come `within` so many steps of the one at position `since`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline {
    pub within: Step,
    pub since: usize,
}

/// What one happening must be, all at once.
#[derive(Debug)]
pub(crate) struct Pattern {
    pub parts: Vec<Sought>,
    /// As it was written.
    pub source: Name,
    pub span: Span,
}

/// Asks whether a match of a storyline has got so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Reach {
    /// A position in the book's storylines.
    pub storyline: usize,
    /// The position of the stage, which is the last for a complete match.
    pub stage: usize,
    /// When that stage must have happened.
    pub window: Window,
}

/// A [`Reach`], put to those in a storyline's first roles. There is at least one.
#[derive(Clone, Debug)]
pub(crate) struct StorylineProbe {
    pub reach: Reach,
    pub args: Vec<Argument>,
}
