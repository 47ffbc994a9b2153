//! Tells which of a world's files is its manifest.

use super::{MANIFEST, Sources};

/// How the name of a manifest ends if it is not [`MANIFEST`]. Bevy picks a loader by what follows a
/// dot, so it can't tell that `world.ron` is a world from its name alone.
pub(super) const NAMED_MANIFEST_ENDING: &str = ".world.ron";

impl Sources {
    /// Whether a file at this path inside a world's folder can be its manifest: `world.ron`, or
    /// `NAME.world.ron`. Of the two, it is `world.ron` that is.
    pub fn is_manifest_name(name: &str) -> bool {
        let is_named = name.ends_with(NAMED_MANIFEST_ENDING) && !Self::is_hidden(name);
        name == MANIFEST || (is_named && !name.contains('/'))
    }

    /// The position of each file with a claim to be the manifest. A world needs exactly one.
    pub(crate) fn manifest_candidates(&self) -> Vec<usize> {
        let usual = self.files.iter().position(|file| file.path == MANIFEST);
        if let Some(usual) = usual {
            return vec![usual];
        }

        (0..self.files.len())
            .filter(|&at| Self::is_manifest_name(&self.files[at].path))
            .collect()
    }

    /// The path of the manifest, or the one that it should have if there is none.
    pub(crate) fn manifest_path(&self) -> &str {
        match self.manifest_candidates().first() {
            Some(&at) => self.files[at].path.as_str(),
            None => MANIFEST,
        }
    }
}
