//! The game as a program on Linux, Windows or macOS.

mod disk;
mod folders;
mod preflight;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
    time::SystemTime,
};

use bevy::{
    asset::io::{ErasedAssetReader, file::FileAssetReader, memory::MemoryAssetReader},
    prelude::*,
};
use clap::Parser;

pub(crate) use self::{disk::Disk, folders::data_folder};
use crate::{Options, launch, school::OpenFile};

/// Plays until the window is closed.
pub fn main() -> ExitCode {
    let has_a_terminal = join_terminal();
    let Err(message) = launch::run_after(Options::parse(), preflight::check) else {
        return ExitCode::SUCCESS;
    };
    _ = writeln!(io::stderr(), "error: {message}");
    if !has_a_terminal {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog
            .set_title("Last Dance can't start")
            .set_description(message)
            .show();
    }
    ExitCode::FAILURE
}

/// Windows gives the game no console, so `--help` and errors go to the one that started it, if any did.
#[cfg(windows)]
#[allow(
    unsafe_code,
    reason = "the call takes no pointer, and std has no way to make it"
)]
fn join_terminal() -> bool {
    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) != 0 }
}

#[cfg(not(windows))]
fn join_terminal() -> bool {
    true
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, open_dropped_files);
}

fn open_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            commands.trigger(read(path_buf.clone()));
        }
    }
}

/// Asks the player for a save or a trace.
pub(crate) fn choose_file() -> impl Future<Output = Option<OpenFile>> {
    let dialog = rfd::AsyncFileDialog::new().add_filter("Saves and traces", &["ron"]);
    let chosen = dialog.pick_file();
    async { Some(read(chosen.await?.into())) }
}

fn read(path: PathBuf) -> OpenFile {
    OpenFile {
        name: path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned(),
        bytes: disk::read_at_most(&path, OpenFile::MOST_BYTES + 1)
            .map_err(|error| error.to_string()),
    }
}

/// Where assets are looked for if none are named.
pub(crate) fn asset_folder() -> Option<PathBuf> {
    Some(FileAssetReader::get_base_path().join("assets"))
}

pub(crate) fn asset_reader(built_in: MemoryAssetReader) -> Box<dyn ErasedAssetReader> {
    Box::new(built_in)
}

/// [`main`] does, once the window has closed.
pub(crate) fn report_failure(_: &str) {}

/// Since 1970.
pub(crate) fn seconds_now() -> u64 {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_secs()
}
