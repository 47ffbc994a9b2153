//! All text that people read: dialogue, retellings and explanations. It decides nothing.

pub(crate) mod conditions;
mod english;
mod facts;
mod prose;
pub(crate) mod reasons;
mod recall;
pub(crate) mod retell;
pub(crate) mod scene;
mod topics;
pub(crate) mod writer;
