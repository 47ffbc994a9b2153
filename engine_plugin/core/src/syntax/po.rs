//! Gettext's catalogues.
//!
//! The reader is our own because the `polib` crate keeps no places, and drops obsolete entries and
//! previous sources, which must outlive a rewrite.

mod read;

use std::fmt;

pub(crate) use self::read::parse_catalogue;
use super::node::Text;
use crate::span::Span;

/// Each character that is written as an escape, with the letter that follows the backslash.
const ESCAPES: [(char, char); 9] = [
    ('"', '"'),
    ('\\', '\\'),
    ('\n', 'n'),
    ('\r', 'r'),
    ('\t', 't'),
    ('\x07', 'a'),
    ('\x08', 'b'),
    ('\x0b', 'v'),
    ('\x0c', 'f'),
];

const FUZZY: &str = "fuzzy";

/// One message, or the comments that end a file. It prints as gettext's tools read it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    /// The translator's own, after `#`.
    pub comments: Vec<String>,
    /// What is said to the translator, after `#.`.
    pub notes: Vec<String>,
    /// After `#:`.
    pub places: Vec<String>,
    /// After `#,`.
    pub flags: Vec<String>,
    /// The keywords and strings after `#|`: what a stale translation was made from.
    pub previous: Vec<(String, Text)>,
    /// Each keyword, such as `msgid`, with its string.
    pub fields: Vec<(String, Text)>,
    /// Whether it is set aside behind `#~`.
    pub is_obsolete: bool,
    /// Its first keyword.
    pub span: Span,
}

impl Entry {
    pub(crate) fn field(&self, keyword: &str) -> Option<&Text> {
        let (_, text) = self.fields.iter().find(|(known, _)| known == keyword)?;
        Some(text)
    }

    pub(crate) fn id(&self) -> &str {
        self.field("msgctxt").map_or("", Text::as_str)
    }

    pub(crate) fn source(&self) -> &str {
        self.field("msgid").map_or("", Text::as_str)
    }

    pub(crate) fn translation(&self) -> Option<&Text> {
        self.field("msgstr").filter(|text| !text.value.is_empty())
    }

    /// Whether a translator has put anything into it.
    pub(crate) fn has_work(&self) -> bool {
        let is_translation = |(keyword, text): &(String, Text)| {
            keyword.starts_with("msgstr") && !text.value.is_empty()
        };
        self.fields.iter().any(is_translation) || !self.comments.is_empty()
    }

    pub(crate) fn is_header(&self) -> bool {
        let is_blank = self
            .field("msgid")
            .is_some_and(|source| source.value.is_empty());
        is_blank && self.field("msgctxt").is_none() && !self.is_obsolete
    }

    pub(crate) fn is_stale(&self) -> bool {
        self.flags.iter().any(|flag| flag == FUZZY)
    }

    /// The source that a stale translation was made from.
    pub(crate) fn made_from(&self) -> Option<&str> {
        let (_, source) = self
            .previous
            .iter()
            .find(|(keyword, _)| keyword == "msgid")?;
        self.is_stale().then(|| source.as_str())
    }

    pub(crate) fn mark_current(&mut self) {
        self.flags.retain(|flag| flag != FUZZY);
        self.previous.clear();
    }

    /// Notes that the translation was made from the source that the entry has now, unless it was stale already.
    pub(crate) fn mark_stale(&mut self) {
        if self.previous.is_empty() || !self.is_stale() {
            self.previous = vec![("msgid".to_owned(), self.source().into())];
        }
        if !self.is_stale() {
            self.flags.insert(0, FUZZY.to_owned());
        }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let flags = Vec::from_iter((!self.flags.is_empty()).then(|| self.flags.join(", ")));
        for (mark, texts) in [
            ("#", &self.comments),
            ("#.", &self.notes),
            ("#:", &self.places),
            ("#,", &flags),
        ] {
            for line in texts.iter().flat_map(|text| text.split(['\n', '\r'])) {
                writeln!(f, "{}", format!("{mark} {line}").trim_end())?;
            }
        }

        let (previous, own) = if self.is_obsolete {
            ("#~| ", "#~ ")
        } else {
            ("#| ", "")
        };
        for (margin, fields) in [(previous, &self.previous), (own, &self.fields)] {
            for (keyword, text) in fields {
                write_field(f, margin, keyword, text.as_str())?;
            }
        }
        Ok(())
    }
}

/// A string of several lines starts below its keyword.
fn write_field(f: &mut fmt::Formatter, margin: &str, keyword: &str, text: &str) -> fmt::Result {
    if !text.trim_end_matches('\n').contains('\n') {
        return writeln!(f, "{margin}{keyword} \"{}\"", escaped(text));
    }
    writeln!(f, "{margin}{keyword} \"\"")?;
    text.split_inclusive('\n')
        .try_for_each(|line| writeln!(f, "{margin}\"{}\"", escaped(line)))
}

fn escaped(text: &str) -> String {
    let mut written = String::new();
    for plain in text.chars() {
        match ESCAPES.iter().find(|&&(escaped, _)| escaped == plain) {
            Some(&(_, letter)) => written.extend(['\\', letter]),
            None => written.push(plain),
        }
    }
    written
}
