//! Facts as components. Each is read and written by the name of a type, and stores only what
//! differs from the default. A name that the world lacks reads as unset, and writing it is reported.

use std::{fmt, sync::Arc};

use bevy::{ecs::query::QueryData, prelude::*};
use cif_core::{Direction, FactType, Rulebook};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Traits>()
        .register_type::<Statuses>()
        .register_type::<Relationships>()
        .register_type::<Networks>()
        .register_type::<Attributes>();
}

/// Lasting flags about one member.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Default)]
pub struct Traits(Ledger);

/// Timed flags about one member, and flags toward others: moods, feelings, labels and tastes.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Default)]
pub struct Statuses(Ledger);

/// Flags that two members share. A write to either side is mirrored to the other.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Default)]
pub struct Relationships(Ledger);

/// Numbers between this member and others.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Default)]
pub struct Networks(Ledger);

/// Numbers about one member.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Default)]
pub struct Attributes(Ledger);

impl Traits {
    /// Whether the flag is so.
    pub fn has(&self, name: &str) -> bool {
        self.0.get(name, None) == Some(1)
    }

    /// Sets or clears the flag.
    pub fn set(&mut self, name: &str, value: bool) {
        self.0.set(name, None, value.into());
    }

    /// The flags that are set, apart from those that are so by default.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.raised().map(|(name, _)| name)
    }
}

impl<S: AsRef<str>> FromIterator<S> for Traits {
    fn from_iter<I: IntoIterator<Item = S>>(names: I) -> Self {
        let mut traits = Self::default();
        names
            .into_iter()
            .for_each(|name| traits.set(name.as_ref(), true));
        traits
    }
}

impl Statuses {
    /// Whether the flag is so: of this member, or toward another.
    pub fn has(&self, name: &str, toward: impl Into<Option<Entity>>) -> bool {
        self.0.get(name, toward.into()) == Some(1)
    }

    /// Sets or clears the flag. To restart the timer of one that is set, report a happening.
    pub fn set(&mut self, name: &str, toward: impl Into<Option<Entity>>, value: bool) {
        self.0.set(name, toward.into(), value.into());
    }

    /// The flags that are set, apart from those that are so by default.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Option<Entity>)> {
        self.0.raised()
    }
}

impl Relationships {
    /// Whether the flag is so with another member.
    pub fn has(&self, name: &str, with: Entity) -> bool {
        self.0.get(name, Some(with)) == Some(1)
    }

    /// Sets or clears the flag. The other side follows when it is gathered.
    pub fn set(&mut self, name: &str, with: Entity, value: bool) {
        self.0.set(name, Some(with), value.into());
    }

    /// The flags that are set, apart from those that are so by default.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Entity)> {
        self.0
            .raised()
            .filter_map(|(name, with)| Some((name, with?)))
    }
}

impl Networks {
    /// The number toward another member. `None` if the world has no such type.
    pub fn get(&self, name: &str, toward: Entity) -> Option<i32> {
        self.0.get(name, Some(toward))
    }

    /// Sets the number. It is clamped to its range when gathered. If both sides write a reciprocal
    /// one in the same frame, the later in the cast wins.
    pub fn set(&mut self, name: &str, toward: Entity, value: i32) {
        self.0.set(name, Some(toward), value);
    }

    /// The numbers that differ from their defaults.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Entity, i32)> {
        self.0
            .entries
            .iter()
            .filter_map(|entry| Some((entry.name.as_str(), entry.other?, entry.value)))
    }
}

impl Attributes {
    /// The number. `None` if the world has no such type.
    pub fn get(&self, name: &str) -> Option<i32> {
        self.0.get(name, None)
    }

    /// Sets the number. It is clamped to its range when gathered.
    pub fn set(&mut self, name: &str, value: i32) {
        self.0.set(name, None, value);
    }

    /// The numbers that differ from their defaults.
    pub fn iter(&self) -> impl Iterator<Item = (&str, i32)> {
        self.0
            .entries
            .iter()
            .map(|entry| (entry.name.as_str(), entry.value))
    }
}

/// What all five components hold.
#[derive(Reflect, Clone, Default)]
pub(crate) struct Ledger {
    /// Sorted by name, then by the other member.
    pub entries: Vec<Entry>,
    /// Where defaults come from, once the member has joined.
    #[reflect(ignore, clone)]
    pub book: Option<Arc<Rulebook>>,
}

#[derive(Reflect, Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry {
    pub name: String,
    pub other: Option<Entity>,
    pub value: i32,
}

impl Ledger {
    fn find(&self, name: &str, other: Option<Entity>) -> Result<usize, usize> {
        self.entries
            .binary_search_by(|entry| (entry.name.as_str(), entry.other).cmp(&(name, other)))
    }

    fn kind(&self, name: &str, other: Option<Entity>) -> Option<&FactType> {
        self.book
            .as_ref()?
            .fact_type(name, 1 + usize::from(other.is_some()))
            .ok()
    }

    pub(crate) fn stored(&self, name: &str, other: Option<Entity>) -> Option<i32> {
        self.find(name, other).ok().map(|at| self.entries[at].value)
    }

    fn get(&self, name: &str, other: Option<Entity>) -> Option<i32> {
        self.stored(name, other).or_else(|| {
            self.kind(name, other)
                .map(|kind| self.stored(&kind.key, other).unwrap_or(kind.default))
        })
    }

    fn set(&mut self, name: &str, other: Option<Entity>, value: i32) {
        match self
            .kind(name, other)
            .map(|kind| (kind.key.clone(), kind.default))
        {
            Some((key, default)) => self.store(&key, other, (value != default).then_some(value)),
            None => self.store(name, other, Some(value)),
        }
    }

    pub(crate) fn store(&mut self, name: &str, other: Option<Entity>, value: Option<i32>) {
        match (self.find(name, other), value) {
            (Ok(at), Some(value)) => self.entries[at].value = value,
            (Ok(at), None) => drop(self.entries.remove(at)),
            (Err(at), Some(value)) => self.entries.insert(
                at,
                Entry {
                    name: name.to_owned(),
                    other,
                    value,
                },
            ),
            (Err(_), None) => {}
        }
    }

    fn raised(&self) -> impl Iterator<Item = (&str, Option<Entity>)> {
        self.entries
            .iter()
            .filter(|entry| entry.value == 1)
            .map(|entry| (entry.name.as_str(), entry.other))
    }
}

impl fmt::Debug for Ledger {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.entries.fmt(f)
    }
}

/// The names of the five components, in the order that [`shelf_of`] counts them.
pub(crate) const SHELVES: [&str; 5] = [
    "Traits",
    "Statuses",
    "Relationships",
    "Networks",
    "Attributes",
];

/// Which component a type's facts go in.
pub(crate) fn shelf_of(kind: &FactType) -> usize {
    match (kind.flag, kind.direction) {
        (true, Direction::Undirected) if kind.duration.is_none() => 0,
        (true, Direction::Undirected | Direction::Directed) => 1,
        (true, Direction::Reciprocal) => 2,
        (false, Direction::Directed | Direction::Reciprocal) => 3,
        (false, Direction::Undirected) => 4,
    }
}

/// What the society last agreed with. A component that differs from it has been written by the game.
#[derive(Component, Default)]
pub(crate) struct Published(pub [Ledger; 5], pub Option<crate::Character>);

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Shelves {
    pub published: &'static mut Published,
    traits: Option<&'static mut Traits>,
    statuses: Option<&'static mut Statuses>,
    relationships: Option<&'static mut Relationships>,
    networks: Option<&'static mut Networks>,
    attributes: Option<&'static mut Attributes>,
}

pub(crate) type AnyShelfChanged = Or<(
    Added<Published>,
    Changed<Traits>,
    Changed<Statuses>,
    Changed<Relationships>,
    Changed<Networks>,
    Changed<Attributes>,
)>;

impl ShelvesItem<'_, '_> {
    /// One component, unless the game has removed it, and its published twin.
    pub(crate) fn open(&mut self, shelf: usize) -> (Option<Mut<'_, Ledger>>, &mut Ledger) {
        let ledger = match shelf {
            0 => self
                .traits
                .as_mut()
                .map(|it| it.reborrow().map_unchanged(|it| &mut it.0)),
            1 => self
                .statuses
                .as_mut()
                .map(|it| it.reborrow().map_unchanged(|it| &mut it.0)),
            2 => self
                .relationships
                .as_mut()
                .map(|it| it.reborrow().map_unchanged(|it| &mut it.0)),
            3 => self
                .networks
                .as_mut()
                .map(|it| it.reborrow().map_unchanged(|it| &mut it.0)),
            _ => self
                .attributes
                .as_mut()
                .map(|it| it.reborrow().map_unchanged(|it| &mut it.0)),
        };
        (
            ledger,
            &mut self.published.bypass_change_detection().0[shelf],
        )
    }
}
