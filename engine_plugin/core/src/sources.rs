//! The files of a world, as text.

use std::{fs, io, path::Path, sync::Arc};

use crate::{
    diagnostic::{Diagnostic, Diagnostics, Problem},
    limits,
    span::{Place, SourceFile, Span},
};

/// The name of the file that marks a folder as a world.
pub const MANIFEST: &str = "world.ron";

/// The text of every file in a world, in order of path.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sources {
    pub(crate) files: Vec<Arc<SourceFile>>,
}

impl Sources {
    /// Adds or replaces a file. `path` is relative to the world's folder, with `/` between its
    /// parts.
    pub fn insert(&mut self, path: &str, bytes: impl AsRef<[u8]>) {
        match Self::decode(bytes.as_ref()) {
            Ok(text) => self.put(SourceFile::new(path, text)),
            Err(reason) => self.insert_unreadable(path, reason),
        }
    }

    /// [`insert`](Self::insert), for chaining.
    #[must_use]
    pub fn with(mut self, path: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.insert(path, bytes);
        self
    }

    /// Notes a file that exists but could not be read, so that compiling reports it.
    #[doc(hidden)]
    pub fn insert_unreadable(&mut self, path: &str, reason: impl ToString) {
        let mut file = SourceFile::new(path, String::new());
        file.unreadable = Some(reason.to_string());
        self.put(file);
    }

    /// Adds or replaces a file, keeping the order of paths.
    fn put(&mut self, file: SourceFile) {
        let position = self
            .files
            .binary_search_by(|other| other.path.cmp(&file.path));
        match position {
            Ok(at) => self.files[at] = Arc::new(file),
            Err(at) => self.files.insert(at, Arc::new(file)),
        }
    }

    /// Decodes UTF-8 or UTF-16, with or without a byte-order mark. The error says what the bytes
    /// seem to be.
    pub fn decode(bytes: &[u8]) -> Result<String, String> {
        if bytes.len() > limits::FILE_BYTES {
            return Err(too_large());
        }

        match bytes {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
                Err("it is UTF-32; save it as UTF-8".to_owned())
            }
            [0xff, 0xfe, rest @ ..] => decode_utf16(rest, u16::from_le_bytes),
            [0xfe, 0xff, rest @ ..] => decode_utf16(rest, u16::from_be_bytes),
            // RON opens with an ASCII character, so without a mark its zero byte gives UTF-16 away.
            [1..=255, 0, ..] => decode_utf16(bytes, u16::from_le_bytes),
            [0, 1..=255, ..] => decode_utf16(bytes, u16::from_be_bytes),
            _ => decode_utf8(bytes),
        }
    }

    /// Each file's path and text.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files
            .iter()
            .map(|file| (file.path.as_str(), file.text.as_str()))
    }

    /// Ties a span to its file's text. A span in no file falls on an empty manifest.
    pub(crate) fn place(&self, span: Span) -> Place {
        let file = match self.files.get(span.file as usize) {
            Some(file) => file.clone(),
            None => Arc::new(SourceFile::new(MANIFEST, String::new())),
        };

        let start = file.text.floor_char_boundary(span.start as usize);
        let end = file
            .text
            .floor_char_boundary(span.end.max(span.start) as usize);
        Place {
            file,
            range: start..end,
        }
    }

    /// Ties each problem to its place.
    pub(crate) fn report(&self, problems: impl IntoIterator<Item = Problem>) -> Diagnostics {
        problems
            .into_iter()
            .map(|problem| Diagnostic {
                severity: problem.severity,
                message: problem.message,
                help: problem.help,
                place: self.place(problem.span),
            })
            .collect()
    }
}

// Reading a folder. A host with its own file system applies the same rules through the hidden
// methods.
impl Sources {
    /// Reads the world at `path`: a folder, or the manifest in it. This is the only I/O in the
    /// crate.
    ///
    /// Links are not followed, so a world can't reach outside its folder. A file that can't be
    /// read becomes an error when the world is compiled.
    pub fn read(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        let folder = Self::folder_of(path);
        if !path.exists() || !folder.join(MANIFEST).is_file() {
            let near = if folder.join(format!("{MANIFEST}.txt")).is_file() {
                ", not world.ron.txt"
            } else {
                ""
            };
            let message = format!(
                "{} is not a world: expected a folder with a {MANIFEST} in it{near}",
                path.display()
            );
            return Err(io::Error::new(io::ErrorKind::NotFound, message));
        }

        let mut sources = Self::default();
        sources.read_folder(folder, "", &mut 0);
        Ok(sources)
    }

    /// The folder of the world at `path`, which may name the folder or its manifest.
    #[doc(hidden)]
    pub fn folder_of(path: &Path) -> &Path {
        match path.parent().filter(|_| path.ends_with(MANIFEST)) {
            Some(parent) if parent.as_os_str().is_empty() => Path::new("."),
            Some(parent) => parent,
            None => path,
        }
    }

    /// Adds all the content below `folder`, whose path inside the world is `prefix`.
    fn read_folder(&mut self, folder: &Path, prefix: &str, seen: &mut usize) {
        let entries = match fs::read_dir(folder) {
            Ok(entries) => entries,
            Err(error) => {
                self.insert_unreadable(prefix, error);
                return;
            }
        };

        for entry in entries.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let Ok(metadata) = entry.metadata() else {
                continue;
            };

            // A link to a folder goes on to `admit`, so that it is reported and not passed over.
            let is_folder = metadata.is_dir() || (metadata.is_symlink() && entry.path().is_dir());
            let is_wanted = is_folder || Self::is_content(&name);
            if Self::is_hidden(&name) || !is_wanted {
                continue;
            }

            let path = format!("{prefix}{name}");
            if !self.admit(&path, Some(metadata.file_type()), seen) {
                continue;
            }

            if metadata.is_dir() {
                self.read_folder(&entry.path(), &format!("{path}/"), seen);
            } else if metadata.len() > limits::FILE_BYTES as u64 {
                self.insert_unreadable(&path, too_large());
            } else {
                match fs::read(entry.path()) {
                    Ok(bytes) => self.insert(&path, bytes),
                    Err(error) => self.insert_unreadable(&path, error),
                }
            }
        }
    }

    /// Whether a world may hold this file or folder besides the `seen` before it. If not,
    /// compiling will say why.
    #[doc(hidden)]
    pub fn admit(&mut self, path: &str, kind: Option<fs::FileType>, seen: &mut usize) -> bool {
        *seen += 1;
        if *seen > limits::FILES {
            let reason = format!(
                "a world may have at most {} files and folders",
                limits::FILES
            );
            self.insert_unreadable(MANIFEST, reason);
            return false;
        }

        let reason = if path.matches('/').count() > limits::NESTING {
            format!("folders may be nested at most {} deep", limits::NESTING)
        } else if path.to_ascii_lowercase().ends_with(".ron.txt") {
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
    #[doc(hidden)]
    pub fn is_hidden(name: &str) -> bool {
        name.starts_with(['.', '#', '~'])
    }

    /// Whether a file of this name is part of the world, or was meant to be when Notepad added
    /// `.txt`.
    #[doc(hidden)]
    pub fn is_content(name: &str) -> bool {
        let lowercase = name.to_ascii_lowercase();
        let is_ron = lowercase.ends_with(".ron") || lowercase.ends_with(".ron.txt");
        is_ron && !Self::is_hidden(name)
    }
}

fn decode_utf8(bytes: &[u8]) -> Result<String, String> {
    match str::from_utf8(bytes) {
        Ok(text) => Ok(text.trim_start_matches('\u{feff}').to_owned()),
        Err(error) => {
            let valid = &bytes[..error.valid_up_to()];
            let line = valid.split(|&byte| byte == b'\n').count();
            Err(format!(
                "line {line} is not UTF-8; it may be Windows-1252, so save it as UTF-8"
            ))
        }
    }
}

/// `to_unit` gives the byte order.
fn decode_utf16(bytes: &[u8], to_unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let units = pairs.iter().copied().map(to_unit);
    let text: Result<String, _> = char::decode_utf16(units).collect();
    match text {
        Ok(text) if odd_byte.is_empty() => Ok(text),
        _ => Err("it is damaged UTF-16; save it as UTF-8".to_owned()),
    }
}

fn too_large() -> String {
    format!("it is larger than {} MB", limits::FILE_BYTES >> 20)
}
