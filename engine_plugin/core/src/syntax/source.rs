//! The files of a world, as text.

use std::{
    fs, io,
    ops::Range,
    path::Path,
    sync::{Arc, OnceLock},
};

use super::{Problem, Span};
use crate::{Diagnostic, Diagnostics, Place, limits};

/// The name of the file that marks a folder as a world.
pub const MANIFEST: &str = "world.ron";

/// The text of every file in a world, in order of path.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sources {
    pub(crate) files: Vec<Arc<SourceFile>>,
}

#[derive(Debug)]
pub(crate) struct SourceFile {
    pub path: String,
    pub text: String,
    /// Why the text is missing, if it is.
    pub unreadable: Option<String>,
    line_starts: OnceLock<Vec<usize>>,
}

impl Sources {
    /// Reads the world at `path`: a folder, or the manifest in it. This is the only I/O in the crate.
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

    fn read_folder(&mut self, folder: &Path, prefix: &str, seen: &mut usize) {
        let entries = match fs::read_dir(folder) {
            Ok(entries) => entries,
            Err(error) => return self.insert_unreadable(prefix, error),
        };
        for entry in entries.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let path = format!("{prefix}{name}");
            let Ok(about) = entry.metadata() else {
                continue;
            };
            let linked_folder = about.is_symlink() && entry.path().is_dir();
            if Self::is_hidden(&name)
                || !(about.is_dir() || linked_folder || Self::is_content(&name))
            {
                continue;
            }
            if !self.admit(&path, Some(about.file_type()), seen) {
                continue;
            } else if about.is_dir() {
                self.read_folder(&entry.path(), &format!("{path}/"), seen);
            } else if about.len() > limits::FILE_BYTES as u64 {
                self.insert_unreadable(&path, too_large());
            } else {
                match fs::read(entry.path()) {
                    Ok(bytes) => self.insert(&path, bytes),
                    Err(error) => self.insert_unreadable(&path, error),
                }
            }
        }
    }

    /// Whether a world may hold this file or folder besides the `seen` before it. If not, compiling will say why.
    #[doc(hidden)]
    pub fn admit(&mut self, path: &str, kind: Option<fs::FileType>, seen: &mut usize) -> bool {
        *seen += 1;
        if *seen > limits::FILES {
            self.insert_unreadable(
                MANIFEST,
                format!(
                    "a world may have at most {} files and folders",
                    limits::FILES
                ),
            );
        } else if path.matches('/').count() > limits::NESTING {
            self.insert_unreadable(
                path,
                format!("folders may be nested at most {} deep", limits::NESTING),
            );
        } else if path.to_ascii_lowercase().ends_with(".ron.txt") {
            self.insert_unreadable(
                path,
                "its name ends in .txt; take that off, or start it with ~ to set it aside",
            );
        } else if kind.is_some_and(|kind| !kind.is_file() && !kind.is_dir()) {
            self.insert_unreadable(
                path,
                "it is a link or a device; a world holds only plain files",
            );
        } else {
            return true;
        }
        false
    }

    /// Whether a file or folder of this name is an editor's, and no part of the world.
    #[doc(hidden)]
    pub fn is_hidden(name: &str) -> bool {
        name.starts_with(['.', '#', '~'])
    }

    /// Whether a file of this name is part of the world, or was meant to be when Notepad added `.txt`.
    #[doc(hidden)]
    pub fn is_content(name: &str) -> bool {
        !Self::is_hidden(name)
            && [".ron", ".ron.txt"]
                .iter()
                .any(|end| name.to_ascii_lowercase().ends_with(end))
    }

    /// Adds or replaces a file. `path` is relative to the world's folder, with `/` between its parts.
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
        self.put(SourceFile {
            unreadable: Some(reason.to_string()),
            ..SourceFile::new(path, String::new())
        });
    }

    fn put(&mut self, file: SourceFile) {
        match self
            .files
            .binary_search_by(|other| other.path.cmp(&file.path))
        {
            Ok(at) => self.files[at] = Arc::new(file),
            Err(at) => self.files.insert(at, Arc::new(file)),
        }
    }

    /// Decodes UTF-8 or UTF-16, with or without a byte-order mark. The error says what the bytes seem to be.
    pub fn decode(bytes: &[u8]) -> Result<String, String> {
        let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
            let (pairs, odd) = bytes.as_chunks();
            let text: Result<String, _> =
                char::decode_utf16(pairs.iter().copied().map(unit)).collect();
            text.ok()
                .filter(|_| odd.is_empty())
                .ok_or_else(|| "it is damaged UTF-16; save it as UTF-8".to_owned())
        };
        match bytes {
            _ if bytes.len() > limits::FILE_BYTES => Err(too_large()),
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
                Err("it is UTF-32; save it as UTF-8".to_owned())
            }
            [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
            [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
            [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
            [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
            _ => match str::from_utf8(bytes) {
                Ok(text) => Ok(text.trim_start_matches('\u{feff}').to_owned()),
                Err(error) => {
                    let line = bytes[..error.valid_up_to()]
                        .split(|&byte| byte == b'\n')
                        .count();
                    Err(format!(
                        "line {line} is not UTF-8; it may be Windows-1252, so save it as UTF-8"
                    ))
                }
            },
        }
    }

    /// Each file's path and text.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files
            .iter()
            .map(|file| (file.path.as_str(), file.text.as_str()))
    }

    pub(crate) fn place(&self, span: Span) -> Place {
        let file = match self.files.get(span.file as usize) {
            Some(file) => file.clone(),
            None => Arc::new(SourceFile::new(MANIFEST, String::new())),
        };
        let at = |offset: u32| file.text.floor_char_boundary(offset as usize);
        Place {
            range: at(span.start)..at(span.end.max(span.start)),
            file,
        }
    }

    pub(crate) fn report(&self, problems: impl IntoIterator<Item = Problem>) -> Diagnostics {
        let locate = |Problem {
                          severity,
                          span,
                          message,
                          help,
                      }: Problem| Diagnostic {
            severity,
            message,
            help,
            place: self.place(span),
        };
        problems.into_iter().map(locate).collect()
    }
}

impl SourceFile {
    fn new(path: &str, text: String) -> Self {
        Self {
            path: path.to_owned(),
            text,
            unreadable: None,
            line_starts: OnceLock::new(),
        }
    }

    /// The number of the line that holds `offset`, and its extent without the line end.
    pub(crate) fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let starts = self.line_starts.get_or_init(|| {
            let ends = self.text.match_indices(['\n', '\r']);
            let ends = ends.filter(|&(at, _)| !self.text[at..].starts_with("\r\n"));
            std::iter::once(0)
                .chain(ends.map(|(at, _)| at + 1))
                .collect()
        });
        let number = starts.partition_point(|&start| start <= offset);
        let start = starts[number - 1];
        let end = starts.get(number).copied().unwrap_or(self.text.len());
        (
            number,
            start..start + self.text[start..end].trim_end_matches(['\n', '\r']).len(),
        )
    }
}

impl PartialEq for SourceFile {
    fn eq(&self, other: &Self) -> bool {
        (&self.path, &self.text, &self.unreadable) == (&other.path, &other.text, &other.unreadable)
    }
}

fn too_large() -> String {
    format!("it is larger than {} MB", limits::FILE_BYTES >> 20)
}
