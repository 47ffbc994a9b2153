//! What a saved game holds.

use std::sync::Arc;

use bevy_cif::cif::{Error, Name, Playthrough, Progress, Rulebook, Snapshot, Society, Trace};
use serde::{Deserialize, Serialize};

use super::session::{Moment, Session};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct SaveFile {
    format: u32,
    trace: Trace,
    setting: Name,
    /// Influence points at each moment that can be rewound to, the last being now.
    points: Vec<u32>,
    progress: Progress,
    society: Snapshot,
}

/// Read first, because a newer format may hold anything.
#[derive(Deserialize)]
struct Header {
    format: u32,
}

impl SaveFile {
    pub(crate) fn of(session: &Session) -> Self {
        Self {
            format: FORMAT,
            trace: session.trace(),
            setting: session.setting().clone(),
            points: session
                .moments()
                .iter()
                .map(|moment| moment.points)
                .collect(),
            progress: session.playthrough().progress().clone(),
            society: session.society().snapshot(),
        }
    }

    pub(crate) fn is_newer(text: &str) -> bool {
        let start = text
            .split_once(',')
            .map(|(first_field, _)| format!("{first_field})"))
            .unwrap_or_default();
        ron::from_str::<Header>(&start).is_ok_and(|header| header.format > FORMAT)
    }

    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        if Self::is_newer(text) {
            return Err("it was saved by a newer version of the game".to_owned());
        }
        let file: Self =
            ron::from_str(text).map_err(|error| format!("it is damaged or cut short ({error})"))?;
        file.society
            .check()
            .map(|()| file)
            .map_err(|error| error.to_string())
    }

    /// The session, and notes on what no longer applies. Replaying the trace brings back undo and
    /// the feed; if the world has changed so that it leads elsewhere, the snapshot has the last word.
    pub(crate) fn resume(self, book: Arc<Rulebook>) -> Result<(Session, Vec<String>), String> {
        let replay = || {
            let mut session = Session::new(
                book.clone(),
                self.trace.with_moves(Vec::new()),
                self.setting.clone(),
            )?;
            self.trace
                .moves
                .iter()
                .try_for_each(|story_move| session.apply(story_move.clone(), 0))
                .map(|()| session)
        };
        let same = |session: &Session| {
            session.moments().len() == self.points.len()
                && session.society().snapshot() == self.society
        };
        let restore = || {
            let restored = Society::restore(book.clone(), &self.society)?;
            let moment = Moment::first(Playthrough::resume(
                restored.society,
                self.progress.clone(),
            )?);
            Ok::<_, Error>((
                Session::from_moment(self.trace.clone(), self.setting.clone(), moment),
                restored.notes,
            ))
        };
        let replayed: Result<Session, Error> = replay();
        let (mut session, notes) = replayed
            .ok()
            .filter(same)
            .map_or_else(restore, |session| Ok((session, Vec::new())))
            .map_err(|error| error.to_string())?;
        session.settle(&self.points);
        Ok((session, notes))
    }
}
