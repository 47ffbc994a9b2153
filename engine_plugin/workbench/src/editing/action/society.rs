//! The actions that change the running story.

use bevy_cif::cif::{Error, Society, Step};

use super::Notice;
use crate::editing::{journal::Entry, session::Session, story::brought_to};

impl Session {
    pub(super) fn change_story(
        &mut self,
        change: impl FnOnce(&mut Society) -> Result<(), Error>,
    ) -> Notice {
        let mut society = self.society().clone();
        change(&mut society).map_err(|error| error.to_string())?;
        self.replace_society(society);
        Ok(String::new())
    }

    /// The language is no part of the story, so it is not undone.
    pub(crate) fn set_locale(&mut self, locale: &str) {
        let mut society = self.society().clone();
        match society.set_locale(locale) {
            Ok(()) => {
                self.chosen_locale = Some(locale.to_owned());
                self.follow(&society);
            }
            Err(error) => self.notice = Err(error.to_string()),
        }
    }

    fn replace_society(&mut self, society: Society) {
        self.journal.record(Entry::Story(self.story.clone()));
        self.follow(&society);
        self.story_changed = true;
    }

    pub(super) fn rewind(&mut self, step: Step) -> Notice {
        let earlier = self
            .story
            .seen_at(step)
            .ok_or_else(|| format!("The workbench has no record of step {step}."))?;
        let society = brought_to(earlier, self.society()).map_err(|error| error.to_string())?;
        self.replace_society(society);
        Ok(format!("Back at step {step}."))
    }

    pub(super) fn command(&mut self, line: String) {
        const KEPT: usize = 200;
        let mut society = self.society().clone();
        let answer = self
            .console
            .reply(&mut society, &line)
            .map(abridged)
            .map_err(|error| error.to_string());
        if society.rulebook().locale() != self.society().rulebook().locale() {
            self.set_locale(society.rulebook().locale());
        } else if society.snapshot() != self.society().snapshot() {
            self.replace_society(society);
        }
        self.transcript.push((line, answer));
        self.transcript
            .drain(..self.transcript.len().saturating_sub(KEPT));
    }
}

/// The start of an answer. A query can have millions of lines, and the panel lays out all it gets.
fn abridged(mut lines: impl Iterator<Item = String>) -> String {
    const SHOWN: usize = 2000;
    let mut text: String = lines.by_ref().take(SHOWN).collect();
    if lines.next().is_some() {
        text += &format!("… Only the first {SHOWN} lines are shown.");
    }
    text
}
