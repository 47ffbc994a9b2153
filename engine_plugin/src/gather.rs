//! Takes in what changed outside: worlds, the cast, and writes to components.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use cif_core::{Edit, Error, MemberId, Operation, Profile, Rulebook, Society};

use crate::{
    Character, CifSystems, InSociety, LiveSociety, Member, RequestRefused, SocialError, SocialWorld, WorldAsset,
    WorldBroken, WorldLoaded,
    facts::{AnyShelfChanged, Entry, Ledger, Published, SHELVES, Shelves, shelf_of},
    publish::reconcile_cast,
};

pub(super) fn plugin(app: &mut App) {
    let systems = (load_worlds, leave, join, reconcile_cast, edit_characters, edit_facts);
    app.add_systems(PostUpdate, systems.chain().in_set(CifSystems::Gather).after(bevy::asset::AssetEventSystems));
}

/// Marks a character that could not join, until it is changed.
#[derive(Component)]
struct TurnedAway;

fn load_worlds(
    mut commands: Commands,
    mut events: MessageReader<AssetEvent<WorldAsset>>,
    mut failures: MessageReader<bevy::asset::AssetLoadFailedEvent<WorldAsset>>,
    assets: Res<Assets<WorldAsset>>,
    mut worlds: Query<(Entity, Ref<SocialWorld>, Option<&mut LiveSociety>)>,
) {
    let arrived = |event: &AssetEvent<WorldAsset>| {
        if let AssetEvent::Added { id } | AssetEvent::Modified { id } = event { Some(*id) } else { None }
    };
    let arrived: Vec<AssetId<WorldAsset>> = events.read().filter_map(arrived).collect();
    let failures: Vec<_> = failures.read().collect();
    for (society, world, mut live) in &mut worlds {
        let id = world.handle().id();
        if world.is_changed() && live.take().is_some() {
            commands.entity(society).remove::<LiveSociety>().despawn_related::<crate::Cast>();
        }
        if let Some(failure) = failures.iter().find(|failure| failure.id == id) {
            let mut sources = cif_core::Sources::default();
            sources.insert_unreadable(cif_core::MANIFEST, &failure.error);
            live.iter_mut().for_each(|live| live.bypass_change_detection().was_broken = true);
            commands
                .trigger(WorldBroken { society, diagnostics: Rulebook::compile(sources).err().unwrap_or_default() });
        }
        let Some(asset) = assets.get(id).filter(|_| world.is_changed() || arrived.contains(&id)) else { continue };
        let book = match asset.rulebook() {
            Ok(book) => book,
            Err(diagnostics) => {
                error!("this world has mistakes:\n{diagnostics}");
                live.iter_mut().for_each(|live| live.bypass_change_detection().was_broken = true);
                commands.trigger(WorldBroken { society, diagnostics: diagnostics.clone() });
                continue;
            }
        };
        if !book.warnings().is_empty() {
            warn!("\n{}", book.warnings());
        }
        match live {
            // The watcher and the rescan can both report one edit.
            Some(live)
                if Arc::ptr_eq(live.rulebook(), book)
                    || (live.rulebook().sources() == book.sources() && !live.was_broken) => {}
            Some(mut live) => {
                live.was_broken = false;
                let restored = live.reloaded(book.clone());
                if let Some(restored) = live.or_refuse(restored) {
                    *live.society_mut() = restored.society;
                    live.match_entities();
                    live.emit(WorldLoaded { society, reloaded: true, notes: restored.notes });
                }
            }
            None => match start(society, &world, book) {
                Ok(live) => _ = commands.entity(society).insert(live),
                Err(error) => commands.trigger(RequestRefused::logged(Some(society), error.into())),
            },
        }
    }
}

fn start(society: Entity, world: &SocialWorld, book: &Arc<Rulebook>) -> Result<LiveSociety, Error> {
    let (story, notes) = match &world.snapshot {
        Some(snapshot) => {
            Society::restore(book.clone(), snapshot).map(|restored| (restored.society, restored.notes))?
        }
        None => (Society::new(book.clone(), world.seed), Vec::new()),
    };
    let mut live = LiveSociety::new(society, story);
    live.emit(WorldLoaded { society, reloaded: false, notes });
    Ok(live)
}

fn leave(
    mut commands: Commands,
    mut unmade: (RemovedComponents<Member>, RemovedComponents<Character>, RemovedComponents<InSociety>),
    moved: Query<Entity, (With<Member>, Changed<InSociety>)>,
    members: Query<(&InSociety, Has<Character>), With<Member>>,
    mut societies: Query<&mut LiveSociety>,
) {
    let unmade_characters: Vec<Entity> = unmade.1.read().collect();
    for entity in unmade.0.read().chain(unmade.2.read()).chain(&moved).chain(unmade_characters.iter().copied()) {
        for mut live in &mut societies {
            let stays = |(home, is_character): (&InSociety, bool)| {
                home.0 == live.own && (is_character || !unmade_characters.contains(&entity))
            };
            let Some(member) = live.member_of(entity).ok().filter(|_| !members.get(entity).is_ok_and(stays)) else {
                continue;
            };
            let involved = live.conversations().iter().filter(|open| open.roles.iter().any(|&(_, who)| who == member));
            for speaker in involved.map(|open| open.turn).collect::<Vec<MemberId>>() {
                live.interrupt_conversation(speaker);
            }
            _ = live.society_mut().leave(member);
            live.by_id.retain(|_, known| *known != entity);
            live.match_entities();
            // Facts toward members of the old society mean nothing elsewhere, and one who has
            // no society must not be drawn back into the only one.
            commands.entity(entity).try_remove::<(Member, Published)>().try_insert(TurnedAway);
            commands.entity(entity).queue_silenced(|mut left: EntityWorldMut| {
                left.get_mut::<crate::Volitions>().into_iter().for_each(|mut offers| *offers = default());
            });
        }
    }
}

fn join(
    mut commands: Commands,
    newcomers: Query<(Entity, Ref<Character>, Option<Ref<InSociety>>, Has<TurnedAway>), Without<Member>>,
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
            None => {
                Err(Error::Invalid(format!("there are several societies, so `{}` needs an `InSociety`", character.id))
                    .into())
            }
        };
        match joined {
            Ok(home) => {
                _ = commands.entity(*entity).remove::<TurnedAway>().insert((
                    Member(character.id.clone()),
                    InSociety(home),
                    Published(default(), Some((**character).clone())),
                ))
            }
            Err(error) => {
                commands.entity(*entity).insert(TurnedAway);
                commands.trigger(RequestRefused::logged(home, error));
            }
        }
    }
}

impl LiveSociety {
    fn admit(&mut self, entity: Entity, character: &Character) -> Result<(), SocialError> {
        let id = character.id.as_str();
        let authored = !self.by_id.contains_key(id) && self.members().any(|(_, profile)| profile.id == id);
        if !authored {
            self.society_mut().join(character.write_to(Profile::new(id, id)))?;
        }
        let member = self.member(id)?;
        if !character.on_stage {
            self.society_mut().set_on_stage(member, false)?;
        }
        self.by_id.insert(id.into(), entity);
        self.published = None;
        Ok(())
    }

    /// The edit that makes the society agree with one entry of a component. None is the default.
    fn edit_for(&self, first: MemberId, shelf: usize, entry: &Entry, value: Option<i32>) -> Result<Edit, SocialError> {
        let second = entry.other.map(|other| self.member_of(other)).transpose()?;
        let kind = self.rulebook().fact_type(&entry.name, 1 + usize::from(second.is_some()))?;
        if shelf_of(kind) != shelf {
            return Err(Error::Invalid(format!(
                "`{}` belongs in `{}`, not `{}`",
                kind.key,
                SHELVES[shelf_of(kind)],
                SHELVES[shelf]
            ))
            .into());
        }
        let edit =
            Edit { name: kind.key.clone(), first, second, operation: Operation::Set(value.unwrap_or(kind.default)) };
        Ok(self.check_edit(&edit).map(|_| edit.clone())?)
    }

    /// The edits that a game has made to one component. Those that make no sense are taken back.
    fn edits_in(&mut self, first: MemberId, shelf: usize, ledger: &mut Ledger, published: &mut Ledger) -> Vec<Edit> {
        // Reflection can write entries in any order.
        ledger.entries.sort_unstable();
        ledger.entries.dedup_by(|a, b| (&a.name, a.other) == (&b.name, b.other));
        let written = ledger
            .entries
            .iter()
            .filter(|it| published.stored(&it.name, it.other) != Some(it.value))
            .map(|it| (it.clone(), Some(it.value)));
        let removed = published
            .entries
            .iter()
            .filter(|it| ledger.stored(&it.name, it.other).is_none())
            .map(|it| (it.clone(), None));
        let mut edits = Vec::new();
        for (entry, value) in written.chain(removed).collect::<Vec<(Entry, Option<i32>)>>() {
            let edit = self.edit_for(first, shelf, &entry, value);
            let edit = if value.is_some() { self.or_refuse(edit) } else { edit.ok() };
            if edit.as_ref().is_none_or(|edit| edit.name != *entry.name) {
                ledger.store(&entry.name, entry.other, None);
            }
            edits.extend(edit);
        }
        published.entries.clone_from(&ledger.entries);
        edits.sort_by(|a, b| (&a.name, a.second).cmp(&(&b.name, b.second)));
        edits
    }
}

fn edit_characters(
    characters: Query<(Entity, &Character, &InSociety, &Published), Or<(Changed<Character>, Added<Published>)>>,
    mut societies: Query<&mut LiveSociety>,
) {
    for (entity, character, home, _) in
        characters.iter().filter(|(_, character, _, published)| published.1.as_ref() != Some(character))
    {
        let Ok(mut live) = societies.get_mut(home.0) else { continue };
        let Some((member, old)) =
            live.member_of(entity).ok().and_then(|member| Some((member, live.profile(member)?.clone())))
        else {
            continue;
        };
        if Character::of(&old, live.is_on_stage(member)).as_ref() == Some(character) {
            continue;
        }
        let renamed = (old.id != *character.id).then(|| Error::Invalid(format!("the id of `{}` can't change", old.id)));
        let society = live.society_mut();
        let result =
            society.set_profile(member, character.write_to(old)).and(society.set_on_stage(member, character.on_stage));
        live.or_refuse(renamed.map_or(result, Err));
    }
}

fn edit_facts(
    mut written: Query<(Entity, &InSociety, Shelves), AnyShelfChanged>,
    mut societies: Query<&mut LiveSociety>,
) {
    let mut all: EntityHashMap<BTreeMap<MemberId, Vec<Edit>>> = EntityHashMap::default();
    for (entity, home, mut shelves) in &mut written {
        let Ok(mut live) = societies.get_mut(home.0) else { continue };
        let Ok(member) = live.member_of(entity) else { continue };
        for shelf in 0..SHELVES.len() {
            if let (Some(mut ledger), published) = shelves.open(shelf)
                && ledger.entries != published.entries
            {
                ledger.book = Some(live.rulebook().clone());
                all.entry(home.0).or_default().entry(member).or_default().extend(live.edits_in(
                    member,
                    shelf,
                    &mut ledger,
                    published,
                ));
            }
        }
    }
    for (home, edits) in all {
        let (Ok(mut live), edits) = (societies.get_mut(home), edits.into_values().flatten().collect::<Vec<Edit>>())
        else {
            continue;
        };
        let result = live.society_mut().edit(&edits);
        live.or_refuse(result);
        live.recheck.extend(edits);
    }
}
