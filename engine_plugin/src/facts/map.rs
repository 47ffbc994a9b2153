//! What each of the five fact components holds.

use std::{fmt, sync::Arc};

use bevy::{
    ecs::entity::{EntityMapper, MapEntities},
    prelude::*,
};
use cif_core::FactType;

use super::{FactComponent, Vocabulary};

/// The facts that differ from their defaults.
#[derive(Reflect, Clone, Default)]
pub(crate) struct FactMap {
    /// Sorted by name, then by the other member.
    pub entries: Vec<Entry>,
    /// Where defaults come from, once the member has joined.
    #[reflect(ignore, clone)]
    pub vocabulary: Option<Arc<Vocabulary>>,
}

#[derive(Reflect, Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry {
    pub name: String,
    pub other: Option<Entity>,
    pub value: i32,
}

impl FactMap {
    /// A value as a game reads it, through one of the components.
    pub(super) fn get(
        &self,
        through: FactComponent,
        name: &str,
        other: Option<Entity>,
    ) -> Option<i32> {
        if let Some(value) = self.stored(name, other) {
            return Some(value);
        }
        let vocabulary = self.vocabulary.as_ref()?;
        let kind = vocabulary.type_read(through, name, places(other))?;
        Some(self.stored(&kind.key, other).unwrap_or(kind.default))
    }

    pub(super) fn has(&self, through: FactComponent, name: &str, other: Option<Entity>) -> bool {
        self.get(through, name, other) == Some(1)
    }

    /// Writes a value as a game does. A mistake is kept, to be reported when it is gathered.
    pub(super) fn set(&mut self, name: &str, other: Option<Entity>, value: i32) {
        match self.kind(name, other) {
            Some(kind) => {
                let key = kind.key.clone();
                let differing = (value != kind.default).then_some(value);
                self.store(&key, other, differing);
            }
            None => self.store(name, other, Some(value)),
        }
    }

    /// The flags that are set.
    pub(super) fn raised(&self) -> impl Iterator<Item = (&str, Option<Entity>)> {
        let raised = self.entries.iter().filter(|entry| entry.value == 1);
        raised.map(|entry| (entry.name.as_str(), entry.other))
    }

    pub(crate) fn stored(&self, name: &str, other: Option<Entity>) -> Option<i32> {
        self.find(name, other).ok().map(|at| self.entries[at].value)
    }

    /// Adds, changes or, for `None`, removes an entry.
    pub(crate) fn store(&mut self, name: &str, other: Option<Entity>, value: Option<i32>) {
        match (self.find(name, other), value) {
            (Ok(at), Some(value)) => self.entries[at].value = value,
            (Ok(at), None) => drop(self.entries.remove(at)),
            (Err(at), Some(value)) => {
                let name = name.to_owned();
                self.entries.insert(at, Entry { name, other, value });
            }
            (Err(_), None) => {}
        }
    }

    /// Restores the order, which reflection and mapping don't keep.
    pub(crate) fn tidy(&mut self) {
        self.entries.sort_unstable();
        self.entries
            .dedup_by(|a, b| (&a.name, a.other) == (&b.name, b.other));
    }

    fn find(&self, name: &str, other: Option<Entity>) -> Result<usize, usize> {
        self.entries
            .binary_search_by(|entry| (entry.name.as_str(), entry.other).cmp(&(name, other)))
    }

    fn kind(&self, name: &str, other: Option<Entity>) -> Option<&FactType> {
        let book = &self.vocabulary.as_ref()?.book;
        book.fact_type(name, places(other)).ok()
    }
}

impl MapEntities for FactMap {
    fn map_entities<E: EntityMapper>(&mut self, mapper: &mut E) {
        for entry in &mut self.entries {
            entry.other.map_entities(mapper);
        }
        self.tidy();
    }
}

impl fmt::Debug for FactMap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.entries.fmt(f)
    }
}

/// How many members a fact is about.
fn places(other: Option<Entity>) -> usize {
    if other.is_some() { 2 } else { 1 }
}
