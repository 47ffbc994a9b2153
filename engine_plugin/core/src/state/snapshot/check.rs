//! Checks that a snapshot is sound.

use std::collections::BTreeSet;

use super::{Remembered, SavedFact, SavedRules, Snapshot};
use crate::{
    error::Error,
    ids::Step,
    limits,
    rulebook::schema::Drift,
    state::{eras::Era, history::Happening, track::Entry},
};

/// Far enough below the largest step that no sum of steps overflows.
const LAST_STEP: Step = Step::MAX / 2;

impl Snapshot {
    /// Refuses what no society could have written, since a save is a file that anyone can edit.
    /// [`Society::restore`](crate::Society::restore) does this first.
    pub fn check(&self) -> Result<(), Error> {
        let parts = [
            ("clock", self.has_sound_clock()),
            ("cast", self.has_sound_cast()),
            ("facts", self.has_sound_facts()),
            ("history", self.has_sound_history()),
            ("conversations", self.has_sound_conversations()),
            ("reactions", self.has_sound_reactions()),
            ("storylines", self.has_sound_storylines()),
        ];
        match parts.into_iter().find(|&(_, sound)| !sound) {
            Some((part, _)) => Err(Error::Invalid(format!(
                "this save is damaged, in its {part}"
            ))),
            None => Ok(()),
        }
    }

    fn has_sound_clock(&self) -> bool {
        (0..=LAST_STEP).contains(&self.step)
            && self.moves < 1 << 62
            && (0..1 << 62).contains(&self.next_happening)
    }

    fn has_sound_cast(&self) -> bool {
        let mut ids = BTreeSet::new();
        let mut present = self.members.iter().filter(|saved| !saved.aside);
        present.all(|saved| ids.insert(&saved.profile.id))
            && self.members.is_sorted_by(|a, b| a.member < b.member)
            && self.next_member < 1 << 31
            && self
                .members
                .iter()
                .all(|saved| saved.member.0 < self.next_member)
    }

    fn has_sound_facts(&self) -> bool {
        let is_sound = |fact: &SavedFact| {
            let entries = fact.past.as_ref().map_or(&[][..], |past| &past.entries);
            let is_sound_entry = |&Entry(step, from, to): &Entry| {
                self.has_passed(step) && is_value(from) && is_value(to)
            };
            (0..=self.step).contains(&fact.drifts_from)
                && is_value(fact.initial)
                && fact.since.is_none_or(|step| self.has_passed(step))
                && fact
                    .expires
                    .is_none_or(|step| (0..=LAST_STEP + limits::STEPS).contains(&step))
                && entries.is_sorted_by_key(Entry::step)
                && entries.iter().all(is_sound_entry)
        };
        let mut rules = self.types.iter().filter_map(|kind| kind.rules.as_ref());
        rules.all(|rules| self.has_sound_rules(rules))
            && self.types.iter().flat_map(|kind| &kind.facts).all(is_sound)
    }

    fn has_sound_rules(&self, rules: &SavedRules) -> bool {
        let is_sound = |era: &Era| {
            let is_drift = |drift: Drift| {
                is_value(drift.to)
                    && is_value(drift.by)
                    && drift.by > 0
                    && (1..=limits::STEPS).contains(&drift.every)
            };
            (0..=self.step).contains(&era.until)
                && era.drift.is_none_or(is_drift)
                && era
                    .duration
                    .is_none_or(|steps| (0..=limits::STEPS).contains(&steps))
        };
        rules.earlier.is_sorted_by_key(|era| era.until)
            && rules.earlier.iter().all(is_sound)
            && is_sound(&rules.era_until(self.step))
    }

    fn has_sound_history(&self) -> bool {
        let memories = self.memories.iter().flat_map(|(_, memories)| memories);
        let matches = self.storylines.iter().flat_map(|saved| saved.all_matches());
        let held = memories
            .map(|(remembered, _)| remembered)
            .chain(matches.flat_map(|saved| &saved.happenings));
        let unlogged = held.filter_map(|remembered| match remembered {
            Remembered::Whole(happening) => Some(&**happening),
            Remembered::Logged(_) => None,
        });
        let is_sound = |happening: &Happening| {
            let mut changes = happening.changes.iter();
            self.has_passed(happening.step)
                && happening
                    .links
                    .iter()
                    .all(|link| link.happening < happening.id)
                && changes.all(|change| {
                    is_value(change.from)
                        && is_value(change.to)
                        && change
                            .lasts
                            .is_none_or(|steps| (1..=limits::STEPS).contains(&steps))
                })
        };
        let unanswered = self.reactions.news.iter().map(|news| &news.happening);
        self.history
            .iter()
            .chain(unlogged)
            .chain(unanswered)
            .all(is_sound)
            && self.seen.iter().all(|&(_, step)| self.has_passed(step))
    }

    fn has_sound_conversations(&self) -> bool {
        self.conversations.iter().all(|open| {
            self.has_passed(open.waiting_since) && open.participants.contains(&open.chooser)
        })
    }

    fn has_sound_reactions(&self) -> bool {
        let saved = &self.reactions;
        self.spawned <= limits::SPAWNS
            && saved
                .news
                .iter()
                .all(|news| news.depth <= limits::REACTION_CHAIN)
            && saved
                .fired_at
                .iter()
                .all(|&(.., step)| self.has_passed(step))
    }

    fn has_sound_storylines(&self) -> bool {
        let mut ids = BTreeSet::new();
        let mut matches = self.storylines.iter().flat_map(|saved| &saved.matches);
        self.next_match < 1 << 62
            && matches.all(|saved| ids.insert(saved.id))
            && self
                .storylines
                .iter()
                .all(|saved| saved.is_sound(self.next_match))
    }

    fn has_passed(&self, step: Step) -> bool {
        (-limits::STEPS..=self.step).contains(&step)
    }
}

fn is_value(value: i32) -> bool {
    value.unsigned_abs() <= limits::NUMBER as u32
}
