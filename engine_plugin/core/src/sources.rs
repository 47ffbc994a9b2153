//! The files of a world, as text.

mod copies;
mod folder;
mod manifest;
mod packed;
mod walk;

use std::sync::Arc;

use crate::{
    diagnostic::{Diagnostic, Diagnostics, Problem},
    limits,
    span::{Place, SourceFile, Span},
};

/// The name of the file that marks a folder as a world. A folder without one may have one
/// `NAME.world.ron` in its place.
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
                misnomer: problem.misnomer,
            })
            .collect()
    }
}

/// The last part of a path inside a world.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The folders that a path inside a world lies in, outermost first, each with its closing `/`.
pub(crate) fn enclosing_folders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(move |(at, _)| &path[..=at])
}

fn decode_utf8(bytes: &[u8]) -> Result<String, String> {
    match str::from_utf8(bytes) {
        Ok(text) => Ok(text.trim_start_matches('\u{feff}').to_owned()),
        Err(_) if bytes.contains(&0) => Err("it is binary data, not text".to_owned()),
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
