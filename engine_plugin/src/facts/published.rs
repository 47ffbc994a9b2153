//! A member's fact components, beside what the plugin last wrote to them.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{Attributes, Entry, FactComponent, FactMap, Networks, Relationships, Statuses, Traits};
use crate::Character;

/// What the society last agreed with. A component that differs from it has been written by the game.
#[derive(Component, Default)]
pub(crate) struct Published {
    facts: [FactMap; 5],
    pub character: Option<Character>,
}

impl Published {
    pub(crate) fn facts(&mut self, component: FactComponent) -> &mut FactMap {
        &mut self.facts[component as usize]
    }
}

/// The game may remove any of the five.
#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct FactComponents {
    traits: Option<&'static mut Traits>,
    statuses: Option<&'static mut Statuses>,
    relationships: Option<&'static mut Relationships>,
    networks: Option<&'static mut Networks>,
    attributes: Option<&'static mut Attributes>,
}

pub(crate) type AnyFactChanged = Or<(
    Added<Published>,
    Changed<Traits>,
    Changed<Statuses>,
    Changed<Relationships>,
    Changed<Networks>,
    Changed<Attributes>,
)>;

impl FactComponentsItem<'_, '_> {
    /// One component, which is marked as changed only if it is written to.
    pub(crate) fn get(&mut self, component: FactComponent) -> Option<Mut<'_, FactMap>> {
        fn open<'a, C>(
            component: &'a mut Option<Mut<C>>,
            inner: fn(&mut C) -> &mut FactMap,
        ) -> Option<Mut<'a, FactMap>> {
            Some(component.as_mut()?.reborrow().map_unchanged(inner))
        }

        match component {
            FactComponent::Traits => open(&mut self.traits, |it| &mut it.0),
            FactComponent::Statuses => open(&mut self.statuses, |it| &mut it.0),
            FactComponent::Relationships => open(&mut self.relationships, |it| &mut it.0),
            FactComponent::Networks => open(&mut self.networks, |it| &mut it.0),
            FactComponent::Attributes => open(&mut self.attributes, |it| &mut it.0),
        }
    }

    /// Drops the entries that fail a test, from all five.
    pub(crate) fn retain(&mut self, is_kept: impl Fn(&Entry) -> bool) {
        for component in FactComponent::ALL {
            if let Some(mut facts) = self.get(component)
                && !facts.entries.iter().all(&is_kept)
            {
                facts.entries.retain(&is_kept);
            }
        }
    }
}
