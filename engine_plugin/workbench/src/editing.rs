//! What the workbench does, apart from how it looks. Nothing here knows of egui or of Bevy.

pub(crate) mod action;
pub(crate) mod check;
pub(crate) mod clause;
mod download;
mod encoding;
pub(crate) mod impact;
pub(crate) mod item;
mod job;
mod journal;
pub(crate) mod outline;
mod project;
mod rename;
pub(crate) mod session;
pub(crate) mod splice;
mod store;
pub(crate) mod story;
pub(crate) mod templates;
pub(crate) mod trial;
