//! Seeded properties over random worlds and random play.

mod agreement;
mod generate;
mod mutation;
mod play;
mod soak;
