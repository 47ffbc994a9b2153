//! Who is in the story.

use std::{collections::BTreeMap, fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    Error, MemberKind, Name, Profile, Rulebook, Society, Step, limits, rulebook::logic::Sort,
};

/// A character, thing or item in one [`Society`]. Ids count up in cast order and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MemberId(pub(crate) u32);

impl fmt::Display for MemberId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "member {}", self.0)
    }
}

/// A position in the cast's tables. Slots are in cast order, and shift when the tables are packed.
pub(crate) type Slot = u16;
pub(crate) const NOBODY: Slot = Slot::MAX;

#[derive(Clone, Debug, Default)]
pub(crate) struct Cast {
    pub members: Vec<Member>,
    /// The slot of each member of the rulebook's cast.
    pub authored: Vec<Slot>,
    pub by_id: BTreeMap<Name, MemberId>,
    /// Those who left, and when, so that history can still name them.
    pub departed: BTreeMap<MemberId, (Arc<Profile>, Step)>,
    pub next: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub id: MemberId,
    pub profile: Arc<Profile>,
    pub presence: Presence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    OnStage,
    OffStage,
    Gone,
}

impl Member {
    /// What kind of role it can fill.
    pub(crate) fn sort(&self) -> Option<Sort> {
        let sort = if self.profile.kind == MemberKind::Item {
            Sort::Item
        } else {
            Sort::Person
        };
        (self.presence != Presence::Gone).then_some(sort)
    }
}

impl Cast {
    pub(crate) fn authored(book: &Rulebook) -> Self {
        let mut cast = Self::default();
        for profile in &book.cast {
            cast.push(profile.clone(), !book.off_stage.contains(&profile.id));
        }
        cast.pack(book);
        cast
    }

    pub(crate) fn push(&mut self, profile: Arc<Profile>, on_stage: bool) -> MemberId {
        let id = MemberId(self.next);
        self.next += 1;
        let on_stage = on_stage && profile.kind == MemberKind::Character;
        self.by_id.insert(profile.id.clone(), id);
        self.members.push(Member {
            id,
            profile,
            presence: if on_stage {
                Presence::OnStage
            } else {
                Presence::OffStage
            },
        });
        id
    }

    /// Frees the slots of those who left.
    pub(crate) fn pack(&mut self, book: &Rulebook) {
        self.members
            .retain(|member| member.presence != Presence::Gone);
        let slot_of = |profile: &Arc<Profile>| self.slot(*self.by_id.get(&profile.id)?);
        self.authored = book
            .cast
            .iter()
            .map(|profile| slot_of(profile).unwrap_or(NOBODY))
            .collect();
    }

    pub(crate) fn slot(&self, id: MemberId) -> Option<Slot> {
        let at = match self.members.get(id.0 as usize) {
            Some(member) if member.id == id => id.0 as usize,
            _ => self
                .members
                .binary_search_by_key(&id, |member| member.id)
                .ok()?,
        };
        (self.members[at].presence != Presence::Gone).then_some(at as Slot)
    }

    pub(crate) fn id(&self, slot: Slot) -> Option<MemberId> {
        self.members.get(usize::from(slot)).map(|member| member.id)
    }

    pub(crate) fn of_sort(&self, sort: Sort) -> impl Iterator<Item = Slot> {
        (0..)
            .zip(&self.members)
            .filter(move |(_, member)| member.sort() == Some(sort))
            .map(|(slot, _)| slot)
    }
}

impl Society {
    /// The member with this id, as in `@id`.
    pub fn member(&self, id: &str) -> Result<MemberId, Error> {
        let found = self.cast.by_id.get(&Name::from(id)).copied();
        found.ok_or_else(|| {
            Error::unknown(
                "member of the cast",
                id,
                self.cast.by_id.keys().map(Name::as_str),
            )
        })
    }

    /// Every character, thing and item in the story, in cast order.
    pub fn members(&self) -> impl Iterator<Item = (MemberId, &Profile)> {
        let present = self
            .cast
            .members
            .iter()
            .filter(|member| member.presence != Presence::Gone);
        present.map(|member| (member.id, &*member.profile))
    }

    /// Those who can start and answer exchanges, in cast order.
    pub fn on_stage(&self) -> impl Iterator<Item = MemberId> {
        self.cast
            .members
            .iter()
            .filter(|member| member.presence == Presence::OnStage)
            .map(|member| member.id)
    }

    /// Whether a member can start and answer exchanges.
    pub fn is_on_stage(&self, member: MemberId) -> bool {
        self.cast
            .slot(member)
            .is_some_and(|slot| self.cast.members[usize::from(slot)].presence == Presence::OnStage)
    }

    /// Whether a member is still in the story.
    pub fn contains(&self, member: MemberId) -> bool {
        self.cast.slot(member).is_some()
    }

    /// A member's name and voice. Those who left keep theirs for as long as history reaches.
    pub fn profile(&self, member: MemberId) -> Option<&Profile> {
        match self.cast.slot(member) {
            Some(slot) => Some(&self.cast.members[usize::from(slot)].profile),
            None => self
                .cast
                .departed
                .get(&member)
                .map(|(profile, _)| &**profile),
        }
    }

    /// What dialogue calls a member.
    pub fn name(&self, member: MemberId) -> &str {
        self.profile(member)
            .map_or("someone", |profile| &profile.name)
    }

    /// Adds a member, on stage if it is a character. Its id must be new to those now present.
    pub fn join(&mut self, profile: Profile) -> Result<MemberId, Error> {
        if profile.id.trim().is_empty() {
            return Err(Error::Invalid("a member needs an id".to_owned()));
        } else if self.cast.by_id.contains_key(&profile.id) {
            return Err(Error::Invalid(format!(
                "there is already a member with the id `{}`",
                profile.id
            )));
        } else if self.cast.by_id.len() >= limits::CAST {
            return Err(Error::Invalid(format!(
                "a cast may have at most {} members",
                limits::CAST
            )));
        }
        self.check_personality(&profile)?;
        let capacity = self
            .index
            .as_ref()
            .map_or(limits::CAST, |index| index.capacity());
        let full = self.cast.members.len() >= capacity;
        let cast = Arc::make_mut(&mut self.cast);
        let authored = self.book.cast_index.get(&profile.id).copied();
        let id = cast.push(Arc::new(profile), true);
        if full {
            cast.pack(&self.book);
            *self = self.clone().with_evaluator(self.evaluator());
        } else {
            let slot = cast.members.len() as Slot - 1;
            if let Some(authored) = authored {
                cast.authored[usize::from(authored)] = slot;
            }
            if let Some(index) = &mut self.index {
                index.set_sort(slot, cast.members[usize::from(slot)].sort());
            }
        }
        self.welcome(id);
        Ok(id)
    }

    fn check_personality(&self, profile: &Profile) -> Result<(), Error> {
        let known = &self.book.motives.personalities;
        match profile
            .personality
            .as_ref()
            .filter(|&id| !known.contains_key(id))
        {
            Some(id) => Err(Error::unknown(
                "personality",
                id,
                known.keys().map(Name::as_str),
            )),
            None => Ok(()),
        }
    }

    /// Removes a member for good, with their facts. History still names them.
    pub fn leave(&mut self, member: MemberId) -> Result<(), Error> {
        let slot = self.slot(member)?;
        Arc::make_mut(&mut self.conversations)
            .retain(|open| open.roles.iter().all(|&(_, who)| who != member));
        for key in self.facts.remove_about(member) {
            self.reindex(key);
        }
        self.memories.forget(member);
        let cast = Arc::make_mut(&mut self.cast);
        let leaver = &mut cast.members[usize::from(slot)];
        leaver.presence = Presence::Gone;
        cast.by_id.remove(&leaver.profile.id);
        cast.departed
            .insert(member, (leaver.profile.clone(), self.now));
        cast.authored
            .iter_mut()
            .filter(|authored| **authored == slot)
            .for_each(|authored| *authored = NOBODY);
        if let Some(index) = &mut self.index {
            index.set_sort(slot, None);
        }
        Ok(())
    }

    /// Moves a character on or off stage. Off stage, they fill third roles only.
    pub fn set_on_stage(&mut self, member: MemberId, on_stage: bool) -> Result<(), Error> {
        let slot = usize::from(self.slot(member)?);
        if on_stage && self.cast.members[slot].profile.kind != MemberKind::Character {
            return Err(Error::Invalid(format!(
                "{} is not a character, and can't be on stage",
                self.name(member)
            )));
        }
        if self.is_on_stage(member) != on_stage {
            let presence = if on_stage {
                Presence::OnStage
            } else {
                Presence::OffStage
            };
            Arc::make_mut(&mut self.cast).members[slot].presence = presence;
        }
        Ok(())
    }

    /// Replaces a member's profile, apart from their id and kind.
    pub fn set_profile(&mut self, member: MemberId, profile: Profile) -> Result<(), Error> {
        let slot = usize::from(self.slot(member)?);
        self.check_personality(&profile)?;
        let old = &mut Arc::make_mut(&mut self.cast).members[slot].profile;
        *old = Arc::new(Profile {
            id: old.id.clone(),
            kind: old.kind,
            ..profile
        });
        self.index.iter_mut().for_each(|index| index.disturb());
        Ok(())
    }

    pub(crate) fn slot(&self, member: MemberId) -> Result<Slot, Error> {
        self.cast.slot(member).ok_or(Error::Absent(member))
    }
}
