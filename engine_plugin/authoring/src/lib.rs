//! What tools for [`cif_core`] worlds share. It has no window and no command line, so `cif`, the
//! workbench and any other host can use it.
//!
//! | To | Use |
//! |---|---|
//! | Query and change a society by typed commands | [`console`] |
//! | Drive a society from another language | [`protocol`] |
//! | Check, test, sample and sift a world | [`reports`] |
//! | Measure a world over many runs | [`balance`] |
//! | Add ready-made content to a world | [`packs`] |
//! | Write catalogues and recording scripts | [`translation`] |
//! | Print what happened | [`transcript`] for people, [`json`] for programs |
//! | Serve an editor | [`assist`] |
//! | Lay out a file | [`format_file`] |
//! | Rename anything | [`rename`] |
//! | List every item and field | [`reference`](mod@reference) |

pub mod assist;
pub mod balance;
pub mod console;
mod csv;
mod format;
pub mod json;
mod lines;
mod names;
pub mod packs;
pub mod protocol;
pub mod reference;
pub mod rename;
pub mod reports;
pub mod transcript;
pub mod translation;

pub use self::format::{FormatError, format_file};
