//! Files in the player's data folder. Every write is atomic.

use std::{
    cmp::Reverse,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use atomic_write_file::AtomicWriteFile;
use bevy::prelude::Resource;
use bevy_cif::cif::{Name, Rulebook, Sources, Trace};
use serde::{Serialize, de::DeserializeOwned};

use super::{SaveFile, Slot};

/// The folder that holds settings, records, saves and exports.
#[derive(Resource)]
pub(crate) struct Store {
    folder: PathBuf,
    /// The last save written, which need not be parsed to know that it is sound.
    last_save: String,
}

/// A slot keeps the save before its latest, in case that is damaged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Version {
    Latest,
    Previous,
}

impl Store {
    /// The folder is made when something is first written.
    pub(crate) fn new(folder: impl Into<PathBuf>) -> Self {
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

    /// Keeps the slot's last good save beside the new one, and moves one from a newer version to a slot of its own.
    pub(crate) fn save(&mut self, slot: &Slot, file: &SaveFile) -> Result<(), String> {
        let path = self.path(slot, Version::Latest)?;
        let text = ron::to_string(file).map_err(|error| error.to_string())?;
        match read_save(&path) {
            Ok(old) if SaveFile::is_newer(&old) => {
                let mut slots = (1..).map(|it: u32| Slot::Named(format!("newer version {it}")));
                let free = slots.find(|slot| !self.has(slot, Version::Latest));
                write(
                    &self.path(&free.expect("there is no last number"), Version::Latest)?,
                    &old,
                )?;
            }
            Ok(old) if old == self.last_save || SaveFile::parse(&old).is_ok() => {
                write(&self.path(slot, Version::Previous)?, &old)?;
            }
            _ => {}
        }
        write(&path, &text)?;
        self.last_save = text;
        Ok(())
    }

    pub(crate) fn load(&self, slot: &Slot, version: Version) -> Result<SaveFile, String> {
        SaveFile::parse(&read_save(&self.path(slot, version)?)?)
    }

    pub(crate) fn has(&self, slot: &Slot, version: Version) -> bool {
        self.path(slot, version).is_ok_and(|path| path.is_file())
    }

    /// Where a story, or free play, was left off.
    pub(crate) fn autosave_of(&self, story: Option<&Name>) -> Option<Slot> {
        let own = Slot::Auto(story.cloned());
        if self.has(&own, Version::Latest) {
            return Some(own);
        }
        let shared = Slot::shared_autosave();
        let file = self.load(&shared, Version::Latest).ok()?;
        (file.story_id() == story).then_some(shared)
    }

    /// The autosave that was written last.
    pub(crate) fn latest_autosave(&self, book: &Rulebook) -> Option<Slot> {
        let slots = self.newest_first(Slot::autosaves(book).chain([Slot::shared_autosave()]));
        slots.into_iter().map(|(_, slot)| slot).next()
    }

    /// Every save, with when it was written, the newest first.
    pub(crate) fn slots(&self, book: &Rulebook) -> Vec<(SystemTime, Slot)> {
        let named = |entry: io::Result<fs::DirEntry>| {
            let file = entry.ok()?.file_name();
            Some(Slot::Named(file.to_str()?.strip_suffix(".ron")?.to_owned()))
        };
        let entries = fs::read_dir(self.folder.join("saves"))
            .into_iter()
            .flatten();
        self.newest_first(Slot::autosaves(book).chain(entries.filter_map(named)))
    }

    fn newest_first(&self, slots: impl Iterator<Item = Slot>) -> Vec<(SystemTime, Slot)> {
        let dated = |slot: Slot| {
            let metadata = self.path(&slot, Version::Latest).ok()?.metadata().ok()?;
            Some((metadata.modified().ok()?, slot))
        };
        let mut slots: Vec<(SystemTime, Slot)> = slots.filter_map(dated).collect();
        slots.sort_by_key(|&(time, _)| Reverse(time));
        slots
    }

    fn path(&self, slot: &Slot, version: Version) -> Result<PathBuf, String> {
        let extension = match version {
            Version::Latest => "ron",
            Version::Previous => "previous",
        };
        Ok(self.folder.join(slot.path()?).with_extension(extension))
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
