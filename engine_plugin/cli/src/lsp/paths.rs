//! Which file a URI means, and which world a file is in.

use std::{
    fs,
    path::{Path, PathBuf},
};

use cif_core::Sources;
use serde_json::Value;
use url::Url;

use super::wire::Refusal;

/// The file at a URI, unless it is no file.
pub(super) fn file_at(uri: &Value) -> Result<Option<PathBuf>, Refusal> {
    let uri: String = serde_json::from_value(uri.clone())?;
    let url = Url::parse(&uri).ok().filter(|url| url.scheme() == "file");
    Ok(url.and_then(|url| url.to_file_path().ok()))
}

/// The file that a message is about.
pub(super) fn subject(params: &Value) -> Result<Option<PathBuf>, Refusal> {
    file_at(&params["textDocument"]["uri"])
}

pub(super) fn uri_of(file: &Path) -> String {
    Url::from_file_path(file)
        .map(String::from)
        .unwrap_or_default()
}

/// The folder of the world that a file is part of.
pub(super) fn root_of(file: &Path) -> Option<&Path> {
    let name = file.file_name()?.to_str()?;
    if !Sources::is_content(name) || Sources::is_catalogue(name) {
        return None;
    }

    let root = file.ancestors().skip(1).find(|it| has_manifest(it))?;
    path_within(root, file).map(|_| root)
}

/// The path that `Sources` knows a file or folder by, unless it is outside `root` or set aside.
pub(super) fn path_within(root: &Path, file: &Path) -> Option<String> {
    let inside = file.strip_prefix(root).ok()?;
    let parts: Vec<_> = inside.iter().map(|part| part.to_string_lossy()).collect();

    let is_hidden = parts.iter().any(|part| Sources::is_hidden(part));
    (!is_hidden).then(|| parts.join("/"))
}

fn has_manifest(folder: &Path) -> bool {
    let Ok(entries) = fs::read_dir(folder) else {
        return false;
    };

    entries.flatten().any(|entry| {
        Sources::is_manifest_name(&entry.file_name().to_string_lossy()) && entry.path().is_file()
    })
}
