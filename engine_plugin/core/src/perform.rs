//! Changing a story: its opening, effects, exchanges, conversations, triggers, reactions and steps.

pub(crate) mod act;
pub(crate) mod aftermath;
pub(crate) mod autonomy;
pub(crate) mod chronicle;
pub(crate) mod conversation;
pub(crate) mod edit;
pub(crate) mod effects;
pub(crate) mod exchange;
pub(crate) mod opening;
pub(crate) mod reactions;
pub(crate) mod report;
pub(crate) mod restore;
pub(crate) mod scheming;
pub(crate) mod step;
pub(crate) mod triggers;
pub(crate) mod turn;
