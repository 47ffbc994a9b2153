//! `cif simulate`.

use std::{
    io::{self, Write},
    sync::Arc,
};

use cif_authoring::{
    json::{
        self,
        stream::{self, Failure},
    },
    reports::{SimulationReport, TurnKind},
    transcript,
};
use cif_core::{Error, MemberId, MemberKind, Rulebook, Society, Turn, limits};
use clap::Args;
use indicatif::ProgressBar;

use crate::{Outcome, World, output::allow_closed, say};

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    world: World,
    /// Turns in each run
    #[arg(long, default_value_t = 20)]
    turns: u32,
    /// The seed of the first run; each further one takes the next
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Play this many runs, and report on them
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    runs: u64,
    /// Put only this many characters on stage, other ones in each run
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..=limits::CAST as u64))]
    cast: Option<u64>,
    /// Let everyone act for themselves in each turn, conversations and needs included
    #[arg(long)]
    autonomous: bool,
    /// Print a summary only: no story, lists or progress bar
    #[arg(long)]
    quiet: bool,
}

pub(crate) fn run(options: &Options) -> Outcome {
    let book = options.world.load()?;
    if options.runs == 1 && !options.quiet {
        tell_story(options, &book)
    } else {
        report(options, &book)
    }
}

fn start(options: &Options, book: &Arc<Rulebook>, run: u64) -> Result<Society, Error> {
    let seed = options.seed.wrapping_add(run);
    let mut society = Society::new(book.clone(), seed);
    if let Some(size) = options.cast {
        let characters = society
            .members()
            .filter(|(_, profile)| profile.kind == MemberKind::Character);
        // A seed must give the same cast in every release, which no library's shuffle promises.
        let shuffle = |bits: u64| (bits ^ bits >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut order: Vec<(u64, MemberId)> = (1..)
            .zip(characters)
            .map(|(at, (member, _))| (shuffle(shuffle(shuffle(seed) ^ at)), member))
            .collect();
        order.sort_unstable();
        (0..)
            .zip(order)
            .try_for_each(|(rank, (_, member))| society.set_on_stage(member, rank < size))?;
    }
    Ok(society)
}

/// Prints each turn as it is played, and stops if nobody is reading.
fn tell_story(options: &Options, book: &Arc<Rulebook>) -> Outcome {
    let mut society = start(options, book, 0)?;
    let mut out = io::stdout().lock();
    let told = if options.world.json {
        let turns = (0..options.turns).map(|_| -> Result<_, Error> {
            let turn = take_turn(options, &mut society)?;
            Ok(json::turn(society.clone(), turn))
        });
        stream::list(&mut out, "turns", turns)
    } else {
        write_script(options, &mut society, &mut out)
    };
    match told {
        Ok(()) => {}
        Err(Failure::Output(error)) => allow_closed(Err(error))?,
        Err(Failure::Refused(error) | Failure::CutShort(error)) => return Err(error.into()),
    }
    Ok(true)
}

fn write_script(
    options: &Options,
    society: &mut Society,
    out: &mut impl Write,
) -> Result<(), Failure> {
    for number in 1..=options.turns {
        let turn = take_turn(options, society)?;
        let idle = match turn.played[..] {
            [] if options.autonomous => "Nobody does anything.\n",
            [] => "Nothing is on offer.\n",
            _ => "",
        };
        let script = transcript::headed_turn_script(society, &turn);
        writeln!(out, "{number}. {idle}{script}")?;
    }
    Ok(())
}

fn take_turn(options: &Options, society: &mut Society) -> Result<Turn, Error> {
    if options.autonomous {
        return society.autonomous_turn();
    }
    match society.draw_move()? {
        Some(the_move) => society.take_turn(&the_move),
        None => society.idle_turn(),
    }
}

fn report(options: &Options, book: &Arc<Rulebook>) -> Outcome {
    let bar = if options.quiet {
        ProgressBar::hidden()
    } else {
        ProgressBar::new(options.runs)
    };
    let kind = if options.autonomous {
        TurnKind::Autonomous
    } else {
        TurnKind::Drawn
    };

    let mut report = SimulationReport::new(book.clone());
    for run in bar.wrap_iter(0..options.runs) {
        report.add_run(start(options, book, run)?, options.turns, kind)?;
    }
    bar.finish_and_clear();

    if options.world.json {
        say(report.to_json())?;
    } else if options.quiet {
        say(report.summary())?;
    } else {
        say(format_args!("{}{}", report.details(), report.summary()))?;
    }
    Ok(true)
}
