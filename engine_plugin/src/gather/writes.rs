//! Turns a game's writes to components into edits.

use std::collections::BTreeMap;

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use cif_core::{Edit, Error, MemberId, Operation};

use crate::{
    Character, InSociety, LiveSociety, SocialError,
    facts::{AnyShelfChanged, Entry, Ledger, Published, SHELVES, Shelves, shelf_of},
};

impl LiveSociety {
    /// The edit that makes the society agree with one entry of a component. None is the default.
    fn edit_for(
        &self,
        first: MemberId,
        shelf: usize,
        entry: &Entry,
        value: Option<i32>,
    ) -> Result<Edit, SocialError> {
        let second = entry.other.map(|other| self.member_of(other)).transpose()?;
        let kind = self
            .rulebook()
            .fact_type(&entry.name, 1 + usize::from(second.is_some()))?;
        if shelf_of(kind) != shelf {
            return Err(Error::Invalid(format!(
                "`{}` belongs in `{}`, not `{}`",
                kind.key,
                SHELVES[shelf_of(kind)],
                SHELVES[shelf]
            ))
            .into());
        }
        let edit = Edit::new(
            kind.key.clone(),
            first,
            second,
            Operation::Set(value.unwrap_or(kind.default)),
        );
        Ok(self.check_edit(&edit).map(|_| edit.clone())?)
    }

    /// The edits that a game has made to one component. Those that make no sense are taken back.
    fn edits_in(
        &mut self,
        first: MemberId,
        shelf: usize,
        ledger: &mut Ledger,
        published: &mut Ledger,
    ) -> Vec<Edit> {
        // Reflection can write entries in any order.
        ledger.entries.sort_unstable();
        ledger
            .entries
            .dedup_by(|a, b| (&a.name, a.other) == (&b.name, b.other));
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
        for (entry, value) in written
            .chain(removed)
            .collect::<Vec<(Entry, Option<i32>)>>()
        {
            let edit = self.edit_for(first, shelf, &entry, value);
            let edit = if value.is_some() {
                self.or_refuse(edit)
            } else {
                edit.ok()
            };
            if edit.as_ref().is_none_or(|edit| edit.key != *entry.name) {
                ledger.store(&entry.name, entry.other, None);
            }
            edits.extend(edit);
        }
        published.entries.clone_from(&ledger.entries);
        edits.sort_by(|a, b| (&a.key, a.second).cmp(&(&b.key, b.second)));
        edits
    }
}

pub(super) fn edit_characters(
    characters: Query<
        (Entity, &Character, &InSociety, &Published),
        Or<(Changed<Character>, Added<Published>)>,
    >,
    mut societies: Query<&mut LiveSociety>,
) {
    for (entity, character, home, _) in characters
        .iter()
        .filter(|(_, character, _, published)| published.1.as_ref() != Some(character))
    {
        let Ok(mut live) = societies.get_mut(home.0) else {
            continue;
        };
        let Some((member, old)) = live
            .member_of(entity)
            .ok()
            .and_then(|member| Some((member, live.profile(member)?.clone())))
        else {
            continue;
        };
        if Character::of(&old, live.is_on_stage(member)).as_ref() == Some(character) {
            continue;
        }
        let renamed = (old.id != *character.id)
            .then(|| Error::Invalid(format!("the id of `{}` can't change", old.id)));
        if !character.on_stage {
            live.interrupt_conversation(member);
        }
        let society = live.society_mut();
        let result = society
            .set_profile(member, character.write_to(old))
            .and(society.set_on_stage(member, character.on_stage));
        if live.or_refuse(renamed.map_or(result, Err)).is_none() {
            live.published = None;
        }
    }
}

pub(super) fn edit_facts(
    mut written: Query<(Entity, &InSociety, Shelves), AnyShelfChanged>,
    mut societies: Query<&mut LiveSociety>,
) {
    let mut all: EntityHashMap<BTreeMap<MemberId, Vec<Edit>>> = EntityHashMap::default();
    for (entity, home, mut shelves) in &mut written {
        let Ok(mut live) = societies.get_mut(home.0) else {
            continue;
        };
        let Ok(member) = live.member_of(entity) else {
            continue;
        };
        for shelf in 0..SHELVES.len() {
            if let (Some(mut ledger), published) = shelves.open(shelf)
                && ledger.entries != published.entries
            {
                ledger.book = Some(live.rulebook().clone());
                all.entry(home.0)
                    .or_default()
                    .entry(member)
                    .or_default()
                    .extend(live.edits_in(member, shelf, &mut ledger, published));
            }
        }
    }
    for (home, edits) in all {
        let (Ok(mut live), edits) = (
            societies.get_mut(home),
            edits.into_values().flatten().collect::<Vec<Edit>>(),
        ) else {
            continue;
        };
        let result = live.society_mut().edit(&edits);
        live.or_refuse(result);
        live.recheck.extend(edits);
    }
}
