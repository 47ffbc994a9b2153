//! What the player has chosen on the settings panel.

use bevy::prelude::Resource;
use bevy_cif::cif::Response;
use serde::{Deserialize, Serialize};

#[derive(Resource, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub text_size: TextSize,
    pub text_speed: TextSpeed,
    pub reduced_motion: bool,
    pub full_screen: bool,
    pub difficulty: Difficulty,
    pub music: Volume,
    pub voices: Volume,
    pub effects: Volume,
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

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Volume {
    Off,
    Quiet,
    #[default]
    Medium,
    Loud,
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

impl Volume {
    pub(crate) fn gain(self) -> f32 {
        [0.0, 0.3, 0.65, 1.0][self as usize]
    }
}

impl Difficulty {
    pub(crate) fn peek_price(self) -> u32 {
        self as u32
    }

    pub(crate) fn lower_rank_price(self) -> u32 {
        2 * self as u32
    }

    /// More than a peek, or trying a move and taking it back would be the better way to look.
    pub(crate) fn undo_price(self) -> u32 {
        self.peek_price() + 1
    }

    /// It grows with how far the responder was from the other answer.
    pub(crate) fn reversal_price(self, response: &Response) -> u32 {
        let margin = response.score.abs_diff(response.threshold).min(1000) as u32;
        (3 + margin / 2) * self as u32
    }
}
