//! `cif sift`.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use cif_authoring::reports::SiftReport;
use cif_core::{Error, Question, Rulebook};
use clap::Args;

use crate::{Outcome, Reading, replay::read_trace, runs::Runs, say};

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    reading: Reading,
    /// Sift this trace, in place of runs that play by themselves
    #[arg(long, value_name = "FILE", conflicts_with_all = ["turns", "seed", "runs", "cast", "autonomous", "until"])]
    trace: Option<PathBuf>,
    #[command(flatten)]
    runs: Runs,
    /// End each run once these conditions hold
    #[arg(long, value_name = "CONDITIONS", allow_hyphen_values = true)]
    until: Option<String>,
    /// Look for this storyline only; may be repeated
    #[arg(long, value_name = "ID")]
    storyline: Vec<String>,
    /// Tell no more than this many of each storyline, and count the rest
    #[arg(long, value_name = "N")]
    most: Option<usize>,
    /// Print the counts only: no prose or progress bar
    #[arg(long)]
    quiet: bool,
}

pub(crate) fn run(options: &Options) -> Outcome {
    let book = options.reading.load()?;
    let most = match options.most {
        _ if options.quiet && !options.reading.world.json => 0,
        most => most.unwrap_or(usize::MAX),
    };
    let mut report = SiftReport::new(book.clone(), most);
    if !options.storyline.is_empty() {
        report.keep_only(&options.storyline)?;
    }
    match &options.trace {
        Some(trace) => sift_trace(trace, &book, &mut report)?,
        None => sift_runs(options, &book, &mut report)?,
    }

    if options.reading.world.json {
        say(serde_json::to_string(&report)?)?;
    } else if book.storylines().is_empty() {
        say("This world has no `Storyline` to look for.")?;
    } else {
        say(&report)?;
    }
    Ok(true)
}

fn sift_runs(
    options: &Options,
    book: &Arc<Rulebook>,
    report: &mut SiftReport,
) -> Result<(), Error> {
    let runs = &options.runs;
    let until = options.until.as_ref().map(Question::new);
    let bar = runs.progress_bar(options.quiet);
    for run in bar.wrap_iter(0..runs.count) {
        let mut society = runs.start(book, run)?;
        report.begin_run(&society)?;
        for _ in 0..runs.turns {
            if let Some(until) = &until
                && society.holds(until)?
            {
                break;
            }
            let turn = runs.turn_kind(book).take_turn(&mut society)?;
            report.note_turn(&society, &turn)?;
        }
    }
    bar.finish_and_clear();
    Ok(())
}

fn sift_trace(
    path: &Path,
    book: &Arc<Rulebook>,
    report: &mut SiftReport,
) -> Result<(), Box<dyn std::error::Error>> {
    let trace = read_trace(path)?;
    let mut state = trace.start(book.clone())?;
    report.begin_run(state.society())?;
    for (number, story_move) in (1..).zip(&trace.moves) {
        let applied = state
            .apply(story_move)
            .map_err(|error| format!("move {number} of {}: {error}", path.display()))?;
        for turn in applied
            .iter()
            .flat_map(|result| [&result.turn].into_iter().chain(&result.unasked))
        {
            report.note_turn(state.society(), turn)?;
        }
    }
    state.finish()?;
    Ok(report.note_all(state.society())?)
}
