//! The `cif` command.

// The printing macros panic when their stream is closed or full.
#![warn(clippy::print_stdout, clippy::print_stderr)]

mod add;
mod bench;
mod check;
mod console;
mod ensemble;
mod files;
mod fmt;
mod import;
mod lsp;
mod new;
mod output;
mod pack;
mod replay;
mod runs;
mod sift;
mod simulate;
mod solve;
mod translate;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use cif_core::{Rulebook, Sources};
use clap::{Args, Parser, Subcommand};

use self::output::{complain, say};

/// Check, test, simulate and import worlds for the social physics engine.
///
/// Exits with 0 on success, 1 for bad content or a failed check, and 2 for bad usage.
#[derive(Parser)]
#[command(name = "cif", version)]
enum Command {
    /// Write a small commented world that plays at once
    New(new::Options),
    /// Copy a pack of ready-made content into a world, or list the packs
    Add(add::Options),
    /// Report errors, and content that probably doesn't do what was meant
    Check(check::Options),
    /// Lay the world's files out, keeping their comments and meaning
    Fmt(fmt::Options),
    /// Serve an editor, by the Language Server Protocol on standard input and output
    Lsp(lsp::Options),
    /// Run the world's scenario tests
    Test(World),
    /// Query and change a running society
    Console(console::Options),
    /// Let the characters play by themselves
    Simulate(simulate::Options),
    /// Tell the storylines that turn up in runs or in a trace, the rarest first
    Sift(sift::Options),
    /// Search for a way to each goal and ending of the world's stories
    Solve(solve::Options),
    /// Replay a trace and print its story
    Replay(replay::Options),
    /// Measure what the world costs, and which rules cost most
    Bench(bench::Options),
    /// Write a language's gettext catalogue, or bring it up to date
    Translate(translate::Options),
    /// Write what each character may have to say as CSV, for recording
    Script(translate::ScriptOptions),
    /// Write a world as one file, for the web, Android, or any game that ships it
    Pack(pack::Options),
    /// Write the files of a packed world to a new folder
    Unpack(pack::Unpacking),
    /// Convert a world from another engine
    #[command(subcommand)]
    Import(Import),
}

#[derive(Subcommand)]
enum Import {
    /// Convert Ensemble's JSON files
    Ensemble(import::Options),
}

/// The arguments that every command on a world takes.
#[derive(Args)]
struct World {
    /// A world's folder, its manifest (world.ron or NAME.world.ron), or a packed NAME.cif
    world: PathBuf,
    /// Write JSON for scripts to read
    #[arg(long)]
    json: bool,
}

/// The arguments of a command that prints what players read.
#[derive(Args)]
struct Reading {
    #[command(flatten)]
    world: World,
    /// Use one of the world's translations, such as fr, or pseudo
    #[arg(long, value_name = "ID")]
    locale: Option<String>,
}

/// Whether the command found all well.
type Outcome = Result<bool, Box<dyn std::error::Error>>;

impl World {
    fn load(&self) -> Result<Arc<Rulebook>, Box<dyn std::error::Error>> {
        load(&self.world)
    }
}

impl Reading {
    fn load(&self) -> Result<Arc<Rulebook>, Box<dyn std::error::Error>> {
        let book = self.world.load()?;
        match &self.locale {
            Some(locale) => Ok(Arc::new(book.in_locale(locale)?)),
            None => Ok(book),
        }
    }
}

fn load(path: &Path) -> Result<Arc<Rulebook>, Box<dyn std::error::Error>> {
    Ok(Arc::new(Rulebook::compile(Sources::read(path)?)?))
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::New(options) => new::run(&options),
        Command::Add(options) => add::run(&options),
        Command::Check(options) => check::check(&options),
        Command::Fmt(options) => fmt::run(&options),
        Command::Lsp(_) => lsp::run(),
        Command::Test(world) => check::test(&world),
        Command::Console(options) => console::run(&options),
        Command::Simulate(options) => simulate::run(&options),
        Command::Sift(options) => sift::run(&options),
        Command::Solve(options) => solve::run(&options),
        Command::Replay(options) => replay::run(&options),
        Command::Bench(options) => bench::run(&options),
        Command::Translate(options) => translate::translate(&options),
        Command::Script(options) => translate::script(&options),
        Command::Pack(options) => pack::pack(&options),
        Command::Unpack(options) => pack::unpack(&options),
        Command::Import(Import::Ensemble(options)) => import::run(&options),
    };
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) if error.is::<cif_core::Diagnostics>() => {
            complain(error);
            ExitCode::FAILURE
        }
        Err(error) => {
            complain(format_args!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}
