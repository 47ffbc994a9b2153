//! Entities that leave a society, or are disabled for a while.
//!
//! Observers note these as they happen. Bevy keeps its lists of removed components for two frames
//! only, and a fixed schedule may not run in that time.

use bevy::{
    ecs::{
        entity::EntityHashSet,
        entity_disabling::{DefaultQueryFilters, Disabled},
        world::DeferredWorld,
    },
    prelude::*,
};
use cif_core::{MemberId, Name};

use super::arrivals::{Released, TurnedAway};
use crate::{
    Cast, Character, Embodies, InSociety, Member, Persistent, SocialWorld, Volitions,
    cast::Joined,
    facts::{FactComponents, Published},
    society::{Running, RunningItem},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Suspects>()
        .add_observer(suspect::<Remove, (Joined, Member, Character, InSociety, Disabled)>)
        .add_observer(suspect::<Insert, (InSociety, Embodies, Disabled)>)
        .add_observer(spare_the_games_entities);
}

/// A game or a library may have components of its own that work as [`Disabled`] does.
pub(super) fn watch_other_disablers(app: &mut App) {
    let world = app.world_mut();
    let filters = world.resource::<DefaultQueryFilters>();
    let usual = world.component_id::<Disabled>();
    let others: Vec<_> = filters
        .disabling_ids()
        .filter(|&id| Some(id) != usual)
        .collect();
    for id in others {
        world.spawn(Observer::new(suspect::<Insert, ()>).with_component(id));
        world.spawn(Observer::new(suspect::<Remove, ()>).with_component(id));
    }
}

/// Members who may have left, moved, or been disabled or enabled. It takes a second look to tell,
/// since the game can put a component straight back.
#[derive(Resource, Default)]
pub(super) struct Suspects(Vec<Suspect>);

struct Suspect {
    entity: Entity,
    society: Entity,
    id: Name,
    was_character: bool,
    was_persistent: bool,
}

fn suspect<E: EntityEvent, B: Bundle>(event: On<E, B>, mut world: DeferredWorld) {
    let entity = world.entity(event.event_target());
    let Some(joined) = entity.get::<Joined>() else {
        return;
    };
    let suspect = Suspect {
        entity: entity.id(),
        society: joined.society,
        id: joined.id.clone(),
        was_character: entity.contains::<Character>(),
        was_persistent: entity.contains::<Persistent>(),
    };
    world.resource_mut::<Suspects>().0.push(suspect);
}

impl Suspect {
    /// Whether the entity is still the member that it was.
    fn stays(&self, entity: EntityRef) -> bool {
        entity.contains::<Joined>()
            && entity.contains::<Member>()
            && entity.get() == Some(&InSociety(self.society))
            && entity.get::<Embodies>().is_none_or(|it| self.id == it.id())
            && (entity.contains::<Character>() || !self.was_character)
    }

    /// Whether the game has pointed the entity at another society or another member.
    fn moves_on(&self, entity: EntityRef) -> bool {
        entity
            .get::<InSociety>()
            .is_some_and(|home| home.0 != self.society)
            || entity
                .get::<Embodies>()
                .is_some_and(|it| self.id != it.id())
    }
}

pub(super) fn leave(
    world: &mut World,
    societies: &mut QueryState<Running>,
    enabled: &mut QueryState<(), With<Joined>>,
) {
    if world.resource::<Suspects>().0.is_empty() {
        return;
    }
    let mut suspects = std::mem::take(&mut world.resource_mut::<Suspects>().0);
    // The last word on an entity says whether it was persistent.
    suspects.reverse();

    for suspect in suspects {
        let entity = world.get_entity(suspect.entity).ok();
        let stays = entity.is_some_and(|entity| suspect.stays(entity));
        let moves_on = entity.is_some_and(|entity| suspect.moves_on(entity));
        let is_disabled = enabled.get(world, suspect.entity).is_err();

        let Ok(mut society) = societies.get_mut(world, suspect.society) else {
            continue;
        };
        if society.live.roster.with_id(&suspect.id) != Some(suspect.entity) {
            continue;
        }
        if stays {
            society
                .live
                .roster
                .set_disabled(suspect.entity, is_disabled);
            continue;
        }

        society.see_off(&suspect);
        if let Ok(mut entity) = world.get_entity_mut(suspect.entity) {
            unjoin(&mut entity);
            if !moves_on {
                // It must not be drawn straight back into the only society.
                entity.insert(TurnedAway::default());
            } else if entity
                .get::<Embodies>()
                .is_some_and(|it| suspect.id != it.id())
            {
                entity.remove::<Character>().insert(Released);
            }
        }
    }
}

impl RunningItem<'_, '_> {
    /// Lets a member's entity go, and the member too unless they persist.
    fn see_off(&mut self, suspect: &Suspect) {
        let member = self.live.member(&suspect.id).ok();
        self.live.roster.remove(&suspect.id);
        if suspect.was_persistent {
            self.live.roster.wait_for(suspect.id.clone());
            // While the pairing is still the old one, so that the event can name them.
            member.into_iter().for_each(|member| self.interrupt(member));
        } else if let Some(member) = member {
            self.end_conversations_about(member);
            let left = self.society_mut().leave(member);
            self.outbox.or_refuse(left);
        }
    }

    fn end_conversations_about(&mut self, member: MemberId) {
        let mut choosers = Vec::new();
        for open in self.live.conversations() {
            if open.roles.iter().any(|&(_, filler)| filler == member) {
                choosers.push(open.chooser);
            }
        }
        for chooser in choosers {
            self.interrupt(chooser);
        }
    }
}

/// Takes from an entity what made it a member.
fn unjoin(entity: &mut EntityWorldMut) {
    entity.remove::<(Joined, Member, Published)>();
    if let Some(mut volitions) = entity.get_mut::<Volitions>() {
        *volitions = Volitions::default();
    }
}

/// Lets one of the game's entities outlive its member. It joins again where it can, without its ties.
pub(super) fn release(mut entity: EntityWorldMut) {
    unjoin(&mut entity);
    entity.insert(Released);
    if let Ok(mut facts) = entity.get_components_mut::<FactComponents>() {
        facts.retain(|entry| entry.other.is_none());
    }
}

/// Whether an entity is the game's to despawn, and not the plugin's.
pub(super) fn is_the_games(entity: EntityRef, spawns_members: bool) -> bool {
    let is_ours = entity
        .get::<Joined>()
        .is_some_and(|it| it.spawned_by_plugin);
    !is_ours && (entity.contains::<Persistent>() || !spawns_members)
}

/// The members of a society's [`Cast`], and whether each is the game's.
fn cast_of(world: &World, society: Entity) -> Vec<(Entity, bool)> {
    let social_world = world.get::<SocialWorld>(society);
    let spawns_members = social_world.is_none_or(|it| it.spawns_members);
    let cast = world.get::<Cast>(society).into_iter().flat_map(Cast::iter);
    cast.filter_map(|entity| world.get_entity(entity).ok())
        .map(|entity| (entity.id(), is_the_games(entity, spawns_members)))
        .collect()
}

/// Despawns a society's cast, apart from the game's own entities, which wait for its next story.
pub(super) fn dissolve(society: EntityWorldMut) {
    let cast = cast_of(society.world(), society.id());
    let world = society.into_world_mut();
    for (entity, is_the_games) in cast {
        match world.get_entity_mut(entity) {
            Ok(entity) if is_the_games => release(entity),
            Ok(entity) => entity.despawn(),
            Err(_) => {}
        }
    }
}

/// Observers run before the hook that despawns a [`Cast`] with its society.
fn spare_the_games_entities(despawned: On<Despawn, Cast>, mut world: DeferredWorld) {
    let mut spared = EntityHashSet::default();
    for (entity, is_the_games) in cast_of(&world, despawned.entity) {
        if is_the_games {
            spared.insert(entity);
            let mut commands = world.commands();
            commands
                .entity(entity)
                .try_remove::<InSociety>()
                .queue_silenced(release);
        }
    }
    if let Some(mut cast) = world.get_mut::<Cast>(despawned.entity) {
        cast.spare(|entity| spared.contains(&entity));
    }
}
