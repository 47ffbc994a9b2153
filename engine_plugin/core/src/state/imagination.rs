//! Turns a story into what one character takes it to be, so that they can plan in it.

use std::collections::BTreeSet;

use super::{
    State, Touched,
    belief::{beliefs, owners},
    cast::Slot,
    facts::FactKey,
    memory::Memory,
};

impl State {
    /// Stops keeping causes and storylines, unless play depends on them. It is for a search, whose
    /// positions nobody reads.
    pub(crate) fn sketch(&mut self) {
        self.is_sketch = !self.book.heeds_storylines;
    }

    /// Makes a character's beliefs the truth, and drops all that they can't know of.
    pub(crate) fn imagine(&mut self, believer: Slot) {
        self.sketch();
        self.reactions.drop_pending();
        if self.book.heeds_storylines {
            self.retain_matches(|state, found| {
                found
                    .happenings
                    .iter()
                    .all(|it| state.knows_of(believer, it))
            });
        }
        let book = self.book.clone();
        if !book.schema.types.iter().any(|kind| kind.private) {
            return;
        }
        for key in self.secrets_kept_from(believer) {
            let believed = beliefs(self, believer, None, &[key.of], key.pair)
                .remove(0)
                .track
                .into_owned();
            self.facts
                .update(&book.schema[key.of], key, |track| *track = believed);
            self.touched.push(Touched::Fact(key));
        }
        self.share_ignorance(believer);
    }

    /// The private facts of others that have been set, or that a believer thinks have been.
    fn secrets_kept_from(&self, believer: Slot) -> BTreeSet<FactKey> {
        let schema = &self.book.schema;
        let mut keys: BTreeSet<FactKey> = self
            .facts
            .all()
            .map(|(key, _)| key)
            .filter(|key| schema[key.of].private)
            .collect();
        let remembered = self
            .memories
            .of(believer)
            .iter()
            .flat_map(|memory| &memory.happening.changes);
        for change in remembered {
            if let Some(kind) = change.kind(schema).filter(|kind| kind.private)
                && let [Some(first), Some(second)] =
                    change.members().map(|member| self.cast.slot(member))
                && self.cast.fits(kind, [first, second])
            {
                keys.insert(FactKey::new(kind, [first, second]));
            }
        }
        keys.retain(|key| owners(&schema[key.of], key.pair).all(|owner| owner != believer));
        keys
    }

    /// Leaves everyone else with no more of each secret than the believer remembers.
    fn share_ignorance(&mut self, believer: Slot) {
        let is_hidden = |memory: &Memory| memory.secret || memory.happening.private;
        let before = self.memories.clone();
        let own = before.of(believer);
        for (member, memories) in before.iter() {
            if member == believer || !memories.iter().any(is_hidden) {
                continue;
            }
            let mut kept = Vec::new();
            for memory in memories {
                if !is_hidden(memory) {
                    kept.push(memory.clone());
                    continue;
                }
                self.touched.push(Touched::Memory(member, memory.clone()));
                if let Some(known) = own.iter().find(|it| it.happening.id == memory.happening.id) {
                    kept.push(Memory {
                        source: memory.source,
                        ..known.clone()
                    });
                    self.touched.push(Touched::Memory(member, known.clone()));
                }
            }
            self.memories.replace(member, kept);
        }
    }
}
