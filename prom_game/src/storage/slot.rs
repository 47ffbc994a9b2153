//! The places that a save can go.

use std::{fmt::Write, path::PathBuf};

use bevy_cif::cif::{Name, Rulebook};

use crate::school::QUIZ;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Slot {
    /// One that the player has named.
    Named(String),
    /// The autosave of the story with this id, or of free play.
    Auto(Option<Name>),
}

impl Slot {
    /// The one autosave that release 0.1 shared among all stories. It is read, and left as it is.
    pub(super) fn shared_autosave() -> Self {
        Self::Named("autosave".to_owned())
    }

    /// Each story's autosave, the last quiz's, and free play's.
    pub(super) fn autosaves(book: &Rulebook) -> impl Iterator<Item = Self> {
        let stories = book
            .stories()
            .iter()
            .map(|story| story.id.clone())
            .filter(|id| *id != QUIZ);
        stories
            .map(Some)
            .chain([Some(QUIZ.into()), None])
            .map(Self::Auto)
    }

    /// What the player calls it.
    pub(crate) fn title(&self, book: &Rulebook) -> String {
        match self {
            Self::Named(name) => name.clone(),
            Self::Auto(None) => "Free play (autosave)".to_owned(),
            Self::Auto(Some(id)) if *id == QUIZ => "Pop quiz (autosave)".to_owned(),
            Self::Auto(Some(id)) => {
                let title = book.story(id).map_or(id, |story| &story.title);
                format!("{title} (autosave)")
            }
        }
    }

    /// Its path within the data folder, without an extension.
    pub(super) fn path(&self) -> Result<PathBuf, String> {
        Ok(match self {
            Self::Named(name) => ["saves", checked(name)?].iter().collect(),
            Self::Auto(None) => ["autosaves", "free-play"].iter().collect(),
            Self::Auto(Some(id)) => ["autosaves", &format!("story-{}", escaped(id))]
                .iter()
                .collect(),
        })
    }
}

/// A name that every system takes as a plain file's.
fn checked(name: &str) -> Result<&str, String> {
    let is_plain = |c: char| c.is_alphanumeric() || " -_'".contains(c);
    let trimmed = name.trim();
    if trimmed.is_empty() || name.len() > 60 || !name.chars().all(is_plain) {
        return Err("A save's name takes up to 60 letters, digits, spaces and dashes".to_owned());
    }

    let stem = trimmed.trim_end_matches(|c: char| c.is_ascii_digit());
    match (stem.to_ascii_uppercase().as_str(), trimmed.len()) {
        ("CON" | "PRN" | "AUX" | "NUL", 3) | ("COM" | "LPT", 4) => Err(format!(
            "Windows keeps the name {name} for a device. Choose another"
        )),
        _ => Ok(trimmed),
    }
}

/// A story's id can be any text, and no two may share a file, even where case doesn't count.
fn escaped(id: &str) -> String {
    let mut name = String::new();
    for byte in id.bytes() {
        match byte {
            b'a'..=b'z' | b'0'..=b'9' | b'_' => name.push(byte.into()),
            _ => _ = write!(name, "%{byte:02x}"),
        }
    }
    name
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn a_name_stays_inside_the_save_folder() {
        let long = "x".repeat(61);
        let names = [
            "", " ", "..", "../x", "/x", "a/b", "a\\b", "C:x", "x\0", "nul", "COM1", &long,
        ];
        for name in names {
            assert!(Slot::Named(name.to_owned()).path().is_err(), "{name:?}");
        }
        let path = Slot::Named(" Zoë's 2nd ".to_owned()).path().unwrap();
        assert_eq!(path, Path::new("saves/Zoë's 2nd"));
    }

    #[test]
    fn any_story_has_an_autosave_of_its_own() {
        let path = |id: &str| Slot::Auto(Some(id.into())).path().unwrap();
        assert_eq!(path("new_kid"), Path::new("autosaves/story-new_kid"));
        assert_eq!(path("../A"), Path::new("autosaves/story-%2e%2e%2f%41"));
    }
}
