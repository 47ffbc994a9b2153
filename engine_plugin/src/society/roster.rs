//! Which entity is which member.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeBounds,
};

use bevy::{
    ecs::entity::{EntityHashMap, EntityHashSet},
    prelude::*,
};
use cif_core::{MemberId, Name, Society};

/// Entities go by a member's id, which means the same after an undo or a load. A [`MemberId`] does
/// not, so those are paired up afresh whenever the cast may have changed.
#[derive(Default)]
pub(crate) struct Roster {
    by_id: BTreeMap<Name, Entity>,
    entities: BTreeMap<MemberId, Entity>,
    members: EntityHashMap<MemberId>,
    /// Persistent members whose entities have gone, and whom the plugin must not spawn again.
    awaited: BTreeSet<Name>,
    disabled: EntityHashSet,
    /// Grows when the pairing changes.
    pairing: u64,
    /// Grows when an entity comes, goes, or is disabled or enabled.
    attendance: u64,
}

impl Roster {
    pub(crate) fn entity(&self, member: MemberId) -> Option<Entity> {
        self.entities.get(&member).copied()
    }

    pub(crate) fn member(&self, entity: Entity) -> Option<MemberId> {
        self.members.get(&entity).copied()
    }

    pub(crate) fn with_id(&self, id: &str) -> Option<Entity> {
        self.by_id.get(id).copied()
    }

    /// The members in a range who have entities, in cast order.
    pub(crate) fn range(
        &self,
        range: impl RangeBounds<MemberId>,
    ) -> impl Iterator<Item = (MemberId, Entity)> {
        let pairs = self.entities.range(range);
        pairs.map(|(&member, &entity)| (member, entity))
    }

    /// Who fills each role, of those who have an entity.
    pub(crate) fn entities_in(&self, roles: &[(Name, MemberId)]) -> Vec<(Name, Entity)> {
        let embodied =
            |(role, member): &(Name, MemberId)| Some((role.clone(), self.entity(*member)?));
        roles.iter().filter_map(embodied).collect()
    }

    /// Whether a member has an entity that is not disabled.
    pub(crate) fn is_present(&self, member: MemberId) -> bool {
        self.entity(member)
            .is_some_and(|entity| !self.disabled.contains(&entity))
    }

    pub(crate) fn is_awaited(&self, id: &str) -> bool {
        self.awaited.contains(id)
    }

    pub(crate) fn pairing(&self) -> u64 {
        self.pairing
    }

    pub(crate) fn attendance(&self) -> u64 {
        self.attendance
    }

    pub(crate) fn insert(&mut self, id: Name, entity: Entity) {
        self.awaited.remove(&id);
        self.by_id.insert(id, entity);
        self.attendance += 1;
    }

    pub(crate) fn remove(&mut self, id: &str) {
        if let Some(entity) = self.by_id.remove(id) {
            self.disabled.remove(&entity);
        }
        self.attendance += 1;
    }

    /// Notes that the game will bring this member's next entity.
    pub(crate) fn wait_for(&mut self, id: Name) {
        self.awaited.insert(id);
    }

    pub(crate) fn set_disabled(&mut self, entity: Entity, disabled: bool) {
        if disabled {
            self.disabled.insert(entity);
        } else {
            self.disabled.remove(&entity);
        }
        self.attendance += 1;
    }

    /// The entities whose ids nobody had at the last pairing.
    pub(crate) fn unpaired(&self) -> Vec<(Name, Entity)> {
        if self.by_id.len() == self.members.len() {
            return Vec::new();
        }
        let all = self.by_id.iter().map(|(id, &entity)| (id.clone(), entity));
        all.filter(|(_, entity)| !self.members.contains_key(entity))
            .collect()
    }

    /// Pairs members with the entities that have their ids, and says whether that changed anything.
    pub(super) fn pair_with(&mut self, society: &Society) -> bool {
        let pairs: Vec<(MemberId, Entity)> = society
            .members()
            .filter_map(|(member, profile)| Some((member, self.with_id(&profile.id)?)))
            .collect();
        if self.range(..).eq(pairs.iter().copied()) {
            return false;
        }
        self.members = pairs
            .iter()
            .map(|&(member, entity)| (entity, member))
            .collect();
        self.entities = pairs.into_iter().collect();
        self.pairing += 1;
        true
    }
}
