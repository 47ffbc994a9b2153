//! A society by name rather than by index: what saves hold, and how a story survives a reload.

mod check;
mod restore;

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use self::restore::{Start, carry_over};
use super::{
    Firings,
    cast::{Member, Presence},
    facts::FactKey,
    track::{Past, Track},
};
use crate::{
    Direction, Error, FactType, Happening, MemberId, Memory, Name, OpenConversation, Profile,
    Rulebook, Society, Step, Verdict, format::Format,
};

/// All that a [`Society`] is apart from its world, for any game to embed in its saves with serde.
///
/// The serde format must describe itself, as RON, JSON and CBOR do. One from a newer version fails
/// to deserialise, with an error that says so.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    format: Format<{ Snapshot::FORMAT }>,
    seed: u64,
    step: Step,
    moves: u64,
    next_member: u32,
    next_happening: i64,
    members: Vec<SavedMember>,
    departed: Vec<(MemberId, Profile, Step)>,
    types: Vec<SavedType>,
    history: Vec<Happening>,
    memories: Vec<(MemberId, Vec<(Remembered, Option<MemberId>)>)>,
    seen: Vec<((Name, Name), Step)>,
    edge_triggers: Vec<Name>,
    latched: Firings,
    fired: Firings,
    conversations: Vec<OpenConversation>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedMember {
    member: MemberId,
    profile: Profile,
    on_stage: bool,
    /// The profile is the world's, so the world may change it.
    authored: bool,
    /// A reload removed them from the world.
    aside: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedType {
    category: Name,
    id: Name,
    direction: Direction,
    flag: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    played: Option<Verdict>,
    facts: Vec<SavedFact>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedFact {
    of: (MemberId, MemberId),
    initial: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    since: Option<Step>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    expires: Option<Step>,
    authored: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    past: Option<Past>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Remembered {
    /// The id of a happening in history.
    Logged(i64),
    /// Hearsay, or something from beyond the horizon.
    Whole(Happening),
}

/// What the world no longer has a place for, kept in case it gets one again.
#[derive(Clone, Default)]
pub(crate) struct Aside {
    members: Vec<SavedMember>,
    types: Vec<SavedType>,
}

/// A society that has been carried over to a rulebook.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Restored {
    /// The story, ready to go on.
    pub society: Society,
    /// A sentence for each thing that no longer applies. Facts and members are kept, and come back
    /// if the world gets a place for them again.
    pub notes: Vec<String>,
}

impl Snapshot {
    /// The version that this crate writes, and the newest that it reads.
    pub const FORMAT: u32 = 1;
}

impl Society {
    /// The whole story so far.
    pub fn snapshot(&self) -> Snapshot {
        let member = |member: &Member| SavedMember {
            member: member.id,
            profile: (*member.profile).clone(),
            on_stage: member.presence == Presence::OnStage,
            authored: self
                .book
                .cast_index
                .get(&member.profile.id)
                .is_some_and(|&at| *self.book.cast[usize::from(at)] == *member.profile),
            aside: false,
        };
        let present = self
            .cast
            .members
            .iter()
            .filter(|member| member.presence != Presence::Gone);
        let mut members: Vec<SavedMember> = present
            .map(member)
            .chain(self.aside.members.iter().cloned())
            .collect();
        members.sort_by_key(|saved| saved.member);
        let logged: BTreeMap<i64, &Arc<Happening>> = self
            .history()
            .map(|happening| (happening.id, happening))
            .collect();
        let memory = |Memory { happening, source }: &Memory| match logged.get(&happening.id)
            == Some(&happening)
        {
            true => (Remembered::Logged(happening.id), *source),
            false => (Remembered::Whole((**happening).clone()), *source),
        };
        let types = self
            .book
            .schema
            .types
            .iter()
            .map(|kind| self.save_type(kind))
            .filter(|saved| saved.played.is_none() || !saved.facts.is_empty());
        Snapshot {
            format: Format,
            seed: self.seed,
            step: self.now,
            moves: self.moves,
            next_member: self.cast.next,
            next_happening: self.history.next_id,
            departed: self
                .cast
                .departed
                .iter()
                .filter(|(id, _)| members.iter().all(|saved| saved.member != **id))
                .map(|(&id, (profile, step))| (id, (**profile).clone(), *step))
                .collect(),
            members,
            types: self.aside.types.iter().cloned().chain(types).collect(),
            history: self
                .history()
                .map(|happening| (**happening).clone())
                .collect(),
            memories: self
                .memories
                .0
                .iter()
                .map(|(&member, all)| (member, all.iter().map(memory).collect()))
                .collect(),
            seen: self
                .seen
                .iter()
                .map(|(outcome, &step)| (outcome.clone(), step))
                .collect(),
            edge_triggers: self
                .book
                .triggers
                .iter()
                .filter(|trigger| trigger.edge)
                .map(|trigger| trigger.name.clone())
                .collect(),
            latched: (*self.latched).clone(),
            fired: (*self.fired).clone(),
            conversations: self.conversations.to_vec(),
        }
    }

    fn save_type(&self, kind: &FactType) -> SavedType {
        let fact = |(key, track): (FactKey, &Track)| SavedFact {
            of: key.pair,
            initial: track.initial.1,
            since: Some(track.initial.0).filter(|&since| since != Step::MIN),
            expires: track.expires,
            authored: track.authored,
            past: track.past.as_deref().cloned(),
        };
        let mut facts: Vec<SavedFact> = self.facts.tracks(kind.index).map(fact).collect();
        facts.sort_by_key(|fact| fact.of);
        SavedType {
            category: kind.category.clone(),
            id: kind.id.clone(),
            direction: kind.direction,
            flag: kind.flag,
            played: kind.played,
            facts,
        }
    }

    /// Resumes a saved story. The world may have changed since: what it has gained starts as
    /// authored, and what it has lost is reported and kept.
    pub fn restore(rulebook: Arc<Rulebook>, snapshot: &Snapshot) -> Result<Restored, Error> {
        snapshot.check()?;
        carry_over(rulebook, snapshot, Start::AsSaved)
    }

    /// The same story under an edited world. Whatever the story has written stays; starting facts
    /// that it has not touched follow the edit.
    pub fn reloaded(&self, rulebook: Arc<Rulebook>) -> Result<Restored, Error> {
        let mut restored = carry_over(rulebook, &self.snapshot(), Start::AsAuthored)?;
        if self.index.is_none() {
            restored.society.index = None;
        }
        Ok(restored)
    }
}
