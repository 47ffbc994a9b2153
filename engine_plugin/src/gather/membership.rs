//! Lets entities join and leave societies.

use bevy::{ecs::entity::EntityIndexSet, prelude::*};
use cif_core::{Error, MemberId, Profile};

use crate::{
    Character, InSociety, LiveSociety, Member, RequestRefused, SocialError, SocialWorld,
    facts::Published,
};

/// Marks a character that could not join, until it is changed.
#[derive(Component)]
pub(super) struct TurnedAway;

pub(super) fn leave(
    mut commands: Commands,
    mut unmade: (
        RemovedComponents<Member>,
        RemovedComponents<Character>,
        RemovedComponents<InSociety>,
    ),
    moved: Query<Entity, (With<Member>, Changed<InSociety>)>,
    members: Query<(&InSociety, Has<Character>), With<Member>>,
    mut societies: Query<&mut LiveSociety>,
) {
    let unmade_characters: EntityIndexSet = unmade.1.read().collect();
    for entity in unmade
        .0
        .read()
        .chain(unmade.2.read())
        .chain(&moved)
        .chain(unmade_characters.iter().copied())
    {
        for mut live in &mut societies {
            let stays = |(home, is_character): (&InSociety, bool)| {
                home.0 == live.own && (is_character || !unmade_characters.contains(&entity))
            };
            let Some(member) = live
                .member_of(entity)
                .ok()
                .filter(|_| !members.get(entity).is_ok_and(stays))
            else {
                continue;
            };
            let involved = live
                .conversations()
                .iter()
                .filter(|open| open.roles.iter().any(|&(_, who)| who == member));
            for speaker in involved.map(|open| open.chooser).collect::<Vec<MemberId>>() {
                live.interrupt_conversation(speaker);
            }
            live.dismiss(entity, member);
            // Facts toward members of the old society mean nothing elsewhere, and one who has
            // no society must not be drawn back into the only one.
            commands
                .entity(entity)
                .try_remove::<(Member, Published)>()
                .try_insert(TurnedAway);
            commands
                .entity(entity)
                .queue_silenced(|mut left: EntityWorldMut| {
                    left.get_mut::<crate::Volitions>()
                        .into_iter()
                        .for_each(|mut offers| *offers = default());
                });
        }
    }
}

pub(super) fn join(
    mut commands: Commands,
    newcomers: Query<
        (
            Entity,
            Ref<Character>,
            Option<Ref<InSociety>>,
            Has<TurnedAway>,
        ),
        Without<Member>,
    >,
    worlds: Query<Entity, With<SocialWorld>>,
    mut societies: Query<&mut LiveSociety>,
) {
    // Joining in order of id keeps cast order, and so the story, free of how entities are stored.
    let mut newcomers: Vec<_> = newcomers
        .iter()
        .filter(|(_, character, home, away)| {
            !away || character.is_changed() || home.as_ref().is_some_and(Ref::is_changed)
        })
        .collect();
    newcomers.sort_by(|a, b| a.1.id.cmp(&b.1.id));
    for (entity, character, home, _) in &newcomers {
        let home = home.as_ref().map(|home| home.0).or(worlds.single().ok());
        let joined = match home.map(|home| societies.get_mut(home)) {
            Some(Ok(mut live)) => live.admit(*entity, character).map(|()| live.own),
            Some(Err(_)) if home.is_some_and(|home| worlds.contains(home)) => continue,
            Some(Err(_)) => Err(SocialError::NotRunning(home.unwrap_or(*entity))),
            None if worlds.is_empty() => continue,
            None => Err(Error::Invalid(format!(
                "there are several societies, so `{}` needs an `InSociety`",
                character.id
            ))
            .into()),
        };
        match joined {
            Ok(home) => {
                _ = commands
                    .entity(*entity)
                    .try_remove::<TurnedAway>()
                    .try_insert((
                        Member(character.id.clone()),
                        InSociety(home),
                        Published(default(), Some((**character).clone())),
                    ))
            }
            Err(error) => {
                commands.entity(*entity).try_insert(TurnedAway);
                commands.trigger(RequestRefused::logged(home, error));
            }
        }
    }
}

impl LiveSociety {
    fn dismiss(&mut self, entity: Entity, member: MemberId) {
        match self.profile(member).map(|profile| profile.id.clone()) {
            Some(id) if self.by_id.get(&id) == Some(&entity) => _ = self.by_id.remove(&id),
            // The game has swapped the society for one that numbers its members otherwise.
            _ => self.by_id.retain(|_, known| *known != entity),
        }
        self.members.remove(&entity);
        self.entities.remove(&member);
        self.published = None;
        _ = self.society_mut().leave(member);
    }

    fn admit(&mut self, entity: Entity, character: &Character) -> Result<(), SocialError> {
        let id = character.id.as_str();
        let profile = character.write_to(Profile::new(id, id));
        let member = match self.society_mut().join(profile) {
            Ok(member) => member,
            // An authored character who has no entity yet takes this one.
            Err(refusal) if !self.by_id.contains_key(id) => self.member(id).map_err(|_| refusal)?,
            Err(refusal) => return Err(refusal.into()),
        };
        if !character.on_stage {
            self.society_mut().set_on_stage(member, false)?;
        }
        self.by_id.insert(id.into(), entity);
        self.published = None;
        Ok(())
    }
}
