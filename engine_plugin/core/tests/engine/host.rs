//! Where a world meets its game: external types, supplied characters and signals.

mod external;
mod mistakes;
mod repeats;
mod signals;
mod supplied;
