//! Finds and reads Ensemble's files.

use std::{
    fs,
    io::{self, Read},
    path::Path,
};

use cif_core::{Sources, limits};

use super::File;

/// Every JSON file in a folder and below it, in order of path.
pub(crate) fn read_folder(folder: &Path) -> io::Result<Vec<File>> {
    let mut paths = Vec::new();
    list(folder, "", &mut paths).map_err(|error| {
        io::Error::new(
            error.kind(),
            format!("can't read {}: {error}", folder.display()),
        )
    })?;
    paths.sort();
    let read = |path: String| {
        let mut bytes = Vec::new();
        let read = fs::File::open(folder.join(&path)).and_then(|file| {
            file.take(limits::FILE_BYTES as u64 + 1)
                .read_to_end(&mut bytes)
        });
        (
            path,
            read.map_err(|error| error.to_string())
                .and_then(|_| Sources::decode(&bytes)),
        )
    };
    Ok(paths.into_iter().map(read).collect())
}

fn list(folder: &Path, prefix: &str, paths: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if Sources::is_hidden(&name) || name == "node_modules" {
            continue;
        } else if entry.file_type()?.is_dir() {
            list(&entry.path(), &format!("{prefix}{name}/"), paths)?;
        } else if name.to_lowercase().ends_with(".json") && entry.path().is_file() {
            paths.push(format!("{prefix}{name}"));
        }
    }
    Ok(())
}
