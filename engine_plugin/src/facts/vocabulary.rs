//! Which component holds each type of fact.

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex, PoisonError},
};

use bevy::prelude::*;
use cif_core::{Direction, FactType, Rulebook};

/// One of the five components that hold facts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FactComponent {
    Traits,
    Statuses,
    Relationships,
    Networks,
    Attributes,
}

impl FactComponent {
    pub(crate) const ALL: [Self; 5] = [
        Self::Traits,
        Self::Statuses,
        Self::Relationships,
        Self::Networks,
        Self::Attributes,
    ];

    pub(crate) fn of(kind: &FactType) -> Self {
        match (kind.flag, kind.direction) {
            (true, Direction::Undirected) if kind.duration.is_none() => Self::Traits,
            (true, Direction::Undirected | Direction::Directed) => Self::Statuses,
            (true, Direction::Reciprocal) => Self::Relationships,
            (false, Direction::Directed | Direction::Reciprocal) => Self::Networks,
            (false, Direction::Undirected) => Self::Attributes,
        }
    }

    /// What is wrong with looking for a type here, if anything.
    pub(crate) fn misfit(self, kind: &FactType) -> Option<String> {
        let right = Self::of(kind);
        (right != self).then(|| format!("`{}` belongs in `{right:?}`, not `{self:?}`", kind.key))
    }

    /// Whether a name that the world lacks would read just as an unset fact does.
    fn hides_unknown_names(self) -> bool {
        !matches!(self, Self::Networks | Self::Attributes)
    }
}

/// A world's types, as all the components of one society share them.
pub(crate) struct Vocabulary {
    pub book: Arc<Rulebook>,
    /// The mistaken reads that have been warned of. A game repeats them every frame.
    warned: Mutex<BTreeSet<(FactComponent, usize, String)>>,
}

impl Vocabulary {
    pub(crate) fn new(book: Arc<Rulebook>) -> Self {
        Self {
            book,
            warned: Mutex::default(),
        }
    }

    /// The type that a game means to read. The first time that a read is mistaken, it warns.
    pub(super) fn type_read(
        &self,
        through: FactComponent,
        name: &str,
        places: usize,
    ) -> Option<&FactType> {
        let kind = self.book.fact_type(name, places).ok();
        if kind.is_none_or(|kind| FactComponent::of(kind) != through) {
            let mut warned = self.warned.lock().unwrap_or_else(PoisonError::into_inner);
            if warned.insert((through, places, name.to_owned()))
                && let Some(mistake) = self.mistake(through, name, places)
            {
                warn!("reading `{name}` from `{through:?}` finds nothing: {mistake}");
            }
        }
        kind
    }

    fn mistake(&self, through: FactComponent, name: &str, places: usize) -> Option<String> {
        let error = match self.book.fact_type(name, places) {
            Ok(kind) => return through.misfit(kind),
            Err(error) => error.to_string(),
        };
        let other_places = if places == 1 { 2 } else { 1 };
        match self.book.fact_type(name, other_places) {
            Ok(kind) => through.misfit(kind).or(Some(error)),
            Err(_) => through.hides_unknown_names().then_some(error),
        }
    }
}
