//! A story as it is saved, and the moves that can be taken back in it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    playthrough::{Playthrough, StoryMove, StoryTurn},
    progress::Progress,
    trace::Trace,
};
use crate::{
    error::Error,
    society::{Society, rulebook::Rulebook},
    state::snapshot::Snapshot,
};

/// A move that has been made, with all that it takes to go back to before it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PastMove {
    /// How things stood.
    pub before: Playthrough,
    /// What the player did.
    pub made: StoryMove,
    /// What came of it. Ending a day and opening a conversation bring no turn.
    pub result: Option<StoryTurn>,
}

/// A story in progress, for any game to embed in its saves with serde.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SavedStory {
    /// How it began, and each move since.
    pub trace: Trace,
    /// Its day and turn.
    pub progress: Progress,
    /// Its society.
    pub snapshot: Snapshot,
}

/// A story that is ready to go on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Resumed {
    /// How things stand.
    pub playthrough: Playthrough,
    /// The moves that can be taken back, oldest first.
    pub past: Vec<PastMove>,
    /// What no longer applies, as in [`Restored`](crate::Restored).
    pub notes: Vec<String>,
}

impl PastMove {
    /// A move whose result is still to come.
    #[doc(hidden)]
    pub fn new(before: Playthrough, made: StoryMove) -> Self {
        Self {
            before,
            made,
            result: None,
        }
    }
}

impl SavedStory {
    /// Puts the parts of a save together.
    pub fn new(trace: Trace, progress: Progress, snapshot: Snapshot) -> Self {
        Self {
            trace,
            progress,
            snapshot,
        }
    }

    /// Replays the trace, which brings back the past moves. If that leads elsewhere, because the
    /// world has been edited or the game has done more than make moves, the snapshot has the last
    /// word, and a note says that no move can be taken back.
    pub fn resume(&self, rulebook: Arc<Rulebook>) -> Result<Resumed, Error> {
        let replayed = self.trace.replay(rulebook.clone()).ok();
        let is_same = |it: &Resumed| {
            let society = it.playthrough.society();
            let saved = self.snapshot.renamed(&society.state().book).into_owned();
            society.snapshot().without_hindsight() == saved.without_hindsight()
        };
        if let Some(replayed) = replayed.filter(is_same) {
            let society = replayed.playthrough.society().clone();
            return Ok(Resumed {
                playthrough: Playthrough::resume(society, self.progress.clone())?,
                ..replayed
            });
        }

        let mut restored = Society::restore(rulebook, &self.snapshot)?;
        if !self.trace.moves.is_empty() {
            let note =
                "the moves before this save no longer lead to it, so they can't be taken back";
            restored.notes.push(note.to_owned());
        }
        Ok(Resumed {
            playthrough: Playthrough::resume(restored.society, self.progress.clone())?,
            past: Vec::new(),
            notes: restored.notes,
        })
    }
}

impl Trace {
    /// Starts it and makes all its moves.
    #[doc(hidden)]
    pub fn replay(&self, rulebook: Arc<Rulebook>) -> Result<Resumed, Error> {
        let mut playthrough = self.start(rulebook)?;
        let mut past = Vec::new();
        for made in &self.moves {
            let made = match made {
                StoryMove::Play(named) => {
                    StoryMove::Play(playthrough.society().move_today(named).into_owned())
                }
                other => other.clone(),
            };

            past.push(PastMove {
                before: playthrough.clone(),
                result: playthrough.apply(&made)?,
                made,
            });
        }
        Ok(Resumed {
            playthrough,
            past,
            notes: Vec::new(),
        })
    }
}
