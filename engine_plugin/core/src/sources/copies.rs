//! Guesses from their paths which files are copies of others.

use std::collections::{BTreeMap, BTreeSet};

use super::{Sources, enclosing_folders, file_name};

/// Words that people, file managers and sync tools put in the names of copies.
const MARKS: [&str; 18] = [
    "archive",
    "autosave",
    "backup",
    "backups",
    "bak",
    "conflict",
    "conflicted",
    "copia",
    "copie",
    "copy",
    "kopie",
    "old",
    "orig",
    "previous",
    "temp",
    "tmp",
    "копия",
    "コピー",
];

impl Sources {
    /// For each file, how many signs its path shows that it is a copy. Of two files that say the
    /// same, the one with more should get the blame.
    pub(crate) fn signs_of_copying(&self) -> Vec<usize> {
        let paths = Paths::new(self);
        self.iter().map(|(path, _)| paths.signs(path)).collect()
    }
}

/// The paths of a world's files, for comparing one with the rest.
struct Paths<'a> {
    stems: BTreeSet<&'a str>,
    /// For each file name, the fewest folders that a file of that name lies in.
    least_depths: BTreeMap<&'a str, usize>,
    /// The folders that hold a file named like a manifest, each with its closing `/`.
    inner_worlds: BTreeSet<&'a str>,
}

impl<'a> Paths<'a> {
    fn new(sources: &'a Sources) -> Self {
        let mut stems = BTreeSet::new();
        let mut least_depths = BTreeMap::new();
        let mut inner_worlds = BTreeSet::new();
        for (path, _) in sources.iter() {
            stems.insert(stem(path));

            let depth = enclosing_folders(path).count();
            let least = least_depths.entry(file_name(path)).or_insert(depth);
            *least = depth.min(*least);

            if Sources::is_manifest_name(file_name(path)) {
                inner_worlds.extend(enclosing_folders(path).last());
            }
        }
        Self {
            stems,
            least_depths,
            inner_worlds,
        }
    }

    fn signs(&self, path: &str) -> usize {
        let marks = path
            .to_lowercase()
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| MARKS.contains(word))
            .count();
        let likenesses = [
            self.extends_a_name(path),
            self.has_a_namesake_above(path),
            self.lies_by_another_manifest(path),
        ];
        marks + likenesses.into_iter().filter(|&holds| holds).count()
    }

    /// As `cast (2).ron` does beside `cast.ron`.
    fn extends_a_name(&self, path: &str) -> bool {
        let stem = stem(path);
        stem.char_indices()
            .any(|(end, _)| self.stems.contains(&stem[..end]))
    }

    /// As `monday/cast.ron` has in `cast.ron`.
    fn has_a_namesake_above(&self, path: &str) -> bool {
        self.least_depths[file_name(path)] < enclosing_folders(path).count()
    }

    fn lies_by_another_manifest(&self, path: &str) -> bool {
        enclosing_folders(path).any(|folder| self.inner_worlds.contains(folder))
    }
}

/// A path without its extension.
fn stem(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}
