//! The engine's behaviour, seen through its public API. Start with `harness`.

mod autonomy;
mod crowds;
mod dialogue;
mod edits;
mod english;
mod exchanges;
mod faults;
mod files;
mod floors;
mod frozen;
mod harness;
mod history;
mod host;
mod language;
mod limits;
mod lints;
mod locked;
mod logic;
mod minds;
mod pacing;
mod papers;
mod saves;
mod secrets;
mod slips;
mod stories;
mod triggers;
