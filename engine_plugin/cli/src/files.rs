//! Writes files so that none is left half replaced, and nothing outside their folder is touched.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Component, Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

/// The error number for too many open files, which is the same on every Unix.
const EMFILE: i32 = 24;

pub(crate) fn is_occupied(dir: &Path) -> bool {
    dir.is_file() || fs::read_dir(dir).is_ok_and(|mut entries| entries.next().is_some())
}

/// Writes each text to its path below `dir`.
///
/// All are written under hidden names before any takes its place, so a full disk changes nothing.
/// A link in a file's place is replaced, and one in a folder's place is refused. `dir` itself is
/// the user's choice, and may be a link.
pub(crate) fn write_all<'a>(
    dir: &Path,
    files: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> io::Result<()> {
    let files: Vec<(&str, &str)> = files.into_iter().collect();
    for &(name, _) in &files {
        check(dir, Path::new(name)).map_err(|error| blame(&dir.join(name), &error))?;
    }

    let mut new_folders = Vec::new();
    let written = stage_and_commit(dir, &files, &mut new_folders);
    if written.is_err() {
        remove_folders(&new_folders);
    }
    written
}

/// Like [`write_all`], but replaces nothing, and leaves none of the files if one fails.
pub(crate) fn write_new(dir: &Path, files: &[(&str, &str)]) -> io::Result<()> {
    for &(name, _) in files {
        let path = dir.join(name);
        if path.symlink_metadata().is_ok() {
            let error = io::Error::from(io::ErrorKind::AlreadyExists);
            return Err(blame(&path, &error));
        }
        check(dir, Path::new(name)).map_err(|error| blame(&path, &error))?;
    }

    let mut new_folders = Vec::new();
    let written = stage_and_commit(dir, files, &mut new_folders);
    if written.is_err() {
        for &(name, _) in files {
            _ = fs::remove_file(dir.join(name));
        }
        remove_folders(&new_folders);
    }
    written
}

/// Left behind, new folders would make a second try find their place occupied.
fn remove_folders(outermost_first: &[PathBuf]) {
    for folder in outermost_first.iter().rev() {
        _ = fs::remove_dir(folder);
    }
}

/// Looks for whatever would stop a file from taking its place, or lead it out of `dir`.
fn check(dir: &Path, name: &Path) -> io::Result<()> {
    let is_plain = |part: Component| matches!(part, Component::Normal(_));
    if !name.components().all(is_plain) {
        return Err(io::Error::other("it is outside the folder"));
    }
    for folder in name.ancestors().skip(1) {
        let path = dir.join(folder);
        if !folder.as_os_str().is_empty() && path.is_symlink() {
            return Err(io::Error::other(format!("{} is a link", path.display())));
        }
    }

    let path = dir.join(name);
    match fs::symlink_metadata(&path) {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        // Renaming would replace even a file that is protected from writing.
        Ok(old) if old.is_file() => File::options().write(true).open(&path).map(drop),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}

fn stage_and_commit(
    dir: &Path,
    files: &[(&str, &str)],
    new_folders: &mut Vec<PathBuf>,
) -> io::Result<()> {
    let mut staged = Vec::new();
    for &(name, text) in files {
        let path = dir.join(name);
        make_folder(path.parent().unwrap_or(dir), new_folders)
            .map_err(|error| blame(&path, &error))?;
        let file = match stage(&path, text) {
            // A staged file stays open, so more than the system allows have to go in batches.
            Err(error) if cfg!(unix) && error.raw_os_error() == Some(EMFILE) => {
                commit(std::mem::take(&mut staged))?;
                stage(&path, text)
            }
            other => other,
        };
        let file = file.map_err(|error| blame(&path, &error))?;
        staged.push((path, file));
    }
    commit(staged)
}

/// Notes each folder that it has to make, the outermost first.
fn make_folder(folder: &Path, new_folders: &mut Vec<PathBuf>) -> io::Result<()> {
    let missing: Vec<&Path> = folder.ancestors().take_while(|it| !it.exists()).collect();
    new_folders.extend(missing.into_iter().rev().map(Path::to_path_buf));
    fs::create_dir_all(folder)
}

/// Puts the text on disk beside `path`, with the permissions of the file that is there.
fn stage(path: &Path, text: &str) -> io::Result<AtomicWriteFile> {
    let options = &mut AtomicWriteFile::options();
    #[cfg(unix)]
    if path.is_symlink() {
        use atomic_write_file::unix::OpenOptionsExt;
        // A link's own permissions let everyone write.
        options.preserve_mode(false).preserve_owner(false);
    }
    let mut file = options.open(path)?;
    file.write_all(text.as_bytes())?;
    // Some file systems find that they are full only now.
    file.sync_all()?;
    Ok(file)
}

fn commit(staged: Vec<(PathBuf, AtomicWriteFile)>) -> io::Result<()> {
    for (path, file) in staged {
        file.commit().map_err(|error| blame(&path, &error))?;
    }
    Ok(())
}

fn blame(path: &Path, error: &io::Error) -> io::Error {
    let message = format!("can't write {}: {error}", path.display());
    io::Error::new(error.kind(), message)
}
