//! Seeded properties over random worlds and random play.
//!
//! Set `CIF_PROPERTY_ROUNDS` to a whole number to try that many times as many
//! seeds.

mod agreement;
mod dice;
mod generate;
mod host;
mod lively;
mod mutation;
mod opinions;
mod play;
mod reach;
mod replays;
mod ron;
mod secrets;
mod sifting;
mod soak;
mod storied;
mod twins;
