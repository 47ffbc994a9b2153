//! Where in a world's text something was written.

use std::{
    fmt,
    ops::Range,
    sync::{Arc, OnceLock},
};

/// A stretch of one file of the sources, in bytes. It is small enough to keep on everything, and
/// becomes a [`Place`] when it has to be shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    /// The file's position among the sources.
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Where to report what concerns a file as a whole.
    pub(crate) fn start_of(file: u32) -> Self {
        Self {
            file,
            ..Self::default()
        }
    }

    /// Whether another span starts within this one.
    pub(crate) fn contains(self, other: Self) -> bool {
        self.file == other.file && (self.start..self.end).contains(&other.start)
    }

    /// From the start of this span to the end of `last`.
    pub(crate) fn to(self, last: Self) -> Self {
        Self {
            end: last.end.max(self.start),
            ..self
        }
    }
}

/// A stretch of one file. It prints as `path:line:column`.
#[derive(Clone)]
pub struct Place {
    pub(crate) file: Arc<SourceFile>,
    pub(crate) range: Range<usize>,
}

impl Place {
    /// The file's path inside the world's folder.
    pub fn path(&self) -> &str {
        &self.file.path
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        let (number, _) = self.file.line_at(self.range.start);
        number
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        let (_, line) = self.file.line_at(self.range.start);
        self.file.chars_before(self.range.start) - self.file.chars_before(line.start) + 1
    }

    /// Byte offsets into the decoded text of the file.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// The text at this place.
    pub fn text(&self) -> &str {
        &self.file.text[self.range()]
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", self.path(), self.line(), self.column())
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// How many bytes lie between a file's running counts of characters.
const BLOCK: usize = 256;

/// One file of a world, decoded.
#[derive(Debug)]
pub(crate) struct SourceFile {
    pub path: String,
    pub text: String,
    /// Why the text is missing, if it is.
    pub unreadable: Option<String>,
    /// Found on first use, since most files never have a place shown.
    line_starts: OnceLock<Vec<usize>>,
    /// How many characters start before each block, so that a column costs no more to find on a
    /// long line than on a short one.
    char_counts: OnceLock<Vec<usize>>,
}

impl SourceFile {
    pub(crate) fn new(path: &str, text: String) -> Self {
        Self {
            path: path.to_owned(),
            text,
            unreadable: None,
            line_starts: OnceLock::new(),
            char_counts: OnceLock::new(),
        }
    }

    /// The number of the line that holds `offset`, and its extent without the line end.
    pub(crate) fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let starts = self.line_starts.get_or_init(|| line_starts(&self.text));
        let number = starts.partition_point(|&start| start <= offset);

        let start = starts[number - 1];
        let next_start = starts.get(number).copied().unwrap_or(self.text.len());
        let line = self.text[start..next_start].trim_end_matches(['\n', '\r']);
        (number, start..start + line.len())
    }

    fn chars_before(&self, offset: usize) -> usize {
        let bytes = self.text.as_bytes();
        let counts = self.char_counts.get_or_init(|| char_counts(bytes));
        let block = offset / BLOCK;
        counts[block] + chars_starting_in(&bytes[block * BLOCK..offset])
    }
}

impl PartialEq for SourceFile {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path && self.text == other.text && self.unreadable == other.unreadable
    }
}

/// The offset of each line. A line ends with `\n`, `\r\n` or a lone `\r`.
fn line_starts(text: &str) -> Vec<usize> {
    let mut starts = vec![0];
    for (at, _) in text.match_indices(['\n', '\r']) {
        if !text[at..].starts_with("\r\n") {
            starts.push(at + 1);
        }
    }
    starts
}

/// The number of characters that start before each block, and then in all.
fn char_counts(bytes: &[u8]) -> Vec<usize> {
    let mut counts = vec![0];
    let mut total = 0;
    for block in bytes.chunks(BLOCK) {
        total += chars_starting_in(block);
        counts.push(total);
    }
    counts
}

/// In UTF-8, every byte starts a character unless its top bits are `10`.
fn chars_starting_in(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte >> 6 != 0b10).count()
}
