//! Starts Last Dance.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::Parser;
use prom_game::Options;

fn main() -> ExitCode {
    match prom_game::run(Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            _ = writeln!(io::stderr(), "error: {message}");
            ExitCode::FAILURE
        }
    }
}
