//! Fits one saved timeline to what its type now allows.

use crate::{
    ids::Step,
    rulebook::schema::FactType,
    state::{
        snapshot::{SavedFact, SavedRules},
        track::{Entry, Track, Written},
    },
};

/// A saved fact under its type's present rules.
pub(super) struct Fitted {
    pub track: Track,
    /// What this has done to it, to follow the fact's name.
    pub note: Option<String>,
}

/// `rules` are those that it was saved under, which are taken to be the same if they are unknown.
pub(super) fn fit(
    fact: &SavedFact,
    rules: Option<&SavedRules>,
    kind: &FactType,
    now: Step,
) -> Fitted {
    let initial = Written {
        step: fact.since.unwrap_or(Step::MIN),
        value: fact.initial,
    };
    let mut track = Track::new(initial, fact.past.clone());
    track.drifts_from = fact.drifts_from;

    // What has drifted already stays as it was, whatever the drift and the range are now.
    let old_drift = rules.map_or(kind.drift, |rules| rules.drift);
    let is_in_range = |value: i32| (kind.min..=kind.max).contains(&value);
    let mut written = track
        .entries()
        .iter()
        .map(Entry::value)
        .chain([fact.initial]);
    let is_settled = old_drift != kind.drift || !written.all(is_in_range);
    if is_settled {
        track.settle(old_drift, now);
    }
    let before = track.value_at(kind, now);
    let mut track = clamped(&track, kind);
    let after = track.value_at(kind, now);

    let duration = kind.duration.filter(|_| after != kind.default);
    track.expires = duration.map(|duration| fact.expires.unwrap_or(now + duration).max(now + 1));
    // With no duration then or now, a timer is the write's own.
    let is_untimed = kind.duration.is_none() && rules.is_some_and(|rules| rules.duration.is_none());
    if is_untimed && kind.flag && after != kind.default {
        track.expires = fact.expires.map(|step| step.max(now + 1));
    }
    track.authored = fact.authored;

    let note = match (fact.expires, track.expires) {
        _ if before != after => Some(format!(
            "was {before}, and is now {after}, since it runs from {} to {}",
            kind.min, kind.max
        )),
        (None, Some(step)) => Some(format!(
            "now has a duration, and will run out at step {step}"
        )),
        (Some(_), None) => Some("will no longer run out".to_owned()),
        _ => None,
    };
    Fitted { track, note }
}

/// Whether a timeline starts as the world now has it start. With no track, a fact has its default.
pub(super) fn starts_alike(
    saved: Option<&Track>,
    authored: Option<&Track>,
    kind: &FactType,
) -> bool {
    // Settled drift moves by 0, and is no part of anyone's start.
    let moves = |track: Option<&Track>| -> Vec<Entry> {
        let entries = track.into_iter().flat_map(Track::entries);
        entries
            .copied()
            .filter(|entry| entry.amount() != 0)
            .collect()
    };
    let has_same_backstory = match saved {
        Some(track) if !track.authored => moves(saved).starts_with(&moves(authored)),
        _ => moves(saved) == moves(authored),
    };
    begins_alike(saved, authored, kind) && has_same_backstory
}

/// [`starts_alike`], leaving the backstory out of account.
pub(super) fn begins_alike(
    saved: Option<&Track>,
    authored: Option<&Track>,
    kind: &FactType,
) -> bool {
    let initial = |track: Option<&Track>| track.map_or(kind.default, |track| track.initial.value);
    initial(saved) == initial(authored)
}

/// An authored timeline, for a story that meets it only now. Its drift begins now, and so does the
/// timer of a flag that has always been so.
pub(super) fn begun(authored: &Track, kind: &FactType, now: Step) -> Track {
    let mut track = authored.clone();
    if kind.drift.is_some() {
        track.drifts_from = now;
    }
    if track.entries().is_empty() {
        let own = authored
            .expires
            .filter(|&steps| Some(steps) != kind.duration)
            .map(|steps| now + steps);
        track.expires = own.or(kind.expiry(now, track.initial.value));
    }
    track
}

/// What is left of a timeline once its type is external: its present value, as if the game had just
/// written it.
pub(super) fn without_past(track: Track, kind: &FactType, now: Step) -> Track {
    if track.past.is_none() {
        return track;
    }

    let value = track.value_at(kind, now);
    Track::new(Written { step: now, value }, None)
}

fn clamped(track: &Track, kind: &FactType) -> Track {
    let fit = |value: i32| value.clamp(kind.min, kind.max);
    let mut past = track.past.as_deref().cloned();
    for entry in past.iter_mut().flat_map(|past| &mut past.entries) {
        let Entry(step, from, to) = *entry;
        *entry = Entry(step, fit(from), fit(to));
    }
    let initial = Written {
        value: fit(track.initial.value),
        ..track.initial
    };
    let mut clamped = Track::new(initial, past);
    clamped.drifts_from = track.drifts_from;
    clamped
}
