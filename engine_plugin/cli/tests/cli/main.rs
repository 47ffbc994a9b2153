//! The `cif` command, run as a user would run it.

mod authoring;
mod console;
mod harness;
mod import;
mod playing;
