//! Starts Last Dance.

use std::process::ExitCode;

use clap::Parser;
use prom_game::Options;

fn main() -> ExitCode {
    match prom_game::run(Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}
