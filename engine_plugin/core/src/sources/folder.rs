//! Reads a world from a folder. A host with its own file system applies the same rules through the
//! hidden methods.

use std::{fs, io, path::Path};

use super::{
    MANIFEST, Sources, file_name,
    manifest::NAMED_MANIFEST_ENDING,
    too_large,
    walk::{Links, walk},
};
use crate::limits;

impl Sources {
    /// Reads the world at `path`: a folder, the manifest in it, or a [packed](Self::pack) `NAME.cif`.
    /// This is the only I/O in the crate.
    ///
    /// Links are not followed, so a world can't reach outside its folder. A file that can't be
    /// read becomes an error when the world is compiled.
    pub fn read(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        if Self::is_packed_name(path) && !path.is_dir() {
            return Self::read_packed(path);
        }
        if is_outranked_manifest(path) {
            let message = format!(
                "{} is not a world: the {MANIFEST} beside it is the manifest, \
                 so give that or its folder",
                path.display()
            );
            return Err(io::Error::new(io::ErrorKind::NotFound, message));
        }

        let folder = Self::folder_of(path);
        if !path.exists() || !has_manifest(folder) {
            let near =
                misnamed_manifest(folder).map_or(String::new(), |name| format!(", not {name}"));
            let message = format!(
                "{} is not a world: expected a folder with a {MANIFEST} \
                 or a NAME{NAMED_MANIFEST_ENDING} in it{near}",
                path.display()
            );
            return Err(io::Error::new(io::ErrorKind::NotFound, message));
        }

        let mut sources = Self::default();
        sources.read_folder(folder);
        Ok(sources)
    }

    /// The folder of the world at `path`, which may name the folder or its manifest.
    pub fn folder_of(path: &Path) -> &Path {
        let is_manifest = path.ends_with(MANIFEST) || is_named_manifest(path);
        match path.parent().filter(|_| is_manifest) {
            Some(parent) if parent.as_os_str().is_empty() => Path::new("."),
            Some(parent) => parent,
            None => path,
        }
    }

    /// Adds all the content below `root`.
    fn read_folder(&mut self, root: &Path) {
        let mut seen = 0;
        let found = walk(root, Links::List, |path| {
            !Self::is_hidden(file_name(path)) && self.admit(path, None, &mut seen)
        });

        for (path, entry) in found {
            match entry {
                Ok(full) => self.read_file(&path, &full, &mut seen),
                Err(error) if path.is_empty() => self.insert_unreadable("", error),
                Err(error) => self.insert_unreadable(&format!("{path}/"), error),
            }
        }
    }

    /// Adds the file at `full` as `path`, if it is content.
    fn read_file(&mut self, path: &str, full: &Path, seen: &mut usize) {
        let Ok(metadata) = full.symlink_metadata() else {
            return;
        };

        // A link to a folder goes on to `admit`, so that it is reported and not passed over.
        let name = file_name(path);
        let is_wanted = Self::is_content(name) || (metadata.is_symlink() && full.is_dir());
        if Self::is_hidden(name) || !is_wanted {
            return;
        }
        if !self.admit(path, Some(metadata.file_type()), seen) {
            return;
        }

        if metadata.len() > limits::FILE_BYTES as u64 {
            self.insert_unreadable(path, too_large());
            return;
        }
        match fs::read(full) {
            Ok(bytes) => self.insert(path, bytes),
            Err(error) => self.insert_unreadable(path, error),
        }
    }

    /// Whether a world may hold this file or folder besides the `seen` before it. If not,
    /// compiling will say why.
    #[doc(hidden)]
    pub fn admit(&mut self, path: &str, kind: Option<fs::FileType>, seen: &mut usize) -> bool {
        *seen += 1;
        if *seen == limits::FILES + 1 {
            let manifest = self.manifest_path().to_owned();
            let reason = format!(
                "a world may have at most {} files and folders",
                limits::FILES
            );
            self.insert_unreadable(&manifest, reason);
        }
        if *seen > limits::FILES {
            return false;
        }

        let reason = if path.matches('/').count() > limits::NESTING {
            format!("folders may be nested at most {} deep", limits::NESTING)
        } else if [".ron.txt", ".po.txt"]
            .iter()
            .any(|end| path.to_ascii_lowercase().ends_with(end))
        {
            "its name ends in .txt; take that off, or start it with ~ to set it aside".to_owned()
        } else if kind.is_some_and(|kind| !kind.is_file() && !kind.is_dir()) {
            "it is a link or a device; a world holds only plain files".to_owned()
        } else {
            return true;
        };
        self.insert_unreadable(path, reason);
        false
    }

    /// Whether a file or folder of this name is an editor's, and no part of the world.
    pub fn is_hidden(name: &str) -> bool {
        name.starts_with(['.', '#', '~'])
    }

    /// Whether a file of this name is part of the world, or was meant to be when Notepad added
    /// `.txt`.
    pub fn is_content(name: &str) -> bool {
        let lowercase = name.to_ascii_lowercase();
        let is_ron = lowercase.ends_with(".ron") || lowercase.ends_with(".ron.txt");
        (is_ron || Self::is_catalogue(name)) && !Self::is_hidden(name)
    }

    /// Whether a file of this name or path holds translations, and not RON.
    pub fn is_catalogue(name: &str) -> bool {
        let lowercase = name.to_ascii_lowercase();
        lowercase.ends_with(".po") || lowercase.ends_with(".po.txt")
    }
}

/// Several manifests count too, so that compiling can name them.
fn has_manifest(folder: &Path) -> bool {
    let is_named = |name: &String| name != MANIFEST && Sources::is_manifest_name(name);
    folder.join(MANIFEST).is_file() || file_names(folder).iter().any(is_named)
}

/// Whether this is a `NAME.world.ron`, with no `world.ron` beside it to make it ordinary content.
fn is_named_manifest(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Sources::is_manifest_name(&name) && !path.is_dir() && !path.with_file_name(MANIFEST).exists()
}

/// Whether this is a `NAME.world.ron` that a `world.ron` beside it makes ordinary content.
fn is_outranked_manifest(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_named = name != MANIFEST && Sources::is_manifest_name(&name);
    is_named && path.is_file() && path.with_file_name(MANIFEST).is_file()
}

/// A file in `folder` that was probably meant as its manifest, such as `World.ron`.
fn misnamed_manifest(folder: &Path) -> Option<String> {
    file_names(folder).into_iter().find(|name| {
        let lowercase = name.to_ascii_lowercase();
        let is_alike = lowercase.starts_with(MANIFEST) || lowercase.contains(NAMED_MANIFEST_ENDING);
        is_alike && !Sources::is_manifest_name(name)
    })
}

/// The names of the files that lie directly in a folder.
fn file_names(folder: &Path) -> Vec<String> {
    let files = Sources::walk(folder, |_| false);
    files.into_iter().map(|(name, _)| name).collect()
}
