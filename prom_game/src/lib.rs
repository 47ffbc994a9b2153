//! Last Dance: a social puzzle game built on `bevy_cif`.
//!
//! The game has three layers, so that all of it but the sprites can be tested without a window:
//!
//! - `model` is the game as plain data: sessions, influence points, saves.
//! - `ui` draws the model with egui, and says where everyone should stand.
//! - `app` is Bevy: the window, assets, sprites, and the link to the plugin's society.
//!
//! This library exists for the game's own binary and tests, and is no stable API.

mod app;
mod model;
mod ui;

#[doc(hidden)]
pub use {
    app::{Options, run},
    model::{Game, Store},
    ui::{Portraits, draw},
};
