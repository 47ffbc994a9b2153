//! An authoring tool for [`bevy_cif`] worlds, which opens over a running game with F1.
//!
//! ```no_run
//! # use bevy::prelude::*;
//! # use bevy_cif::CifPlugin;
//! # use bevy_cif_workbench::WorkbenchPlugin;
//! App::new().add_plugins((DefaultPlugins, CifPlugin, WorkbenchPlugin::default().with_backups(20))).run();
//! ```
//!
//! It works on the first running society, or the one given to [`Workbench::work_on`]. Changes to facts reach the game at once, and changes to
//! files when they are saved. The game keeps running underneath, so gate its own input on
//! [`Workbench::is_open`].

mod editing;
mod panels;
mod plugin;

pub use plugin::{Workbench, WorkbenchPlugin};

/// The workbench without Bevy, for this crate's tests. It may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use crate::{
        editing::{action::Action, session::Session},
        panels::Screen,
    };
}
