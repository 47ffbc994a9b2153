//! `cif simulate`.

use std::{
    io::{self, Write},
    sync::Arc,
};

use cif_authoring::{
    balance::{Balance, Plan},
    json::{
        self,
        stream::{self, Failure},
    },
    reports::{SimulationReport, TurnKind},
    transcript,
};
use cif_core::{Error, Rulebook, Society};
use clap::{ArgGroup, Args};

use crate::{Outcome, Reading, output::finish_stream, runs::Runs, say};

#[derive(Args)]
#[command(group(ArgGroup::new("measure").multiple(true)))]
pub(crate) struct Options {
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    runs: Runs,
    /// Print a summary only: no story, lists or progress bar
    #[arg(long)]
    quiet: bool,
    /// Report how many steps pass before these conditions hold
    #[arg(
        long,
        group = "measure",
        value_name = "CONDITIONS",
        allow_hyphen_values = true
    )]
    until: Option<String>,
    /// Report how this expression is spread over the runs at each step; may be repeated
    #[arg(
        long,
        group = "measure",
        value_name = "EXPRESSION",
        allow_hyphen_values = true
    )]
    track: Vec<String>,
    /// Write what --until and --track find as CSV
    #[arg(long, requires = "measure", conflicts_with = "json")]
    csv: bool,
}

pub(crate) fn run(options: &Options) -> Outcome {
    let book = options.reading.load()?;
    if options.until.is_some() || !options.track.is_empty() {
        measure(options, &book)
    } else if options.runs.count == 1 && !options.quiet {
        tell_story(options, &book)
    } else {
        report(options, &book)
    }
}

/// Prints each turn as it is played, and stops if nobody is reading.
fn tell_story(options: &Options, book: &Arc<Rulebook>) -> Outcome {
    let mut society = options.runs.start(book, 0)?;
    let mut out = io::stdout().lock();
    let told = if options.reading.world.json {
        let turns = (0..options.runs.turns).map(|_| -> Result<_, Error> {
            let turn = options.runs.turn_kind(book).take_turn(&mut society)?;
            Ok(json::turn(society.clone(), turn))
        });
        stream::list(&mut out, "turns", turns)
    } else {
        write_script(options, &mut society, &mut out)
    };
    finish_stream(told)?;
    Ok(true)
}

fn write_script(
    options: &Options,
    society: &mut Society,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let kind = options.runs.turn_kind(society.rulebook());
    for number in 1..=options.runs.turns {
        let turn = kind.take_turn(society)?;
        let idle = match turn.played[..] {
            [] if !turn.reactions.is_empty() => "",
            [] if kind == TurnKind::Autonomous => "Nobody does anything.\n",
            [] => "Nothing is on offer.\n",
            _ => "",
        };
        let script = transcript::headed_turn_script(society, &turn);
        writeln!(out, "{number}. {idle}{script}")?;
    }
    Ok(())
}

fn report(options: &Options, book: &Arc<Rulebook>) -> Outcome {
    let bar = options.runs.progress_bar(options.quiet);
    let kind = options.runs.turn_kind(book);

    let mut report = SimulationReport::new(book.clone());
    for run in bar.wrap_iter(0..options.runs.count) {
        report.add_run(options.runs.start(book, run)?, options.runs.turns, kind)?;
    }
    bar.finish_and_clear();

    if options.reading.world.json {
        say(report.to_json())?;
    } else if options.quiet {
        say(report.summary())?;
    } else {
        say(format_args!("{}{}", report.details(), report.summary()))?;
    }
    Ok(true)
}

fn measure(options: &Options, book: &Arc<Rulebook>) -> Outcome {
    let mut plan = Plan::new(options.runs.count, options.runs.turns);
    plan.seed = options.runs.seed;
    plan.cast = options.runs.cast;
    plan.kind = options.runs.turn_kind(book);
    plan.until = options.until.clone();
    plan.tracks = options.track.clone();

    let mut balance = match Balance::new(book.clone(), plan) {
        Ok(balance) => balance,
        Err(Error::Text(diagnostics)) => return Err(diagnostics.into()),
        Err(error) => return Err(error.into()),
    };

    let bar = options.runs.progress_bar(options.quiet);
    for _ in bar.wrap_iter(0..options.runs.count) {
        balance.play_run()?;
    }
    bar.finish_and_clear();

    if options.reading.world.json {
        say(serde_json::to_string(&balance)?)?;
    } else if options.csv {
        say(balance.to_csv())?;
    } else {
        say(&balance)?;
    }
    Ok(true)
}
