//! Seeded generators of worlds, shared by the benchmarks.
//!
//! They use only the public API of release 0.1, so that any later release can
//! be timed against it on the same text.

mod dice;
mod mix;
mod school;
mod shipped;
mod town;
mod village;

pub(crate) use self::{dice::Dice, mix::mix, school::school, town::town, village::village};
