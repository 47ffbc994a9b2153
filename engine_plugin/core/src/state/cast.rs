//! Who is in the story.

use std::{ops::Index, sync::Arc};

use rpds::RedBlackTreeMapSync;
use rustc_hash::FxHashSet;

use super::paged::Paged;
use crate::{
    error::Error,
    ids::{MemberId, Step},
    limits,
    name::Name,
    rulebook::{
        Book,
        logic::Sort,
        profile::{MemberKind, Profile},
        schema::FactType,
    },
};

/// A member's position in every table. Slots are in cast order, and shift when the cast is packed.
pub(crate) type Slot = u16;

/// Whom a fact is about. An undirected fact repeats its one member.
pub(crate) type Pair = [Slot; 2];

/// Stands for a role that nobody fills, or a member who has left.
pub(crate) const NOBODY: Slot = Slot::MAX;

/// How many slots beyond its own size a cast may leave vacant before it is packed.
const SPARE_SLOTS: usize = 16;

const _: () = assert!(2 * limits::CAST + SPARE_SLOTS < NOBODY as usize);

#[derive(Clone, Debug, Default)]
pub(crate) struct Cast {
    members: Paged<Member>,
    /// The slot of each member of the rulebook's cast.
    authored: Arc<[Slot]>,
    by_id: RedBlackTreeMapSync<Name, MemberId>,
    /// Those who left, and when, so that history can still name them.
    pub departed: RedBlackTreeMapSync<MemberId, (Arc<Profile>, Step)>,
    pub next_id: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub id: MemberId,
    pub profile: Arc<Profile>,
    presence: Presence,
    /// The host has no body for them just now. That follows from the host's state, so it is not saved.
    pub away: bool,
    /// An effect put them where they are, so a story's next day leaves them there.
    pub is_placed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Presence {
    OnStage,
    OffStage,
    Gone,
}

impl Member {
    /// What kind of role it can fill. None once it has left.
    pub(crate) fn sort(&self) -> Option<Sort> {
        match self.profile.kind {
            _ if self.has_left() => None,
            MemberKind::Item => Some(Sort::Item),
            MemberKind::Character | MemberKind::Thing => Some(Sort::Person),
        }
    }

    pub(crate) fn is_on_stage(&self) -> bool {
        self.belongs_on_stage() && !self.away
    }

    /// Whether they are on stage, or would be if they were not away.
    pub(crate) fn belongs_on_stage(&self) -> bool {
        self.presence == Presence::OnStage
    }

    pub(crate) fn has_left(&self) -> bool {
        self.presence == Presence::Gone
    }

    fn set_on_stage(&mut self, on_stage: bool) {
        self.presence = if on_stage && self.profile.kind == MemberKind::Character {
            Presence::OnStage
        } else {
            Presence::OffStage
        };
    }
}

/// Reading.
impl Cast {
    /// How many slots are in use, vacant ones included.
    pub(crate) fn slots(&self) -> usize {
        self.members.len()
    }

    /// How many members are in the story.
    pub(crate) fn size(&self) -> usize {
        self.by_id.size()
    }

    /// Everyone in the story, in cast order.
    pub(crate) fn present(&self) -> impl Iterator<Item = (Slot, &Member)> {
        (0..)
            .zip(self.members.iter())
            .filter(|(_, member)| !member.has_left())
    }

    pub(crate) fn on_stage(&self) -> impl Iterator<Item = Slot> {
        self.present()
            .filter(|(_, member)| member.is_on_stage())
            .map(|(slot, _)| slot)
    }

    pub(crate) fn of_sort(&self, sort: Sort) -> impl Iterator<Item = Slot> {
        self.present()
            .filter(move |(_, member)| member.sort() == Some(sort))
            .map(|(slot, _)| slot)
    }

    pub(crate) fn is_on_stage(&self, id: MemberId) -> bool {
        self.slot(id).is_some_and(|slot| self[slot].is_on_stage())
    }

    /// The slot of a member who is in the story.
    #[inline]
    pub(crate) fn slot(&self, id: MemberId) -> Option<Slot> {
        // Until the cast is first packed, a member's slot is their id.
        let at = match self.members.get(id.0 as usize) {
            Some(member) if member.id == id => id.0 as usize,
            _ => self.members.partition_point(|member| member.id < id),
        };
        let member = self.members.get(at)?;
        (member.id == id && !member.has_left()).then_some(at as Slot)
    }

    /// [`slot`](Self::slot), for a member whom a caller has named.
    #[inline]
    pub(crate) fn require(&self, id: MemberId) -> Result<Slot, Error> {
        match self.slot(id) {
            Some(slot) => Ok(slot),
            None => Err(Error::Absent(id)),
        }
    }

    /// The id of whoever has a slot. None for [`NOBODY`].
    #[inline]
    pub(crate) fn id(&self, slot: Slot) -> Option<MemberId> {
        self.members.get(slot.into()).map(|member| member.id)
    }

    /// The slot of a member of the rulebook's cast, or [`NOBODY`] if they have left.
    #[inline]
    pub(crate) fn authored(&self, member: u16) -> Slot {
        self.authored[usize::from(member)]
    }

    /// The member who has this `@id` now.
    pub(crate) fn called(&self, id: &str) -> Option<MemberId> {
        self.by_id.get(id).copied()
    }

    /// [`called`](Self::called), for an id that a caller has typed.
    pub(crate) fn find(&self, id: &str) -> Result<MemberId, Error> {
        let known = self.by_id.keys().map(Name::as_str);
        self.called(&Name::from(id))
            .ok_or_else(|| Error::unknown("member of the cast", id, known))
    }

    /// The member who has this `@id`, or last had it.
    pub(crate) fn once_called(&self, id: &str) -> Option<MemberId> {
        self.called(id).or_else(|| {
            let mut departed = self.departed.iter().rev();
            let (&member, _) = departed.find(|(_, (profile, _))| profile.id == id)?;
            Some(member)
        })
    }

    /// The profile of a member, even one who has left.
    pub(crate) fn profile(&self, member: MemberId) -> Option<&Profile> {
        match self.slot(member) {
            Some(slot) => Some(&self[slot].profile),
            None => self.departed.get(&member).map(|(profile, _)| &**profile),
        }
    }

    pub(crate) fn name(&self, member: MemberId) -> &str {
        self.profile(member)
            .map_or("someone", |profile| &profile.name)
    }

    /// Whether each slot that both casts have holds the same member in both.
    pub(crate) fn has_same_slots(&self, other: &Self) -> bool {
        self.members.unshared(&other.members).all(|at| {
            match (self.members.get(at), other.members.get(at)) {
                (Some(own), Some(theirs)) => own.id == theirs.id,
                _ => true,
            }
        })
    }

    /// Whether a type can hold a fact about this pair.
    pub(crate) fn fits(&self, kind: &FactType, [first, second]: Pair) -> bool {
        let last = if kind.about_items {
            Sort::Item
        } else {
            Sort::Person
        };
        let first_fits = match kind.places() {
            1 => first == second,
            _ => first != second && self[first].sort() == Some(Sort::Person),
        };
        let is_kept_out =
            |slot: Slot| kind.for_characters && self[slot].profile.kind != MemberKind::Character;
        first_fits
            && self[second].sort() == Some(last)
            && !is_kept_out(first)
            && !is_kept_out(second)
    }

    /// The pair that a caller has named for a fact, or why the type can't hold one about them.
    pub(crate) fn pair_for(
        &self,
        kind: &FactType,
        first: MemberId,
        second: Option<MemberId>,
    ) -> Result<Pair, Error> {
        let key = &kind.key;
        if second == Some(first) {
            let message = format!("`{key}` is about two different members");
            return Err(Error::Invalid(message));
        }
        for (place, member) in [first].into_iter().chain(second).enumerate() {
            let is_item = self[self.require(member)?].profile.kind == MemberKind::Item;
            let takes_item = kind.about_items && place + 1 == kind.places();
            if is_item != takes_item {
                let name = self.name(member);
                let is = if is_item { "is" } else { "is not" };
                let message = format!("{name} {is} an item, and does not fit `{key}` there");
                return Err(Error::Invalid(message));
            }
            if kind.for_characters
                && self[self.require(member)?].profile.kind != MemberKind::Character
            {
                let message = format!(
                    "{} is not a character, and `{key}` is for characters",
                    self.name(member)
                );
                return Err(Error::Invalid(message));
            }
        }
        Ok([self.require(first)?, self.require(second.unwrap_or(first))?])
    }
}

/// Changing.
impl Cast {
    /// The cast that a world starts with.
    pub(crate) fn of(book: &Book) -> Self {
        let mut cast = Self::default();
        cast.add_missing(book, |_| true);
        cast
    }

    /// Adds those of a world's members who are `wanted` and not here yet, and finds where all of
    /// them stand.
    pub(crate) fn add_missing(&mut self, book: &Book, wanted: impl Fn(&Name) -> bool) {
        for profile in &book.cast {
            if self.called(&profile.id).is_none() && wanted(&profile.id) {
                let id = self.take_id();
                self.push(id, profile.clone(), !book.off_stage.contains(&profile.id));
            }
        }
        self.find_authored(book);
    }

    /// Adds a member under an id that is later than any here.
    pub(crate) fn push(&mut self, id: MemberId, profile: Arc<Profile>, on_stage: bool) {
        self.by_id.insert_mut(profile.id.clone(), id);
        let mut member = Member {
            id,
            profile,
            presence: Presence::OffStage,
            away: false,
            is_placed: false,
        };
        member.set_on_stage(on_stage);
        self.members.push(member);
    }

    /// Adds a newcomer. One with the id of an authored member becomes whom rules mean by it.
    pub(super) fn join(&mut self, book: &Book, profile: Profile) -> Slot {
        let slot = self.slots() as Slot;
        if let Some(&authored) = book.cast_index.get(&profile.id) {
            Arc::make_mut(&mut self.authored)[usize::from(authored)] = slot;
        }
        let id = self.take_id();
        self.push(id, Arc::new(profile), true);
        slot
    }

    /// Leaves a member's slot vacant.
    pub(super) fn leave(&mut self, book: &Book, slot: Slot, now: Step) {
        let leaver = self.members.make_mut(slot.into());
        leaver.presence = Presence::Gone;
        self.by_id.remove_mut(&leaver.profile.id);
        self.departed
            .insert_mut(leaver.id, (leaver.profile.clone(), now));
        if let Some(&authored) = book.cast_index.get(&leaver.profile.id) {
            Arc::make_mut(&mut self.authored)[usize::from(authored)] = NOBODY;
        }
    }

    pub(super) fn set_on_stage(&mut self, slot: Slot, on_stage: bool) {
        self.members.make_mut(slot.into()).set_on_stage(on_stage);
    }

    pub(crate) fn set_placed(&mut self, slot: Slot, is_placed: bool) {
        self.members.make_mut(slot.into()).is_placed = is_placed;
    }

    pub(super) fn set_away(&mut self, slot: Slot, away: bool) {
        self.members.make_mut(slot.into()).away = away;
    }

    pub(super) fn set_profile(&mut self, slot: Slot, profile: Profile) {
        self.members.make_mut(slot.into()).profile = Arc::new(profile);
    }

    /// Whether most slots are vacant. Packing only then spreads its cost over as many leaves as
    /// there are members.
    pub(super) fn needs_packing(&self) -> bool {
        self.slots() > 2 * self.size() + SPARE_SLOTS
    }

    /// Frees the vacant slots, and returns the new slot of whoever had each old one.
    pub(super) fn pack(&mut self, book: &Book) -> Vec<Slot> {
        let mut moved = vec![NOBODY; self.slots()];
        for (new, (old, _)) in (0..).zip(self.present()) {
            moved[usize::from(old)] = new;
        }
        self.members = self.present().map(|(_, member)| member.clone()).collect();
        self.find_authored(book);
        moved
    }

    /// Those who left before a step and need not be remembered. The last record of an authored
    /// member stays, so that a reload doesn't bring them back.
    pub(super) fn forgettable(&self, book: &Book, before: Step) -> Vec<MemberId> {
        let mut later: FxHashSet<&Name> = FxHashSet::default();
        let mut forgettable = Vec::new();
        for (&member, (profile, left)) in self.departed.iter().rev() {
            let is_last_record = book.cast_index.contains_key(&profile.id)
                && self.called(&profile.id).is_none()
                && later.insert(&profile.id);
            if *left < before && !is_last_record {
                forgettable.push(member);
            }
        }
        forgettable
    }

    fn take_id(&mut self) -> MemberId {
        self.next_id += 1;
        MemberId(self.next_id - 1)
    }

    fn find_authored(&mut self, book: &Book) {
        let slot_of = |profile: &Arc<Profile>| self.slot(self.called(&profile.id)?);
        let slots = book.cast.iter().map(slot_of);
        self.authored = slots.map(|slot| slot.unwrap_or(NOBODY)).collect();
    }
}

impl Index<Slot> for Cast {
    type Output = Member;

    #[inline]
    fn index(&self, slot: Slot) -> &Member {
        &self.members[slot.into()]
    }
}

/// The refusal of one member too many.
pub(crate) fn too_many_members() -> Error {
    Error::Invalid(format!("a cast may have at most {} members", limits::CAST))
}
