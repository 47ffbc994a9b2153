//! Carries over what has happened, and who remembers it.

use std::{collections::BTreeMap, sync::Arc};

use super::{Carrier, Start};
use crate::state::{
    State,
    history::{Happening, History},
    memory::Memory,
    snapshot::{Remembered, SavedMemory},
};

impl Carrier<'_> {
    pub(super) fn history(&self, state: &mut State) {
        let saved = self.saved.history.iter();
        let logged: BTreeMap<i64, Arc<Happening>> = saved
            .map(|happening| (happening.id, Arc::new(happening.clone())))
            .collect();
        if self.start == Start::AsSaved {
            state.history = History::starting_at(self.saved.next_happening);
        }
        for happening in logged
            .values()
            .filter(|happening| self.start == Start::AsSaved || happening.id >= 0)
        {
            state.history.push(happening.clone());
        }
        if let Some(horizon) = self.book.settings.horizon {
            state.history.hide_before(state.now - horizon);
            while state.history.free_chunk() {}
        }

        let saved_backstory = logged.range(..0).map(|(_, happening)| happening);
        let is_rewritten = !state.history.backstory.iter().eq(saved_backstory);
        for (member, saved) in &self.saved.memories {
            let Some(member) = state.cast.slot(*member) else {
                continue;
            };
            let mut memories: Vec<Memory> = saved
                .iter()
                .filter_map(|saved| self.memory(saved, &logged))
                .collect();
            // What someone saw of the backstory follows an edit to it. What they were told does not.
            if is_rewritten {
                memories.retain(|memory| memory.happening.id >= 0 || memory.source.is_some());
                memories.splice(..0, state.memories.of(member).iter().cloned());
            }
            memories.drain(..memories.len().saturating_sub(self.book.settings.memory));
            state.memories.replace(member, memories);
        }
    }

    fn memory(
        &self,
        (remembered, source): &SavedMemory,
        logged: &BTreeMap<i64, Arc<Happening>>,
    ) -> Option<Memory> {
        let happening = match remembered {
            Remembered::Logged(id) => logged.get(id)?.clone(),
            Remembered::Whole(happening) => Arc::new(happening.clone()),
        };
        Some(Memory::new(&self.book.schema, happening, *source))
    }
}
