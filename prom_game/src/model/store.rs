//! Files in the player's data folder. Every write is atomic.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use atomic_write_file::AtomicWriteFile;
use bevy_cif::cif::{Sources, Trace};
use serde::{Serialize, de::DeserializeOwned};

use super::save::SaveFile;

/// The folder that holds settings, records, saves and exports.
pub struct Store {
    folder: PathBuf,
    /// The last save written, which need not be parsed to know that it is sound.
    last_save: String,
}

impl Store {
    /// The folder is made when something is first written.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
            last_save: String::new(),
        }
    }

    /// A file that can't be read is moved aside, so that the next write doesn't destroy it.
    pub(crate) fn read_or_default<T: DeserializeOwned + Default>(
        &self,
        name: &str,
    ) -> Result<T, String> {
        let path = self.folder.join(format!("{name}.ron"));
        if !path.exists() {
            return Ok(T::default());
        }
        read(&path)
            .and_then(|text| ron::from_str(&text).map_err(|error| error.to_string()))
            .map_err(|cause| {
                _ = fs::rename(&path, path.with_extension("damaged"));
                format!("Your {name} could not be read ({cause}), and are kept as {name}.damaged")
            })
    }

    pub(crate) fn write(&self, name: &str, value: &impl Serialize) -> Result<(), String> {
        let text = ron::ser::to_string_pretty(value, ron::ser::PrettyConfig::new())
            .map_err(|error| error.to_string())?;
        write(&self.folder.join(format!("{name}.ron")), &text)
    }

    fn slot_path(&self, slot: &str, previous: bool) -> Result<PathBuf, String> {
        let plain = |c: char| c.is_alphanumeric() || " -_'".contains(c);
        if slot.trim().is_empty() || slot.len() > 60 || !slot.chars().all(plain) {
            return Err(
                "A save's name takes up to 60 letters, digits, spaces and dashes".to_owned(),
            );
        }
        let stem = slot
            .trim()
            .trim_end_matches(|c: char| c.is_ascii_digit())
            .to_ascii_uppercase();
        if matches!(
            (stem.as_str(), slot.trim().len()),
            ("CON" | "PRN" | "AUX" | "NUL", 3) | ("COM" | "LPT", 4)
        ) {
            return Err(format!(
                "Windows keeps the name {slot} for a device. Choose another"
            ));
        }
        Ok(self.folder.join("saves").join(format!(
            "{}.{}",
            slot.trim(),
            if previous { "previous" } else { "ron" }
        )))
    }

    /// Keeps the slot's last good save beside the new one, and moves one from a newer version to a slot of its own.
    pub(crate) fn save(&mut self, slot: &str, file: &SaveFile) -> Result<(), String> {
        let (path, text) = (
            self.slot_path(slot, false)?,
            ron::to_string(file).map_err(|error| error.to_string())?,
        );
        match read_save(&path) {
            Ok(old) if SaveFile::is_newer(&old) => {
                let mut names = (1..).map(|copy: u32| format!("newer version {copy}"));
                write(
                    &self.slot_path(
                        &names
                            .find(|name| !self.has(name, false))
                            .unwrap_or_default(),
                        false,
                    )?,
                    &old,
                )?;
            }
            Ok(old) if old == self.last_save || SaveFile::parse(&old).is_ok() => {
                write(&self.slot_path(slot, true)?, &old)?
            }
            _ => {}
        }
        write(&path, &text).map(|()| self.last_save = text)
    }

    pub(crate) fn load(&self, slot: &str, previous: bool) -> Result<SaveFile, String> {
        SaveFile::parse(&read_save(&self.slot_path(slot, previous)?)?)
    }

    pub(crate) fn has(&self, slot: &str, previous: bool) -> bool {
        self.slot_path(slot, previous)
            .is_ok_and(|path| path.is_file())
    }

    /// Newest first.
    pub(crate) fn slots(&self) -> Vec<(SystemTime, String)> {
        let slot = |entry: fs::DirEntry| {
            Some((
                entry.metadata().ok()?.modified().ok()?,
                entry.file_name().to_str()?.strip_suffix(".ron")?.to_owned(),
            ))
        };
        let mut slots: Vec<(SystemTime, String)> = fs::read_dir(self.folder.join("saves"))
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(slot)
            .collect();
        slots.sort_by(|a, b| b.cmp(a));
        slots
    }

    /// Writes a story to read and a trace to replay under a new name, and returns the story's path.
    pub(crate) fn export(
        &self,
        title: &str,
        story: &str,
        trace: &Trace,
    ) -> Result<PathBuf, String> {
        let stem: String = title
            .chars()
            .take(60)
            .map(|c| if c.is_alphanumeric() { c } else { '-' })
            .collect();
        let mut paths = (1..).map(|copy: u32| {
            self.folder
                .join("exports")
                .join(format!("{stem}-{copy}.txt"))
        });
        let path = paths.find(|path| !path.exists()).unwrap_or_default();
        write(&path.with_extension("ron"), &trace.to_ron())?;
        write(&path, story).map(|()| path)
    }
}

fn read(path: &Path) -> Result<String, String> {
    Sources::decode(&fs::read(path).map_err(|error| error.to_string())?)
}

/// Only the game writes saves, so they are UTF-8 and of any size.
fn read_save(path: &Path) -> Result<String, String> {
    String::from_utf8(fs::read(path).map_err(|error| error.to_string())?)
        .map_err(|_| "it is damaged or cut short".to_owned())
}

/// The old file stays whole until the new one is safely on disk. A link in its place is replaced.
fn write(path: &Path, text: &str) -> Result<(), String> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let attempt = || -> io::Result<()> {
        fs::create_dir_all(folder)?;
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
    };
    attempt().map_err(|error| format!("Could not write {}: {error}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_name_stays_inside_the_save_folder() {
        let store = Store::new("data");
        for slot in [
            "",
            " ",
            "..",
            "../x",
            "/x",
            "a/b",
            "a\\b",
            "C:x",
            "x\0",
            "nul",
            "COM1",
            &"x".repeat(61),
        ] {
            assert!(store.slot_path(slot, false).is_err(), "{slot:?}");
        }
        assert_eq!(
            store.slot_path(" Zoë's 2nd ", false).unwrap(),
            Path::new("data/saves/Zoë's 2nd.ron")
        );
    }
}
