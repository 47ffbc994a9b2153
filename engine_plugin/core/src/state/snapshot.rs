//! A story by name rather than by index: what saves hold, and how it survives a reload.

mod check;
mod renamed;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    State,
    cast::Member,
    conversations::OpenConversation,
    eras::Era,
    firings::SavedFirings,
    history::Happening,
    memory::Memory,
    reactions::SavedReactions,
    scenes::SeenScenes,
    storylines::SavedStoryline,
    track::{Past, Track},
};
use crate::{
    format::Format,
    ids::{MemberId, Step},
    name::Name,
    rulebook::{
        Book,
        profile::Profile,
        schema::{Direction, Drift},
    },
    syntax::verdict::Verdict,
};

/// All that a [`Society`](crate::Society) is apart from its world, for any game to embed in its
/// saves with serde.
///
/// The serde format must describe itself, as RON, JSON and CBOR do. One from a newer version fails
/// to deserialise, with an error that says so.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    format: Format<{ Snapshot::FORMAT }>,
    pub(crate) seed: u64,
    pub(crate) step: Step,
    pub(crate) moves: u64,
    pub(crate) next_member: u32,
    pub(crate) next_happening: i64,
    pub(crate) members: Vec<SavedMember>,
    pub(crate) departed: Vec<(MemberId, Profile, Step)>,
    pub(crate) types: Vec<SavedType>,
    pub(crate) history: Vec<Happening>,
    pub(crate) memories: Vec<(MemberId, Vec<SavedMemory>)>,
    pub(crate) seen: Vec<((Name, Name), Step)>,
    pub(crate) edge_triggers: Vec<Name>,
    pub(crate) latched: SavedFirings,
    pub(crate) fired: SavedFirings,
    pub(crate) conversations: Vec<OpenConversation>,
    #[serde(default, skip_serializing_if = "SavedReactions::is_empty")]
    pub(crate) reactions: SavedReactions,
    #[serde(default, skip_serializing_if = "SeenScenes::is_empty")]
    pub(crate) scenes: SeenScenes,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) spawned: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) storylines: Vec<SavedStoryline>,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) next_match: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedMember {
    pub member: MemberId,
    pub profile: Profile,
    pub on_stage: bool,
    /// An effect put them on or off stage.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub placed: bool,
    /// The profile is the world's, so the world may change it.
    pub authored: bool,
    /// A reload removed them from the world.
    pub aside: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedType {
    pub category: Name,
    pub id: Name,
    pub direction: Direction,
    pub flag: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub played: Option<Verdict>,
    /// Release 0.1 saved none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rules: Option<SavedRules>,
    pub facts: Vec<SavedFact>,
}

/// The rules belong to the world, so they don't tell one story from another.
impl PartialEq for SavedType {
    fn eq(&self, other: &Self) -> bool {
        let shape = |it: &Self| (it.direction, it.flag, it.played);
        (&self.category, &self.id, &self.facts) == (&other.category, &other.id, &other.facts)
            && shape(self) == shape(other)
    }
}

/// What gives facts their values between writes, so that a load can tell when it has been edited.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedRules {
    pub default: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drift: Option<Drift>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub duration: Option<Step>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<Era>,
}

impl SavedRules {
    pub(crate) fn era_until(&self, until: Step) -> Era {
        Era {
            until,
            duration: self.duration,
            drift: self.drift,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedFact {
    pub of: (MemberId, MemberId),
    pub initial: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub since: Option<Step>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expires: Option<Step>,
    pub authored: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub past: Option<Past>,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub drifts_from: Step,
}

fn is_zero<T: Default + PartialEq>(number: &T) -> bool {
    *number == T::default()
}

/// What is remembered, and who told of it.
pub(crate) type SavedMemory = (Remembered, Option<MemberId>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Remembered {
    /// The id of a happening in history.
    Logged(i64),
    /// Hearsay, or something from beyond the horizon.
    Whole(Box<Happening>),
}

/// What the world no longer has a place for, kept in case it gets one again.
#[derive(Clone, Default)]
pub(crate) struct Aside {
    /// In cast order.
    pub members: Vec<SavedMember>,
    pub types: Vec<SavedType>,
}

impl Aside {
    pub(crate) fn holds(&self, member: MemberId) -> bool {
        let found = self
            .members
            .binary_search_by_key(&member, |saved| saved.member);
        found.is_ok()
    }
}

impl Snapshot {
    /// The version that this crate writes, and the newest that it reads.
    pub const FORMAT: u32 = 1;

    pub(crate) fn of(state: &State) -> Self {
        let edge_triggers = state.book.triggers.iter().filter(|trigger| trigger.edge);
        let seen = state.seen.iter();
        Self {
            format: Format,
            seed: state.seed,
            step: state.now,
            moves: state.moves,
            next_member: state.cast.next_id,
            next_happening: state.history.next_id,
            members: save_members(state),
            departed: save_departed(state),
            types: save_types(state),
            history: state
                .history
                .iter()
                .map(|shared| Happening::clone(shared))
                .collect(),
            memories: save_memories(state),
            seen: seen
                .map(|(outcome, &step)| (outcome.clone(), step))
                .collect(),
            edge_triggers: edge_triggers.map(|trigger| trigger.name.clone()).collect(),
            latched: state.latched.save(),
            fired: state.fired.save(),
            conversations: state.conversations.all().to_vec(),
            reactions: state.reactions.save(),
            scenes: state.scenes.clone(),
            spawned: state.spawned,
            storylines: SavedStoryline::all(state, |happening| save_happening(state, happening)),
            next_match: state.storylines.next_id,
        }
    }

    /// The same without causes and storylines, which follow from the rest and which a world may gain.
    pub(crate) fn without_hindsight(mut self) -> Self {
        self.storylines.clear();
        self.next_match = 0;
        for happening in self.happenings_mut() {
            happening.links.clear();
            happening.told.clear();
        }
        for (_, waiting) in &mut self.reactions.waiting {
            waiting.answers = None;
        }
        self
    }

    /// Every happening that it holds in full.
    fn happenings_mut(&mut self) -> impl Iterator<Item = &mut Happening> {
        let remembered = self
            .memories
            .iter_mut()
            .flat_map(|(_, all)| all)
            .map(|(remembered, _)| remembered);
        let matches = self
            .storylines
            .iter_mut()
            .flat_map(SavedStoryline::all_matches_mut);
        let held = remembered.chain(matches.flat_map(|saved| &mut saved.happenings));
        let unlogged = held.filter_map(|held| match held {
            Remembered::Whole(happening) => Some(&mut **happening),
            Remembered::Logged(_) => None,
        });
        let unanswered = self
            .reactions
            .news
            .iter_mut()
            .map(|news| &mut news.happening);
        self.history.iter_mut().chain(unanswered).chain(unlogged)
    }
}

fn save_members(state: &State) -> Vec<SavedMember> {
    let present = state.cast.present();
    let mut members: Vec<SavedMember> = present
        .map(|(_, member)| save_member(&state.book, member))
        .chain(state.aside.members.iter().cloned())
        .collect();
    members.sort_by_key(|saved| saved.member);
    members
}

fn save_member(book: &Book, member: &Member) -> SavedMember {
    let authored = book.cast_index.get(&member.profile.id);
    SavedMember {
        member: member.id,
        profile: Profile::clone(&member.profile),
        on_stage: member.belongs_on_stage(),
        placed: member.is_placed,
        authored: authored.is_some_and(|&at| book.cast[usize::from(at)] == member.profile),
        aside: false,
    }
}

fn save_departed(state: &State) -> Vec<(MemberId, Profile, Step)> {
    let departed = state.cast.departed.iter();
    departed
        .filter(|&(&member, _)| !state.aside.holds(member) && state.cast.slot(member).is_none())
        .map(|(&member, (profile, step))| (member, Profile::clone(profile), *step))
        .collect()
}

/// Every declared type is saved, even with no facts, so that a load can tell which types are new.
fn save_types(state: &State) -> Vec<SavedType> {
    let kinds = state.book.schema.types.iter();
    let mut types: Vec<SavedType> = kinds
        .map(|kind| SavedType {
            category: kind.category.clone(),
            id: kind.id.clone(),
            direction: kind.direction,
            flag: kind.flag,
            played: kind.played,
            rules: kind.played.is_none().then(|| SavedRules {
                default: kind.default,
                drift: kind.drift,
                duration: kind.duration,
                earlier: state.eras.of(kind).to_vec(),
            }),
            facts: Vec::new(),
        })
        .collect();
    for (key, track) in state.facts.all() {
        let members = key.pair.map(|slot| state.cast[slot].id);
        types[key.of.index()].facts.push(save_fact(members, track));
    }
    types.retain(|saved| saved.played.is_none() || !saved.facts.is_empty());
    state.aside.types.iter().cloned().chain(types).collect()
}

fn save_fact(members: [MemberId; 2], track: &Track) -> SavedFact {
    SavedFact {
        of: members.into(),
        initial: track.initial.value,
        since: Some(track.initial.step).filter(|&since| since != Step::MIN),
        expires: track.expires,
        authored: track.authored,
        past: track.past.as_deref().cloned(),
        drifts_from: track.drifts_from,
    }
}

fn save_memories(state: &State) -> Vec<(MemberId, Vec<SavedMemory>)> {
    let save = |memory: &Memory| (save_happening(state, &memory.happening), memory.source);
    let memories = state.memories.iter();
    memories
        .map(|(member, all)| (state.cast[member].id, all.iter().map(save).collect()))
        .collect()
}

fn save_happening(state: &State, happening: &Arc<Happening>) -> Remembered {
    if state.history.get(happening.id) == Some(happening) {
        Remembered::Logged(happening.id)
    } else {
        Remembered::Whole(Box::new(Happening::clone(happening)))
    }
}
