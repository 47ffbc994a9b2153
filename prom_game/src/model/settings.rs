//! What the game remembers between stories.

use std::collections::{BTreeMap, BTreeSet};

use bevy_cif::cif::{Name, Playthrough, Response, Story};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub text_size: TextSize,
    pub text_speed: TextSpeed,
    pub reduced_motion: bool,
    pub full_screen: bool,
    pub difficulty: Difficulty,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum TextSize {
    #[default]
    Normal,
    Large,
    Larger,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum TextSpeed {
    Slow,
    #[default]
    Normal,
    Instant,
}

/// It changes prices and nothing else.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Difficulty {
    Freshman = 1,
    #[default]
    Junior = 2,
    Senior = 3,
}

impl TextSize {
    pub(crate) fn scale(self) -> f32 {
        1.0 + 0.1 * self as u8 as f32
    }
}

impl TextSpeed {
    pub(crate) fn letters_per_second(self) -> f32 {
        [25.0, 70.0, 1e6][self as usize]
    }
}

impl Difficulty {
    pub(crate) fn peek_price(self) -> u32 {
        self as u32
    }

    pub(crate) fn lower_rank_price(self) -> u32 {
        2 * self as u32
    }

    /// It grows with how far the responder was from the other answer.
    pub(crate) fn reversal_price(self, response: &Response) -> u32 {
        let margin = response.score.abs_diff(response.threshold).min(1000) as u32;
        (3 + margin / 2) * self as u32
    }
}

/// For each story that has been finished, the goals met and endings seen.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Records(BTreeMap<Name, Record>);

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub goals: BTreeSet<Name>,
    pub endings: BTreeSet<Name>,
}

impl Records {
    pub(crate) fn of(&self, story: &Story) -> Option<&Record> {
        self.0.get(&story.id)
    }

    /// A story that must be finished before this one, if any.
    pub(crate) fn lock<'a>(&self, story: &'a Story) -> Option<&'a Name> {
        story.after.iter().find(|id| !self.0.contains_key(*id))
    }

    /// Whether a finished playthrough added anything.
    pub(crate) fn note(&mut self, finished: &Playthrough) -> bool {
        let (Some(story), Ok(met), Ok(Some((ending, _)))) =
            (finished.story(), finished.goals_met(), finished.ending())
        else {
            return false;
        };
        let record = self.0.entry(story.id.clone()).or_default();
        let before = record.clone();
        record.goals.extend(
            story
                .goals
                .iter()
                .zip(met)
                .filter(|&(_, met)| met)
                .map(|(goal, _)| goal.id.clone()),
        );
        record.endings.insert(ending.id.clone());
        *record != before
    }
}
