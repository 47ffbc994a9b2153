//! Changing facts, and logging what changed.

use std::sync::Arc;

use super::{
    cast::Slot,
    facts::FactKey,
    track::{Entry, Track},
};
use crate::{
    Cause, Change, Direction, Error, FactType, Happening, MemberId, MemberKind, Memory, Name,
    Operation, Society,
    eval::Binding,
    rulebook::{
        logic::{Effect, Sort},
        schema::TypeId,
    },
};

/// A write that a game makes directly.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edit {
    /// The [`key`](FactType::key) of the fact's type.
    pub key: Name,
    /// Whom it is about.
    pub first: MemberId,
    /// Toward whom, unless it is undirected.
    pub second: Option<MemberId>,
    /// What to do to it.
    pub operation: Operation,
}

impl Edit {
    /// An edit to the fact of this type about `first`, and toward `second` if the type is about two.
    pub fn new(
        key: impl Into<Name>,
        first: MemberId,
        second: Option<MemberId>,
        operation: Operation,
    ) -> Self {
        Self {
            key: key.into(),
            first,
            second,
            operation,
        }
    }
}

impl Society {
    /// Makes the edits in order and logs them as one happening, if anything changed. If any is
    /// invalid, none is made.
    pub fn edit(&mut self, edits: &[Edit]) -> Result<Option<Arc<Happening>>, Error> {
        let book = self.book.clone();
        let kinds: Vec<TypeId> = edits
            .iter()
            .map(|edit| self.check_edit(edit).map(|kind| kind.index))
            .collect::<Result<_, _>>()?;
        let mut draft = self.draft(Cause::Edit, Vec::new());
        for (edit, of) in edits.iter().zip(kinds) {
            let second = edit.second.unwrap_or(edit.first);
            draft
                .changes
                .extend(self.write(&book.schema[of], edit.first, second, edit.operation));
        }
        Ok((!draft.changes.is_empty()).then(|| self.log(draft)))
    }

    /// The type that an edit would write, or why [`edit`](Self::edit) would refuse it.
    #[doc(hidden)]
    pub fn check_edit(&self, edit: &Edit) -> Result<&FactType, Error> {
        let kind = self
            .book
            .fact_type(&edit.key, 1 + usize::from(edit.second.is_some()))?;
        self.check_members(kind, edit.first, edit.second)?;
        if kind.flag && !matches!(edit.operation, Operation::Set(0 | 1)) {
            return Err(Error::Invalid(format!(
                "`{}` is a flag, which is either set or not",
                kind.key
            )));
        }
        Ok(kind)
    }

    pub(crate) fn check_members(
        &self,
        kind: &FactType,
        first: MemberId,
        second: Option<MemberId>,
    ) -> Result<(), Error> {
        if second == Some(first) {
            return Err(Error::Invalid(format!(
                "`{}` is about two different members",
                kind.key
            )));
        }
        for (place, member) in [Some(first), second].into_iter().flatten().enumerate() {
            let is_item = self.cast.members[usize::from(self.slot(member)?)]
                .profile
                .kind
                == MemberKind::Item;
            if is_item != (kind.about_items && place + 1 == kind.places()) {
                let (is, name) = (if is_item { "is" } else { "is not" }, self.name(member));
                return Err(Error::Invalid(format!(
                    "{name} {is} an item, and does not fit `{}` there",
                    kind.key
                )));
            }
        }
        Ok(())
    }

    /// A happening of this step, with no id yet.
    pub(crate) fn draft(&self, cause: Cause, roles: Vec<(Name, MemberId)>) -> Happening {
        Happening {
            id: 0,
            step: self.now,
            cause,
            roles,
            witnesses: Vec::new(),
            changes: Vec::new(),
            topics: Vec::new(),
            retold: None,
        }
    }

    /// Adds a happening to history and to its witnesses' memories.
    pub(crate) fn log(&mut self, mut draft: Happening) -> Arc<Happening> {
        draft.id = self.history.take_id();
        draft.witnesses.sort_unstable();
        draft.witnesses.dedup();
        draft.witnesses.retain(|&who| {
            self.profile(who)
                .is_some_and(|profile| profile.kind == MemberKind::Character)
        });
        let happening = Arc::new(draft);
        self.history.push(happening.clone());
        for &witness in &happening.witnesses {
            self.remember(
                witness,
                Memory {
                    happening: happening.clone(),
                    source: None,
                },
            );
        }
        happening
    }

    pub(crate) fn apply_effects(
        &mut self,
        effects: &[Effect],
        binding: &Binding,
        changes: &mut Vec<Change>,
    ) {
        let book = self.book.clone();
        for effect in effects {
            let id = |term| self.cast.id(binding.resolve(term, &self.cast));
            match *effect {
                Effect::Write {
                    of,
                    args,
                    operation,
                } => {
                    let kind = &book.schema[of];
                    let pair = id(args[0])
                        .zip(id(args[1]))
                        .filter(|(a, b)| (a == b) == (kind.places() == 1));
                    changes.extend(
                        pair.and_then(|(first, second)| self.write(kind, first, second, operation)),
                    );
                }
                Effect::WriteAll {
                    of,
                    member,
                    outward,
                    value,
                } => {
                    if let Some(member) = id(member) {
                        self.write_all(&book.schema[of], member, outward, value, changes);
                    }
                }
                Effect::Tell {
                    teller,
                    hearer,
                    ref types,
                    args,
                    truthful,
                } => {
                    if let [Some(teller), Some(hearer), Some(first), Some(second)] =
                        [teller, hearer, args[0], args[1]].map(id)
                    {
                        self.tell(teller, hearer, types, (first, second), truthful);
                    }
                }
            }
        }
    }

    fn write_all(
        &mut self,
        kind: &FactType,
        member: MemberId,
        outward: bool,
        value: i32,
        changes: &mut Vec<Change>,
    ) {
        let sort = if kind.about_items && outward {
            Sort::Item
        } else {
            Sort::Person
        };
        let others: Vec<Slot> = self.cast.of_sort(sort).collect();
        for other in others {
            let other = self.cast.members[usize::from(other)].id;
            if other != member {
                let (first, second) = if outward {
                    (member, other)
                } else {
                    (other, member)
                };
                changes.extend(self.write(kind, first, second, Operation::Set(value)));
            }
        }
        if outward && kind.duration.is_none() {
            self.write(kind, member, member, Operation::Set(value));
        }
    }

    /// Writes one fact. Returns the change if it belongs in history.
    pub(crate) fn write(
        &mut self,
        kind: &FactType,
        first: MemberId,
        second: MemberId,
        operation: Operation,
    ) -> Option<Change> {
        let key = FactKey::new(kind, first, second);
        let from = self.value(kind.index, first, second);
        let to = match operation {
            Operation::Set(value) => value,
            Operation::Add(amount) => from.saturating_add(amount),
        }
        .clamp(kind.min, kind.max);
        let set = kind.flag && to != kind.default;
        let moved = from != to || (set && kind.is_label());
        let expires = kind
            .duration
            .filter(|_| set)
            .map(|duration| self.now + duration.max(1));
        if moved {
            self.record(kind, key, from, to, expires);
        } else if expires.is_some() {
            let authored = self.history.next_id < 0;
            self.facts.update(kind, key, |track| {
                (track.expires, track.authored) = (expires, authored)
            });
        }
        // Witnesses learn a private fact from the log, even if it was already so.
        (moved || (set && kind.private)).then(|| Change {
            key: kind.key.clone(),
            first,
            second: (kind.places() == 2).then_some(second),
            from,
            to,
        })
    }

    /// Adds an entry to a fact's timeline.
    pub(crate) fn record(
        &mut self,
        kind: &FactType,
        key: FactKey,
        from: i32,
        to: i32,
        expires: Option<crate::Step>,
    ) {
        let (clock, horizon, authored) = (
            self.clock(),
            self.book.settings.horizon,
            self.history.next_id < 0,
        );
        self.facts.update(kind, key, |track| {
            track.push(Entry(clock.now, from, to));
            track.expires = expires;
            track.authored = authored;
            if let Some(horizon) = horizon {
                track.forget_before(kind, clock.now - horizon - 1, clock);
            }
        });
        self.reindex(key);
    }

    /// Gives a fact a value that it has always had.
    pub(crate) fn preset(
        &mut self,
        kind: &FactType,
        first: MemberId,
        second: MemberId,
        value: i32,
    ) {
        let (key, now, authored) = (
            FactKey::new(kind, first, second),
            self.now,
            self.history.next_id < 0,
        );
        let expires = kind
            .duration
            .filter(|_| value != kind.default)
            .map(|duration| now.max(0) + duration.max(1));
        let since = if authored { crate::Step::MIN } else { now };
        let initial = (since, value.clamp(kind.min, kind.max));
        self.facts.update(kind, key, |track| {
            *track = Track::new(initial, None);
            (track.expires, track.authored) = (expires, authored);
        });
        self.reindex(key);
    }

    pub(crate) fn reindex(&mut self, key: FactKey) {
        let clock = self.clock();
        if let Some(index) = &mut self.index {
            index.refresh(&self.book, &self.cast, &self.facts, clock, key);
        }
    }

    /// Gives a new member the facts that it has from the first: drifting numbers, its mind's
    /// needs and traits, and whatever others hold toward everyone.
    pub(crate) fn welcome(&mut self, member: MemberId) {
        let book = self.book.clone();
        let earlier: Vec<MemberId> = self
            .members()
            .map(|(id, _)| id)
            .filter(|&id| id < member)
            .collect();
        for kind in book.types() {
            let restless = kind.drift.is_some_and(|drift| drift.to != kind.default);
            let standing = kind.flag && kind.places() == 2 && kind.duration.is_none();
            if kind.direction == Direction::Undirected {
                if restless && self.check_members(kind, member, None).is_ok() {
                    self.preset(kind, member, member, kind.default);
                }
            } else if restless || (standing && self.history.next_id >= 0) {
                for (first, second) in earlier
                    .iter()
                    .flat_map(|&other| [(other, member), (member, other)])
                {
                    let value = if restless {
                        kind.default
                    } else {
                        self.value(kind.index, first, first)
                    };
                    if (restless || value != kind.default)
                        && self.check_members(kind, first, Some(second)).is_ok()
                    {
                        self.preset(kind, first, second, value);
                    }
                }
            }
        }
        let mind = self
            .profile(member)
            .and_then(|profile| book.motives.mind(profile));
        for (&of, &value) in mind.iter().flat_map(|mind| &mind.facts) {
            self.preset(&book.schema[of], member, member, value);
        }
    }
}
