//! Checks that a snapshot is sound.

use std::collections::BTreeSet;

use super::{Remembered, SavedFact, Snapshot};
use crate::{Error, Happening, Name, Step, limits, society::track::Entry};

const LAST_STEP: Step = Step::MAX / 2;

impl Snapshot {
    /// Refuses what no society could have written, since a save is a file that anyone can edit.
    /// [`Society::restore`](crate::Society::restore) does this first.
    pub fn check(&self) -> Result<(), Error> {
        let past = |step: Step| (-limits::STEPS..=self.step).contains(&step);
        let value = |value: i32| value.unsigned_abs() <= limits::NUMBER as u32;
        let happening = |it: &Happening| {
            past(it.step)
                && it
                    .changes
                    .iter()
                    .all(|change| value(change.from) && value(change.to))
        };
        let fact = |fact: &SavedFact| {
            let entries = fact.past.as_ref().map_or(&[][..], |past| &past.entries);
            fact.since.is_none_or(past)
                && fact
                    .expires
                    .is_none_or(|step| (0..=LAST_STEP + limits::STEPS).contains(&step))
                && entries.is_sorted_by_key(|entry| entry.0)
                && entries
                    .iter()
                    .all(|&Entry(step, from, to)| past(step) && value(from) && value(to))
        };
        let ids: BTreeSet<&Name> = self
            .members
            .iter()
            .filter(|saved| !saved.aside)
            .map(|saved| &saved.profile.id)
            .collect();
        let whole = self
            .memories
            .iter()
            .flat_map(|(_, all)| all)
            .filter_map(|(memory, _)| {
                if let Remembered::Whole(it) = memory {
                    Some(it)
                } else {
                    None
                }
            });
        let parts = [
            (
                "clock",
                (0..=LAST_STEP).contains(&self.step)
                    && self.moves < 1 << 62
                    && (0..1 << 62).contains(&self.next_happening),
            ),
            (
                "cast",
                self.members.is_sorted_by(|a, b| a.member < b.member)
                    && ids.len() == self.members.iter().filter(|saved| !saved.aside).count(),
            ),
            (
                "cast",
                self.next_member < 1 << 31
                    && self
                        .members
                        .iter()
                        .all(|saved| saved.member.0 < self.next_member),
            ),
            (
                "facts",
                self.types.iter().flat_map(|kind| &kind.facts).all(fact),
            ),
            (
                "history",
                self.history.iter().chain(whole).all(happening)
                    && self.seen.iter().all(|&(_, step)| past(step)),
            ),
            (
                "conversations",
                self.conversations.iter().all(|open| {
                    past(open.waiting_since) && open.participants.contains(&open.chooser)
                }),
            ),
        ];
        parts
            .iter()
            .find(|(_, sound)| !sound)
            .map_or(Ok(()), |(part, _)| {
                Err(Error::Invalid(format!(
                    "this save is damaged, in its {part}"
                )))
            })
    }
}
