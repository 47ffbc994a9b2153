//! What is performed between two choices.

use std::{collections::VecDeque, sync::Arc};

use bevy_cif::cif::{Happening, Line, MemberId, Played, Scene, Turn};

pub(crate) enum Show {
    Scene(Dialogue),
    Report(Report),
}

/// Lines being spoken, one at a time.
pub(crate) struct Dialogue {
    pub heading: String,
    lines: Vec<Line>,
    at: usize,
    /// How long the current line has been up.
    pub seconds: f32,
    /// Those who step up to each other.
    pub leads: Vec<MemberId>,
}

/// The verdict of an exchange, and all that came of it.
pub(crate) struct Report {
    pub played: Played,
    pub triggered: Vec<Arc<Happening>>,
    /// It was the player's own move, so they may pay to reverse it.
    pub reversible: bool,
    pub seconds: f32,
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
            lines: scene.lines.clone(),
            at: 0,
            seconds: 0.0,
            leads,
        })
    }

    pub(crate) fn line(&self) -> &Line {
        &self.lines[self.at]
    }

    /// The lines up to and including the current one.
    pub(crate) fn so_far(&self) -> &[Line] {
        &self.lines[..=self.at]
    }

    /// Whether there was another line to move on to.
    pub(crate) fn next_line(&mut self) -> bool {
        let more = self.at + 1 < self.lines.len();
        (self.at, self.seconds) = (self.at + usize::from(more), 0.0);
        more
    }
}

/// The first two roles of a happening.
pub(crate) fn leads(happening: &Happening) -> Vec<MemberId> {
    let mut leads: Vec<MemberId> = happening
        .roles
        .iter()
        .take(2)
        .map(|&(_, member)| member)
        .collect();
    leads.dedup();
    leads
}

/// Queues each exchange of a turn as its scene, then its report.
pub(crate) fn queue_turn(turn: &Turn, by_player: bool, shows: &mut VecDeque<Show>) {
    for (at, played) in turn.played.iter().enumerate() {
        let name = if let bevy_cif::cif::Cause::Exchange { exchange, .. } = &played.happening.cause
        {
            exchange.as_str()
        } else {
            ""
        };
        let heading = match (at, by_player) {
            (0, true) => name.to_owned(),
            (0, false) => format!("Nobody asked, but: {name}"),
            _ => format!("One thing leads to another: {name}"),
        };
        shows.extend(
            Dialogue::new(heading, &played.scene, leads(&played.happening)).map(Show::Scene),
        );
        let triggered = if at + 1 == turn.played.len() {
            turn.triggered.clone()
        } else {
            Vec::new()
        };
        shows.push_back(Show::Report(Report {
            played: played.clone(),
            triggered,
            reversible: by_player && at == 0,
            seconds: 0.0,
        }));
    }
}
