//! Files in the player's data folder. Every write is atomic.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use bevy_cif::cif::{Trace, syntax::decode};
use serde::{Serialize, de::DeserializeOwned};

use super::save::SaveFile;

/// The folder that holds settings, records, saves and exports.
pub struct Store {
    folder: PathBuf,
}

impl Store {
    /// The folder is made when something is first written.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// A file that can't be read is moved aside, so that the next write doesn't destroy it.
    pub(crate) fn read_or_default<T: DeserializeOwned + Default>(&self, name: &str) -> Result<T, String> {
        let path = self.folder.join(format!("{name}.ron"));
        if !path.exists() {
            return Ok(T::default());
        }
        read(&path).and_then(|text| ron::from_str(&text).map_err(|error| error.to_string())).map_err(|cause| {
            _ = fs::rename(&path, path.with_extension("damaged"));
            format!("Your {name} could not be read ({cause}), and are kept as {name}.damaged")
        })
    }

    pub(crate) fn write(&self, name: &str, value: &impl Serialize) -> Result<(), String> {
        write(&self.folder.join(format!("{name}.ron")), &pretty(value)?)
    }

    fn slot_path(&self, slot: &str, previous: bool) -> Result<PathBuf, String> {
        let plain = |c: char| c.is_alphanumeric() || " -_'".contains(c);
        if slot.trim().is_empty() || slot.len() > 60 || !slot.chars().all(plain) {
            return Err("A save's name takes up to 60 letters, digits, spaces and dashes".to_owned());
        }
        Ok(self.folder.join("saves").join(format!("{}.{}", slot.trim(), if previous { "previous" } else { "ron" })))
    }

    /// Keeps the slot's last good save beside the new one.
    pub(crate) fn save(&self, slot: &str, file: &SaveFile) -> Result<(), String> {
        let path = self.slot_path(slot, false)?;
        if let Some(old) = read(&path).ok().filter(|old| !SaveFile::is_damaged(old)) {
            write(&self.slot_path(slot, true)?, &old)?;
        }
        write(&path, &ron::to_string(file).map_err(|error| error.to_string())?)
    }

    pub(crate) fn load(&self, slot: &str, previous: bool) -> Result<SaveFile, String> {
        SaveFile::parse(&read(&self.slot_path(slot, previous)?)?)
    }

    pub(crate) fn has(&self, slot: &str, previous: bool) -> bool {
        self.slot_path(slot, previous).is_ok_and(|path| path.is_file())
    }

    /// Newest first.
    pub(crate) fn slots(&self) -> Vec<(SystemTime, String)> {
        let slot = |entry: fs::DirEntry| {
            Some((
                entry.metadata().ok()?.modified().ok()?,
                entry.file_name().to_str()?.strip_suffix(".ron")?.to_owned(),
            ))
        };
        let mut slots: Vec<(SystemTime, String)> =
            fs::read_dir(self.folder.join("saves")).into_iter().flatten().flatten().filter_map(slot).collect();
        slots.sort_by(|a, b| b.cmp(a));
        slots
    }

    /// Writes a story to read and a trace to replay under a new name, and returns the story's path.
    pub(crate) fn export(&self, title: &str, story: &str, trace: &Trace) -> Result<PathBuf, String> {
        let stem: String = title.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
        let mut paths = (1..).map(|copy: u32| self.folder.join("exports").join(format!("{stem}-{copy}.txt")));
        let path = paths.find(|path| !path.exists()).unwrap_or_default();
        write(&path.with_extension("ron"), &pretty(trace)?)?;
        write(&path, story).map(|()| path)
    }
}

fn pretty(value: &impl Serialize) -> Result<String, String> {
    ron::ser::to_string_pretty(value, ron::ser::PrettyConfig::new().depth_limit(2)).map_err(|error| error.to_string())
}

fn read(path: &Path) -> Result<String, String> {
    decode(&fs::read(path).map_err(|error| error.to_string())?)
}

/// The old file stays whole until the new one is safely on disk.
fn write(path: &Path, text: &str) -> Result<(), String> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let attempt = || -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    attempt().map_err(|error| format!("Could not write {}: {error}", path.display()))
}
