//! Converts between the protocol's lines and columns and the library's byte offsets.

use std::ops;

use gen_lsp_types::{Position, Range};

/// What a column counts.
#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Utf8,
    Utf16,
}

impl Encoding {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "utf-8",
            Self::Utf16 => "utf-16",
        }
    }

    fn width(self, character: char) -> usize {
        match self {
            Self::Utf8 => character.len_utf8(),
            Self::Utf16 => character.len_utf16(),
        }
    }
}

/// The lines of a text as the editor holds it.
///
/// `Sources` drops a byte-order mark, so offsets count from after one. Columns count the mark, if
/// the editor sent it. Whatever is out of bounds is moved to the nearest place that is not.
pub(super) struct Lines<'a> {
    text: &'a str,
    mark_bytes: usize,
    starts: Vec<usize>,
    encoding: Encoding,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str, encoding: Encoding) -> Self {
        let mut starts = vec![0];
        for (at, _) in text.match_indices(['\n', '\r']) {
            if !text[at..].starts_with("\r\n") {
                starts.push(at + 1);
            }
        }

        Self {
            text,
            mark_bytes: text.len() - text.trim_start_matches('\u{feff}').len(),
            starts,
            encoding,
        }
    }

    /// The text that offsets count into.
    pub(super) fn body(&self) -> &'a str {
        &self.text[self.mark_bytes..]
    }

    pub(super) fn offset(&self, position: Position) -> usize {
        self.index(position).saturating_sub(self.mark_bytes)
    }

    /// The place of a position in the editor's own text, mark and all.
    pub(super) fn index(&self, position: Position) -> usize {
        let Some(&start) = self.starts.get(position.line as usize) else {
            return self.text.len();
        };

        let mut column = 0;
        for (at, character) in self.text[start..].char_indices() {
            column += self.encoding.width(character);
            if column > position.character as usize || matches!(character, '\n' | '\r') {
                return start + at;
            }
        }
        self.text.len()
    }

    pub(super) fn position(&self, offset: usize) -> Position {
        let index = self.text.floor_char_boundary(offset + self.mark_bytes);
        let line = self.starts.partition_point(|&start| start <= index) - 1;

        let before = self.text[self.starts[line]..index].trim_end_matches('\r');
        let column: usize = before.chars().map(|it| self.encoding.width(it)).sum();
        Position {
            line: line as u32,
            character: column as u32,
        }
    }

    pub(super) fn range(&self, range: &ops::Range<usize>) -> Range {
        Range {
            start: self.position(range.start),
            end: self.position(range.end),
        }
    }
}
