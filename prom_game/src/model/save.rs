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

#[cfg(test)]
mod tests {
    use bevy_cif::cif::{Move, Sources, StoryMove};
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::model::settings::Difficulty;

    const WORLD: &str = r#"[
        World(format: 1),
        Flags(name: "bond", direction: Reciprocal, intent: true, types: ["friends"]),
        Character(id: "ada"),
        Character(id: "bo"),
        Exchange(name: "Wave", intent: "start friends", then: ["friends(i, r)"]),
        Story(
            id: "s",
            title: "S",
            days: [(title: "Day", cast: ["ada", "bo"], turns: 5)],
            endings: [(id: "e", title: "E")],
        ),
    ]"#;

    /// Changes one number to another that is apt to be out of range, or cuts out a few bytes.
    fn damage(text: &str, rng: &mut Xoshiro256PlusPlus) -> String {
        const NUMBERS: [&str; 6] = ["0", "1", "7", "-1", "2147483647", "4294967295"];
        let mut text = text.to_owned();
        let digits: Vec<usize> = text
            .match_indices(|c: char| c.is_ascii_digit())
            .map(|(at, _)| at)
            .collect();
        if rng.random_ratio(3, 4) {
            let at = digits[rng.random_range(0..digits.len())];
            text.replace_range(at..=at, NUMBERS[rng.random_range(0..NUMBERS.len())]);
        } else {
            let at = rng.random_range(0..text.len());
            let end = at + rng.random_range(1..20_usize);
            text.replace_range(at..end.min(text.len()), "");
        }
        text
    }

    #[test]
    fn a_damaged_save_is_refused_or_plays_on() {
        let sources = Sources::default().with("world.ron", WORLD);
        let book = Arc::new(Rulebook::compile(sources).unwrap());
        let mut session = Session::new(book.clone(), Trace::story("s", 0), "hall".into()).unwrap();
        let cast = session.cast();
        let wave = Move::new(cast[0], cast[1], "Wave");
        session.play(&wave, Difficulty::Junior).unwrap();
        let sound = ron::to_string(&SaveFile::of(&session)).unwrap();

        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut resumed = 0;
        for _ in 0..400 {
            let text = damage(&sound, &mut rng);
            let Ok((mut session, _)) =
                SaveFile::parse(&text).and_then(|file| file.resume(book.clone()))
            else {
                continue;
            };
            resumed += 1;
            let again = ron::to_string(&SaveFile::of(&session)).unwrap();
            assert!(SaveFile::parse(&again).is_ok(), "{text}");
            _ = session.play(&wave, Difficulty::Junior);
            _ = session.apply(StoryMove::EndDay, 0);
        }
        assert!((1..400).contains(&resumed), "{resumed} of 400 resumed");
    }
}
