//! The syntax tree of a RON file.

use std::ops::Range;

use crate::span::Span;

/// A RON value. It prints as RON, laid out for people to edit.
#[derive(Clone, Debug)]
pub struct Node {
    /// What it holds.
    pub value: Value,
    pub(crate) span: Span,
}

/// What a [`Node`] holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Value {
    /// `"text"`.
    Text(Text),
    /// `-3`.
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
        match self.name().len() as u32 {
            0 => self.span,
            length => Span {
                end: self.span.start + length,
                ..self.span
            },
        }
    }
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self {
            value,
            span: Span::default(),
        }
    }
}

/// A string that remembers where each of its bytes came from.
#[derive(Clone, Debug)]
pub struct Text {
    pub(crate) value: String,
    /// The contents, without quotes.
    pub(crate) span: Span,
    /// After each escape, the offset in `value` and the matching one in the file.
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
        Span {
            file: self.span.file,
            start: self.offset_in_file(range.start),
            end: self.offset_in_file(range.end),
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
