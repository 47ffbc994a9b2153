//! Where a world meets its game: external types, supplied characters and signals.

mod external;
mod signals;
mod supplied;
