//! Carries over what is so.

use std::collections::BTreeSet;

use super::{
    Carrier, Start,
    timeline::{begins_alike, begun, fit, starts_alike, without_past},
};
use crate::{
    ids::{MemberId, Step},
    rulebook::schema::{FactType, TypeId},
    state::{
        State,
        cast::{Cast, NOBODY, Pair, Slot},
        facts::{FactKey, Facts},
        snapshot::{SavedFact, SavedRules, SavedType},
        track::{Entry, Track},
    },
    syntax::operators::Operation,
};

impl Carrier<'_> {
    /// Replaces the facts of a world that has just been opened with the saved ones, and with those
    /// of its own that should be kept.
    pub(super) fn facts(&mut self, state: &mut State) {
        let authored = std::mem::replace(&mut state.facts, Facts::new(state.cast.slots()));
        let mut saved_types = BTreeSet::new();
        for (saved, kind) in self.types.all.clone() {
            self.saved_facts(saved, kind, &authored, state);
            saved_types.extend(kind.map(|kind| kind.index));
        }
        self.authored_facts(&authored, &saved_types, state);
    }

    /// Of flags that have become exclusive, keeps the one that was set last.
    pub(super) fn exclusives(&mut self, state: &mut State) {
        let schema = &self.book.schema;
        let all = state
            .facts
            .all()
            .filter(|(key, _)| schema[key.of].exclusive.is_some());
        let mut set: Vec<_> = all
            .map(|(key, track)| (track.entries().last().map(Entry::step), key))
            .collect();
        set.sort_unstable();
        for (_, key) in set.into_iter().rev() {
            if state.value(key.of, key.pair) == 0 {
                continue;
            }
            for rival in state.rivals(&schema[key.of], key.pair) {
                state.write_alone(rival, Operation::Set(0), None);
                let note = "is cleared, since its category is now exclusive";
                self.notes
                    .of_fact(&state.cast, &schema[rival.of], rival.pair, note);
            }
        }
    }

    /// Lays the saved facts of one type over the state, and sets aside those that have no place.
    fn saved_facts(
        &mut self,
        saved: &SavedType,
        kind: Option<&FactType>,
        authored: &Facts,
        state: &mut State,
    ) {
        let mut homeless = Vec::new();
        for fact in &saved.facts {
            let follows_edits = self.start == Start::AsAuthored && fact.authored;
            let place = kind.and_then(|kind| Some((kind, place_for(fact, kind, &state.cast)?)));
            let Some((kind, pair)) = place else {
                let is_kept =
                    |member| state.cast.slot(member).is_some() || self.aside.holds(member);
                if !follows_edits && is_kept(fact.of.0) && is_kept(fact.of.1) {
                    homeless.push(fact.clone());
                }
                continue;
            };

            let key = FactKey::new(kind, pair);
            let fitted = fit(fact, saved.rules.as_ref(), kind, self.saved.step);
            if follows_edits && !starts_alike(Some(&fitted.track), authored.track(key), kind) {
                continue;
            }
            if let Some(note) = fitted.note {
                self.notes.of_fact(&state.cast, kind, pair, &note);
            }

            let kept = if kind.external {
                without_past(fitted.track, kind, self.saved.step)
            } else {
                fitted.track
            };
            state.facts.update(kind, key, |track| *track = kept);
        }

        if let Some((kind, rules)) = kind.zip(saved.rules.as_ref()) {
            self.rules(rules, kind, state);
        }
        if !homeless.is_empty() {
            self.set_aside(saved, kind.is_some(), homeless);
        }
    }

    /// Compares the rules that a type was saved under with those that it has now.
    fn rules(&mut self, rules: &SavedRules, kind: &FactType, state: &mut State) {
        if kind.default != rules.default {
            self.notes.push(format!(
                "`{}` is now {} wherever nothing has set it, and was {}",
                kind.key,
                shown(kind, kind.default),
                shown(kind, rules.default)
            ));
        }
        if !state.eras.of(kind).is_empty() {
            return;
        }
        let is_retimed = (rules.duration, rules.drift) != (kind.duration, kind.drift);
        let ended = is_retimed.then(|| rules.era_until(self.saved.step));
        for &era in rules.earlier.iter().chain(&ended) {
            state.eras.push(kind, era);
        }
    }

    fn set_aside(&mut self, saved: &SavedType, has_counterpart: bool, facts: Vec<SavedFact>) {
        let id = &saved.id;
        let is_present = |member: MemberId| !self.aside.holds(member);
        if !has_counterpart {
            let cause = match saved.played {
                Some(_) => format!("the world no longer has the exchange `{id}`"),
                None if self.book.schema.named(Some(&saved.category), id).is_empty() => {
                    format!("the world no longer has the type `{id}`")
                }
                None => format!("`{id}` is now another kind of type"),
            };
            self.notes
                .push_once(format!("{cause}, so its facts are set aside"));
        } else if facts
            .iter()
            .any(|fact| is_present(fact.of.0) && is_present(fact.of.1))
        {
            self.notes.push_once(format!(
                "some facts of `{id}` are about a kind of member that it no longer takes, and are set aside"
            ));
        }
        self.aside.types.push(SavedType {
            facts,
            category: saved.category.clone(),
            id: saved.id.clone(),
            rules: saved.rules.clone(),
            ..*saved
        });
    }

    /// Adds the starting facts that the story has room for, and notes those that it has not.
    fn authored_facts(
        &mut self,
        authored: &Facts,
        saved_types: &BTreeSet<TypeId>,
        state: &mut State,
    ) {
        let book = self.book;
        let late = self.latecomers(&state.cast);
        let compares_backstory = self.has_whole_cast(&state.cast, &late);
        for (key, track) in authored.all() {
            let kind = &book.schema[key.of];
            let is_newcomer = |&slot: &Slot| state.cast[slot].id.0 >= self.saved.next_member;
            let is_new_type = kind.played.is_none() && !saved_types.contains(&key.of);
            let only_drifts = kind.leaves_its_default() && starts_alike(None, Some(track), kind);
            let is_wanted = self.start == Start::AsAuthored
                || is_new_type
                || only_drifts
                || key.pair.iter().any(is_newcomer);

            let saved = state.facts.track(key);
            if saved.is_none() && is_wanted {
                let track = begun(track, kind, self.saved.step);
                state.facts.update(kind, key, |new| *new = track);
            } else if !only_drifts
                && !key.pair.iter().any(|slot| late.contains(slot))
                && is_left_out(saved, track, kind, key.pair)
                && (compares_backstory || !begins_alike(saved, Some(track), kind))
            {
                let note = "starts otherwise in the world now, but this story keeps its own";
                self.notes.of_fact(&state.cast, kind, key.pair, note);
            }
        }
    }

    /// Whether the backstory has just been played by those who first played it. Without one of
    /// them it may go otherwise for the rest, though nobody has edited it.
    pub(super) fn has_whole_cast(&self, cast: &Cast, late: &BTreeSet<Slot>) -> bool {
        let mut slots = (0..self.book.cast.len()).map(|member| cast.authored(member as u16));
        slots.all(|slot| slot != NOBODY && !late.contains(&slot))
    }

    /// Those whom the world's start was not written for: they joined, came back, or were remade.
    pub(super) fn latecomers(&self, cast: &Cast) -> BTreeSet<Slot> {
        let members = &self.saved.members;
        let has_anyone_left = members.len() < self.saved.next_member as usize;
        let is_back =
            |member: MemberId| has_anyone_left && member.0 as usize >= self.book.cast.len();
        members
            .iter()
            .filter(|saved| !saved.authored || is_back(saved.member))
            .filter_map(|saved| cast.slot(saved.member))
            .collect()
    }
}

/// Whether a story is known to have started a fact otherwise than the world now does.
fn is_left_out(saved: Option<&Track>, authored: &Track, kind: &FactType, pair: Pair) -> bool {
    let is_forgotten = saved.is_some_and(|track| track.initial.step != Step::MIN);
    kind.played.is_none()
        && !is_standing(kind, pair)
        && !is_forgotten
        && !starts_alike(saved, Some(authored), kind)
}

/// The pair that a saved fact is about, if they are in the story and the type can hold it.
fn place_for(fact: &SavedFact, kind: &FactType, cast: &Cast) -> Option<Pair> {
    let pair = [cast.slot(fact.of.0)?, cast.slot(fact.of.1)?];
    (is_standing(kind, pair) || cast.fits(kind, pair)).then_some(pair)
}

/// Whether it is what one member holds toward everyone, or an exchange that they played alone.
fn is_standing(kind: &FactType, pair: Pair) -> bool {
    kind.places() == 2 && pair[0] == pair[1]
}

fn shown(kind: &FactType, value: i32) -> String {
    if kind.flag {
        (value == 1).to_string()
    } else {
        value.to_string()
    }
}
