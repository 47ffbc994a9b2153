//! What characters want and would do, and why. Nothing here changes a story.

pub(crate) mod beats;
pub(crate) mod encounter;
pub(crate) mod initiative;
pub(crate) mod locked;
pub(crate) mod moves;
pub(crate) mod offer;
pub(crate) mod parts;
pub(crate) mod question;
pub(crate) mod reactions;
pub(crate) mod reason;
pub(crate) mod scene;
pub(crate) mod why_not;
mod worth;
