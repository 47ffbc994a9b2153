//! Carries over who is in the story.

use std::{collections::BTreeSet, sync::Arc};

use super::{Carrier, Start};
use crate::{
    error::Error,
    limits,
    name::Name,
    state::{
        cast::{Cast, Slot, too_many_members},
        snapshot::SavedMember,
    },
};

impl Carrier<'_> {
    /// The saved members, as the world now describes them, and then those whom it has gained.
    pub(super) fn cast(&mut self) -> Result<Cast, Error> {
        let saved = self.saved;
        let mut cast = Cast::default();
        cast.next_id = saved.next_member;
        for (member, profile, step) in &saved.departed {
            cast.departed
                .insert_mut(*member, (Arc::new(profile.clone()), *step));
        }

        let present = saved.members.iter().filter(|member| !member.aside);
        let taken: BTreeSet<&Name> = present.map(|member| &member.profile.id).collect();
        for member in &saved.members {
            self.member(member, &taken, &mut cast);
        }
        if cast.size() > limits::CAST {
            return Err(too_many_members());
        }

        let departed: BTreeSet<&Name> = saved
            .departed
            .iter()
            .map(|(_, profile, _)| &profile.id)
            .collect();
        cast.add_missing(self.book, |id| !departed.contains(id));
        if cast.size() > limits::CAST {
            return Err(too_many_members());
        }
        Ok(cast)
    }

    /// Adds a saved member to the cast, or sets them aside. `taken` are the ids of those who were not.
    fn member(&mut self, member: &SavedMember, taken: &BTreeSet<&Name>, cast: &mut Cast) {
        let id = &member.profile.id;
        let position = self.book.cast_index.get(id).filter(|_| member.authored);
        let authored = position.map(|&at| self.book.cast[usize::from(at)].clone());
        let is_removed = member.authored && authored.is_none();
        let is_replaced = member.aside && (taken.contains(id) || cast.called(id).is_some());
        let profile = authored
            .filter(|_| !is_replaced)
            .unwrap_or_else(|| Arc::new(member.profile.clone()));

        if is_replaced || (is_removed && (self.start == Start::AsAuthored || member.aside)) {
            self.notes.push(format!(
                "`{id}` is no longer in the world, and is set aside"
            ));
            cast.departed
                .insert_mut(member.member, (profile, self.saved.step));
            self.aside.members.push(SavedMember {
                aside: true,
                ..member.clone()
            });
            return;
        }
        if is_removed {
            self.notes.push(format!(
                "`{id}` is no longer in the world, but stays in this story"
            ));
        }
        cast.push(member.member, profile, member.on_stage);
        if member.placed {
            cast.set_placed(cast.slots() as Slot - 1, true);
        }
    }
}
