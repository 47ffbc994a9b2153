//! What a replay has to show.

use cif_authoring::{json, transcript};
use cif_core::{Cause, Error, Happening, Playthrough, Society, Turn};
use serde_json::json;

/// A playthrough so far, as a script or as lists of JSON objects. The objects are kept as text,
/// which takes a tenth of the room.
#[derive(Default)]
pub(super) struct Record {
    is_json: bool,
    /// The id of the last opening that was recorded.
    last_opening: Option<i64>,
    pub(super) script: String,
    pub(super) openings: Vec<String>,
    pub(super) played: Vec<String>,
    pub(super) triggered: Vec<String>,
    pub(super) reactions: Vec<String>,
}

impl Record {
    pub(super) fn new(is_json: bool) -> Self {
        Self {
            is_json,
            ..Self::default()
        }
    }

    /// Adds the scene that opens the current day.
    pub(super) fn opening_scene(&mut self, state: &Playthrough) -> Result<(), Error> {
        self.script += &format!("{}\n\n", state.opening()?);
        Ok(())
    }

    /// Adds what the `start` of the day that has just begun did.
    pub(super) fn day_start(&mut self, state: &Playthrough) {
        // A `start` that does nothing is not logged, so the latest may be an earlier day's.
        let society = state.society();
        let opening = latest_opening(society).filter(|it| Some(it.id) != self.last_opening);
        let Some(opening) = opening else {
            return;
        };
        self.last_opening = Some(opening.id);

        if self.is_json {
            self.openings.push(happening_text(society, opening));
            return;
        }

        let asides = transcript::asides(society, opening);
        if !asides.is_empty() {
            self.script += &format!("Start of day {}\n{asides}\n", state.day_index() + 1);
        }
    }

    pub(super) fn turn(&mut self, society: &Society, turn: &Turn) {
        if !self.is_json {
            self.script += &transcript::turn_script(society, turn);
            self.script.push('\n');
            return;
        }

        for played in &turn.played {
            self.played.push(json::played(society, played).to_string());
        }
        for firing in &turn.triggered {
            self.triggered.push(happening_text(society, firing));
        }
        for played in &turn.reactions {
            self.reactions
                .push(json::played(society, played).to_string());
        }
    }
}

/// The last happening, if it is a day's opening. The backstory is authored too, with negative ids.
fn latest_opening(society: &Society) -> Option<&Happening> {
    let latest = society.history().next_back()?;
    (latest.cause == Cause::Authored && latest.id >= 0).then_some(&**latest)
}

fn happening_text(society: &Society, happening: &Happening) -> String {
    json!(json::happening(society, happening)).to_string()
}
