//! The log of what has happened.

use std::{collections::VecDeque, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    conversations::OpenConversation,
    link::{Citation, Link},
    signal::Signal,
};
use crate::{
    ids::{MemberId, Step},
    name::Name,
    rulebook::{
        Book,
        cause::Cause,
        logic::Argument,
        schema::{Direction, FactType, Schema},
    },
};

/// One entry of history. It holds names rather than indices, so it outlives edits to the world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Happening {
    /// Ids count up. Those of the backstory are negative.
    pub id: i64,
    /// When it happened.
    pub step: Step,
    /// What brought it about.
    pub cause: Cause,
    /// Who and what filled each role, items included.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub roles: Vec<(Name, MemberId)>,
    /// Who saw it, in cast order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub witnesses: Vec<MemberId>,
    /// What it changed, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
    /// What it asks of the game, in the order emitted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub signals: Vec<Signal>,
    /// Who joined, came on stage or left it, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cast_changes: Vec<CastChange>,
    /// The conversations that ended because it took someone off stage.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub interrupted: Vec<OpenConversation>,
    /// Each effect that could not apply, as it was written: its amount had no value, or it would have
    /// passed a limit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub skipped: Vec<Name>,
    /// What its scene brought up, under each topic's name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub topics: Vec<(Name, Topic)>,
    /// The earlier happenings that it came from, in a world that keeps causes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<Link>,
    /// Who took in some news in it, and the id of that news, in a world that keeps causes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) told: Vec<(MemberId, i64)>,
    /// The ambition that it was played for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) ambition: Option<Box<Citation>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) retold: Option<Name>,
    /// Whether it was kept from onlookers.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) private: bool,
    /// Those between whom a secret was told in it. Nobody else heard.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) confidants: Vec<MemberId>,
}

/// One write to one fact. A flag's values are 0 and 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Change {
    /// The [`key`](FactType::key) of the fact's type.
    pub key: Name,
    /// Whom it is about.
    pub first: MemberId,
    /// Toward whom, unless it is undirected.
    pub second: Option<MemberId>,
    /// The value before.
    pub from: i32,
    /// The value after. It equals `from` when a label or a private fact is set again.
    pub to: i32,
    /// For how many steps it set a flag, if not for its type's duration.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) lasts: Option<Step>,
}

/// What an effect did to the cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum CastChange {
    /// A `spawn` made them. They are on stage unless their template says otherwise.
    Joined(MemberId),
    /// They came on stage.
    Entered(MemberId),
    /// They left the stage, and stay in the story.
    Exited(MemberId),
}

impl CastChange {
    /// Whom it is about.
    pub fn member(self) -> MemberId {
        let (Self::Joined(member) | Self::Entered(member) | Self::Exited(member)) = self;
        member
    }
}

impl Change {
    /// Whom it is about, with the one member of an undirected fact repeated.
    pub(crate) fn members(&self) -> [MemberId; 2] {
        [self.first, self.second.unwrap_or(self.first)]
    }

    /// The type that it wrote, if the world still has it.
    pub(crate) fn kind<'a>(&self, schema: &'a Schema) -> Option<&'a FactType> {
        let id = self.key.rsplit('.').next()?;
        let mut namesakes = schema.by_id.get(id)?.iter().map(|&of| &schema[of]);
        namesakes.find(|kind| self.is_of(kind))
    }

    /// Whether it wrote a private fact.
    pub(crate) fn is_secret(&self, schema: &Schema) -> bool {
        self.kind(schema).is_some_and(|kind| kind.private)
    }

    /// Whether it wrote the fact of a type between two members.
    pub(crate) fn wrote(&self, kind: &FactType, [first, second]: [MemberId; 2]) -> bool {
        let is_mirrored = kind.direction == Direction::Reciprocal;
        let members = self.members();
        self.is_of(kind)
            && (members == [first, second] || is_mirrored && members == [second, first])
    }

    fn is_of(&self, kind: &FactType) -> bool {
        kind.played.is_none()
            && self.second.is_some() == (kind.places() == 2)
            && self.key == kind.key
    }
}

/// Something that a scene brought up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Topic {
    /// The id of an earlier happening.
    Happening(i64),
    /// An item or another member.
    Member(MemberId),
}

impl Happening {
    /// Whether a member had a role in it or in one of its signals, or was changed by it.
    pub fn involves(&self, member: MemberId) -> bool {
        let signalled = self.signals.iter().flat_map(|signal| &signal.roles);
        let mut roles = self.roles.iter().chain(signalled);
        roles.any(|&(_, who)| who == member)
            || self
                .changes
                .iter()
                .any(|change| change.first == member || change.second == Some(member))
            || self
                .cast_changes
                .iter()
                .any(|change| change.member() == member)
    }

    /// Who filled a role.
    pub fn role(&self, name: &str) -> Option<MemberId> {
        self.roles
            .iter()
            .find(|(role, _)| role == name)
            .map(|&(_, who)| who)
    }

    /// Whether it changed a fact or the cast.
    pub(crate) fn has_changes(&self) -> bool {
        !self.changes.is_empty() || !self.cast_changes.is_empty()
    }

    /// Whether it has anything to tell the game, apart from its changes.
    pub(crate) fn has_messages(&self) -> bool {
        !self.signals.is_empty() || !self.skipped.is_empty()
    }

    /// A happening with no id or changes yet.
    pub(crate) fn draft(step: Step, cause: Cause, roles: Vec<(Name, MemberId)>) -> Self {
        Self {
            id: 0,
            step,
            cause,
            roles,
            witnesses: Vec::new(),
            changes: Vec::new(),
            signals: Vec::new(),
            cast_changes: Vec::new(),
            interrupted: Vec::new(),
            skipped: Vec::new(),
            topics: Vec::new(),
            links: Vec::new(),
            told: Vec::new(),
            ambition: None,
            retold: None,
            private: false,
            confidants: Vec::new(),
        }
    }

    /// Whether it wrote a private fact.
    pub(crate) fn is_secret(&self, schema: &Schema) -> bool {
        self.changes.iter().any(|change| change.is_secret(schema))
    }

    /// Whether it was kept from onlookers. In a save of release 0.1, only its cause can tell.
    pub(crate) fn is_private(&self, book: &Book) -> bool {
        self.private
            || match &self.cause {
                Cause::Exchange { exchange, .. } => {
                    book.exchange(exchange).is_ok_and(|it| it.private)
                }
                Cause::Beat { conversation, .. } | Cause::Completion(conversation) => {
                    book.conversation(conversation).is_ok_and(|it| it.private)
                }
                _ => false,
            }
    }

    /// Whether anyone may know all of it.
    pub(crate) fn is_open(&self, book: &Book) -> bool {
        self.confidants.is_empty() && !self.is_secret(&book.schema) && !self.is_private(book)
    }

    /// What someone learns of it who learns of only some of its changes. Its `retold` text goes
    /// with them only if that can give away no other secret.
    pub(crate) fn part(&self, book: &Book, is_learnt: impl Fn(&Change) -> bool) -> Self {
        let (changes, withheld): (Vec<Change>, _) =
            self.changes.iter().cloned().partition(is_learnt);
        let mut part = Self {
            id: self.id,
            changes,
            ..Self::draft(self.step, Cause::Hearsay, Vec::new())
        };
        if self.confidants.is_empty() && !withheld.iter().any(|it| it.is_secret(&book.schema)) {
            part.roles.clone_from(&self.roles);
            part.retold.clone_from(&self.retold);
            if !self.is_private(book) {
                part.cause = self.cause.clone();
            }
        }
        part
    }

    /// Its initiator and responder, if it is an exchange.
    pub(crate) fn players(&self) -> Option<[MemberId; 2]> {
        match (&self.cause, &self.roles[..]) {
            (Cause::Exchange { .. }, &[(_, initiator), (_, responder), ..]) => {
                Some([initiator, responder])
            }
            _ => None,
        }
    }

    /// Who started an exchange, performed a beat, reacted or played a conversation to its end.
    pub(crate) fn doers(&self, book: &Book) -> Vec<MemberId> {
        let roles = match &self.cause {
            Cause::Exchange { .. } => Some(0..1),
            Cause::Beat {
                conversation, beat, ..
            } => book.conversation(conversation).ok().and_then(|it| {
                let by = usize::from(it.beats.iter().find(|known| known.name == *beat)?.by);
                Some(by..by + 1)
            }),
            Cause::Completion(conversation) => {
                let conversation = book.conversation(conversation).ok();
                conversation.map(|it| 0..it.participants.len())
            }
            Cause::Reaction(name) => match book.reaction(name).and_then(|it| it.by) {
                Some(Argument::Role(by)) => Some(usize::from(by)..usize::from(by) + 1),
                _ => None,
            },
            _ => None,
        };
        let filled = roles.and_then(|roles| self.roles.get(roles));
        let filled = filled.unwrap_or_default().iter();
        filled.map(|&(_, member)| member).collect()
    }

    /// Its writes to facts of one type: whom each is about, the value before and the value after.
    /// Playing an exchange counts as a write to the hidden type that records it.
    pub(crate) fn writes_of(
        &self,
        kind: &FactType,
    ) -> impl Iterator<Item = ([MemberId; 2], i32, i32)> {
        let records_this = match &self.cause {
            Cause::Exchange {
                exchange, verdict, ..
            } => kind.played == Some(*verdict) && kind.id == *exchange,
            _ => false,
        };
        let played = self.players().filter(|_| records_this);
        self.changes
            .iter()
            .filter(|change| change.is_of(kind))
            .map(|change| (change.members(), change.from, change.to))
            .chain(played.map(|players| (players, 0, 1)))
    }

    /// Those of its writes to a type that are between two members, either of whom may be left open.
    pub(crate) fn writes(
        &self,
        kind: &FactType,
        wanted: [Option<MemberId>; 2],
    ) -> impl Iterator<Item = ([MemberId; 2], i32, i32)> {
        let fits = move |first: MemberId, second: MemberId| {
            wanted[0].is_none_or(|member| member == first)
                && wanted[1].is_none_or(|member| member == second)
        };
        let reciprocal = kind.direction == Direction::Reciprocal;
        self.writes_of(kind).filter(move |&([first, second], ..)| {
            fits(first, second) || (reciprocal && fits(second, first))
        })
    }
}

/// How many happenings are sealed together.
const CHUNK: usize = 64;

type Chunk = Arc<Vec<Arc<Happening>>>;

/// Happenings in shared chunks, so that a write after a clone copies at most the last of them.
#[derive(Clone, Default)]
pub(crate) struct History {
    pub backstory: Chunk,
    sealed: Arc<VecDeque<Chunk>>,
    open: Chunk,
    /// Happenings before this step are beyond the horizon.
    since: Step,
    pub next_id: i64,
}

impl History {
    /// An empty history whose first happening will have this id.
    pub(crate) fn starting_at(next_id: i64) -> Self {
        Self {
            next_id,
            ..Self::default()
        }
    }

    /// Whether the world's own start and backstory are being written, which have negative ids.
    pub(crate) fn is_authoring(&self) -> bool {
        self.next_id < 0
    }

    /// Everything, oldest first: the backstory, then all that is within the horizon.
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &Arc<Happening>> {
        let chunks = self.sealed.iter().chain([&self.open]);
        let story = chunks
            .flat_map(|chunk| chunk.iter())
            .filter(|happening| happening.step >= self.since);
        self.backstory.iter().chain(story)
    }

    /// The happening with this id, unless it is hearsay or beyond the horizon.
    pub(crate) fn get(&self, id: i64) -> Option<&Arc<Happening>> {
        let ends_before = |chunk: &Chunk| chunk.last().is_some_and(|last| last.id < id);
        let chunk = match id {
            ..0 => &self.backstory,
            _ => self
                .sealed
                .get(self.sealed.partition_point(ends_before))
                .unwrap_or(&self.open),
        };
        let found = &chunk[chunk
            .binary_search_by_key(&id, |happening| happening.id)
            .ok()?];
        (id < 0 || self.reaches(found.step)).then_some(found)
    }

    /// Whether a step of the story is within the horizon.
    pub(crate) fn reaches(&self, step: Step) -> bool {
        step >= self.since
    }

    /// Whether nothing has passed the horizon yet.
    pub(crate) fn is_whole(&self) -> bool {
        self.reaches(0)
    }

    pub(crate) fn take_id(&mut self) -> i64 {
        self.next_id += 1;
        self.next_id - 1
    }

    pub(crate) fn push(&mut self, happening: Arc<Happening>) {
        if happening.id < 0 {
            Arc::make_mut(&mut self.backstory).push(happening);
            return;
        }
        if self.open.len() == CHUNK {
            Arc::make_mut(&mut self.sealed).push_back(std::mem::take(&mut self.open));
        }
        Arc::make_mut(&mut self.open).push(happening);
    }

    /// Hides what happened before a step. [`free_chunk`](Self::free_chunk) frees it.
    pub(crate) fn hide_before(&mut self, step: Step) {
        self.since = step.max(self.since);
    }

    /// Takes out the oldest chunk, if all of it is hidden.
    pub(super) fn free_chunk(&mut self) -> Option<Chunk> {
        let newest = self.sealed.front()?.last()?;
        if self.reaches(newest.step) {
            return None;
        }
        Arc::make_mut(&mut self.sealed).pop_front()
    }
}
