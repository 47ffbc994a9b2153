//! `cif replay`.

mod record;

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use cif_core::{Sources, StoryMove, Trace, limits};
use clap::Args;
use serde_json::json;

use self::record::Record;
use crate::{Outcome, Reading, say};

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    reading: Reading,
    /// A trace, from a game or from `cif solve --save`
    trace: PathBuf,
}

pub(crate) fn run(options: &Options) -> Outcome {
    let path = options.trace.display();
    let trace = read_trace(&options.trace)?;
    let mut state = trace.start(options.reading.load()?)?;

    let mut record = Record::new(options.reading.world.json);
    record.opening_scene(&state)?;
    record.day_start(&state);

    for (number, story_move) in (1..).zip(&trace.moves) {
        let applied = state
            .apply(story_move)
            .map_err(|error| format!("move {number} of {path}: {error}"))?;
        match applied {
            Some(result) => {
                for turn in std::iter::once(&result.turn).chain(&result.unasked) {
                    record.turn(state.society(), turn);
                }
            }
            None if state.is_over() || *story_move != StoryMove::EndDay => {}
            None => {
                record.opening_scene(&state)?;
                record.day_start(&state);
            }
        }
    }

    // Nobody plays the days that are left, but each still starts, and may emit.
    while state.story().is_some() && !state.is_over() {
        state.end_day()?;
        record.day_start(&state);
    }

    let met: Vec<_> = state
        .story()
        .iter()
        .flat_map(|story| &story.goals)
        .zip(state.goals_met()?)
        .filter(|&(_, met)| met)
        .map(|(goal, _)| goal.id.as_str())
        .collect();
    let ending = state.ending()?;
    if options.reading.world.json {
        say(format_args!(
            r#"{{"ending":{},"goals":{},"openings":[{}],"played":[{}],"reactions":[{}],"triggered":[{}]}}"#,
            json!(ending.map(|(ending, _)| &ending.id)),
            json!(met),
            record.openings.join(","),
            record.played.join(","),
            record.reactions.join(","),
            record.triggered.join(",")
        ))?;
    } else {
        say(record.script.trim())?;
        ending
            .map(|(ending, scene)| {
                say(format_args!(
                    "\nGoals met: {}\nEnding: {}\n{scene}",
                    if met.is_empty() {
                        "none".to_owned()
                    } else {
                        met.join(", ")
                    },
                    state.society().rulebook().translate(&ending.title)
                ))
            })
            .transpose()?;
    }
    Ok(true)
}

pub(crate) fn read_trace(file: &Path) -> Result<Trace, Box<dyn std::error::Error>> {
    let path = file.display();
    let text = read(file)
        .map_err(|error| error.to_string())
        .and_then(|bytes| Sources::decode(&bytes))
        .map_err(|error| format!("can't read {path}: {error}"))?;
    Ok(Trace::from_ron(&path.to_string(), &text)?)
}

/// Reads no more than it takes to tell that a file is too large, since a pipe may never end.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let most = limits::FILE_BYTES as u64 + 1;
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
