//! Lists the files below a folder.

use std::{
    io,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use super::{Sources, file_name};

impl Sources {
    /// Every file below `root`, in order of path: its path from `root`, with `/` between the parts,
    /// and its full path.
    ///
    /// Names that start with a dot are skipped, and a folder is entered only if `enter` accepts its
    /// path from `root`. Links are followed. An error stands in for a folder that can't be listed, a
    /// link that is broken or leads round in a loop, and anything else that is not a plain file.
    pub fn walk(
        root: &Path,
        enter: impl FnMut(&str) -> bool,
    ) -> Vec<(String, io::Result<PathBuf>)> {
        walk(root, Links::Follow, enter)
    }
}

/// What a walk does with a link.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Links {
    Follow,
    /// Lists it like a file, as it does a device, and so never leaves the folder.
    List,
}

/// [`Sources::walk`], with a choice about links.
pub(super) fn walk(
    root: &Path,
    links: Links,
    mut enter: impl FnMut(&str) -> bool,
) -> Vec<(String, io::Result<PathBuf>)> {
    let mut entries = WalkDir::new(root)
        .min_depth(1)
        .follow_links(links == Links::Follow)
        .into_iter();

    let mut found = Vec::new();
    while let Some(entry) = entries.next() {
        let full = match &entry {
            Ok(entry) => entry.path(),
            Err(error) => error.path().unwrap_or(root),
        };
        let path = path_from(root, full);
        let is_hidden = file_name(&path).starts_with('.');

        match entry {
            Ok(entry) if entry.file_type().is_dir() => {
                if is_hidden || !enter(&path) {
                    entries.skip_current_dir();
                }
            }
            _ if is_hidden => {}
            Ok(entry) if entry.file_type().is_file() || links == Links::List => {
                found.push((path, Ok(entry.into_path())));
            }
            Ok(_) => found.push((path, Err(io::Error::other("it is not a plain file")))),
            Err(error) => found.push((path, Err(reason(error)))),
        }
    }

    // Sorting each folder would put `a/b` before `a.ron`, which is not the order of their paths.
    found.sort_by(|(a, _), (b, _)| a.cmp(b));
    found
}

fn path_from(root: &Path, full: &Path) -> String {
    let inside = full.strip_prefix(root).unwrap_or(full);
    let parts: Vec<_> = inside.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}

/// What went wrong, without the full path that `walkdir` would add.
fn reason(error: walkdir::Error) -> io::Error {
    error
        .into_io_error()
        .unwrap_or_else(|| io::Error::other("it is a link to a folder that it lies in"))
}
