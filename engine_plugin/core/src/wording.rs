//! All text that people read: dialogue, retellings and explanations. It decides nothing.

pub(crate) mod conditions;
mod english;
mod facts;
pub(crate) mod plans;
mod prose;
pub(crate) mod reasons;
mod recall;
pub(crate) mod retell;
pub(crate) mod scene;
pub(crate) mod storylines;
mod topics;
pub(crate) mod writer;
