//! Last Dance: a social puzzle game built on `bevy_cif`.
//!
//! It is a game like any other user's: it asks the plugin for things with requests, and follows its
//! components and events.
//!
//! | Module | Holds |
//! |---|---|
//! | `launch` | The command line, the window, and the `App` |
//! | `platform` | What differs between a desktop and a web page |
//! | `assets` | Pictures and worlds, and the state that loads them |
//! | `school` | The society whose stories are played: influence, scenes to show, hints, saving |
//! | `alt_prom` | The second society, whose characters act for themselves |
//! | `screens`, `overlays`, `notices` | What egui draws: one screen, a panel over it, and toasts over both |
//! | `stage` | The members' figures and faces, as sprites, and how they act |
//! | `sound` | Music, voices and effects |
//! | `storage` | Saves, settings and records |
//! | `ui` | The canvas, theme and widgets that all drawing shares |
//!
//! This library exists for the game's own binary and tests, and is no stable API.

mod alt_prom;
mod assets;
mod launch;
mod notices;
mod overlays;
mod platform;
mod school;
mod screens;
mod sound;
mod stage;
mod storage;
mod ui;

#[doc(hidden)]
pub use self::{
    launch::{Options, build},
    platform::main,
    screens::Screen,
    sound::listen,
};
