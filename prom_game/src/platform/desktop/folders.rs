//! Where the player's data is.

use std::path::{Path, PathBuf};

use etcetera::{BaseStrategy, base_strategy};

/// Where saves and settings are kept, unless `--data-dir` says.
pub(crate) fn data_folder() -> PathBuf {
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
}
