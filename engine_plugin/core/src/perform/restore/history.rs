//! Carries over what has happened, and who remembers it.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{Carrier, Start};
use crate::{
    state::{
        State,
        cast::Slot,
        history::{Change, Happening, History},
        memory::Memory,
        snapshot::{Remembered, SavedMemory},
    },
    wording::retell,
};

/// The saved happenings, by id.
type Logged = BTreeMap<i64, Arc<Happening>>;

impl Carrier<'_> {
    pub(super) fn history(&mut self, state: &mut State) {
        let saved = self.saved.history.iter();
        let logged: Logged = saved.map(|it| (it.id, self.happening(it))).collect();
        if self.start == Start::AsSaved {
            self.note_new_backstory(state, &logged);
            state.history = History::starting_at(self.saved.next_happening);
        }
        let kept = logged.values();
        let kept: Vec<_> = kept
            .filter(|it| self.start == Start::AsSaved || it.id >= 0)
            .collect();
        for &happening in &kept {
            state.history.push(happening.clone());
        }

        if let Some(horizon) = self.book.settings.horizon {
            let since = state.now - horizon;
            state.history.hide_before(since);
            while state.history.free_chunk() {}
            let lost = kept
                .iter()
                .filter(|it| it.id >= 0 && it.step < since)
                .count();
            if lost > 0 {
                self.notes.push(format!(
                    "history now reaches back only to step {since}, and loses {lost} of its happenings"
                ));
            }
        }
        self.memories(state, &logged);
    }

    /// A saved story keeps the backstory that it began with.
    fn note_new_backstory(&mut self, state: &State, logged: &Logged) {
        let late = self.latecomers(&state.cast);
        let is_late = |&member: &_| {
            state
                .cast
                .slot(member)
                .is_none_or(|slot| late.contains(&slot))
        };
        let written = |change: &Change| (change.key.clone(), change.members());

        let mut by_step: BTreeMap<_, Vec<&Happening>> = BTreeMap::new();
        let mut saved_writes = BTreeSet::new();
        for (_, happening) in logged.range(..0) {
            by_step.entry(happening.step).or_default().push(happening);
            saved_writes.extend(
                happening
                    .changes
                    .iter()
                    .map(|it| (happening.step, written(it))),
            );
        }
        for happening in state.history.backstory.iter() {
            let mut same_step = by_step.get(&happening.step).into_iter().flatten();
            let has_players = |saved: &Happening| saved.players() == happening.players();
            let is_late_exchange = happening.players().is_some_and(|it| it.iter().any(is_late));
            let is_saved = is_late_exchange
                || same_step.any(|saved| saved.cause == happening.cause && has_players(saved));
            let mut changes = happening.changes.iter();
            let has_new_write = changes.any(|change| {
                !change.members().iter().any(is_late)
                    && !saved_writes.contains(&(happening.step, written(change)))
            });
            if !is_saved || has_new_write {
                let told = retell::happening(state, happening);
                self.notes.push(format!(
                    "the world's backstory has gained “{told}”, which is not in this story's history"
                ));
            }
        }
    }

    fn memories(&mut self, state: &mut State, logged: &Logged) {
        let saved_backstory = logged.range(..0).map(|(_, happening)| happening);
        let is_rewritten = !state.history.backstory.iter().eq(saved_backstory);
        let mut without: BTreeSet<Slot> = self
            .saved
            .members
            .iter()
            .filter_map(|saved| state.cast.slot(saved.member))
            .collect();

        let mut forgotten = 0;
        for (member, saved) in &self.saved.memories {
            let Some(member) = state.cast.slot(*member) else {
                continue;
            };
            without.remove(&member);
            let saved = saved.iter();
            let mut memories: Vec<Memory> =
                saved.filter_map(|it| self.memory(it, logged)).collect();
            let limit = self.book.settings.memory;
            forgotten += memories.len().saturating_sub(limit);

            // What someone saw of the backstory follows an edit to it. What they were told does not.
            if is_rewritten {
                let authored = state.memories.of(member);
                memories.retain(|memory| {
                    let is_told = memory.source.is_some() && !authored.contains(memory);
                    memory.happening.id >= 0 || is_told
                });
                memories.splice(..0, authored.iter().cloned());
            }
            memories.drain(..memories.len().saturating_sub(limit));
            state.memories.replace(member, memories);
        }
        if !is_rewritten {
            for member in without {
                state.memories.clear(member);
            }
        }
        if forgotten > 0 {
            self.notes.push(format!(
                "characters now remember at most {} happenings, so they forget {forgotten} between them",
                self.book.settings.memory
            ));
        }
    }

    fn memory(&self, (remembered, source): &SavedMemory, logged: &Logged) -> Option<Memory> {
        let happening = match remembered {
            Remembered::Logged(id) => logged.get(id)?.clone(),
            Remembered::Whole(happening) => self.happening(happening),
        };
        Some(Memory::new(&self.book.schema, happening, *source))
    }

    fn happening(&self, saved: &Happening) -> Arc<Happening> {
        let mut happening = saved.clone();
        for change in &mut happening.changes {
            self.types.rekey(change);
        }
        Arc::new(happening)
    }
}
