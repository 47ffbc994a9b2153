//! Playing a world for goals, and searching for the moves that reach them.

mod conversations;
pub(crate) mod gauge;
pub(crate) mod planner;
pub(crate) mod playthrough;
mod posts;
pub(crate) mod progress;
pub(crate) mod saved;
pub(crate) mod trace;
