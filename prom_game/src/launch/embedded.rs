//! The copy of the assets that is built into the program, for when it has no folder of them.

use std::{fs, io, path::Path};

use bevy::asset::io::{
    AssetSourceBuilder,
    memory::{Dir, MemoryAssetReader},
};
use include_dir::{DirEntry, File, include_dir};

static ASSETS: include_dir::Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// Every file, apart from whatever editors and the workbench have left lying about.
fn files(folder: &'static include_dir::Dir) -> Vec<&'static File<'static>> {
    let hidden = |entry: &&DirEntry| {
        entry
            .path()
            .file_name()
            .is_some_and(|name| name.to_string_lossy().starts_with('.'))
    };
    let within = |entry: &'static DirEntry| match entry {
        DirEntry::Dir(inner) => files(inner),
        DirEntry::File(file) => vec![file],
    };
    folder
        .entries()
        .iter()
        .filter(|entry| !hidden(entry))
        .flat_map(within)
        .collect()
}

pub(super) fn source() -> AssetSourceBuilder {
    let root = Dir::default();
    files(&ASSETS)
        .into_iter()
        .for_each(|file| root.insert_asset(file.path(), file.contents()));
    AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }))
}

/// Writes them all to a folder that is new or empty, so that nobody's edits are overwritten.
pub(super) fn unpack(folder: &Path) -> Result<(), String> {
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(format!(
            "{} is not empty; choose a new folder",
            folder.display()
        ));
    }
    files(&ASSETS).into_iter().try_for_each(|file| {
        let path = folder.join(file.path());
        let written = fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, file.contents()));
        written.map_err(|error: io::Error| format!("can't write {}: {error}", path.display()))
    })
}
