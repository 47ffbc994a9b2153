//! Starts a society on another story: a new one, or a saved one.

use bevy::prelude::*;
use cif_core::{Error, Resumed, Society, Trace};

use super::{LiveStory, PastMoves};
use crate::{SaveLoaded, StoryBegan, requests::Save, society::RunningItem};

impl RunningItem<'_, '_> {
    pub(crate) fn begin_story(
        &mut self,
        trace: &Trace,
        commands: &mut Commands,
    ) -> Result<(), Error> {
        let mut begun = trace.replay(self.live.rulebook().clone())?;
        keep_supplied(&self.live, begun.playthrough.society_mut())?;
        let now = begun.playthrough.clone();
        self.take_up(trace, begun, commands);

        self.outbox.push(StoryBegan {
            society: self.entity,
        });
        if trace.moves.is_empty() {
            self.tell_of_day(&now, now.society().history().next_back().cloned());
        }
        Ok(())
    }

    pub(crate) fn load(&mut self, save: &Save, commands: &mut Commands) -> Result<(), Error> {
        let book = self.live.rulebook().clone();
        let notes = match save {
            Save::Story(saved) => {
                let resumed = saved.resume(book)?;
                let notes = resumed.notes.clone();
                self.take_up(&saved.trace, resumed, commands);
                notes
            }
            Save::Snapshot(snapshot) => {
                let restored = Society::restore(book, snapshot)?;
                self.live.swap(restored.society);
                if let Some(past) = &mut self.past {
                    **past = PastMoves::default();
                }
                commands.entity(self.entity).try_remove::<LiveStory>();
                restored.notes
            }
        };
        self.outbox.push(SaveLoaded {
            society: self.entity,
            notes,
        });
        Ok(())
    }

    fn take_up(&mut self, trace: &Trace, resumed: Resumed, commands: &mut Commands) {
        let for_good = &trace.moves[..trace.moves.len() - resumed.past.len()];
        let story = LiveStory {
            origin: trace.with_moves(for_good.to_vec()),
            progress: resumed.playthrough.progress().clone(),
            met: None,
        };
        self.live.swap(resumed.playthrough.society().clone());
        commands
            .entity(self.entity)
            .try_insert((story, PastMoves::new(resumed.past)));
    }
}

/// A new story has only stand-ins for those whom the game supplies, so they keep their names.
fn keep_supplied(old: &Society, new: &mut Society) -> Result<(), Error> {
    for (_, profile) in old.members() {
        if old.rulebook().is_supplied(&profile.id) {
            new.set_profile(new.member(&profile.id)?, profile.clone())?;
        }
    }
    Ok(())
}
