//! All that differs between a desktop and a web page. The two modules offer the same items.

#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
use self::desktop as this;
pub use self::this::main;
pub(crate) use self::this::{
    Disk, asset_folder, asset_reader, choose_file, data_folder, plugin, report_failure, seconds_now,
};
#[cfg(target_family = "wasm")]
use self::web as this;

pub(crate) const IS_WEB: bool = cfg!(target_family = "wasm");
