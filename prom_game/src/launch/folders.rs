//! Where the game's assets are.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::{assets::SCHOOL, platform};

/// Where the art and worlds come from.
#[derive(Resource, Debug, PartialEq)]
pub(crate) enum AssetFolder {
    /// The one that `--assets` names, or the checkout's under `cargo run`.
    Edited(PathBuf),
    /// One beside the program.
    Shipped(PathBuf),
    BuiltIn,
}

impl AssetFolder {
    pub(super) fn find(named: Option<&Path>) -> Result<Self, String> {
        let Some(named) = named else {
            let is_checkout = std::env::var_os("CARGO_MANIFEST_DIR").is_some();
            return Ok(platform::asset_folder()
                .map_or(Self::BuiltIn, |usual| Self::unnamed(&usual, is_checkout)));
        };
        holding_the_school(named).map(Self::Edited).ok_or_else(|| {
            let named = named.display();
            format!("{named} does not hold the game's assets; --unpack writes a folder that does")
        })
    }

    fn unnamed(usual: &Path, is_checkout: bool) -> Self {
        match holding_the_school(usual) {
            Some(folder) if is_checkout => Self::Edited(folder),
            Some(folder) => Self::Shipped(folder),
            None => Self::BuiltIn,
        }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::Edited(path) | Self::Shipped(path) => Some(path),
            Self::BuiltIn => None,
        }
    }

    /// Whether it holds something that a folder unpacked from an earlier release may lack.
    pub(crate) fn has(&self, path: &str) -> bool {
        self.path().is_none_or(|folder| folder.join(path).exists())
    }

    /// Whether it is worth reading again every second, to find files that the watcher misses.
    pub(super) fn is_being_edited(&self) -> bool {
        matches!(self, Self::Edited(_))
    }
}

fn holding_the_school(folder: &Path) -> Option<PathBuf> {
    let folder = folder.canonicalize().ok()?;
    folder.join(SCHOOL).is_file().then_some(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_folder_that_is_being_edited_is_polled() {
        let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
        assert!(AssetFolder::find(Some(&assets)).unwrap().is_being_edited());
        assert!(AssetFolder::unnamed(&assets, true).is_being_edited());

        let shipped = AssetFolder::unnamed(&assets, false);
        assert!(shipped.path().is_some() && !shipped.is_being_edited());
        assert_eq!(
            AssetFolder::unnamed(&assets.join("art"), false),
            AssetFolder::BuiltIn
        );
    }
}
