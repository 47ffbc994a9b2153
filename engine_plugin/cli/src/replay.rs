//! `cif replay`.

use std::{fs, path::PathBuf};

use cif_core::{Sources, Trace, tools::transcript};
use clap::Args;
use serde_json::{Value, json};

use crate::{Outcome, World, json, say};

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    world: World,
    /// A trace, from a game or from `cif solve --save`
    trace: PathBuf,
}

pub(crate) fn run(options: &Options) -> Outcome {
    let path = options.trace.display();
    let text = fs::read(&options.trace)
        .map_err(|error| error.to_string())
        .and_then(|bytes| Sources::decode(&bytes))
        .map_err(|error| format!("can't read {path}: {error}"))?;
    let trace = Trace::from_ron(&path.to_string(), &text)?;
    let (mut state, mut played) = (trace.start(options.world.load()?)?, Vec::new());
    let mut script = format!("{}\n\n", state.opening()?);
    for (number, story_move) in (1..).zip(&trace.moves) {
        match state
            .apply(story_move)
            .map_err(|error| format!("move {number} of {path}: {error}"))?
        {
            Some(result) => std::iter::once(&result.turn)
                .chain(&result.unasked)
                .for_each(|turn| {
                    script += &(transcript::turn_script(state.society(), turn) + "\n");
                    played.extend(
                        turn.played
                            .iter()
                            .map(|it| json::played(state.society(), it)),
                    );
                }),
            None if state.is_over() => {}
            None => script += &format!("{}\n\n", state.opening()?),
        }
    }
    state.finish()?;
    let met: Vec<_> = state
        .story()
        .iter()
        .flat_map(|story| &story.goals)
        .zip(state.goals_met()?)
        .filter(|&(_, met)| met)
        .map(|(goal, _)| goal.id.as_str())
        .collect();
    let ending = state.ending()?;
    if options.world.json {
        say(
            json!({"played": Value::Array(played), "goals": met, "ending": ending.map(|(ending, _)| &ending.id)}),
        )?;
    } else {
        say(script.trim())?;
        ending
            .map(|(ending, scene)| {
                say(format_args!(
                    "\nGoals met: {}\nEnding: {}\n{scene}",
                    if met.is_empty() {
                        "none".to_owned()
                    } else {
                        met.join(", ")
                    },
                    ending.title
                ))
            })
            .transpose()?;
    }
    Ok(true)
}
