//! The cursor, and the text around it that a completion replaces.

use std::ops::Range;

use cif_core::syntax::is_word_char;

use super::{Completion, Completions};
use crate::assist::{
    Analysis,
    reading::{site::Site, tree::Tree},
};

/// All that is known of where completion was asked for.
pub(super) struct Cursor<'a> {
    pub analysis: &'a Analysis,
    pub path: &'a str,
    pub text: &'a str,
    pub offset: usize,
    pub tree: &'a Tree<'a>,
    pub site: Site<'a>,
}

impl Cursor<'_> {
    /// The word that it is on, with any `@` or category. It may be empty.
    pub(super) fn word(&self) -> Range<usize> {
        let before = self.text[..self.offset].trim_end_matches(|c| is_word_char(c) || c == '.');
        let before = before.strip_suffix('@').unwrap_or(before);
        let after = self.text[self.offset..].trim_start_matches(is_word_char);
        before.len()..self.text.len() - after.len()
    }

    /// The text from `start` up to its word.
    pub(super) fn before_word(&self, start: usize) -> &str {
        self.text.get(start..self.word().start).unwrap_or("")
    }

    pub(super) fn replacing_word(&self, items: Vec<Completion>) -> Completions {
        Completions {
            range: self.word(),
            items,
        }
    }

    /// Replaces a name that may have spaces in it.
    pub(super) fn replacing_string(
        &self,
        inside: &Range<usize>,
        items: Vec<Completion>,
    ) -> Completions {
        let typed = &self.text[inside.start..self.offset];
        let start = inside.start + typed.rfind(['\n', '\r']).map_or(0, |at| at + 1);

        // Without its closing quote, a string runs on over text that must be kept.
        let rest = &self.text[self.offset..inside.end];
        let runs_on = rest.contains([',', ':', ')', ']', '}', '\n', '\r']);
        let end = if runs_on { self.word().end } else { inside.end };

        Completions {
            range: start..end,
            items,
        }
    }
}
