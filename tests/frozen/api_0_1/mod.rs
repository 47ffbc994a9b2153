//! A program written for release 0.1, which every later release must compile and pass.
//!
//! `signatures`, `fields` and `traits` spell out the shape of the API. The rest use it.

#![allow(deprecated, reason = "a later release may deprecate what it keeps")]
#![allow(clippy::all, reason = "a frozen program can't follow later advice")]

mod components;
mod conversations;
mod exchanges;
mod fields;
mod fixture;
mod game;
mod requests;
mod saves;
mod signatures;
mod societies;
mod stories;
mod traits;
mod workbench;
mod worlds;
