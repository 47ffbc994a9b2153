//! What each character remembers.

use std::sync::Arc;

use super::{
    State, Touched,
    belief::owners,
    cast::{NOBODY, Pair, Slot},
    history::{Change, Happening},
    paged::Paged,
};
use crate::{
    ids::MemberId,
    rulebook::{
        cause::Cause,
        schema::{FactType, Schema, TypeId},
    },
};

/// A happening as one character holds it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Memory {
    /// What they believe happened, which may be only part of it. One whose cause is
    /// [`Cause::Hearsay`] may be false.
    pub happening: Arc<Happening>,
    /// Who told them, unless they saw it.
    pub source: Option<MemberId>,
    /// Whether the happening wrote a private fact.
    pub(crate) secret: bool,
}

/// Each member's memories, in the order in which they got them.
#[derive(Clone)]
pub(crate) struct Memories(Paged<Option<Arc<Vec<Memory>>>>);

impl Memory {
    pub(crate) fn new(
        schema: &Schema,
        happening: Arc<Happening>,
        source: Option<MemberId>,
    ) -> Self {
        Self {
            secret: happening.is_secret(schema),
            happening,
            source,
        }
    }

    /// Whether it is neither a secret nor a piece of news.
    fn is_commonplace(&self) -> bool {
        self.source.is_none() && !self.secret
    }
}

impl Memories {
    pub(super) fn new(slots: usize) -> Self {
        Self(std::iter::repeat_n(None, slots).collect())
    }

    pub(crate) fn of(&self, member: Slot) -> &[Memory] {
        match self.0.get(member.into()) {
            Some(Some(memories)) => memories,
            _ => &[],
        }
    }

    /// Everyone who has ever had a memory, in cast order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (Slot, &[Memory])> {
        (0..)
            .zip(self.0.iter())
            .filter_map(|(member, memories)| Some((member, &memories.as_ref()?[..])))
    }

    /// Replaces a member's memories, and notes nothing as touched.
    pub(crate) fn replace(&mut self, member: Slot, memories: Vec<Memory>) {
        *self.0.make_mut(member.into()) = Some(Arc::new(memories));
    }

    pub(super) fn add_member(&mut self) {
        self.0.push(None);
    }

    pub(crate) fn clear(&mut self, member: Slot) {
        *self.0.make_mut(member.into()) = None;
    }

    /// The same memories, without the slots that `moved` frees.
    pub(super) fn packed(&self, moved: &[Slot]) -> Self {
        let kept = self
            .0
            .iter()
            .zip(moved)
            .filter(|&(_, &slot)| slot != NOBODY);
        Self(kept.map(|(memories, _)| memories.clone()).collect())
    }
}

impl State {
    /// Gives a member a memory, and says whether they took it in. A full memory gives up its oldest
    /// commonplace before any secret or piece of news.
    pub(crate) fn remember(&mut self, member: Slot, memory: Memory) -> bool {
        let limit = self.book.settings.memory;
        let known = self.memories.of(member);
        if limit == 0 {
            return false;
        }
        let forgotten = match known.iter().position(Memory::is_commonplace) {
            _ if known.len() < limit => None,
            None if memory.is_commonplace() => return false,
            oldest => Some(oldest.unwrap_or(0)),
        };

        let memories = self.memories.0.make_mut(member.into());
        let memories = Arc::make_mut(memories.get_or_insert_default());
        if let Some(at) = forgotten {
            self.touched
                .push(Touched::Memory(member, memories.remove(at)));
        }
        memories.push(memory.clone());
        self.touched.push(Touched::Memory(member, memory));
        true
    }

    /// Passes on what the teller last saw or heard of one of these flags being set, and nothing else
    /// that happened then. Returns the id of the news, if the hearer took it in. Someone can always own
    /// up to a fact of their own, and a liar needs no memory.
    pub(crate) fn tell(
        &mut self,
        [teller, hearer]: Pair,
        types: &[TypeId],
        pair: Pair,
        truthful: bool,
    ) -> Option<i64> {
        let remembered = match truthful {
            true => self.latest_memory_of(teller, types, pair),
            false => None,
        };
        let can_claim = |&&of: &&TypeId| {
            let kind = &self.book.schema[of];
            let is_own = owners(kind, pair).any(|owner| owner == teller);
            !truthful || is_own && self.value(of, pair) != kind.default
        };
        let news = match (remembered, types.iter().find(can_claim)) {
            (Some(happening), _) => self.news_in(&happening, hearer, types, pair),
            (None, Some(&of)) => self.hearsay(of, pair),
            (None, None) => return None,
        };
        if news.changes.is_empty() {
            return None;
        }
        let news = Arc::new(news);
        let telling = (self.cast[teller].id, self.cast[hearer].id);
        let is_taken_in = self.remember(
            hearer,
            Memory::new(&self.book.schema, news.clone(), Some(telling.0)),
        );
        if is_taken_in {
            self.spread(&news, Some(telling));
        }
        is_taken_in.then_some(news.id)
    }

    /// The part of a happening that wrote some flags, less what the hearer remembers of it already.
    fn news_in(
        &self,
        happening: &Happening,
        hearer: Slot,
        types: &[TypeId],
        pair: Pair,
    ) -> Happening {
        let schema = &self.book.schema;
        let members = pair.map(|slot| self.cast[slot].id);
        let known: Vec<&Change> = self
            .memories
            .of(hearer)
            .iter()
            .filter(|memory| memory.happening.id == happening.id)
            .flat_map(|memory| &memory.happening.changes)
            .collect();
        happening.part(&self.book, |change| {
            let is_told = types.iter().any(|&of| change.wrote(&schema[of], members));
            is_told && !known.contains(&change)
        })
    }

    fn latest_memory_of(
        &self,
        member: Slot,
        types: &[TypeId],
        pair: Pair,
    ) -> Option<Arc<Happening>> {
        let members = pair.map(|slot| self.cast.id(slot));
        let sets = |happening: &Happening, kind: &FactType| {
            let mut writes = happening.writes(kind, members);
            writes.any(|(.., to)| to != kind.default)
        };
        self.memories
            .of(member)
            .iter()
            .map(|memory| &memory.happening)
            .filter(|happening| {
                types
                    .iter()
                    .any(|&of| sets(happening, &self.book.schema[of]))
            })
            .max_by_key(|happening| (happening.step, happening.id))
            .cloned()
    }

    /// A claim that a flag has been set. It has an id, but history never holds it.
    fn hearsay(&mut self, of: TypeId, pair: Pair) -> Happening {
        let kind = &self.book.schema[of];
        let mut claim = Happening::draft(self.now, Cause::Hearsay, Vec::new());
        claim
            .changes
            .push(self.change(kind, pair, kind.default, 1 - kind.default));
        claim.id = self.history.take_id();
        claim
    }
}
