//! What each character remembers, and the beliefs that follow from it.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use smallvec::SmallVec;

use super::{
    facts::Pair,
    track::{Entry, Reading, Readings, Track},
};
use crate::{
    Cause, Change, Direction, FactType, Happening, MemberId, Society, rulebook::schema::TypeId,
};

/// A happening as one character holds it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Memory {
    /// What they believe happened. One whose cause is [`Cause::Hearsay`] may be false.
    pub happening: Arc<Happening>,
    /// Who told them, unless they saw it.
    pub source: Option<MemberId>,
}

/// Each character's memories, in the order in which they got them.
#[derive(Clone, Default)]
pub(crate) struct Memories(pub Arc<BTreeMap<MemberId, Arc<Vec<Memory>>>>);

impl Memories {
    pub(crate) fn forget(&mut self, member: MemberId) {
        if self.0.contains_key(&member) {
            Arc::make_mut(&mut self.0).remove(&member);
        }
    }
}

impl Society {
    /// What a character remembers, in the order in which they learnt it. Empty in a world without memory.
    pub fn memories(&self, member: MemberId) -> &[Memory] {
        self.memories
            .0
            .get(&member)
            .map_or(&[], |memories| memories)
    }

    /// A full memory gives up its oldest commonplace before any secret or piece of news.
    pub(crate) fn remember(&mut self, member: MemberId, memory: Memory) {
        let limit = self.book.settings.memory;
        if limit == 0
            || self
                .memories(member)
                .iter()
                .any(|known| known.happening.id == memory.happening.id)
        {
            return;
        }
        let known = self.memories(member);
        let commonplace =
            |memory: &Memory| memory.source.is_none() && !self.is_secret(&memory.happening);
        let forgotten = (known.len() >= limit).then(|| known.iter().position(commonplace));
        if forgotten == Some(None) && commonplace(&memory) {
            return;
        }
        let memories = Arc::make_mut(
            Arc::make_mut(&mut self.memories.0)
                .entry(member)
                .or_default(),
        );
        if let Some(at) = forgotten {
            memories.remove(at.unwrap_or(0));
        }
        memories.push(memory);
        self.index.iter_mut().for_each(|index| index.disturb());
    }

    /// Whether a happening wrote a private fact.
    pub(crate) fn is_secret(&self, happening: &Happening) -> bool {
        let private = |change: &Change| {
            let id = change.key.rsplit('.').next().unwrap_or_default();
            self.book
                .schema
                .by_id
                .get(id)
                .into_iter()
                .flatten()
                .any(|&of| self.book.schema[of].private)
        };
        happening.changes.iter().any(private)
    }

    /// The timelines of some facts about one pair as `believer` knows them: the truth if they are
    /// their own, otherwise pieced together from memories. With a `source`, only what they heard
    /// from that source counts.
    pub(crate) fn beliefs<'a>(
        &'a self,
        believer: MemberId,
        source: Option<MemberId>,
        types: &[TypeId],
        pair: Pair,
    ) -> Readings<'a> {
        let of_exchanges = types
            .iter()
            .any(|&of| self.book.schema[of].played.is_some());
        let about_pair = |happening: &Happening| {
            let ends = |change: &Change| (change.first, change.second.unwrap_or(change.first));
            happening
                .changes
                .iter()
                .map(ends)
                .any(|ends| ends == pair || (ends.1, ends.0) == pair)
                || (of_exchanges
                    && happening
                        .roles
                        .first()
                        .is_some_and(|&(_, initiator)| initiator == pair.0))
        };
        let heard = self
            .memories(believer)
            .iter()
            .filter(|memory| source.is_none() || memory.source == source);
        let relevant: SmallVec<[&Memory; 8]> = heard
            .filter(|memory| about_pair(&memory.happening))
            .collect();
        let mut readings = Readings::new();
        for kind in types.iter().map(|&of| &self.book.schema[of]) {
            let own = pair.0 == believer
                || (pair.1 == believer && kind.direction == Direction::Reciprocal);
            let reading = if own && source.is_none() {
                self.facts.reading(kind, pair.0, pair.1)
            } else if !readings.is_empty()
                && kind.default == 0
                && !relevant.iter().any(|it| it.happening.may_write(kind))
            {
                continue;
            } else {
                self.piece_together(&relevant, kind, pair)
            };
            // A group reads as the greatest of its flags, so those that were never set add nothing.
            if readings.is_empty() || reading.track.past.is_some() || reading.track.initial.1 != 0 {
                readings.push(reading);
            }
        }
        readings
    }

    fn piece_together<'a>(
        &self,
        memories: &[&Memory],
        kind: &'a FactType,
        pair: Pair,
    ) -> Reading<'a> {
        if memories.is_empty() {
            return Reading {
                kind,
                track: Cow::Owned(Track::always(kind.default)),
            };
        }
        let mut writes: Vec<(i64, Entry)> = Vec::new();
        for Memory { happening, .. } in memories {
            let found = happening.writes(kind, [Some(pair.0), Some(pair.1)]);
            writes.extend(found.map(|(from, to)| (happening.id, Entry(happening.step, from, to))));
        }
        writes.sort_by_key(|&(id, Entry(step, ..))| (step, id));
        let mut track = Track::always(kind.default);
        for (at, &(_, entry)) in writes.iter().enumerate() {
            track.push(entry);
            let until = writes.get(at + 1).map_or(self.now, |(_, next)| next.0);
            let lapses = kind.duration.map(|duration| entry.0 + duration.max(1));
            if let Some(step) = lapses.filter(|&step| step <= until && entry.2 != kind.default) {
                track.push(Entry(step, entry.2, kind.default));
            }
        }
        Reading {
            kind,
            track: Cow::Owned(track),
        }
    }

    /// Passes on the teller's latest memory of one of these flags being set. Someone can always
    /// own up to a fact of their own, and a liar needs no memory.
    pub(crate) fn tell(
        &mut self,
        teller: MemberId,
        hearer: MemberId,
        types: &[TypeId],
        pair: Pair,
        truthful: bool,
    ) {
        let book = self.book.clone();
        let mut kinds = types.iter().map(|&of| &book.schema[of]);
        let sets = |memory: &&Memory| {
            let sets = |kind: &FactType| {
                memory
                    .happening
                    .writes(kind, [Some(pair.0), Some(pair.1)])
                    .any(|(_, to)| to != kind.default)
            };
            kinds.clone().any(sets)
        };
        let remembered = self
            .memories(teller)
            .iter()
            .filter(sets)
            .max_by_key(|memory| (memory.happening.step, memory.happening.id));
        let happening = match remembered.filter(|_| truthful) {
            Some(memory) => memory.happening.clone(),
            None => {
                let claimable = |kind: &&FactType| {
                    !truthful
                        || (pair.0 == teller
                            && self.value(kind.index, pair.0, pair.1) != kind.default)
                };
                let Some(kind) = kinds.find(claimable) else {
                    return;
                };
                let second = (kind.places() == 2).then_some(pair.1);
                let claim = Change {
                    key: kind.key.clone(),
                    first: pair.0,
                    second,
                    from: kind.default,
                    to: 1 - kind.default,
                };
                let mut draft = self.draft(Cause::Hearsay, Vec::new());
                draft.changes.push(claim);
                draft.id = self.history.take_id();
                Arc::new(draft)
            }
        };
        self.remember(
            hearer,
            Memory {
                happening,
                source: Some(teller),
            },
        );
    }
}
