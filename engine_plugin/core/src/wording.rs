//! All text that people read: dialogue, retellings and explanations. It decides nothing.

pub(crate) mod conditions;
pub(crate) mod reasons;
mod recall;
pub(crate) mod retell;
pub(crate) mod scene;
pub(crate) mod writer;
