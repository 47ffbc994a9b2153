//! What characters want and would do, and why. Nothing here changes a story.

pub(crate) mod ambitions;
pub(crate) mod beats;
pub(crate) mod causes;
pub(crate) mod closeness;
pub(crate) mod encounter;
mod events;
pub(crate) mod initiative;
pub(crate) mod locked;
pub(crate) mod moves;
pub(crate) mod offer;
pub(crate) mod parts;
pub(crate) mod question;
pub(crate) mod reactions;
pub(crate) mod reason;
pub(crate) mod scene;
pub(crate) mod storylines;
pub(crate) mod why_not;
mod worth;
