//! The beginning and the end of a day.

use std::sync::Arc;

use cif_core::{Cause, Error, Happening, PastMove, Playthrough, Scene, StoryMove};

use crate::{DayBegan, SocialError, StoryEnded, society::RunningItem};

impl RunningItem<'_, '_> {
    pub(crate) fn end_day(&mut self) -> Result<(), SocialError> {
        let before = self.playthrough();
        let has_days = before.story().is_some() && !before.is_over();
        let Some(story) = self.story.as_mut().filter(|_| has_days) else {
            return Err(SocialError::NoStory(self.entity));
        };
        story.progress.end_day(self.live.society_mut())?;
        for open in before.society().conversations() {
            if !self.live.conversations().contains(open) {
                self.outbox.conversation_ended(&self.live, open);
            }
        }

        let last = before.society().history().next_back().map(|it| it.id);
        let latest = self.live.history().next_back().cloned();
        self.remember(PastMove::new(before, StoryMove::EndDay));
        self.tell_of_day(&self.playthrough(), latest.filter(|it| Some(it.id) != last));
        Ok(())
    }

    /// Tells of the day that has just opened and of what its opening did, or else of the ending.
    pub(super) fn tell_of_day(&mut self, now: &Playthrough, opening: Option<Arc<Happening>>) {
        let told = if now.is_over() {
            self.tell_of_ending(now)
        } else {
            self.tell_of_opening(now)
        };
        self.outbox.or_refuse(told);

        // The backstory is authored too, and has negative ids.
        if let Some(opening) = opening.filter(|it| it.cause == Cause::Authored && it.id >= 0) {
            self.outbox
                .happened(&self.live, &opening, &[], Scene::default());
        }
    }

    fn tell_of_opening(&mut self, now: &Playthrough) -> Result<(), Error> {
        if let Some(day) = now.day() {
            self.outbox.push(DayBegan {
                society: self.entity,
                day: now.day_index(),
                title: now.society().rulebook().translate(&day.title).into(),
                scene: now.opening()?,
            });
        }
        Ok(())
    }

    fn tell_of_ending(&mut self, now: &Playthrough) -> Result<(), Error> {
        if let Some((ending, scene)) = now.ending()? {
            self.outbox.push(StoryEnded {
                society: self.entity,
                ending: ending.id.clone(),
                title: now.society().rulebook().translate(&ending.title).into(),
                scene,
            });
        }
        Ok(())
    }
}
