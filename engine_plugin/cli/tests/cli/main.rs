//! The `cif` command, run as a user would run it.

mod authoring;
mod console;
mod formatting;
mod harness;
mod host;
mod import;
mod input;
mod long_answers;
mod lsp;
#[cfg(unix)]
mod pipes;
mod playing;
#[cfg(unix)]
mod writing;
