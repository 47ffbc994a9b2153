//! Standard output and standard error, either of which may be full or have lost its reader.
//!
//! `println!` and `eprintln!` panic in both cases, so the command uses neither.

use std::{
    fmt::Display,
    io::{self, Write},
};

use cif_authoring::json::stream::Failure;

/// Prints a line. It carries on when the reader has gone, so that the exit code still counts. A
/// loop that could go on for long writes for itself, and ends through [`allow_closed`].
pub(crate) fn say(text: impl Display) -> io::Result<()> {
    allow_closed(writeln!(io::stdout(), "{text}"))
}

/// Prints a line to standard error. If that fails, there is nowhere left to say so.
pub(crate) fn complain(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}

/// A reader that leaves early, as `head` does, has had all that it wants. That is no failure.
pub(crate) fn allow_closed(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// What came of an answer that was written piece by piece. A reader who has stopped reading is no failure.
pub(crate) fn finish_stream(
    written: Result<(), Failure>,
) -> Result<(), Box<dyn std::error::Error>> {
    match written {
        Ok(()) => Ok(()),
        Err(Failure::Output(error)) => Ok(allow_closed(Err(error))?),
        Err(Failure::Refused(error) | Failure::CutShort(error)) => Err(error.into()),
    }
}
