//! The player's data folder. Every write is atomic.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    thread,
    time::{Duration, SystemTime},
};

use atomic_write_file::AtomicWriteFile;

/// Windows' numbers for denied access, and for a file that another program has open or has locked.
const HELD_ON_WINDOWS: [i32; 3] = [5, 32, 33];
const TRIES: u32 = 6;

/// Paths are within its folder, which is made when something is first written.
pub(crate) struct Disk(PathBuf);

impl Disk {
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self(folder)
    }

    pub(crate) fn read(&self, path: &Path) -> Result<Vec<u8>, String> {
        fs::read(self.0.join(path)).map_err(|error| error.to_string())
    }

    pub(crate) fn write(&self, path: &Path, text: &str) -> Result<(), String> {
        let path = self.0.join(path);
        let is_held = |error: &io::Error| {
            cfg!(windows)
                && error
                    .raw_os_error()
                    .is_some_and(|it| HELD_ON_WINDOWS.contains(&it))
        };
        patiently(|| replace(&path, text), is_held)
            .map_err(|error| format!("Could not write {}: {error}", path.display()))
    }

    pub(crate) fn rename(&self, from: &Path, to: &Path) {
        _ = fs::rename(self.0.join(from), self.0.join(to));
    }

    /// When a file was written, since 1970, if there is one.
    pub(crate) fn written(&self, path: &Path) -> Option<Duration> {
        let metadata = self
            .0
            .join(path)
            .metadata()
            .ok()
            .filter(|it| it.is_file())?;
        Some(
            metadata
                .modified()
                .ok()?
                .duration_since(SystemTime::UNIX_EPOCH)
                .unwrap_or_default(),
        )
    }

    pub(crate) fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.0.join(folder))
            .into_iter()
            .flatten()
            .flatten();
        entries
            .filter_map(|it| it.file_name().into_string().ok())
            .collect()
    }

    /// Gives the player a text for each extension under one new name, and says where the first went.
    pub(crate) fn hand_over(&self, stem: &str, files: &[(&str, &str)]) -> Result<String, String> {
        let path = |copy: u32, extension: &str| {
            Path::new("exports").join(format!("{stem}-{copy}.{extension}"))
        };
        let is_free = |&copy: &u32| {
            files
                .iter()
                .all(|(extension, _)| !self.0.join(path(copy, extension)).exists())
        };
        let copy = (1..).find(is_free).unwrap_or_default();
        let mut places = Vec::new();
        for (extension, text) in files {
            self.write(&path(copy, extension), text)?;
            places.push(self.0.join(path(copy, extension)).display().to_string());
        }
        Ok(places.into_iter().next().unwrap_or_default())
    }
}

pub(super) fn read_at_most(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(most as u64)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Virus scanners and sync tools open a new file for a moment, so this waits a third of a second in all.
fn patiently(
    mut attempt: impl FnMut() -> io::Result<()>,
    is_held: impl Fn(&io::Error) -> bool,
) -> io::Result<()> {
    for tried in 1..TRIES {
        match attempt() {
            Err(error) if is_held(&error) => thread::sleep(Duration::from_millis(5 << tried)),
            done => return done,
        }
    }
    attempt()
}

/// The old file stays whole until the new one is safely on disk. A link in its place is replaced.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
    let options = &mut AtomicWriteFile::options();
    #[cfg(unix)]
    if path.is_symlink() {
        use atomic_write_file::unix::OpenOptionsExt;
        // A link's own permissions let everyone write.
        options.preserve_mode(false).preserve_owner(false);
    }
    let mut file = options.open(path)?;
    file.write_all(text.as_bytes())?;
    file.commit()
}

#[cfg(test)]
mod tests {
    use io::ErrorKind::{ResourceBusy, StorageFull};

    use super::*;

    /// Whether a write that fails so many times gets done, and how often it is tried.
    fn tries(failures: u32, kind: io::ErrorKind) -> (bool, u32) {
        let mut tries = 0;
        let attempt = || {
            tries += 1;
            if tries > failures {
                Ok(())
            } else {
                Err(kind.into())
            }
        };
        (
            patiently(attempt, |error| error.kind() == ResourceBusy).is_ok(),
            tries,
        )
    }

    #[test]
    fn only_a_file_that_is_held_is_tried_again_and_not_for_ever() {
        assert_eq!(tries(2, ResourceBusy), (true, 3));
        assert_eq!(tries(99, ResourceBusy), (false, TRIES));
        assert_eq!(tries(2, StorageFull), (false, 1));
    }
}
