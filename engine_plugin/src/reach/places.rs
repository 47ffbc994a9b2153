//! Where members stand, and whether they have moved.

use std::collections::BTreeSet;

use bevy::{
    ecs::{schedule::ScheduleLabel, system::SystemParam},
    prelude::*,
};

use super::Reach;
use crate::{cast::Joined, schedule::HostSchedule};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<GlobalTransforms>();
}

pub(crate) fn finish(app: &mut App) {
    let schedule = app.world().resource::<HostSchedule>().0;
    let state = match app.is_plugin_added::<TransformPlugin>() {
        true if schedule == PostUpdate.intern() => GlobalTransforms::Current,
        true => GlobalTransforms::Stale,
        false => GlobalTransforms::NotPropagated,
    };
    app.insert_resource(state);
}

/// How far a [`GlobalTransform`] can be trusted when the plugin runs.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
enum GlobalTransforms {
    /// They have just been propagated.
    Current,
    /// They are from the last frame, so a story that read them would depend on the frame rate.
    Stale,
    /// Only the game writes them, if anything does.
    #[default]
    NotPropagated,
}

#[derive(SystemParam)]
pub(super) struct Places<'w, 's> {
    state: Res<'w, GlobalTransforms>,
    globals: Query<'w, 's, &'static GlobalTransform>,
    locals: Query<'w, 's, Ref<'static, Transform>>,
    parents: Query<'w, 's, &'static ChildOf>,
}

impl Places<'_, '_> {
    pub(super) fn of(&self, entity: Entity) -> Option<Vec3> {
        let global = self.globals.get(entity).ok();
        let is_trusted = |global: &&GlobalTransform| match *self.state {
            GlobalTransforms::Current => true,
            GlobalTransforms::Stale => false,
            GlobalTransforms::NotPropagated => **global != GlobalTransform::IDENTITY,
        };
        let trusted = global.filter(is_trusted).map(GlobalTransform::translation);
        trusted
            .or_else(|| self.composed(entity))
            .or(global.map(GlobalTransform::translation))
    }

    /// Where propagation would put an entity now.
    fn composed(&self, entity: Entity) -> Option<Vec3> {
        let own = self.locals.get(entity).ok()?.translation;
        let ancestors = self.ancestors(entity);
        Some(ancestors.fold(own, |place, parent| parent.transform_point(place)))
    }

    fn ancestors(&self, entity: Entity) -> impl Iterator<Item = Ref<'_, Transform>> {
        let ancestors = self.parents.iter_ancestors(entity);
        ancestors.map_while(|ancestor| self.locals.get(ancestor).ok())
    }
}

/// Changes to who can reach whom.
#[derive(SystemParam)]
pub(crate) struct Movement<'w, 's> {
    places: Places<'w, 's>,
    rereached: Query<'w, 's, &'static Joined, Changed<Reach>>,
    moved: Query<'w, 's, &'static Joined, AnyPlaceChanged>,
    carried: Query<'w, 's, (Entity, &'static Joined), With<ChildOf>>,
}

type AnyPlaceChanged = Or<(
    Changed<GlobalTransform>,
    Changed<Transform>,
    Changed<ChildOf>,
)>;

impl Movement<'_, '_> {
    /// The societies in which somebody's reach has changed or, if places matter, somebody has moved.
    pub(crate) fn societies(&self, places_matter: bool) -> BTreeSet<Entity> {
        let mut societies: BTreeSet<Entity> = self.rereached.iter().map(|it| it.society).collect();
        if !places_matter {
            return societies;
        }
        societies.extend(self.moved.iter().map(|it| it.society));

        if *self.places.state != GlobalTransforms::Current {
            for (entity, joined) in &self.carried {
                if self.places.ancestors(entity).any(|it| it.is_changed()) {
                    societies.insert(joined.society);
                }
            }
        }
        societies
    }
}
