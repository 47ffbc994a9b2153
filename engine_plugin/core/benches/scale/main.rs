//! How time and memory grow with the cast and with the length of a story.
//!
//! Run it with `cargo bench -p cif_core --bench scale -- ARGUMENTS`; see
//! [`USAGE`]. Peak memory belongs to a process, so each measurement has its own.

mod auto;
mod churn;
#[path = "../generate/mod.rs"]
mod generate;
mod measure;
mod round;
mod story;
mod undo;
mod world;

use std::{
    env,
    process::{Command, ExitCode},
};

use self::{churn::Earlier, world::World};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
usage: scale [MEASUREMENT]
  write WORLD SIZE DIR        write the world as a folder for `cif`
  round WORLD SIZE            everyone ranks offers, some play, a step passes
  auto WORLD SIZE             draw a move and take the turn
  churn [alone|cloned] JOINS  joins and leaves in a village of 100
  undo [WORLD] SIZE           memory held by a clone of every turn
WORLD is mix, village, school or town. SIZE is the number on stage, which the
school rounds up to whole classes of 18.";

/// What runs when there are no arguments.
const MODEST: [&[&str]; 6] = [
    &["round", "village", "50"],
    &["round", "school", "36"],
    &["auto", "village", "50"],
    &["auto", "school", "36"],
    &["churn", "200"],
    &["undo", "50"],
];

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let words: Vec<&str> = arguments
        .iter()
        .map(String::as_str)
        .filter(|&word| word != "--bench")
        .collect();

    match run(&words) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{}: {error}", words.join(" "));
            ExitCode::FAILURE
        }
    }
}

fn run(words: &[&str]) -> Result {
    match *words {
        [] => run_apart(&MODEST),
        ["write", world, size, folder] => World::parse(world)?.write(size.parse()?, folder),
        ["round", world, size] => round::run(World::parse(world)?, size.parse()?),
        ["auto", world, size] => auto::run(World::parse(world)?, size.parse()?),
        ["churn", joins] => run_apart(&[&["churn", "alone", joins], &["churn", "cloned", joins]]),
        ["churn", "alone", joins] => churn::run(joins.parse()?, Earlier::Dropped),
        ["churn", "cloned", joins] => churn::run(joins.parse()?, Earlier::Held),
        ["undo", size] => run_apart(&[&["undo", "village", size], &["undo", "town", size]]),
        ["undo", world, size] => undo::run(World::parse(world)?, size.parse()?),
        ["write" | "round" | "auto" | "churn" | "undo", ..] => {
            Err(format!("wrong arguments\n{USAGE}").into())
        }
        // `cargo bench FILTER` hands Criterion's arguments to this target too.
        _ => {
            eprintln!("no measurement of that name, so none was run\n{USAGE}");
            Ok(())
        }
    }
}

/// Runs each measurement in a new process, even after one has failed.
fn run_apart(measurements: &[&[&str]]) -> Result {
    let program = env::current_exe()?;
    let mut passed = true;
    for &words in measurements {
        passed &= Command::new(&program).args(words).status()?.success();
    }
    if passed {
        Ok(())
    } else {
        Err("a measurement failed".into())
    }
}
