//! Events that are aimed at a member's own entity. One who has no entity gets none.

use std::sync::Arc;

use bevy::prelude::*;
use cif_core::{Change, Happening, Name, Scene};

/// A member has done, undergone or witnessed something: an exchange, a beat, a reaction, a report or a
/// trigger. It derefs to the [`Happening`].
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cif::{cif::Cause, prelude::*};
/// # fn spawn(mut commands: Commands) {
/// commands.spawn(Embodies::new("guard")).observe(|it: On<Experienced>| {
///     if it.involvement == Involvement::Witnessed && it.cause == Cause::Report("theft".into()) {
///         info!("{} gives chase to {:?}", it.entity, it.entity_in("thief"));
///     }
/// });
/// # }
/// ```
#[derive(EntityEvent, Clone, Debug, Deref)]
#[non_exhaustive]
pub struct Experienced {
    /// Whose experience it is.
    pub entity: Entity,
    /// Their society.
    pub society: Entity,
    /// What part they had in it.
    pub involvement: Involvement,
    /// Who fills each of its roles, of those who have an entity.
    pub entities: Arc<[(Name, Entity)]>,
    /// What was said, if anything.
    pub scene: Arc<Scene>,
    /// Its entry in history.
    #[deref]
    pub happening: Arc<Happening>,
}

impl Experienced {
    /// The entity in one of the happening's roles.
    pub fn entity_in(&self, role: &str) -> Option<Entity> {
        super::entity_in(&self.entities, role)
    }
}

/// The part that a member had in a happening. Where several apply, it is the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Involvement {
    /// They started the exchange, performed the beat, reacted, or were the first that a report was `by`.
    Did,
    /// They had another role in it, or one of their facts changed. They need not know of it: the
    /// happening's `witnesses` are those who do.
    Underwent,
    /// They only saw it.
    Witnessed,
}

/// A happening has changed one of a member's facts. It derefs to the [`Change`], for the type's
/// `key` and the values `from` and `to`.
///
/// Labels are sent, though they are gone by the next step. A reciprocal fact is sent to both sides.
/// Whatever history leaves out sends none: drift, external types, undo and loading.
#[derive(EntityEvent, Clone, Debug, Deref)]
#[non_exhaustive]
pub struct FactChanged {
    /// Whom it is about.
    pub entity: Entity,
    /// Toward whom, if it is about two and the other has an entity.
    pub toward: Option<Entity>,
    /// Their society.
    pub society: Entity,
    /// What changed.
    #[deref]
    pub change: Change,
    /// What changed it.
    pub happening: Arc<Happening>,
}
