//! Makes the entities agree with the cast, and the cast's presence with the entities.

use bevy::prelude::*;
use cif_core::{Mark, MemberId, MemberKind};

use super::{
    arrivals::make_member,
    departures::{is_the_games, release},
};
use crate::{
    Character, SocialWorld,
    cast::Joined,
    schedule::Passes,
    society::{Running, RunningItem},
    turn::{Inbox, Requests},
};

/// The cast and the roster's attendance when they last agreed.
#[derive(Component, Default)]
pub(crate) struct Reconciled(Option<(Mark, u64)>);

pub(crate) fn reconcile_cast(
    mut commands: Commands,
    mut passes: ResMut<Passes>,
    mut societies: Query<(Running, &SocialWorld, &Requests, &mut Reconciled)>,
    inbox: Res<Inbox>,
) {
    for (mut society, world, requests, mut reconciled) in &mut societies {
        society.read_notices();
        let live = &society.live;
        if reconciled.0.as_ref().is_some_and(|(mark, attendance)| {
            mark.has_same_cast(live) && *attendance == live.roster.attendance()
        }) {
            continue;
        }

        // The game's own entities are waiting for that story, and must get to their members first.
        if reconciled.0.is_none() && inbox.will_restart(society.entity, requests) {
            continue;
        }

        society.live.pair_entities();
        // Those that are released should have joined again by the time that the game is told.
        passes.wants_gathering |= society.drop_unpaired(world.spawns_members, &mut commands);
        if world.spawns_members {
            society.spawn_missing(&mut commands);
        }
        society.mark_absentees();

        let live = &society.live;
        reconciled.0 = Some((Mark::of(live), live.roster.attendance()));
    }
}

impl RunningItem<'_, '_> {
    /// Despawns the entities of members who are gone, unless they are the game's, and says whether
    /// there were any.
    fn drop_unpaired(&mut self, spawns_members: bool, commands: &mut Commands) -> bool {
        let unpaired = self.live.roster.unpaired();
        for (id, entity) in &unpaired {
            self.live.roster.remove(id);
            commands
                .entity(*entity)
                .queue_silenced(move |entity: EntityWorldMut| {
                    if is_the_games(entity.as_readonly(), spawns_members) {
                        release(entity);
                    } else {
                        entity.despawn();
                    }
                });
        }
        !unpaired.is_empty()
    }

    /// Spawns an entity for each member who lacks one, unless the game is to bring it.
    fn spawn_missing(&mut self, commands: &mut Commands) {
        let live = &self.live;
        let mut spawned = Vec::new();
        for (member, profile) in live.members() {
            let id = &profile.id;
            if live.entity(member).is_some()
                || live.roster.is_awaited(id)
                || live.rulebook().is_supplied(id)
            {
                continue;
            }
            let joined = Joined {
                society: self.entity,
                id: id.clone(),
                spawned_by_plugin: true,
            };
            let character = Character::of(profile, live.belongs_on_stage(member));
            let mut entity = commands.spawn(Name::new(profile.name.to_string()));
            entity.queue_silenced(|it: EntityWorldMut| make_member(it, joined, character));
            spawned.push((id.clone(), entity.id()));
        }

        if !spawned.is_empty() {
            for (id, entity) in spawned {
                self.live.roster.insert(id, entity);
            }
            self.live.pair_entities();
        }
    }

    /// Keeps off stage whoever has no entity, or a disabled one.
    fn mark_absentees(&mut self) {
        let live = &self.live;
        let characters = live
            .members()
            .filter(|(_, it)| it.kind == MemberKind::Character);
        let mismarked: Vec<MemberId> = characters
            .map(|(member, _)| member)
            .filter(|&member| live.is_away(member) == live.roster.is_present(member))
            .collect();

        for member in mismarked {
            let is_away = !self.live.is_away(member);
            if is_away {
                self.interrupt(member);
            }
            let marked = self.society_mut().set_away(member, is_away);
            self.outbox.or_refuse(marked);
        }
    }
}
