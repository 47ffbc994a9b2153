//! Carries over what is so.

use super::{Carrier, Start};
use crate::{
    ids::{MemberId, Step},
    rulebook::{Book, schema::FactType},
    state::{
        State,
        cast::{Cast, Pair},
        facts::{FactKey, Facts},
        snapshot::{SavedFact, SavedType},
        track::{Entry, Track, Written},
    },
};

impl Carrier<'_> {
    /// Replaces the facts of a world that has just been opened with those that should be kept of
    /// them, and the saved ones.
    pub(super) fn facts(&mut self, state: &mut State) {
        let book = self.book;
        let saved_types = &self.saved.types;
        let counterparts: Vec<Option<&FactType>> = saved_types
            .iter()
            .map(|saved| counterpart(saved, book))
            .collect();

        let mut was_saved: Vec<bool> = book
            .schema
            .types
            .iter()
            .map(|kind| kind.played.is_some())
            .collect();
        for kind in counterparts.iter().flatten() {
            was_saved[kind.index.index()] = true;
        }
        let authored = std::mem::replace(&mut state.facts, Facts::new(state.cast.slots()));
        for (key, track) in authored.all() {
            let is_about_newcomer = key
                .pair
                .iter()
                .any(|&slot| state.cast[slot].id.0 >= self.saved.next_member);
            if self.start == Start::AsAuthored || !was_saved[key.of.index()] || is_about_newcomer {
                state
                    .facts
                    .update(&book.schema[key.of], key, |new| *new = track.clone());
            }
        }

        for (saved, kind) in saved_types.iter().zip(counterparts) {
            self.facts_of(saved, kind, state);
        }
    }

    /// Lays the saved facts of one type over the state, and sets aside those that have no place.
    fn facts_of(&mut self, saved: &SavedType, kind: Option<&FactType>, state: &mut State) {
        let is_kept =
            |member: MemberId, cast: &Cast| cast.slot(member).is_some() || self.aside.holds(member);
        let mut homeless = Vec::new();
        for fact in saved
            .facts
            .iter()
            .filter(|fact| self.start == Start::AsSaved || !fact.authored)
        {
            match kind.and_then(|kind| Some((kind, place_for(fact, kind, &state.cast)?))) {
                Some((kind, pair)) => {
                    let track = track(fact, kind, self.saved.step);
                    state
                        .facts
                        .update(kind, FactKey::new(kind, pair), |new| *new = track);
                }
                None if is_kept(fact.of.0, &state.cast) && is_kept(fact.of.1, &state.cast) => {
                    homeless.push(fact.clone());
                }
                None => {}
            }
        }
        if homeless.is_empty() {
            return;
        }

        let what = if saved.played.is_some() {
            "exchange"
        } else {
            "type"
        };
        let note = format!(
            "the world no longer has the {what} `{}`, so its facts are set aside",
            saved.id
        );
        if kind.is_none() && !self.notes.contains(&note) {
            self.notes.push(note);
        }
        self.aside.types.push(SavedType {
            facts: homeless,
            category: saved.category.clone(),
            id: saved.id.clone(),
            ..*saved
        });
    }
}

/// What a saved type is now: the one of its name and shape, in the same category if there is a choice.
fn counterpart<'a>(saved: &SavedType, book: &'a Book) -> Option<&'a FactType> {
    let is_alike = |kind: &&FactType| {
        kind.id == saved.id
            && kind.direction == saved.direction
            && kind.flag == saved.flag
            && kind.played == saved.played
    };
    let alike = book.schema.types.iter().filter(is_alike);
    alike.min_by_key(|kind| kind.category != saved.category)
}

/// The pair that a saved fact is about, if they are in the story and the type can hold it.
fn place_for(fact: &SavedFact, kind: &FactType, cast: &Cast) -> Option<Pair> {
    let pair = [cast.slot(fact.of.0)?, cast.slot(fact.of.1)?];
    let is_standing_or_solo = kind.places() == 2 && pair[0] == pair[1];
    (is_standing_or_solo || cast.fits(kind, pair)).then_some(pair)
}

/// A saved timeline, within what its type now allows.
fn track(fact: &SavedFact, kind: &FactType, now: Step) -> Track {
    let fit = |value: i32| value.clamp(kind.min, kind.max);
    let mut past = fact.past.clone();
    for entry in past.iter_mut().flat_map(|past| &mut past.entries) {
        let Entry(step, from, to) = *entry;
        *entry = Entry(step, fit(from), fit(to));
    }
    let initial = Written {
        step: fact.since.unwrap_or(Step::MIN),
        value: fit(fact.initial),
    };

    let mut track = Track::new(initial, past);
    let duration = kind
        .duration
        .filter(|_| track.value_at(kind, now) != kind.default);
    track.expires = duration.map(|duration| fact.expires.unwrap_or(now + duration).max(now + 1));
    track.authored = fact.authored;
    track
}
