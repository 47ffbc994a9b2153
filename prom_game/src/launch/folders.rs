//! Where the game's assets and the player's data are.

use std::path::{Path, PathBuf};

use bevy::{asset::io::file::FileAssetReader, prelude::*};
use etcetera::{BaseStrategy, base_strategy};

use crate::assets::SCHOOL;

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
            let usual = FileAssetReader::get_base_path().join("assets");
            let is_checkout = std::env::var_os("CARGO_MANIFEST_DIR").is_some();
            return Ok(Self::unnamed(&usual, is_checkout));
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

/// Where saves and settings are kept, unless `--data-dir` says.
pub(super) fn data_folder() -> PathBuf {
    let native = base_strategy::choose_native_strategy().map(|it| it.data_dir());
    let first_release = base_strategy::choose_base_strategy().map(|it| it.data_dir());
    data_folder_among(
        &native.unwrap_or_default(),
        &first_release.unwrap_or_default(),
    )
}

/// Release 0.1 used Linux's folder on macOS too. Whoever has saves there goes on using it.
fn data_folder_among(native: &Path, first_release: &Path) -> PathBuf {
    const NAME: &str = "last-dance";
    let former = first_release.join(NAME);
    if former.is_dir() {
        former
    } else {
        native.join(NAME)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn saves_in_the_first_releases_folder_are_still_found() {
        let home = tempfile::tempdir().unwrap();
        let native = home.path().join("Library/Application Support");
        let former = home.path().join(".local/share");
        assert_eq!(
            data_folder_among(&native, &former),
            native.join("last-dance")
        );

        fs::create_dir_all(former.join("last-dance/saves")).unwrap();
        assert_eq!(
            data_folder_among(&native, &former),
            former.join("last-dance")
        );
    }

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
