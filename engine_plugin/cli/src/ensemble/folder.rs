//! Decides which files of a folder are Ensemble's, and reads them.

use std::{
    collections::HashSet,
    fs,
    io::{self, Read},
    path::Path,
};

use cif_core::{Name, Sources, limits};

use super::{CONTENTS, File};

/// Extensions that make a file a copy of the one with the same first name.
const COPY_EXTENSIONS: [&str; 8] = ["json", "txt", "bak", "backup", "copy", "old", "orig", "tmp"];
const BACKUP_FOLDERS: [&str; 3] = ["bak", "backup", "backups"];
/// How much of a file with another extension is read, to see whether it is Ensemble's.
const OPENING_BYTES: usize = 4096;

/// Whatever in a folder or below it is or seems to be Ensemble's, in order of path.
pub(crate) fn read_folder(folder: &Path) -> io::Result<Vec<File>> {
    if let Err(error) = fs::read_dir(folder) {
        let message = format!("can't read {}: {error}", folder.display());
        return Err(io::Error::new(error.kind(), message));
    }

    let mut files: Vec<File> = Vec::new();
    let found = Sources::walk(folder, |path: &str| {
        let name = last_part(path);
        match why_not_folder(name) {
            Some(cause) => {
                files.push((path.to_owned(), Err(cause.to_owned())));
                false
            }
            None => name != "node_modules",
        }
    });

    let paths: HashSet<String> = found.iter().map(|(path, _)| path.to_lowercase()).collect();
    for (path, full_path) in found {
        let text = match full_path {
            Ok(full_path) => read_file(&path.to_lowercase(), &full_path, &paths),
            Err(error) => Some(Err(error.to_string())),
        };
        if let Some(text) = text {
            files.push((path, text));
        }
    }
    files.sort();
    Ok(files)
}

/// Whether a word in a path suggests a copy, as in `rules - Copy.json` or `old/rules.json`.
pub(super) fn looks_like_a_copy(path: &str) -> bool {
    let path = path.to_lowercase();
    let mut words = path.split(|c: char| !c.is_alphabetic());
    words.any(|word| ["backup", "bak", "copy", "old"].contains(&word))
}

pub(super) fn has_second_extension(path: &str) -> bool {
    extensions(path).count() > 1
}

/// A file's text or why it is left out; `None` if it has nothing to do with Ensemble.
/// `path` and all the folder's `paths` are in lower case.
fn read_file(
    path: &str,
    full_path: &Path,
    paths: &HashSet<String>,
) -> Option<Result<String, String>> {
    // Notepad adds `.txt` unasked.
    if !path.ends_with(".json") && !path.ends_with(".json.txt") {
        let is_misnamed = extensions(path).any(is_json_extension) || opens_like_ensemble(full_path);
        return is_misnamed.then(|| Err("its name doesn't end in .json".to_owned()));
    }

    if let Some(cause) = why_set_aside(last_part(path)) {
        return Some(Err(cause.to_owned()));
    }
    if is_copy(path, paths) {
        let cause = "its extensions mark it as a copy of the file beside it";
        return Some(Err(cause.to_owned()));
    }

    Some(match read_bytes(full_path, limits::FILE_BYTES + 1) {
        Ok(bytes) => Sources::decode(&bytes),
        Err(error) => Err(error.to_string()),
    })
}

fn why_not_folder(name: &str) -> Option<&'static str> {
    if BACKUP_FOLDERS.contains(&Name::fold(name).as_str()) {
        Some("its name marks it as a folder of backups")
    } else {
        why_set_aside(name)
    }
}

fn why_set_aside(name: &str) -> Option<&'static str> {
    if name.contains("_bak_") {
        Some("`_bak_` marks a backup, which Ensemble's editor skips too")
    } else if Sources::is_hidden(name) {
        Some("its first character marks it as an editor's working copy")
    } else {
        None
    }
}

/// Whether this is something like `rules.old.json`, beside `rules.json`.
fn is_copy(path: &str, paths: &HashSet<String>) -> bool {
    let name = last_part(path);
    let folder = path.strip_suffix(name).unwrap_or_default();
    let stem = name.split_once('.').map_or(name, |(stem, _)| stem);

    has_second_extension(path)
        && extensions(path).all(|extension| COPY_EXTENSIONS.contains(&extension))
        && paths.contains(&format!("{folder}{stem}.json"))
}

/// Editors mark their copies with punctuation, as in `rules.json~`.
fn is_json_extension(extension: &str) -> bool {
    matches!(Name::fold(extension).as_str(), "json" | "jsonc" | "json5")
}

fn opens_like_ensemble(full_path: &Path) -> bool {
    let bytes = read_bytes(full_path, OPENING_BYTES).unwrap_or_default();
    // The cut may fall inside a character.
    let opening =
        Sources::decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned());
    opening.trim_start().starts_with('{') && CONTENTS.iter().any(|&key| opening.contains(key))
}

fn read_bytes(full_path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(full_path)?
        .take(most as u64)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn extensions(path: &str) -> impl Iterator<Item = &str> {
    last_part(path).split('.').skip(1)
}

fn last_part(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}
