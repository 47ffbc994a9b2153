//! Changing a society: exchanges, conversations, triggers and the passing of steps.

pub(crate) mod act;
pub(crate) mod conversation;
pub(crate) mod exchange;
pub(crate) mod report;
pub(crate) mod scene;
mod triggers;
pub(crate) mod turn;
pub(crate) mod wording;
