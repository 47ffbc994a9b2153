//! The `cif` command, run as a user would run it.

mod authoring;
mod balancing;
mod console;
mod formatting;
mod happenings;
mod harness;
mod host;
mod import;
mod input;
mod long_answers;
mod lsp;
mod packing;
mod packs;
#[cfg(unix)]
mod pipes;
mod playing;
mod sifting;
mod translating;
#[cfg(unix)]
mod writing;
