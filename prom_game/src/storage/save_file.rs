//! What a saved game holds.

use bevy_cif::cif::{Name, Progress, SavedStory, Snapshot, Trace};
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct SaveFile {
    format: u32,
    trace: Trace,
    pub setting: Name,
    /// Influence points at each moment that can be rewound to, the last being now.
    pub points: Vec<u32>,
    progress: Progress,
    society: Snapshot,
    /// The text of its story, if that is a quiz. Its number would not do, since the school may change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quiz: Option<String>,
}

/// Read first, because a newer format may hold anything.
#[derive(Deserialize)]
struct Header {
    format: u32,
}

impl SaveFile {
    pub(crate) fn new(story: SavedStory, setting: Name, points: Vec<u32>) -> Self {
        Self {
            format: FORMAT,
            trace: story.trace,
            setting,
            points,
            progress: story.progress,
            society: story.snapshot,
            quiz: None,
        }
    }

    /// The id of its story, or none for free play.
    pub(crate) fn story_id(&self) -> Option<&Name> {
        self.trace.story.as_ref()
    }

    pub(crate) fn into_story(self) -> SavedStory {
        SavedStory::new(self.trace, self.progress, self.society)
    }

    pub(crate) fn to_ron(&self) -> Result<String, String> {
        ron::to_string(self).map_err(|error| error.to_string())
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
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use bevy_cif::cif::{Move, Playthrough, Rulebook, Sources, StoryMove};
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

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

    fn text_of(trace: &Trace, playthrough: &Playthrough) -> String {
        let snapshot = playthrough.society().snapshot();
        let story = SavedStory::new(trace.clone(), playthrough.progress().clone(), snapshot);
        ron::to_string(&SaveFile::new(story, "hall".into(), vec![2, 4])).unwrap()
    }

    #[test]
    fn a_damaged_save_is_refused_or_plays_on() {
        let sources = Sources::default().with("world.ron", WORLD);
        let book = Arc::new(Rulebook::compile(sources).unwrap());
        let start = Trace::story("s", 0);
        let mut playthrough = start.start(book.clone()).unwrap();
        let society = playthrough.society();
        let [ada, bo] = ["ada", "bo"].map(|id| society.member(id).unwrap());
        let wave = StoryMove::Play(society.name_move(&Move::new(ada, bo, "Wave")));
        playthrough.apply(&wave).unwrap();
        let trace = start.with_moves(vec![wave.clone()]);
        let sound = text_of(&trace, &playthrough);

        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut resumed = 0;
        for _ in 0..400 {
            let text = damage(&sound, &mut rng);
            let story = SaveFile::parse(&text).map(SaveFile::into_story).ok();
            let Some(mut it) = story.and_then(|story| story.resume(book.clone()).ok()) else {
                continue;
            };
            resumed += 1;
            assert!(
                SaveFile::parse(&text_of(&trace, &it.playthrough)).is_ok(),
                "{text}"
            );
            _ = it.playthrough.apply(&wave);
            _ = it.playthrough.apply(&StoryMove::EndDay);
        }
        assert!((1..400).contains(&resumed), "{resumed} of 400 resumed");
    }
}
