//! Which bindings of which triggers have had their turn.

use std::collections::BTreeSet;

use rpds::{RedBlackTreeMapSync, RedBlackTreeSetSync};

use crate::{ids::MemberId, name::Name};

/// Bindings by the name of their trigger. Each lists who filled its roles.
#[derive(Clone, Default)]
pub(crate) struct Firings {
    by_trigger: RedBlackTreeMapSync<Name, RedBlackTreeSetSync<Vec<MemberId>>>,
}

/// [`Firings`] as a save holds them.
pub(crate) type SavedFirings = BTreeSet<(Name, Vec<MemberId>)>;

impl Firings {
    pub(crate) fn is_empty(&self) -> bool {
        self.by_trigger.is_empty()
    }

    pub(crate) fn contains(&self, trigger: &Name, members: &[MemberId]) -> bool {
        let bindings = self.by_trigger.get(trigger);
        bindings.is_some_and(|bindings| bindings.contains(members))
    }

    /// The triggers that have any.
    pub(crate) fn triggers(&self) -> impl Iterator<Item = &Name> {
        self.by_trigger.keys()
    }

    /// One trigger's bindings, in cast order.
    pub(crate) fn of(&self, trigger: &Name) -> impl Iterator<Item = &Vec<MemberId>> {
        self.by_trigger.get(trigger).into_iter().flatten()
    }

    /// One trigger's bindings whose first role a member fills.
    pub(crate) fn led_by(
        &self,
        trigger: &Name,
        lead: MemberId,
    ) -> impl Iterator<Item = &Vec<MemberId>> {
        let bindings = self.by_trigger.get(trigger).into_iter();
        bindings
            .flat_map(move |bindings| bindings.range(vec![lead]..))
            .take_while(move |members| members.first() == Some(&lead))
    }

    pub(crate) fn insert(&mut self, trigger: &Name, members: Vec<MemberId>) {
        match self.by_trigger.get_mut(trigger) {
            Some(bindings) => bindings.insert_mut(members),
            None => {
                let bindings = [members].into_iter().collect();
                self.by_trigger.insert_mut(trigger.clone(), bindings);
            }
        }
    }

    pub(crate) fn remove(&mut self, trigger: &Name, members: &[MemberId]) {
        let Some(bindings) = self.by_trigger.get_mut(trigger) else {
            return;
        };
        bindings.remove_mut(members);
        if bindings.is_empty() {
            self.by_trigger.remove_mut(trigger);
        }
    }

    pub(crate) fn save(&self) -> SavedFirings {
        let mut saved = SavedFirings::new();
        for trigger in self.triggers() {
            saved.extend(
                self.of(trigger)
                    .map(|members| (trigger.clone(), members.clone())),
            );
        }
        saved
    }

    pub(crate) fn load(saved: &SavedFirings) -> Self {
        let mut firings = Self::default();
        for (trigger, members) in saved {
            firings.insert(trigger, members.clone());
        }
        firings
    }
}
