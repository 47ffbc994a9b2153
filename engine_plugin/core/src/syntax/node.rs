//! The syntax tree of a RON file.

use std::ops::Range;

use crate::span::Span;

/// A RON value. It prints as RON, laid out for people to edit.
#[derive(Clone, Debug)]
pub struct Node {
    /// What it holds.
    pub value: Value,
    pub(crate) span: Span,
    /// Its name was written after an `r#`.
    pub(crate) is_raw: bool,
}

/// What a [`Node`] holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Value {
    /// `"text"`.
    Text(Text),
    /// `-3`, or a whole number in any other spelling: `0xff`, `7u8`, `2.0`, `b'a'`.
    Number(i64),
    /// `Directed`, `true` or a bare role.
    Word(String),
    /// `[a, b]`.
    List(Vec<Node>),
    /// `{a: b}`.
    Map(Vec<(Node, Node)>),
    /// `Name(a, b)`; the name may be empty.
    Tuple(String, Vec<Node>),
    /// `Name(field: a)`; the name may be empty.
    Struct(String, Vec<(Text, Node)>),
    /// RON that no field takes, as it was written.
    Other(OtherKind, String),
}

/// The kinds of RON value that a world has no use for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OtherKind {
    /// `1.5` or `-inf`. Without a sign, `inf` and `NaN` are words, since a role may be so named.
    Float,
    /// A whole number too large for [`Value::Number`].
    HugeNumber,
    /// `'a'`.
    Char,
    /// `b"text"`.
    Bytes,
    /// `1..5`.
    Range,
}

impl Node {
    /// A string.
    pub fn text(text: impl AsRef<str>) -> Self {
        Value::Text(text.as_ref().into()).into()
    }

    /// A bare word.
    pub fn word(word: impl ToString) -> Self {
        Value::Word(word.to_string()).into()
    }

    /// A whole number.
    pub fn number(number: impl Into<i64>) -> Self {
        Value::Number(number.into()).into()
    }

    /// A list.
    pub fn list(items: impl IntoIterator<Item = Node>) -> Self {
        Value::List(items.into_iter().collect()).into()
    }

    /// A list of strings.
    pub fn texts(items: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self::list(items.into_iter().map(Self::text))
    }

    /// A struct with no fields yet.
    pub fn record(name: &str) -> Self {
        Value::Struct(name.to_owned(), Vec::new()).into()
    }

    /// This struct with one more field, unless the value is `None` or an empty list.
    #[must_use]
    pub fn with(mut self, field: &str, value: impl Into<Option<Node>>) -> Self {
        let Some(node) = value.into() else {
            return self;
        };
        if matches!(&node.value, Value::List(items) if items.is_empty()) {
            return self;
        }

        if let Value::Struct(_, fields) = &mut self.value {
            fields.push((field.into(), node));
        }
        self
    }

    /// The name in front of a struct or tuple, or the word itself; otherwise empty.
    pub fn name(&self) -> &str {
        match &self.value {
            Value::Struct(name, _) | Value::Tuple(name, _) | Value::Word(name) => name,
            _ => "",
        }
    }

    /// Its bytes in the text that it was parsed from.
    pub fn range(&self) -> Range<usize> {
        self.span.start as usize..self.span.end as usize
    }

    /// A field of a struct.
    pub fn field(&self, name: &str) -> Option<&Node> {
        let Value::Struct(_, fields) = &self.value else {
            return None;
        };
        fields
            .iter()
            .find(|(key, _)| key.value == name)
            .map(|(_, node)| node)
    }

    /// The span of the name if there is one, so that an error underlines a word and not a page.
    pub(crate) fn head(&self) -> Span {
        let start = self.span.start + self.name_prefix().len() as u32;
        match self.name().len() as u32 {
            0 => self.span,
            length => Span {
                start,
                end: start + length,
                ..self.span
            },
        }
    }

    /// What was written before its name.
    pub(crate) fn name_prefix(&self) -> &'static str {
        if self.is_raw { "r#" } else { "" }
    }

    /// What it is, in a few words that can follow "found".
    pub(crate) fn description(&self) -> String {
        match &self.value {
            Value::Text(text) => format!("the text \"{}\"", opening(text.as_str())),
            Value::Number(number) => format!("the number {number}"),
            Value::Word(word) => format!("`{}`", opening(word)),
            Value::List(_) => "a list".to_owned(),
            Value::Map(_) => "a map".to_owned(),
            Value::Tuple(name, items) => match items.len() {
                0 => format!("`{}()`", opening(name)),
                1 => format!("`{}(…)` with 1 value", opening(name)),
                count => format!("`{}(…)` with {count} values", opening(name)),
            },
            Value::Struct(name, fields) => {
                let first = fields.first().map_or("field", |(key, _)| key.as_str());
                format!("`{}({}: …)`", opening(name), opening(first))
            }
            Value::Other(kind, written) => {
                let noun = match kind {
                    OtherKind::Float | OtherKind::HugeNumber => "number",
                    OtherKind::Char => "character",
                    OtherKind::Bytes => "byte string",
                    OtherKind::Range => "range",
                };
                format!("the {noun} `{}`", opening(written))
            }
        }
    }
}

/// As much of `text` as suits a message of one line.
fn opening(text: &str) -> String {
    const MOST_CHARS: usize = 40;

    let chars = text.chars().take_while(|c| !c.is_control());
    let mut shown: String = chars.take(MOST_CHARS).collect();
    if shown.len() < text.len() {
        shown.push('…');
    }
    shown
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self {
            value,
            span: Span::default(),
            is_raw: false,
        }
    }
}

/// A string that remembers where each of its bytes came from.
#[derive(Clone, Debug)]
pub struct Text {
    pub(crate) value: String,
    /// The contents, without quotes.
    pub(crate) span: Span,
    /// After each escape, the offset in `value` and the matching one in the file. Where some of
    /// the file is dropped, one offset in `value` has two: before the gap, and after it.
    pub(crate) shifts: Vec<(u32, u32)>,
}

impl Text {
    /// The text, with escapes resolved.
    pub fn as_str(&self) -> &str {
        &self.value
    }

    /// The bytes, in the text that it was parsed from, of a part of this string.
    pub fn source_range(&self, part: Range<usize>) -> Range<usize> {
        let span = self.span_of(part);
        span.start as usize..span.end as usize
    }

    /// Where a part of this string was written.
    pub(crate) fn span_of(&self, range: Range<usize>) -> Span {
        let start = self.offset_in_file(range.start);
        Span {
            file: self.span.file,
            start,
            end: self.end_in_file(range.end).max(start),
        }
    }

    /// A part that ends at a gap, such as a continued line, stops before it.
    fn end_in_file(&self, offset: usize) -> u32 {
        let passed = self
            .shifts
            .partition_point(|&(at, _)| (at as usize) < offset);
        match self.shifts.get(passed) {
            Some(&(at, in_file)) if at as usize == offset => in_file,
            _ => self.offset_in_file(offset),
        }
    }

    /// Between escapes the string and the file run in step, so this counts on from the last one.
    fn offset_in_file(&self, offset: usize) -> u32 {
        let passed = self
            .shifts
            .partition_point(|&(at, _)| at as usize <= offset);
        match self.shifts[..passed].last() {
            Some(&(in_value, in_file)) => in_file + offset as u32 - in_value,
            None => self.span.start + offset as u32,
        }
    }
}

impl From<&str> for Text {
    fn from(value: &str) -> Self {
        let span = Span {
            file: 0,
            start: 0,
            end: value.len() as u32,
        };
        Self {
            value: value.to_owned(),
            span,
            shifts: Vec::new(),
        }
    }
}
