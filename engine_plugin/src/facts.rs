//! Facts as components. Each is read and written by the name of a type, and stores only what
//! differs from the default. A name that the world lacks, or that belongs in another component,
//! reads as unset with a warning, and writing it is reported.

mod map;
mod published;
mod vocabulary;

use bevy::prelude::*;

pub(crate) use self::{
    map::{Entry, FactMap},
    published::{AnyFactChanged, FactComponents, Published},
    vocabulary::{FactComponent, Vocabulary},
};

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
pub struct Traits(#[entities] FactMap);

/// Timed flags about one member, and flags toward others: moods, feelings, labels and tastes.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Default)]
pub struct Statuses(#[entities] FactMap);

/// Flags that two members share. A write to either side is mirrored to the other.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Default)]
pub struct Relationships(#[entities] FactMap);

/// Numbers between this member and others.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Default)]
pub struct Networks(#[entities] FactMap);

/// Numbers about one member.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Default)]
pub struct Attributes(#[entities] FactMap);

impl Traits {
    /// Whether the flag is so.
    pub fn has(&self, name: &str) -> bool {
        self.0.has(FactComponent::Traits, name, None)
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
        for name in names {
            traits.set(name.as_ref(), true);
        }
        traits
    }
}

impl Statuses {
    /// Whether the flag is so: of this member, or toward another.
    pub fn has(&self, name: &str, toward: impl Into<Option<Entity>>) -> bool {
        self.0.has(FactComponent::Statuses, name, toward.into())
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
        self.0.has(FactComponent::Relationships, name, Some(with))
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
        self.0.get(FactComponent::Networks, name, Some(toward))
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
        self.0.get(FactComponent::Attributes, name, None)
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
