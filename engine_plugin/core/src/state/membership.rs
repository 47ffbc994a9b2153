//! Joining, leaving and changing who someone is.

use std::sync::Arc;

use super::{
    State, Touched,
    cast::{Slot, too_many_members},
    storylines::Setback,
};
use crate::{
    error::Error,
    ids::{MemberId, Step},
    limits,
    name::Name,
    rulebook::{
        profile::{MemberKind, Profile},
        schema::FactType,
    },
};

impl State {
    /// Adds a member, with the facts that everyone has from the first.
    pub(crate) fn join(&mut self, profile: Profile) -> Result<MemberId, Error> {
        if profile.id.trim().is_empty() {
            return Err(Error::Invalid("a member needs an id".to_owned()));
        }
        if self.cast.called(&profile.id).is_some() {
            let message = format!("there is already a member with the id `{}`", profile.id);
            return Err(Error::Invalid(message));
        }
        if self.cast.size() >= limits::CAST {
            return Err(too_many_members());
        }
        self.check_personality(&profile)?;

        let slot = Arc::make_mut(&mut self.cast).join(&self.book, profile);
        self.facts.add_member();
        self.memories.add_member();
        self.touched.push(Touched::Member(slot));
        self.welcome(slot);
        self.translate_name(self.cast[slot].id);
        Ok(self.cast[slot].id)
    }

    /// Removes a member, with their facts, memories and conversations.
    pub(crate) fn leave(&mut self, member: MemberId) -> Result<(), Error> {
        let slot = self.cast.require(member)?;
        self.conversations.end_where(|open| open.involves(member));
        self.break_off_where(Setback::Departed, |_, _, found| {
            found.members().contains(&member)
        });
        let removed = self.facts.remove_about(slot);
        self.touched.extend(removed.into_iter().map(Touched::Fact));
        self.memories.clear(slot);
        Arc::make_mut(&mut self.cast).leave(&self.book, slot, self.now);
        self.touched.push(Touched::Member(slot));

        if self.cast.needs_packing() {
            let moved = Arc::make_mut(&mut self.cast).pack(&self.book);
            self.facts = self.facts.packed(&moved);
            self.memories = self.memories.packed(&moved);
            self.touched = vec![Touched::Slots];
        }
        Ok(())
    }

    pub(crate) fn set_on_stage(&mut self, member: MemberId, on_stage: bool) -> Result<(), Error> {
        let slot = self.cast.require(member)?;
        if on_stage && self.cast[slot].profile.kind != MemberKind::Character {
            let name = self.cast.name(member);
            let message = format!("{name} is not a character, and can't be on stage");
            return Err(Error::Invalid(message));
        }
        if self.cast[slot].belongs_on_stage() != on_stage {
            Arc::make_mut(&mut self.cast).set_on_stage(slot, on_stage);
            self.touched.push(Touched::Member(slot));
        }
        if !on_stage {
            self.conversations.end(member);
        }
        Ok(())
    }

    /// Puts a character on or off stage as an effect does, and says whether that moved them.
    pub(crate) fn place(&mut self, slot: Slot, on_stage: bool) -> bool {
        let member = &self.cast[slot];
        if member.profile.kind != MemberKind::Character {
            return false;
        }
        let (id, moves) = (member.id, member.belongs_on_stage() != on_stage);
        if !member.is_placed {
            Arc::make_mut(&mut self.cast).set_placed(slot, true);
        }
        self.set_on_stage(id, on_stage).is_ok() && moves
    }

    pub(crate) fn set_away(&mut self, member: MemberId, away: bool) -> Result<(), Error> {
        let slot = self.cast.require(member)?;
        if self.cast[slot].away != away {
            Arc::make_mut(&mut self.cast).set_away(slot, away);
            self.touched.push(Touched::Member(slot));
        }
        if away {
            self.conversations.end(member);
        }
        Ok(())
    }

    /// Replaces a member's profile, apart from their id and kind.
    pub(crate) fn set_profile(&mut self, member: MemberId, profile: Profile) -> Result<(), Error> {
        let slot = self.cast.require(member)?;
        self.check_personality(&profile)?;
        let old = &self.cast[slot].profile;
        let profile = Profile {
            id: old.id.clone(),
            kind: old.kind,
            ..profile
        };
        Arc::make_mut(&mut self.cast).set_profile(slot, profile);
        self.translate_name(member);
        self.touched.push(Touched::Member(slot));
        Ok(())
    }

    /// Forgets those who left before a step, whom history no longer names.
    pub(crate) fn forget_departed(&mut self, before: Step) {
        for member in self.cast.forgettable(&self.book, before) {
            Arc::make_mut(&mut self.cast).departed.remove_mut(&member);
        }
    }

    /// Gives a member the facts that they have from the first: numbers that drift away from their
    /// defaults, whatever others hold toward everyone, and their mind's needs and traits.
    pub(crate) fn welcome(&mut self, member: Slot) {
        let book = self.book.clone();
        for kind in book.types().iter().filter(|kind| kind.leaves_its_default()) {
            self.start_drifting(kind, member);
        }

        for key in self.facts.standing() {
            let kind = &book.schema[key.of];
            let pair = [key.pair[0], member];
            let value = self.value(key.of, key.pair);
            let lasts = kind.flag && kind.duration.is_none();
            if lasts && value != kind.default && self.cast.fits(kind, pair) {
                self.preset(key.of, pair, value);
            }
        }

        if let Some(mind) = book.motives.mind(&self.cast[member].profile) {
            for (&of, &value) in &mind.facts {
                self.preset(of, [member; 2], value);
            }
        }
    }

    /// Starts the timelines of one type for a member, alone or with each earlier member.
    fn start_drifting(&mut self, kind: &FactType, member: Slot) {
        let pairs = match kind.places() {
            1 => vec![[member; 2]],
            _ => (0..member)
                .flat_map(|other| [[other, member], [member, other]])
                .collect(),
        };
        for pair in pairs {
            if self.cast.fits(kind, pair) {
                self.preset(kind.index, pair, kind.default);
            }
        }
    }

    fn check_personality(&self, profile: &Profile) -> Result<(), Error> {
        let known = &self.book.motives.personalities;
        match &profile.personality {
            Some(id) if !known.contains_key(id) => {
                let known = known.keys().map(Name::as_str);
                Err(Error::unknown("personality", id, known))
            }
            _ => Ok(()),
        }
    }
}
