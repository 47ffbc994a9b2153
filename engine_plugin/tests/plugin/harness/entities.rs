//! Short ways to read and change entities.

use bevy::{ecs::component::Mutable, prelude::*};

use super::Game;

impl Game {
    pub(crate) fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub(crate) fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.app.world_mut().entity_mut(entity).insert(bundle);
    }

    pub(crate) fn remove<B: Bundle>(&mut self, entity: Entity) {
        self.app.world_mut().entity_mut(entity).remove::<B>();
    }

    pub(crate) fn exists(&self, entity: Entity) -> bool {
        self.app.world().get_entity(entity).is_ok()
    }

    pub(crate) fn despawn(&mut self, entity: Entity) {
        self.app.world_mut().entity_mut(entity).despawn();
    }

    pub(crate) fn has<T: Component>(&self, entity: Entity) -> bool {
        self.app.world().get::<T>(entity).is_some()
    }

    #[track_caller]
    pub(crate) fn get<T: Component>(&self, entity: Entity) -> &T {
        self.app
            .world()
            .get::<T>(entity)
            .expect("the entity should have this component")
    }

    #[track_caller]
    pub(crate) fn edit<T: Component<Mutability = Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, T> {
        self.app
            .world_mut()
            .get_mut::<T>(entity)
            .expect("the entity should have this component")
    }
}
