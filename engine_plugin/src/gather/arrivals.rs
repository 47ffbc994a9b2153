//! Entities that join a society, as a newcomer or as a member whom it already has.

use bevy::{
    ecs::{entity_disabling::Disabled, query::QueryData, system::SystemChangeTick},
    prelude::*,
};
use cif_core::{Error, MemberId, MemberKind, Name, Profile};

use crate::{
    Character, Embodies, InSociety, LiveSociety, Member, Persistent, RequestRefused, SocialError,
    SocialWorld,
    cast::Joined,
    facts::{FactComponents, Published},
    society::{Running, RunningItem},
    turn::{Inbox, Requests},
};

/// Marks an entity that could not join. It tries again when it is changed, or when the cause has gone.
#[derive(Component, Default)]
pub(super) enum TurnedAway {
    #[default]
    AsItIs,
    /// Its member was missing in this generation of the society.
    MemberMissing(u64),
    /// Another entity had its member, as happens when two levels overlap.
    MemberTaken,
}

/// Marks an entity whose fact components are left over from a member that it no longer is.
#[derive(Component)]
pub(super) struct Released;

/// An entity that is asking to be a member. One that has a [`Member`] already is from a scene.
#[derive(QueryData)]
pub(super) struct Newcomer {
    entity: Entity,
    character: Option<Ref<'static, Character>>,
    embodies: Option<Ref<'static, Embodies>>,
    former: Option<&'static Member>,
    home: Option<Ref<'static, InSociety>>,
    turned_away: Option<Ref<'static, TurnedAway>>,
    is_persistent: Has<Persistent>,
    is_released: Has<Released>,
}

type Unjoined = (
    Without<Joined>,
    Or<(With<Character>, With<Embodies>, With<Member>)>,
);

impl NewcomerItem<'_, '_> {
    fn id(&self) -> &str {
        let embodied = self.embodies.as_ref().map(|it| it.id());
        let own = self.character.as_ref().map(|it| it.id.as_str());
        embodied
            .or(own)
            .or(self.former.map(Member::id))
            .unwrap_or_default()
    }

    /// Whether it may add a member, and not only be one that exists.
    fn may_be_new(&self) -> bool {
        self.character.is_some() && self.embodies.is_none()
    }

    /// Whether its facts are an old copy of what the society has kept up since.
    fn has_stale_facts(&self) -> bool {
        self.is_released || (self.former.is_some() && self.is_persistent)
    }

    /// Whether anything has changed since it was turned away, if it was.
    fn is_worth_trying(&self, live: Option<&LiveSociety>, ticks: &SystemChangeTick) -> bool {
        let Some(turned_away) = &self.turned_away else {
            return true;
        };
        let changes = [
            self.character.as_ref().map(Ref::last_changed),
            self.embodies.as_ref().map(Ref::last_changed),
            self.home.as_ref().map(Ref::last_changed),
        ];
        let mut changes = changes.into_iter().flatten();
        let has_cause_gone = |live: &LiveSociety| match **turned_away {
            TurnedAway::AsItIs => false,
            TurnedAway::MemberMissing(generation) => generation != live.generation(),
            TurnedAway::MemberTaken => live.roster.with_id(self.id()).is_none(),
        };
        changes.any(|it| it.is_newer_than(turned_away.last_changed(), ticks.this_run()))
            || live.is_some_and(has_cause_gone)
    }

    /// The society that it means to join. None while there are no societies at all.
    fn society(
        &self,
        worlds: &Query<(Entity, &SocialWorld, &Requests)>,
    ) -> Option<Result<Entity, SocialError>> {
        match self.home.as_ref().map(|home| home.0) {
            Some(home) if worlds.contains(home) => return Some(Ok(home)),
            // A scene that is written without its society names one that never existed here.
            Some(home) if self.former.is_none() => return Some(Err(SocialError::NotRunning(home))),
            _ if worlds.is_empty() => return None,
            _ => {}
        }
        Some(worlds.single().map(|(society, ..)| society).map_err(|_| {
            let id = self.id();
            Error::Invalid(format!(
                "there are several societies, so `{id}` needs an `InSociety`"
            ))
            .into()
        }))
    }
}

pub(super) fn join(
    mut commands: Commands,
    newcomers: Query<Newcomer, Unjoined>,
    stand_ins: Query<&Joined, (Without<Persistent>, Allow<Disabled>)>,
    worlds: Query<(Entity, &SocialWorld, &Requests)>,
    mut societies: Query<Running>,
    inbox: Res<Inbox>,
    ticks: SystemChangeTick,
) {
    // Joining in order of id keeps cast order, and so the story, free of how entities are stored.
    let mut newcomers: Vec<NewcomerItem> = newcomers.iter().collect();
    newcomers.sort_by(|one, other| one.id().cmp(other.id()));

    for newcomer in newcomers {
        let home = match newcomer.society(&worlds) {
            Some(Ok(home)) => home,
            Some(Err(error)) if newcomer.is_worth_trying(None, &ticks) => {
                turn_away(
                    newcomer.entity,
                    None,
                    TurnedAway::default(),
                    error,
                    &mut commands,
                );
                continue;
            }
            _ => continue,
        };
        let (Ok(mut society), Ok((_, world, requests))) =
            (societies.get_mut(home), worlds.get(home))
        else {
            continue;
        };
        if !newcomer.is_worth_trying(Some(&society.live), &ticks) {
            continue;
        }
        // A level that is spawned along with a load or a new story belongs to that one.
        if inbox.will_restart(home, requests) {
            commands.entity(newcomer.entity).try_insert(InSociety(home));
            continue;
        }

        let is_stand_in = |entity| stand_ins.get(entity).is_ok_and(|it| it.spawned_by_plugin);
        if let Err(error) = society.admit(&newcomer, world, is_stand_in, &mut commands) {
            let live = &society.live;
            let mark = if !live.has_member(newcomer.id()) && !newcomer.may_be_new() {
                TurnedAway::MemberMissing(live.generation())
            } else if newcomer.is_persistent && live.roster.with_id(newcomer.id()).is_some() {
                TurnedAway::MemberTaken
            } else {
                TurnedAway::AsItIs
            };
            turn_away(
                newcomer.entity,
                Some(home),
                mark,
                error.into(),
                &mut commands,
            );
        }
    }
}

fn turn_away(
    entity: Entity,
    society: Option<Entity>,
    mark: TurnedAway,
    error: SocialError,
    commands: &mut Commands,
) {
    commands.entity(entity).try_insert(mark);
    commands.trigger(RequestRefused::logged(society, None, error));
}

impl RunningItem<'_, '_> {
    fn admit(
        &mut self,
        newcomer: &NewcomerItem,
        world: &SocialWorld,
        is_stand_in: impl Fn(Entity) -> bool,
        commands: &mut Commands,
    ) -> Result<(), Error> {
        let id = Name::from(newcomer.id());
        let holder = self.live.roster.with_id(&id);
        let may_take_over = newcomer.is_persistent || newcomer.former.is_some();
        if holder.is_some_and(|holder| !(may_take_over && is_stand_in(holder))) {
            let message =
                format!("there is already a member with the id `{id}`, and an entity for them");
            return Err(Error::Invalid(message));
        }

        let is_known = self.live.has_member(&id);
        let member = match &newcomer.character {
            Some(character) if newcomer.may_be_new() && !is_known => self.add(character)?,
            _ => self.live.member(&id)?,
        };
        let is_stale = is_known && newcomer.has_stale_facts();
        let is_supplied = self.live.rulebook().is_supplied(&id);
        let own = newcomer
            .character
            .as_deref()
            .filter(|_| is_supplied || !is_stale);
        let character = self.character_for(member, own)?;

        if let Some(stand_in) = holder {
            self.live.roster.remove(&id);
            commands.entity(stand_in).try_despawn();
        }
        self.live.roster.insert(id.clone(), newcomer.entity);

        // The world will go on naming someone whom it expects the game to bring.
        let persists = is_known && (is_supplied || !world.spawns_members);
        let joined = Joined {
            society: self.entity,
            id,
            spawned_by_plugin: false,
        };
        commands
            .entity(newcomer.entity)
            .queue_silenced(move |mut entity: EntityWorldMut| {
                if is_stale && let Ok(mut facts) = entity.get_components_mut::<FactComponents>() {
                    facts.retain(|_| false);
                }
                if persists {
                    entity.insert(Persistent);
                }
                entity.remove::<(TurnedAway, Released)>();
                make_member(entity, joined, character);
            });
        Ok(())
    }

    fn add(&mut self, character: &Character) -> Result<MemberId, Error> {
        let id = character.id.as_str();
        let society = self.society_mut();
        let member = society.join(character.write_to(Profile::new(id, id)))?;
        society.set_on_stage(member, character.on_stage)?;
        Ok(member)
    }

    /// The [`Character`] that a member's entity should have: its own if it brings one, which then
    /// counts as written by the game, and otherwise the society's.
    fn character_for(
        &self,
        member: MemberId,
        own: Option<&Character>,
    ) -> Result<Option<Character>, Error> {
        let profile = self.live.profile(member).ok_or(Error::Absent(member))?;
        match own {
            Some(_) if profile.kind != MemberKind::Character => {
                let id = &profile.id;
                Err(Error::Invalid(format!(
                    "`{id}` is a thing or an item, so it takes no `Character`"
                )))
            }
            Some(own) => Ok(Some(own.clone())),
            None => Ok(Character::of(profile, self.live.belongs_on_stage(member))),
        }
    }
}

/// Gives an entity all that a member has, in one go, because an observer may despawn it at once.
pub(super) fn make_member(
    mut entity: EntityWorldMut,
    joined: Joined,
    character: Option<Character>,
) {
    let member = (
        Member(joined.id.to_string()),
        InSociety(joined.society),
        Published::default(),
        joined,
    );
    match character {
        Some(character) if entity.get() != Some(&character) => entity.insert((member, character)),
        _ => entity.insert(member),
    };
}
