//! Pieces together what a character believes from what they remember.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::{
    State,
    cast::{Pair, Slot},
    history::Happening,
    track::{Entry, Reading, Readings, Track},
};
use crate::{
    ids::{MemberId, Step},
    rulebook::schema::{FactType, TypeId},
};

/// The timelines of some facts about one pair as `believer` knows them: the truth if they are
/// their own or external, and otherwise what their memories say. With a `source`, only what they
/// heard from that source counts.
///
/// A group reads as the greatest of its flags, so those that were never set are left out.
pub(crate) fn beliefs<'a>(
    state: &'a State,
    believer: Slot,
    source: Option<Slot>,
    types: &[TypeId],
    pair: Pair,
) -> Readings<'a> {
    let members = pair.map(|slot| state.cast[slot].id);
    let source = source.map(|source| state.cast[source].id);
    let relevant: SmallVec<[&Happening; 8]> = state
        .memories
        .of(believer)
        .iter()
        .filter(|memory| source.is_none() || memory.source == source)
        .map(|memory| &*memory.happening)
        .filter(|happening| concerns(happening, members))
        .collect();

    let mut readings = Readings::new();
    for &of in types {
        let kind = &state.book.schema[of];
        let knows_truth = kind.external || owners(kind, pair).any(|owner| owner == believer);
        let reading = if source.is_none() && knows_truth {
            state.reading(of, pair)
        } else {
            let track = Cow::Owned(piece_together(state, &relevant, kind, members));
            Reading { kind, track }
        };
        let was_ever_set = reading.track.past.is_some() || reading.track.initial.value != 0;
        if was_ever_set || readings.is_empty() {
            readings.push(reading);
        }
    }
    readings
}

/// Those who know the truth of a fact without being told.
pub(crate) fn owners(kind: &FactType, pair: Pair) -> impl Iterator<Item = Slot> + use<> {
    pair.into_iter().take(kind.owners())
}

/// A quick look that rules out most happenings which wrote nothing about two members.
fn concerns(happening: &Happening, [first, second]: [MemberId; 2]) -> bool {
    let written = happening.changes.iter().map(|change| change.members());
    written
        .chain(happening.players())
        .any(|members| members == [first, second] || members == [second, first])
}

/// The timeline that some happenings give a fact. Nobody sees a timed flag run out, so each is
/// taken to last as long as its write or its type says.
fn piece_together(
    state: &State,
    happenings: &[&Happening],
    kind: &FactType,
    members: [MemberId; 2],
) -> Track {
    let fit = |value: i32| value.clamp(kind.min, kind.max);
    let mut writes: Vec<(i64, Entry, Option<Step>)> = Vec::new();
    for happening in happenings {
        let last_write = happening
            .changes
            .iter()
            .rfind(|change| change.wrote(kind, members));
        let lasts = last_write.and_then(|change| change.lasts);
        for (_, from, to) in happening.writes(kind, members.map(Some)) {
            writes.push((
                happening.id,
                Entry(happening.step, fit(from), fit(to)),
                lasts,
            ));
        }
    }
    writes.sort_by_key(|(id, entry, _)| (entry.step(), *id));

    let mut track = Track::always(kind.default);
    let mut eras = state.eras.of(kind).iter().peekable();
    for (at, &(_, entry, lasts)) in writes.iter().enumerate() {
        let Entry(step, _, value) = entry;
        while let Some(era) = eras.next_if(|era| era.until < step) {
            track.settle(era.drift, era.until);
        }
        track.push(entry);

        let next = writes
            .get(at + 1)
            .map_or(state.now, |(_, next, _)| next.step());
        let own = lasts
            .filter(|_| value != kind.default)
            .map(|steps| step + steps);
        track.expires = own.or_else(|| state.eras.expiry(kind, step, value));
        if let Some(lapses) = track.expires.take_if(|lapses| *lapses <= next) {
            track.push(Entry(lapses, value, kind.default));
        }
    }
    for era in eras {
        track.settle(era.drift, era.until);
    }
    track
}
