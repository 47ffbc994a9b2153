//! Finds the happening that wrote a fact or passed on some news, and follows links between happenings.

use std::{collections::BTreeSet, sync::Arc};

use rpds::RedBlackTreeMapSync;

use super::{
    State,
    cast::{Pair, Slot},
    facts::FactKey,
    history::Happening,
    link::Link,
    memory::Memory,
    track::Entry,
};
use crate::{
    ids::MemberId,
    limits,
    rulebook::{
        Book,
        cause::{Basis, Cause},
        schema::{Direction, FactType, TypeId},
    },
};

/// An index of history, in a world that keeps causes. No save holds it.
#[derive(Clone, Default)]
pub(crate) struct Provenance {
    /// All that each happening did to each fact.
    writes: RedBlackTreeMapSync<(Written, i64), Entry>,
    /// By the hearer and the id of the news, the happening in which they were told.
    tellings: RedBlackTreeMapSync<(MemberId, i64), i64>,
}

/// A fact, by ids that outlast slots.
type Written = (TypeId, [MemberId; 2]);

impl Provenance {
    pub(super) fn add(&mut self, book: &Book, happening: &Happening) {
        for (fact, from, to) in writes(book, happening) {
            let key = (fact, happening.id);
            let from = self.writes.get(&key).map_or(from, |earlier| earlier.1);
            self.writes.insert_mut(key, Entry(happening.step, from, to));
        }
        for &told in &happening.told {
            self.tellings.insert_mut(told, happening.id);
        }
    }

    fn remove(&mut self, book: &Book, happening: &Happening) {
        for (fact, ..) in writes(book, happening) {
            self.writes.remove_mut(&(fact, happening.id));
        }
        for told in &happening.told {
            if self.tellings.get(told) == Some(&happening.id) {
                self.tellings.remove_mut(told);
            }
        }
    }
}

fn written(kind: &FactType, mut members: [MemberId; 2]) -> Written {
    if kind.direction == Direction::Reciprocal {
        members.sort_unstable();
    }
    (kind.index, members)
}

/// Each fact that a happening wrote, with its values before and after. An exchange writes its hidden type.
fn writes<'a>(
    book: &'a Book,
    happening: &'a Happening,
) -> impl Iterator<Item = (Written, i32, i32)> + 'a {
    let played = match &happening.cause {
        Cause::Exchange {
            exchange, verdict, ..
        } => book
            .exchange_position(exchange)
            .map(|at| book.schema.played(at, *verdict)),
        _ => None,
    };
    let changed = happening.changes.iter().filter_map(|change| {
        Some((
            written(change.kind(&book.schema)?, change.members()),
            change.from,
            change.to,
        ))
    });
    changed.chain(played.zip(happening.players()).map(|fact| (fact, 0, 1)))
}

impl State {
    pub(crate) fn keeps_causes(&self) -> bool {
        self.book.settings.causes && !self.is_sketch
    }

    /// Indexes the history afresh, after it has been replaced.
    pub(crate) fn index_history(&mut self) {
        self.provenance = Provenance::default();
        if self.keeps_causes() {
            for happening in self.history.iter() {
                self.provenance.add(&self.book, happening);
            }
        }
    }

    /// Frees one chunk of the history that is beyond the horizon, and says whether there was any.
    pub(crate) fn free_history(&mut self) -> bool {
        let Some(chunk) = self.history.free_chunk() else {
            return false;
        };
        if self.keeps_causes() {
            for happening in chunk.iter() {
                self.provenance.remove(&self.book, happening);
            }
        }
        true
    }

    /// The writes to a fact that history still has, newest first, each with the id of its happening.
    pub(crate) fn writes_to(&self, of: TypeId, pair: Pair) -> impl Iterator<Item = (i64, Entry)> {
        let kind = &self.book.schema[of];
        let fact = written(kind, pair.map(|slot| self.cast[slot].id));
        // Whatever the backstory did to it may have been undone beyond the horizon.
        let is_untouched = || {
            self.facts
                .track(FactKey::new(kind, pair))
                .is_some_and(|track| track.authored)
        };
        let oldest = if self.history.is_whole() || is_untouched() {
            i64::MIN
        } else {
            0
        };
        let all = self
            .provenance
            .writes
            .range((fact, oldest)..=(fact, i64::MAX))
            .rev();
        all.map(|(&(_, id), &entry)| (id, entry))
            .take_while(|&(id, entry)| id < 0 || self.history.reaches(entry.step()))
    }

    /// The happening in which a member came by a memory: the one remembered, or the telling of it.
    pub(crate) fn learnt_in(&self, member: Slot, memory: &Memory) -> Option<i64> {
        match memory.source {
            Some(_) => self.told_in(self.cast[member].id, memory.happening.id),
            None => self.history.get(memory.happening.id).map(|it| it.id),
        }
    }

    /// The happening in which a hearer was told the news that has this id.
    pub(crate) fn told_in(&self, hearer: MemberId, news: i64) -> Option<i64> {
        let telling = self.provenance.tellings.get(&(hearer, news))?;
        self.history.get(*telling).map(|it| it.id)
    }

    /// The links by which an earlier happening led to a later one, if few enough do. They go back from the
    /// later one by the shortest way, and the first is of a kind in `through`, if that has any.
    ///
    /// What somebody chose to do in between may have passed news on, but their own reasons for it lead no further.
    pub(crate) fn chain<'a>(
        &'a self,
        later: &'a Happening,
        earlier: i64,
        through: &[Basis],
    ) -> Option<Vec<&'a Link>> {
        let mut reached: Vec<(&Happening, Vec<&Link>)> = vec![(later, Vec::new())];
        let mut seen = BTreeSet::new();
        for _ in 0..limits::CAUSAL_LINKS {
            for (happening, way) in std::mem::take(&mut reached) {
                let leads_on = |link: &&Link| match happening.cause {
                    _ if way.is_empty() => through.is_empty() || through.contains(&link.basis),
                    Cause::Exchange { .. } | Cause::Beat { .. } => {
                        link.basis == Basis::Answer
                            || link.basis == Basis::Retelling && !happening.told.is_empty()
                    }
                    _ => true,
                };
                for link in happening.links.iter().filter(leads_on) {
                    if link.happening < earlier || !seen.insert(link.happening) {
                        continue;
                    }
                    let way = [&way[..], &[link]].concat();
                    if link.happening == earlier {
                        return Some(way);
                    }
                    reached.extend(self.history.get(link.happening).map(|it| (&**it, way)));
                }
            }
        }
        None
    }

    /// What a character knows of a happening: all of it if it was open or they were there, and otherwise
    /// whatever they remember of it.
    pub(crate) fn known_part<'a>(
        &'a self,
        member: Slot,
        happening: &'a Arc<Happening>,
    ) -> Option<&'a Arc<Happening>> {
        let id = self.cast.id(member)?;
        let is_known = match &happening.confidants[..] {
            [] => happening.witnesses.contains(&id) || happening.is_open(&self.book),
            confidants => confidants.contains(&id),
        };
        if is_known {
            return Some(happening);
        }
        // A bystander's memory of a whisper is not of what was said.
        let memories = self
            .memories
            .of(member)
            .iter()
            .map(|memory| &memory.happening);
        memories
            .filter(|known| known.confidants.is_empty())
            .find(|known| known.id == happening.id)
    }

    /// Whether a character knows of a happening, and who did what in it.
    pub(crate) fn knows_of(&self, member: Slot, happening: &Arc<Happening>) -> bool {
        self.known_part(member, happening).is_some_and(|part| {
            part.roles == happening.roles
                && (!part.roles.is_empty() || part.changes == happening.changes)
        })
    }
}
