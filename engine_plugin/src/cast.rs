//! The components that say who an entity is.

mod pronouns;

use bevy::{ecs::component::component_clone_ignore, prelude::*};
use cif_core::{MemberKind, Profile, Pronouns};

use self::pronouns::ReflectedPronouns;
use crate::{Attributes, Networks, Relationships, Statuses, Traits};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Character>()
        .register_type::<Member>()
        .register_type::<Embodies>()
        .register_type::<Persistent>()
        .register_type::<InSociety>()
        .register_type::<Cast>();
}

/// Someone who can start and answer exchanges.
///
/// The world's own characters are spawned for you. Spawn one to add a newcomer, with any facts as
/// components; despawn it, or remove this component, to make them leave. It joins the society that
/// its [`InSociety`] names, or the only one there is. One with the id of a member who has no entity,
/// such as a `supplied` one, becomes that member.
///
/// While its entity is disabled, a character takes no part, and its components stay current.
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
    #[reflect(remote = ReflectedPronouns, default)]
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

    /// Whether it is what [`of`](Self::of) would give, which this finds out without allocating.
    pub(crate) fn is(&self, profile: &Profile, on_stage: bool) -> bool {
        self.on_stage == on_stage
            && profile.id == *self.id
            && profile.name == *self.name
            && self.pronouns == profile.pronouns
            && self.personality.as_deref() == profile.personality.as_deref()
    }

    pub(crate) fn write_to(&self, mut profile: Profile) -> Profile {
        profile.name = self.name.as_str().into();
        profile.pronouns = self.pronouns.clone();
        profile.personality = self.personality.as_deref().map(Into::into);
        profile
    }
}

/// Marks an entity that has joined a society: a [`Character`], or one of the world's things or items.
// A clone is somebody else. Plain `Ignore` would keep this out of scenes too.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component)]
#[component(immutable, clone_behavior = Custom(component_clone_ignore))]
#[require(Traits, Statuses, Relationships, Networks, Attributes)]
pub struct Member(pub(crate) String);

impl Member {
    /// Its id in the world.
    pub fn id(&self) -> &str {
        &self.0
    }
}

/// Makes your own entity the member with this id, at any time: a character, a thing or an item.
///
/// It gains that member's [`Character`] and facts. An entity that the plugin had spawned for them is
/// despawned. It is [`Persistent`], so a level can spawn it, despawn it and spawn it again.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Eq)]
#[reflect(Component)]
#[component(immutable, clone_behavior = Custom(component_clone_ignore))]
#[require(Persistent)]
pub struct Embodies(String);

impl Embodies {
    /// The member whom rules write as `@id`.
    pub fn new(id: impl Into<String>) -> Self {
        Self(id.into())
    }

    /// The member's id.
    pub fn id(&self) -> &str {
        &self.0
    }
}

/// Lets a member and their entity outlive each other.
///
/// When the entity is despawned, the member stays in the society with all that they know and feel.
/// They are off stage until an entity with their id arrives. To make them leave for good, remove
/// this first.
///
/// If you spawned the entity, the plugin never despawns it: not for a load or an undo, and not with
/// its society.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
pub struct Persistent;

/// The plugin's own record that an entity is a member. Clones and scenes don't carry it, so they
/// join as any newcomer does.
#[derive(Component)]
pub(crate) struct Joined {
    pub society: Entity,
    pub id: cif_core::Name,
    pub spawned_by_plugin: bool,
}

/// The society that a member belongs to.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
#[relationship(relationship_target = Cast)]
pub struct InSociety(pub Entity);

/// A society's members. They are despawned with it, unless they are yours and [`Persistent`].
#[derive(Component, Reflect, Debug)]
#[reflect(Component)]
#[relationship_target(relationship = InSociety, linked_spawn)]
pub struct Cast(Vec<Entity>);

impl Cast {
    /// Takes entities off the list of those that are despawned with the society.
    pub(crate) fn spare(&mut self, is_spared: impl Fn(Entity) -> bool) {
        self.0.retain(|&entity| !is_spared(entity));
    }
}
