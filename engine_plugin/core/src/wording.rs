//! All text that people read: dialogue, retellings and explanations. It decides nothing.
//!
//! Every word comes from the world, from a catalogue, or from [`english`].

mod conditions;
pub(crate) mod english;
pub(crate) mod facts;
mod joins;
pub(crate) mod narrator;
pub(crate) mod plans;
mod prose;
pub(crate) mod reasons;
mod recall;
pub(crate) mod retell;
pub(crate) mod scene;
pub(crate) mod storylines;
mod topics;
mod writer;
