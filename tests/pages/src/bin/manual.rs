//! All the Rust in docs/bevy.md.

#![allow(dead_code, reason = "the reader picks which samples to add to the app")]

include!(concat!(env!("OUT_DIR"), "/manual.rs"));
