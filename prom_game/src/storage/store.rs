//! The files that the game keeps.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
    time::Duration,
};

use bevy::prelude::Resource;
use bevy_cif::cif::{Name, Rulebook, Sources};
use serde::{Serialize, de::DeserializeOwned};

use super::{SaveFile, Slot};
use crate::platform::Disk;

/// The folder that holds settings, records, saves and exports.
#[derive(Resource)]
pub(crate) struct Store {
    disk: Disk,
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
    pub(crate) fn new(folder: impl Into<PathBuf>) -> Self {
        Self {
            disk: Disk::new(folder.into()),
            last_save: String::new(),
        }
    }

    /// A file that can't be read is moved aside, so that the next write doesn't destroy it.
    pub(crate) fn read_or_default<T: DeserializeOwned + Default>(
        &self,
        name: &str,
    ) -> Result<T, String> {
        let path = PathBuf::from(format!("{name}.ron"));
        if self.disk.written(&path).is_none() {
            return Ok(T::default());
        }
        self.disk
            .read(&path)
            .and_then(|bytes| Sources::decode(&bytes))
            .and_then(|text| ron::from_str(&text).map_err(|error| error.to_string()))
            .map_err(|cause| {
                self.disk.rename(&path, &path.with_extension("damaged"));
                format!("Your {name} could not be read ({cause}), and are kept as {name}.damaged")
            })
    }

    pub(crate) fn write(&self, name: &str, value: &impl Serialize) -> Result<(), String> {
        let text = ron::ser::to_string_pretty(value, ron::ser::PrettyConfig::new())
            .map_err(|error| error.to_string())?;
        self.disk.write(Path::new(&format!("{name}.ron")), &text)
    }

    /// Keeps the slot's last good save beside the new one, and moves one from a newer version to a slot of its own.
    pub(crate) fn save(&mut self, slot: &Slot, file: &SaveFile) -> Result<(), String> {
        let path = path_of(slot, Version::Latest)?;
        let text = file.to_ron()?;
        match self.read_save(&path) {
            Ok(old) if SaveFile::is_newer(&old) => {
                let mut slots = (1..).map(|it: u32| Slot::Named(format!("newer version {it}")));
                let free = slots.find(|slot| !self.has(slot, Version::Latest));
                self.disk.write(
                    &path_of(&free.expect("there is no last number"), Version::Latest)?,
                    &old,
                )?;
            }
            // With no room for two, the new one matters more. It reports whatever is wrong.
            Ok(old) if old == self.last_save || SaveFile::parse(&old).is_ok() => {
                _ = self.disk.write(&path_of(slot, Version::Previous)?, &old)
            }
            _ => {}
        }
        let written = self.disk.write(&path, &text);
        self.last_save = text;
        written
    }

    /// An empty slot, named as nearly like this as it can be.
    pub(crate) fn free_slot(&self, name: &str) -> Slot {
        let stem = plain(name, ' ');
        let mut slots =
            (1..).map(|it: u32| Slot::Named(format!("{} {it}", stem.trim()).trim().to_owned()));
        slots
            .find(|slot| !self.has(slot, Version::Latest))
            .expect("there is no last number")
    }

    pub(crate) fn load(&self, slot: &Slot, version: Version) -> Result<SaveFile, String> {
        SaveFile::parse(&self.read_save(&path_of(slot, version)?)?)
    }

    pub(crate) fn has(&self, slot: &Slot, version: Version) -> bool {
        path_of(slot, version).is_ok_and(|path| self.disk.written(&path).is_some())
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

    /// Every save, with when it was written since 1970, the newest first.
    pub(crate) fn slots(&self, book: &Rulebook) -> Vec<(Duration, Slot)> {
        let files = self.disk.names_in("saves");
        let named = files.iter().filter_map(|file| file.strip_suffix(".ron"));
        self.newest_first(
            Slot::autosaves(book).chain(named.map(|name| Slot::Named(name.to_owned()))),
        )
    }

    fn newest_first(&self, slots: impl Iterator<Item = Slot>) -> Vec<(Duration, Slot)> {
        let dated = |slot: Slot| {
            Some((
                self.disk.written(&path_of(&slot, Version::Latest).ok()?)?,
                slot,
            ))
        };
        let mut slots = Vec::from_iter(slots.filter_map(dated));
        slots.sort_by_key(|&(time, _)| Reverse(time));
        slots
    }

    /// Gives the player a text for each extension, named after a title, and says where the first went.
    pub(crate) fn export(&self, title: &str, files: &[(&str, &str)]) -> Result<String, String> {
        self.disk.hand_over(&plain(title, '-'), files)
    }

    /// Only the game writes saves, so they are UTF-8 and of any size.
    fn read_save(&self, path: &Path) -> Result<String, String> {
        String::from_utf8(self.disk.read(path)?)
            .map_err(|_| "it is damaged or cut short".to_owned())
    }
}

fn path_of(slot: &Slot, version: Version) -> Result<PathBuf, String> {
    let extension = match version {
        Version::Latest => "ron",
        Version::Previous => "previous",
    };
    Ok(slot.path()?.with_extension(extension))
}

/// As much of a text as fits in a name, with `filler` for all but its letters and digits.
fn plain(text: &str, filler: char) -> String {
    const MOST_BYTES: usize = 50;
    let start = &text[..text.floor_char_boundary(MOST_BYTES)];
    start
        .chars()
        .map(|c| if c.is_alphanumeric() { c } else { filler })
        .collect()
}
