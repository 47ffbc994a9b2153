//! The log of what has happened.

use std::{collections::VecDeque, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{Direction, FactType, MemberId, Name, Society, Step, Verdict};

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
    /// What its scene brought up, under each topic's name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub topics: Vec<(Name, Topic)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) retold: Option<Name>,
}

/// What brought a [`Happening`] about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Cause {
    /// The world's author, or the opening of a day.
    Authored,
    /// An exchange was played.
    #[non_exhaustive]
    Exchange {
        /// Its name.
        exchange: Name,
        /// The outcome that played.
        outcome: Name,
        /// The responder's answer.
        verdict: Verdict,
    },
    /// One beat of a conversation was played.
    #[non_exhaustive]
    Beat {
        /// The conversation's name.
        conversation: Name,
        /// The beat's name.
        beat: Name,
        /// The mode that it was played in.
        mode: Option<Name>,
    },
    /// The named conversation was played to its end.
    Completion(Name),
    /// The named trigger fired.
    Trigger(Name),
    /// Timed flags ran out.
    Expiry,
    /// The game wrote facts directly.
    Edit,
    /// The game reported something, under this name.
    Report(Name),
    /// Somebody made a claim. It exists only in memories, and may be false.
    Hearsay,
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
}

impl Change {
    /// A change from before the type gained a namesake has the bare id for its key.
    fn is_of(&self, kind: &FactType) -> bool {
        self.key == kind.key || self.key == kind.id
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
    /// Whether a member had a role in it or was changed by it.
    pub fn involves(&self, member: MemberId) -> bool {
        self.roles.iter().any(|&(_, who)| who == member)
            || self
                .changes
                .iter()
                .any(|change| change.first == member || change.second == Some(member))
    }

    /// Who filled a role.
    pub fn role(&self, name: &str) -> Option<MemberId> {
        self.roles
            .iter()
            .find(|(role, _)| role == name)
            .map(|&(_, who)| who)
    }

    /// A quick look that rules out most happenings which have no [`writes`](Self::writes) of a type.
    pub(crate) fn may_write(&self, kind: &FactType) -> bool {
        kind.played.is_some() || self.changes.iter().any(|change| change.is_of(kind))
    }

    /// Its writes to facts of one type between two members, either of whom may be left open.
    pub(crate) fn writes(
        &self,
        kind: &FactType,
        members: [Option<MemberId>; 2],
    ) -> impl Iterator<Item = (i32, i32)> {
        let between = move |first: MemberId, second: MemberId| {
            let fits = |a: MemberId, b: MemberId| {
                members[0].is_none_or(|m| m == a) && members[1].is_none_or(|m| m == b)
            };
            fits(first, second) || (kind.direction == Direction::Reciprocal && fits(second, first))
        };
        let played = match (&self.cause, &self.roles[..]) {
            (
                Cause::Exchange {
                    exchange, verdict, ..
                },
                [(_, initiator), (_, responder), ..],
            ) => {
                kind.played == Some(*verdict)
                    && kind.id == *exchange
                    && between(*initiator, *responder)
            }
            _ => false,
        };
        let changes = self.changes.iter().filter(move |change| {
            between(change.first, change.second.unwrap_or(change.first))
                && change.second.is_some() == (kind.places() == 2)
                && kind.played.is_none()
                && change.is_of(kind)
        });
        changes
            .map(|change| (change.from, change.to))
            .chain(played.then_some((0, 1)))
    }
}

const CHUNK: usize = 64;

/// Happenings in shared chunks, so that a clone copies at most the last of them.
#[derive(Clone, Default)]
pub(crate) struct History {
    pub backstory: Arc<Vec<Arc<Happening>>>,
    sealed: Arc<VecDeque<Arc<Vec<Arc<Happening>>>>>,
    open: Arc<Vec<Arc<Happening>>>,
    /// Happenings before this step are beyond the horizon.
    pub since: Step,
    pub next_id: i64,
}

impl History {
    pub(crate) fn take_id(&mut self) -> i64 {
        self.next_id += 1;
        self.next_id - 1
    }

    pub(crate) fn push(&mut self, happening: Arc<Happening>) {
        if happening.id < 0 {
            return Arc::make_mut(&mut self.backstory).push(happening);
        }
        if self.open.len() == CHUNK {
            Arc::make_mut(&mut self.sealed).push_back(std::mem::take(&mut self.open));
        }
        Arc::make_mut(&mut self.open).push(happening);
    }

    pub(crate) fn forget_before(&mut self, step: Step) {
        self.since = step.max(self.since);
        while self
            .sealed
            .front()
            .and_then(|chunk| chunk.last())
            .is_some_and(|last| last.step < step)
        {
            Arc::make_mut(&mut self.sealed).pop_front();
        }
    }

    pub(crate) fn story(&self) -> impl DoubleEndedIterator<Item = &Arc<Happening>> {
        let all = self
            .sealed
            .iter()
            .chain([&self.open])
            .flat_map(|chunk| chunk.iter());
        all.filter(|happening| happening.step >= self.since)
    }
}

impl Society {
    /// Everything that has happened, oldest first: the backstory, then all that is within the horizon.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = &Arc<Happening>> {
        self.history.backstory.iter().chain(self.history.story())
    }
}
