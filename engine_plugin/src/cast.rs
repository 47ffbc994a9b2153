//! The components that say who an entity is.

use bevy::prelude::*;
use cif_core::{MemberKind, Profile, Pronouns};

use crate::{Attributes, Networks, Relationships, Statuses, Traits, facts::Published};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Character>()
        .register_type::<Member>()
        .register_type::<InSociety>()
        .register_type::<Cast>();
}

/// Someone who can start and answer exchanges.
///
/// The world's own characters are spawned for you. Spawn one to add a newcomer, with any facts as
/// components; despawn it, or remove this component, to make them leave. It joins the society that
/// its [`InSociety`] names, or the only one there is. One that is spawned before its society starts,
/// with the id of an authored character, becomes that character.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component)]
#[require(Traits, Statuses, Relationships, Networks, Attributes)]
#[non_exhaustive]
pub struct Character {
    /// Unique in its society, and fixed once it has joined. Rules write it as `@id`.
    pub id: String,
    /// What dialogue calls them.
    pub name: String,
    /// Off stage, they fill third roles only.
    pub on_stage: bool,
    /// How dialogue refers to them.
    #[reflect(ignore, clone)]
    pub pronouns: Pronouns,
    /// The id of one of the world's personalities.
    pub personality: Option<String>,
}

impl Character {
    /// On stage, with they/them pronouns.
    pub fn new(id: impl Into<String>, name: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            name: name.into(),
            on_stage: true,
            pronouns: Pronouns::They,
            personality: None,
        }
    }

    /// Sets their pronouns.
    #[must_use]
    pub fn with_pronouns(self, pronouns: Pronouns) -> Self {
        Self { pronouns, ..self }
    }

    /// Gives them one of the world's personalities.
    #[must_use]
    pub fn with_personality(self, id: impl Into<String>) -> Self {
        Self {
            personality: Some(id.into()),
            ..self
        }
    }

    /// None for a thing or an item.
    pub(crate) fn of(profile: &Profile, on_stage: bool) -> Option<Self> {
        (profile.kind == MemberKind::Character).then(|| Self {
            on_stage,
            pronouns: profile.pronouns.clone(),
            personality: profile.personality.as_ref().map(ToString::to_string),
            ..Self::new(profile.id.as_str(), profile.name.as_str())
        })
    }

    pub(crate) fn write_to(&self, mut profile: Profile) -> Profile {
        profile.name = self.name.as_str().into();
        profile.pronouns = self.pronouns.clone();
        profile.personality = self.personality.as_deref().map(Into::into);
        profile
    }
}

/// Marks an entity that has joined a society: a [`Character`], or one of the world's things or items.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component)]
#[component(immutable)]
#[require(Traits, Statuses, Relationships, Networks, Attributes, Published)]
pub struct Member(pub(crate) String);

impl Member {
    /// Its id in the world.
    pub fn id(&self) -> &str {
        &self.0
    }
}

/// The society that a member belongs to.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
#[relationship(relationship_target = Cast)]
pub struct InSociety(pub Entity);

/// A society's members. They are despawned with it.
#[derive(Component, Reflect, Debug)]
#[reflect(Component)]
#[relationship_target(relationship = InSociety, linked_spawn)]
pub struct Cast(Vec<Entity>);
