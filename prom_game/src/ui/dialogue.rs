//! Lines being spoken, one at a time.

use bevy_cif::cif::{Line, MemberId, Scene};

pub(crate) struct Dialogue {
    pub heading: String,
    /// Those who step up to each other.
    pub leads: Vec<MemberId>,
    /// How long the current line has been up.
    pub seconds: f32,
    lines: Vec<Line>,
    at: usize,
}

impl Dialogue {
    /// None if nothing is said.
    pub(crate) fn new(
        heading: impl Into<String>,
        scene: &Scene,
        leads: Vec<MemberId>,
    ) -> Option<Self> {
        (!scene.lines.is_empty()).then(|| Self {
            heading: heading.into(),
            leads,
            seconds: 0.0,
            lines: scene.lines.clone(),
            at: 0,
        })
    }

    pub(crate) fn line(&self) -> &Line {
        &self.lines[self.at]
    }

    /// The lines up to and including the current one.
    pub(crate) fn so_far(&self) -> &[Line] {
        &self.lines[..=self.at]
    }

    /// Whether the current line is still being typed out.
    pub(crate) fn is_typing(&self, letters_per_second: f32) -> bool {
        self.seconds * letters_per_second < self.line().text.chars().count() as f32
    }

    pub(crate) fn finish_typing(&mut self) {
        const LONGER_THAN_ANY_LINE: f32 = 1e3;
        self.seconds = LONGER_THAN_ANY_LINE;
    }

    /// Whether there was another line to move on to.
    pub(crate) fn next_line(&mut self) -> bool {
        let has_more = self.at + 1 < self.lines.len();
        self.at += usize::from(has_more);
        self.seconds = 0.0;
        has_more
    }
}
