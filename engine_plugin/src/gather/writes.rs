//! Turns a game's writes to components into edits.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use cif_core::{Edit, Error, MemberId, Operation};

use crate::{
    Character, SocialError,
    cast::Joined,
    facts::{AnyFactChanged, Entry, FactComponent, FactComponents, FactMap, Published},
    publish::Publication,
    society::{Running, RunningItem},
};

pub(super) fn edit_characters(
    mut characters: Query<
        (Entity, &Character, &Joined, &mut Published),
        (Or<(Changed<Character>, Added<Published>)>, Allow<Disabled>),
    >,
    mut societies: Query<(Running, &mut Publication)>,
) {
    for (entity, character, joined, mut published) in &mut characters {
        if published.character.as_ref() == Some(character) {
            continue;
        }
        let Ok((mut society, mut publication)) = societies.get_mut(joined.society) else {
            continue;
        };
        published.character = Some(character.clone());
        if let Err(error) = society.edit_character(entity, character) {
            society.outbox.refuse(None, error);
            publication.write_afresh();
        }
    }
}

pub(super) fn edit_facts(
    mut written: Query<
        (Entity, &Joined, FactComponents, &mut Published),
        (AnyFactChanged, Allow<Disabled>),
    >,
    mut societies: Query<(Running, &mut Publication)>,
) {
    // By society and then in cast order, so that the story is free of how entities are stored.
    let mut all: BTreeMap<Entity, BTreeMap<MemberId, Vec<Edit>>> = BTreeMap::new();
    for (entity, joined, mut components, mut published) in &mut written {
        let Ok((mut society, mut publication)) = societies.get_mut(joined.society) else {
            continue;
        };
        let Ok(member) = society.live.member_of(entity) else {
            continue;
        };
        for component in FactComponent::ALL {
            let published = published.bypass_change_detection().facts(component);
            let Some(mut facts) = components.get(component) else {
                continue;
            };
            // The game may have replaced the whole component.
            let vocabulary = publication.vocabulary(society.live.rulebook());
            if facts
                .vocabulary
                .as_ref()
                .is_none_or(|it| !Arc::ptr_eq(it, vocabulary))
            {
                facts.bypass_change_detection().vocabulary = Some(vocabulary.clone());
            }
            if facts.entries != published.entries {
                let edits = society.edits_in(member, component, &mut facts, published);
                let of_society = all.entry(joined.society).or_default();
                of_society.entry(member).or_default().extend(edits);
            }
        }
    }

    for (society, edits) in all {
        if let Ok((mut society, mut publication)) = societies.get_mut(society) {
            let edits: Vec<Edit> = edits.into_values().flatten().collect();
            society.edit(&edits);
            publication.recheck(edits);
        }
    }
}

impl RunningItem<'_, '_> {
    fn edit_character(&mut self, entity: Entity, character: &Character) -> Result<(), SocialError> {
        let member = self.live.member_of(entity)?;
        let old = self
            .live
            .profile(member)
            .ok_or(Error::Absent(member))?
            .clone();
        if Character::of(&old, self.live.belongs_on_stage(member)).as_ref() == Some(character) {
            return Ok(());
        }
        if !character.on_stage {
            self.interrupt(member);
        }

        let id = old.id.clone();
        let society = self.society_mut();
        let described = society.set_profile(member, character.write_to(old));
        let staged = society.set_on_stage(member, character.on_stage);
        if id != *character.id {
            return Err(Error::Invalid(format!("the id of `{id}` can't change")).into());
        }
        Ok(described.and(staged)?)
    }

    /// The edits that a game has made to one component. Those that make no sense are taken back.
    fn edits_in(
        &mut self,
        member: MemberId,
        component: FactComponent,
        facts: &mut FactMap,
        published: &mut FactMap,
    ) -> Vec<Edit> {
        facts.tidy();
        let mut written = facts.entries.clone();
        written.retain(|it| published.stored(&it.name, it.other) != Some(it.value));
        let entries = published.entries.iter();
        let removed = entries.filter(|it| facts.stored(&it.name, it.other).is_none());

        // One that was toward somebody who has since left needs no edit.
        let mut edits: Vec<Edit> = removed
            .filter_map(|entry| self.edit_for(member, component, entry, None).ok())
            .collect();
        for entry in written {
            let edit = self.edit_for(member, component, &entry, Some(entry.value));
            let edit = self.outbox.or_refuse(edit);
            // Under another spelling of its name, it is published again as it should be.
            if edit.as_ref().is_none_or(|edit| edit.key != *entry.name) {
                facts.store(&entry.name, entry.other, None);
            }
            edits.extend(edit);
        }

        published.entries.clone_from(&facts.entries);
        edits.sort_by(|one, other| (&one.key, one.second).cmp(&(&other.key, other.second)));
        edits
    }

    /// The edit that makes the society agree with one entry of a component. None is the default.
    fn edit_for(
        &self,
        first: MemberId,
        component: FactComponent,
        entry: &Entry,
        value: Option<i32>,
    ) -> Result<Edit, SocialError> {
        let second = entry.other.map(|it| self.live.member_of(it)).transpose()?;
        let places = if second.is_some() { 2 } else { 1 };
        let kind = self.live.rulebook().fact_type(&entry.name, places)?;
        if let Some(misfit) = component.misfit(kind) {
            return Err(Error::Invalid(misfit).into());
        }

        let operation = Operation::Set(value.unwrap_or(kind.default));
        let edit = Edit::new(kind.key.clone(), first, second, operation);
        self.live.check_edit(&edit)?;
        Ok(edit)
    }
}
