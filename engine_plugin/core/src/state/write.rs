//! Changing facts, and logging what changed.

use std::{collections::BTreeSet, sync::Arc};

use super::{
    State, Touched,
    cast::Pair,
    facts::FactKey,
    history::{Change, Happening},
    link,
    memory::Memory,
    track::{Entry, Track, Written},
};
use crate::{
    ids::{MemberId, Step},
    rulebook::{
        profile::MemberKind,
        schema::{FactType, TypeId},
    },
    syntax::operators::Operation,
};

impl State {
    /// Writes one fact, and adds to `changes` what belongs in history. An exclusive flag first clears
    /// its rivals. A flag that is given steps for which it `lasts` has those in place of its type's.
    pub(crate) fn write(
        &mut self,
        key: FactKey,
        operation: Operation,
        lasts: Option<Step>,
        changes: &mut Vec<Change>,
    ) {
        if operation == Operation::Set(1) {
            for rival in self.rivals(&self.book.schema[key.of], key.pair) {
                changes.extend(self.write_alone(rival, Operation::Set(0), None));
            }
        }
        changes.extend(self.write_alone(key, operation, lasts));
    }

    /// Writes one fact and no other. Returns the change if it belongs in history.
    pub(crate) fn write_alone(
        &mut self,
        FactKey { of, pair }: FactKey,
        operation: Operation,
        lasts: Option<Step>,
    ) -> Option<Change> {
        let kind = &self.book.schema[of];
        let from = self.value(of, pair);
        let to = match operation {
            Operation::Set(value) => value,
            Operation::Add(amount) => from.saturating_add(amount),
        };
        let to = to.clamp(kind.min, kind.max);

        // An external fact has no past, so its timeline is replaced and never grows.
        if kind.external {
            if from != to {
                self.preset(of, pair, to);
            }
            return None;
        }

        let is_raised = kind.flag && to != kind.default;
        let moved = from != to || (is_raised && kind.is_label());
        // Witnesses learn a private fact from the log, even if it was already so.
        let is_logged = moved || (is_raised && kind.private);
        let change = is_logged.then(|| Change {
            lasts,
            ..self.change(kind, pair, from, to)
        });

        let expires = lasts
            .map(|steps| self.now + steps)
            .or(kind.expiry(self.now, to));
        if moved {
            self.record(of, pair, [from, to], expires);
        } else if expires.is_some() || is_raised && self.reading(of, pair).track.expires.is_some() {
            let authored = self.history.is_authoring();
            self.facts.update(kind, FactKey::new(kind, pair), |track| {
                track.expires = expires;
                track.authored = authored;
            });
        }
        change
    }

    /// Adds an entry to a fact's timeline.
    pub(crate) fn record(
        &mut self,
        of: TypeId,
        pair: Pair,
        [from, to]: [i32; 2],
        expires: Option<Step>,
    ) {
        let kind = &self.book.schema[of];
        let key = FactKey::new(kind, pair);
        let clock = self.clock();
        self.facts.update(kind, key, |track| {
            track.push(Entry(clock.now, from, to));
            track.expires = expires;
            track.authored = self.history.is_authoring();
            if let Some(horizon) = self.book.settings.horizon {
                track.forget_before(kind, clock.now - horizon - 1, clock);
            }
        });
        self.touched.push(Touched::Fact(key));
    }

    /// Gives a fact a value that it has always had.
    pub(crate) fn preset(&mut self, of: TypeId, pair: Pair, value: i32) {
        if value == 1 {
            for rival in self.rivals(&self.book.schema[of], pair) {
                self.preset(rival.of, rival.pair, 0);
            }
        }
        let kind = &self.book.schema[of];
        let key = FactKey::new(kind, pair);
        let authored = self.history.is_authoring();
        let initial = Written {
            step: if authored { Step::MIN } else { self.now },
            value: value.clamp(kind.min, kind.max),
        };
        self.facts.update(kind, key, |track| {
            *track = Track::new(initial, None);
            track.expires = kind.expiry(self.now.max(0), value);
            track.authored = authored;
        });
        self.touched.push(Touched::Fact(key));
    }

    /// Moves the clock on, letting each timed flag run out at its own step, unlogged. It is for a
    /// state that has no index yet.
    pub(crate) fn skip_to(&mut self, step: Step) {
        while let Some((due, reminders)) = self.facts.take_reminders(step) {
            for key in reminders {
                if self.facts.expires_by(key, due) {
                    self.now = due;
                    let default = self.book.schema[key.of].default;
                    self.record(key.of, key.pair, [1 - default, default], None);
                }
            }
        }
        self.now = step;
    }

    /// Adds a happening to history and to its witnesses' memories.
    pub(crate) fn log(&mut self, mut draft: Happening) -> Arc<Happening> {
        draft.id = self.history.take_id();
        draft.witnesses.sort_unstable();
        draft.witnesses.dedup();
        draft.witnesses.retain(|&witness| {
            let profile = self.cast.profile(witness);
            profile.is_some_and(|profile| profile.kind == MemberKind::Character)
        });
        if self.keeps_causes() {
            link::tidy(&mut draft.links);
            self.provenance.add(&self.book, &draft);
        } else {
            draft.links.clear();
            draft.told.clear();
        }

        let happening = Arc::new(draft);
        self.history.push(happening.clone());
        self.spread(&happening, None);

        if self.book.settings.memory > 0 && !happening.witnesses.is_empty() {
            let memory = Memory::new(&self.book.schema, happening.clone(), None);
            for &witness in &happening.witnesses {
                if let Some(witness) = self.cast.slot(witness) {
                    self.remember(witness, memory.clone());
                }
            }
        }
        happening
    }

    /// Logs something authored, which is also noticed by those whom it `concerns`. They learn none
    /// of its secrets but their own.
    pub(crate) fn log_noticed(
        &mut self,
        mut draft: Happening,
        concerns: BTreeSet<MemberId>,
    ) -> Arc<Happening> {
        let book = self.book.clone();
        let may_learn = |member: MemberId, change: &Change| match change.kind(&book.schema) {
            Some(kind) if kind.private => change.members()[..kind.owners()].contains(&member),
            _ => true,
        };
        let (learn_all, learn_part): (Vec<MemberId>, _) = concerns
            .into_iter()
            .partition(|&member| draft.changes.iter().all(|change| may_learn(member, change)));
        draft.witnesses.extend(learn_all);
        let happening = self.log(draft);

        for member in learn_part {
            if let Some(slot) = self.cast.slot(member)
                && self.cast[slot].profile.kind == MemberKind::Character
                && !happening.witnesses.contains(&member)
            {
                let part = happening.part(&book, |change| may_learn(member, change));
                self.remember(slot, Memory::new(&book.schema, Arc::new(part), None));
            }
        }
        happening
    }

    /// A write as history holds it.
    pub(super) fn change(
        &self,
        kind: &FactType,
        [first, second]: Pair,
        from: i32,
        to: i32,
    ) -> Change {
        Change {
            key: kind.key.clone(),
            first: self.cast[first].id,
            second: (kind.places() == 2).then(|| self.cast[second].id),
            from,
            to,
            lasts: None,
        }
    }
}
