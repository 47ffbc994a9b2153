//! Carries over what has happened, and who remembers it.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::Arc,
};

use super::{Carrier, Start};
use crate::{
    ids::{MemberId, Step},
    state::{
        State,
        cast::Slot,
        history::{Change, Happening, History},
        link::Link,
        memory::Memory,
        snapshot::{Remembered, SavedMemory},
    },
    wording::{narrator::Narrator, retell},
};

/// The saved happenings, by id.
pub(super) type Logged = BTreeMap<i64, Arc<Happening>>;

impl Carrier<'_> {
    pub(super) fn history(&mut self, state: &mut State) {
        if self.start == Start::AsAuthored {
            self.backstory = Some(self.find_backstory(state));
        }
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
            while state.free_history() {}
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
        state.index_history();
        self.memories(state, &logged);
        self.storylines(state, &logged);
    }

    /// The id of each piece of the saved backstory that the world still has.
    fn find_backstory(&self, state: &State) -> BTreeMap<i64, i64> {
        let about = |it: &Happening| it.changes.first().map(Change::members);
        let mut unmatched: BTreeMap<Step, Vec<&Happening>> = BTreeMap::new();
        for authored in state.history.backstory.iter() {
            unmatched.entry(authored.step).or_default().push(authored);
        }
        let mut ids = BTreeMap::new();
        for saved in self.saved.history.iter().filter(|it| it.id < 0) {
            let same_step = unmatched.entry(saved.step).or_default();
            let is_same = |it: &&Happening| {
                it.cause == saved.cause && it.roles == saved.roles && about(it) == about(saved)
            };
            if let Some(at) = same_step.iter().position(is_same) {
                ids.insert(saved.id, same_step.remove(at).id);
            }
        }
        ids
    }

    /// The id that a saved happening has now, unless an edit has taken it out of the backstory.
    pub(super) fn id_now(&self, saved: i64) -> Option<i64> {
        match &self.backstory {
            Some(ids) if saved < 0 => ids.get(&saved).copied(),
            _ => Some(saved),
        }
    }

    /// A saved story keeps the backstory that it began with.
    fn note_new_backstory(&mut self, state: &State, logged: &Logged) {
        let late = self.latecomers(&state.cast);
        let was_there = |&member: &MemberId| {
            state
                .cast
                .slot(member)
                .is_some_and(|slot| !late.contains(&slot))
        };
        let is_comparable = self.has_whole_cast(&state.cast, &late);
        let holds_all_of = |saved: &Happening, authored: &Happening| {
            if !is_comparable {
                return saved.cause == authored.cause;
            }
            let written: BTreeSet<_> = saved
                .changes
                .iter()
                .map(|it| (&it.key, it.members()))
                .collect();
            let mut changes = authored
                .changes
                .iter()
                .filter(|it| it.members().iter().all(was_there));
            let mut witnesses = authored.witnesses.iter().filter(|it| was_there(it));
            saved.cause == authored.cause
                && changes.all(|change| written.contains(&(&change.key, change.members())))
                && witnesses.all(|witness| saved.witnesses.contains(witness))
        };

        let mut unmatched: BTreeMap<Step, VecDeque<&Happening>> = BTreeMap::new();
        for (_, saved) in logged.range(..0) {
            unmatched.entry(saved.step).or_default().push_back(saved);
        }
        for authored in state.history.backstory.iter() {
            let same_step = unmatched.entry(authored.step).or_default();
            if let Some(at) = same_step
                .iter()
                .position(|saved| holds_all_of(saved, authored))
            {
                same_step.remove(at);
                continue;
            }
            let told = match retell::happening(Narrator::of(state), authored) {
                told if told.is_empty() => told,
                told => format!(" (“{told}”)"),
            };
            self.notes.push(format!(
                "this story keeps its own backstory, without what the world now has at `ago: {}`{told}",
                -authored.step
            ));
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

    pub(super) fn happening(&self, saved: &Happening) -> Arc<Happening> {
        let mut happening = saved.clone();
        for change in &mut happening.changes {
            self.types.rekey(change);
        }
        if saved.id >= 0 {
            let relinked = |link: &Link| {
                Some(Link {
                    happening: self.id_now(link.happening)?,
                    ..link.clone()
                })
            };
            happening.links = saved.links.iter().filter_map(relinked).collect();
        }
        Arc::new(happening)
    }
}
