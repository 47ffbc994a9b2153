//! `cif lsp`: carries an editor's questions to [`cif_authoring::assist`], and the answers back.
//!
//! There are two threads, so that completion never waits for the compiler. The [`reader`] follows
//! the editor's text and completes from the last analysis. It queues all else for the [`worker`],
//! which takes it in order, and compiles only when it is asked something or has caught up.

mod actions;
mod colours;
mod completion;
mod diagnostics;
mod editing;
mod handshake;
mod lines;
mod navigation;
mod paths;
mod reader;
mod view;
mod wire;
mod worker;
mod workspace;
mod world;

use std::{sync::mpsc, thread};

use clap::Args;

use self::{completion::Latest, reader::Reader};
use crate::Outcome;

/// As much as the main thread has, since both threads parse nested text.
const STACK_BYTES: usize = 8 << 20;

#[derive(Args)]
pub(crate) struct Options {
    /// Changes nothing, but some editors pass it
    #[arg(long = "stdio")]
    _stdio: bool,
}

/// All is well if the editor asked for a shutdown before it left.
pub(crate) fn run() -> Outcome {
    let Some(settings) = handshake::greet() else {
        return Ok(false);
    };

    let (jobs, queue) = mpsc::channel();
    let latest = Latest::default();
    let reader = Reader::new(settings, latest.clone(), jobs);
    let reading = thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || reader.run())?;

    worker::run(settings, latest, &queue);
    Ok(reading.join().unwrap_or(false))
}
