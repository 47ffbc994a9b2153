//! The copy of the assets that is built into the program, for when it has no folder of them.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use bevy::asset::io::{
    AssetSourceBuilder,
    memory::{Dir, MemoryAssetReader},
};
use include_dir::{DirEntry, File, include_dir};

use crate::platform;

/// Each folder, under its path among the assets.
#[cfg(not(target_family = "wasm"))]
static FOLDERS: &[(&str, include_dir::Dir)] = &[("", include_dir!("$CARGO_MANIFEST_DIR/assets"))];

/// A page takes only what the game needs, and fetches each pose when it is first struck.
#[cfg(target_family = "wasm")]
static FOLDERS: &[(&str, include_dir::Dir)] = &[
    (
        "art/faces",
        include_dir!("$CARGO_MANIFEST_DIR/assets/art/faces"),
    ),
    (
        "art/people",
        include_dir!("$CARGO_MANIFEST_DIR/assets/art/people"),
    ),
    (
        "art/props",
        include_dir!("$CARGO_MANIFEST_DIR/assets/art/props"),
    ),
    (
        "art/settings",
        include_dir!("$CARGO_MANIFEST_DIR/assets/art/settings"),
    ),
    ("sound", include_dir!("$CARGO_MANIFEST_DIR/assets/sound")),
    (
        "worlds/alt_prom",
        include_dir!("$CARGO_MANIFEST_DIR/assets/worlds/alt_prom"),
    ),
    (
        "worlds/prom",
        include_dir!("$CARGO_MANIFEST_DIR/assets/worlds/prom"),
    ),
    (
        "art",
        include_dir::Dir::new(
            "",
            &[DirEntry::File(File::new(
                "looks.ron",
                include_bytes!("../../../assets/art/looks.ron"),
            ))],
        ),
    ),
    (
        "",
        include_dir::Dir::new(
            "",
            &[DirEntry::File(File::new(
                "cards.ron",
                include_bytes!("../../../assets/cards.ron"),
            ))],
        ),
    ),
];

fn all() -> impl Iterator<Item = (PathBuf, &'static [u8])> {
    FOLDERS.iter().flat_map(|(path, folder)| {
        files(folder)
            .into_iter()
            .map(move |file| (Path::new(path).join(file.path()), file.contents()))
    })
}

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
    for (path, contents) in all() {
        root.insert_asset(&path, contents);
    }
    AssetSourceBuilder::new(move || {
        platform::asset_reader(MemoryAssetReader { root: root.clone() })
    })
}

/// Writes them all to a folder that is new or empty, so that nobody's edits are overwritten.
pub(super) fn unpack(folder: &Path) -> Result<(), String> {
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(format!(
            "{} is not empty; choose a new folder",
            folder.display()
        ));
    }
    all().try_for_each(|(path, contents)| {
        let path = folder.join(path);
        let written = fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, contents));
        written.map_err(|error: io::Error| format!("can't write {}: {error}", path.display()))
    })
}
