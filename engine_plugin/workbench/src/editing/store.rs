//! A world's folder on disk: atomic writes, backups and rescued text.

use std::{
    fs::{self, Permissions},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use atomic_write_file::AtomicWriteFile;
use bevy_cif::cif::Sources;

use super::encoding::encode_like;

/// The engine skips names that start with a dot, so nothing in here is loaded as content.
const HIDDEN: &str = ".workbench";

pub(super) struct Store {
    pub folder: PathBuf,
    pub backups: usize,
}

/// One file's text before and after a change. `None` means that there is no such file.
#[derive(Clone)]
pub(super) struct Swap {
    pub path: String,
    pub from: Option<Arc<str>>,
    pub to: Option<Arc<str>>,
}

impl Swap {
    pub(super) fn reversed(self) -> Self {
        Self {
            path: self.path,
            from: self.to,
            to: self.from,
        }
    }
}

impl Store {
    /// Changes one file, if it still holds what the swap expects. A new file gets the permissions
    /// of the `manifest`.
    pub(super) fn write(&self, swap: &Swap, manifest: &str) -> io::Result<()> {
        let file = self.locate(Path::new(&swap.path))?;
        let manifest = self.folder.join(manifest);
        let old = match fs::read(&file) {
            Ok(bytes) => Some(bytes),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let found = old
            .as_deref()
            .map(Sources::decode)
            .transpose()
            .map_err(io::Error::other)?;
        if found.as_deref() != swap.from.as_deref() {
            return Err(io::Error::other("it changed on disk"));
        }
        let permissions =
            fs::metadata(if old.is_some() { &file } else { &manifest })?.permissions();
        if permissions.readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        if let Some(old) = old.as_deref().filter(|_| self.backups > 0) {
            add_version(&self.versions("backups", &swap.path)?, old, self.backups)?;
        }
        match &swap.to {
            Some(text) => replace(
                &file,
                &encode_like(old.as_deref().unwrap_or_default(), text),
                Some(permissions),
            ),
            None => fs::remove_file(&file),
        }
    }

    /// Puts text where no backup will push it out, and says where.
    pub(super) fn keep(&self, path: &str, text: &str) -> io::Result<PathBuf> {
        add_version(&self.versions("kept", path)?, text.as_bytes(), usize::MAX)
    }

    /// The unsaved edits that the workbench last put by.
    pub(super) fn stashed(&self) -> Option<String> {
        fs::read_to_string(self.folder.join(HIDDEN).join("drafts")).ok()
    }

    pub(super) fn stash(&self, drafts: Option<&str>) -> io::Result<()> {
        let path = Path::new(HIDDEN).join("drafts");
        match drafts {
            Some(drafts) => {
                self.make_hidden()?;
                replace(&self.locate(&path)?, drafts.as_bytes(), None)
            }
            None if self.folder.join(&path).exists() => fs::remove_file(self.locate(&path)?),
            None => Ok(()),
        }
    }

    /// The folder for one file's backups, or for its kept texts.
    fn versions(&self, purpose: &str, path: &str) -> io::Result<PathBuf> {
        self.make_hidden()?;
        self.locate(&Path::new(HIDDEN).join(purpose).join(path))
    }

    fn make_hidden(&self) -> io::Result<()> {
        let hidden = self.locate(Path::new(HIDDEN))?;
        if !hidden.is_dir() {
            fs::create_dir(&hidden)?;
            fs::write(hidden.join(".gitignore"), "*\n")?;
        }
        Ok(())
    }

    /// Where a path inside the world is on disk. A world may come from anyone, so a link on the
    /// way is refused: it could lead a write anywhere.
    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        let mut place = self.folder.clone();
        for part in path {
            place.push(part);
            if place.is_symlink() {
                return Err(io::Error::other(format!("{} is a link", place.display())));
            }
        }
        Ok(place)
    }
}

/// The last resort, for when the world's folder takes no writes.
pub(super) fn keep_elsewhere(bytes: &[u8], suffix: &str) -> io::Result<PathBuf> {
    if cfg!(target_family = "wasm") {
        return Err(io::ErrorKind::Unsupported.into());
    }
    let mut file = tempfile::Builder::new()
        .prefix("workbench-")
        .suffix(suffix)
        .tempfile()?;
    file.write_all(bytes)?;
    Ok(file.keep()?.1)
}

/// A reader sees the old bytes or the new ones, never a part of them. Without `permissions`, only
/// the owner may read the file, since it may be a copy of one that is private.
fn replace(path: &Path, bytes: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
    let options = &mut AtomicWriteFile::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(options, 0o600);
    let mut file = options.open(path)?;
    file.write_all(bytes)?;
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    file.commit()
}

/// Adds the next numbered file to `folder`, and leaves the newest `most`.
fn add_version(folder: &Path, bytes: &[u8], most: usize) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let number = |entry: fs::DirEntry| {
        entry
            .file_name()
            .to_str()?
            .strip_suffix(".bak")?
            .parse::<u64>()
            .ok()
    };
    let named = |number: u64| folder.join(format!("{number}.bak"));
    let mut numbers: Vec<u64> = fs::read_dir(folder)?.flatten().filter_map(number).collect();
    numbers.sort_unstable();
    let newest = named(numbers.last().map_or(1, |last| last + 1));
    replace(&newest, bytes, None)?;
    for &old in numbers.iter().rev().skip(most.saturating_sub(1)) {
        fs::remove_file(named(old))?;
    }
    Ok(newest)
}
