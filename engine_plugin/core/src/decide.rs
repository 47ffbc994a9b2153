//! What characters want and would do. Nothing here changes a society.

pub(crate) mod english;
pub(crate) mod initiative;
pub(crate) mod motive;
pub(crate) mod offer;
pub(crate) mod query;
pub(crate) mod reason;
pub(crate) mod tree;
pub(crate) mod volition;
mod why_not;
