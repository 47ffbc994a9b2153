//! Writes a society back to its entities, touching only what changed.

use bevy::prelude::*;
use cif_core::{Fact, Mark, MemberId};

use crate::{
    Character, CifSystems, InSociety, LiveSociety, Member,
    facts::{Entry, SHELVES, Shelves, shelf_of},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        (reconcile_cast, publish)
            .chain()
            .in_set(CifSystems::Publish),
    );
}

impl LiveSociety {
    fn is_published(&self) -> bool {
        self.published
            .as_ref()
            .is_some_and(|(revision, _)| *revision == self.revision)
    }

    fn cast_is_published(&self) -> bool {
        self.published
            .as_ref()
            .is_some_and(|(_, mark)| mark.has_same_cast(self))
    }
}

/// Spawns an entity for each member that lacks one, and despawns those of members who are gone.
pub(crate) fn reconcile_cast(mut commands: Commands, mut societies: Query<&mut LiveSociety>) {
    for mut live in societies
        .iter_mut()
        .filter(|live| !live.cast_is_published())
    {
        let live = &mut *live;
        live.match_entities();
        if live.by_id.len() == live.entities.len()
            && live.society.members().count() == live.entities.len()
        {
            continue;
        }
        for (_, entity) in live
            .by_id
            .extract_if(.., |_, entity| !live.members.contains_key(entity))
        {
            commands.entity(entity).try_despawn();
        }
        for (member, profile) in live
            .society
            .members()
            .filter(|(member, _)| !live.entities.contains_key(member))
        {
            // In one command, because an observer may despawn it at once.
            let own = (
                Member(profile.id.to_string()),
                InSociety(live.own),
                Name::new(profile.name.to_string()),
            );
            let entity = match Character::of(profile, live.society.is_on_stage(member)) {
                Some(character) => commands.spawn((own, character)),
                None => commands.spawn(own),
            };
            live.by_id.insert(profile.id.clone(), entity.id());
        }
        live.match_entities();
    }
}

type Members<'w, 's> = Query<'w, 's, (Shelves, Option<&'static mut Character>)>;

fn publish(mut commands: Commands, mut societies: Query<&mut LiveSociety>, mut members: Members) {
    for mut live in societies
        .iter_mut()
        .filter(|live| !live.is_published() || !live.outbox.is_empty())
    {
        let recheck = std::mem::take(&mut live.recheck);
        match live
            .published
            .as_ref()
            .and_then(|(_, mark)| mark.changes(&live))
        {
            Some(changed) => {
                let rechecked = recheck
                    .iter()
                    .filter_map(|edit| live.fact(&edit.key, edit.first, edit.second).ok());
                changed
                    .into_iter()
                    .chain(rechecked)
                    .for_each(|fact| _ = write_fact(&live, &fact, &mut members));
            }
            None => write_everything(&live, &mut members),
        }
        if !live.cast_is_published() {
            write_characters(&live, &mut members);
        }
        live.published = Some((live.revision, Mark::of(&live)));
        live.outbox
            .drain(..)
            .for_each(|trigger| trigger(&mut commands));
    }
}

fn other_of(live: &LiveSociety, fact: &Fact) -> Option<Option<Entity>> {
    fact.second
        .map_or(Some(None), |second| live.entity(second).map(Some))
}

fn write_fact(live: &LiveSociety, fact: &Fact, members: &mut Members) -> Option<()> {
    let (mut shelves, _) = members.get_mut(live.entity(fact.first)?).ok()?;
    let (ledger, published) = shelves.open(shelf_of(fact.kind));
    let (name, other, value) = (
        &fact.kind.key,
        other_of(live, fact)?,
        (fact.value != fact.kind.default).then_some(fact.value),
    );
    published.store(name, other, value);
    ledger
        .filter(|ledger| ledger.stored(name, other) != value)?
        .store(name, other, value);
    Some(())
}

fn write_everything(live: &LiveSociety, members: &mut Members) {
    let mut all: std::collections::BTreeMap<MemberId, [Vec<Entry>; 5]> =
        std::collections::BTreeMap::new();
    for fact in live.facts() {
        let entry = other_of(live, &fact).map(|other| Entry {
            name: fact.kind.key.to_string(),
            other,
            value: fact.value,
        });
        all.entry(fact.first).or_default()[shelf_of(fact.kind)].extend(entry);
    }
    for (member, &entity) in &live.entities {
        let Ok((mut shelves, _)) = members.get_mut(entity) else {
            continue;
        };
        for (shelf, mut entries) in (0..SHELVES.len()).zip(all.remove(member).unwrap_or_default()) {
            entries.sort_unstable();
            let (ledger, published) = shelves.open(shelf);
            if let Some(mut ledger) = ledger {
                ledger.bypass_change_detection().book = Some(live.rulebook().clone());
                if ledger.entries != entries {
                    ledger.entries.clone_from(&entries);
                }
            }
            published.entries = entries;
        }
    }
}

fn write_characters(live: &LiveSociety, members: &mut Members) {
    for (member, profile) in live.members() {
        let Some((mut shelves, Some(mut character))) = live
            .entity(member)
            .and_then(|entity| members.get_mut(entity).ok())
        else {
            continue;
        };
        let on_stage = live.is_on_stage(member);
        let current = |it: &Character| {
            (it.on_stage, &it.pronouns, it.personality.as_deref())
                == (on_stage, &profile.pronouns, profile.personality.as_deref())
                && (it.id.as_str(), it.name.as_str()) == (&*profile.id, &*profile.name)
        };
        if !(current(&character) && shelves.published.1.as_ref().is_some_and(current))
            && let Some(fresh) = Character::of(profile, on_stage)
        {
            character.set_if_neq(fresh.clone());
            shelves.published.bypass_change_detection().1 = Some(fresh);
        }
    }
}
