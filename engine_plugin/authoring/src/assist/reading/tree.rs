//! A tree for any text, in which whatever was left open is closed where that seems likeliest.

use std::ops::Range;

use cif_core::language;

use super::tokens::{self, Token};

/// Deeper brackets are ignored, which bounds every walk of the tree.
const DEEPEST: usize = 64;

/// A file.
pub(crate) struct Tree<'a> {
    /// A list of whatever stands at the top.
    pub root: Node<'a>,
    /// The offsets at which a cursor is in a comment.
    pub comments: Vec<Range<usize>>,
}

/// What sort of value a [`Node`] is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    Text,
    List,
    Map,
    Record,
}

/// A value.
pub(crate) struct Node<'a> {
    pub kind: Kind,
    /// A word, a record's name, or a string as it is written between its quotes.
    pub text: &'a str,
    pub start: usize,
    /// What lies between its brackets or quotes, or all of a word.
    pub inside: Range<usize>,
    pub entries: Vec<Entry<'a>>,
}

/// What stands between two commas.
#[derive(Default)]
pub(crate) struct Entry<'a> {
    pub start: usize,
    pub key: Option<Node<'a>>,
    pub value: Option<Node<'a>>,
}

impl<'a> Node<'a> {
    fn new(kind: Kind, text: &'a str, start: usize, inside: Range<usize>) -> Self {
        Self {
            kind,
            text,
            start,
            inside,
            entries: Vec::new(),
        }
    }

    /// The values of its entries.
    pub(crate) fn values(&self) -> impl Iterator<Item = &Node<'a>> {
        self.entries.iter().filter_map(|entry| entry.value.as_ref())
    }

    /// The value of one of its fields.
    pub(crate) fn field(&self, name: &str) -> Option<&Node<'a>> {
        let entry = self
            .entries
            .iter()
            .find(|entry| entry.name() == Some(name))?;
        entry.value.as_ref().map(Node::unwrapped)
    }

    /// The word or string in one of its fields, or else nothing.
    pub(crate) fn text_of(&self, name: &str) -> &'a str {
        self.field(name).map_or("", |value| value.text)
    }

    /// The values of the list in one of its fields.
    pub(crate) fn list(&self, name: &str) -> Vec<&Node<'a>> {
        self.field(name)
            .map(|list| list.values().collect())
            .unwrap_or_default()
    }

    /// The id of something that is written in full or as an id alone.
    pub(crate) fn id(&self) -> &'a str {
        if self.kind == Kind::Record {
            self.text_of("id")
        } else {
            self.text
        }
    }

    /// Whether it is `Some(…)`, which means the same as what it holds.
    pub(crate) fn is_some(&self) -> bool {
        self.kind == Kind::Record && self.text == "Some"
    }

    /// Whether it is a word or a string.
    pub(crate) fn is_leaf(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Text)
    }

    fn unwrapped(&self) -> &Self {
        self.values()
            .next()
            .filter(|_| self.is_some())
            .unwrap_or(self)
    }

    fn begin_entry(&mut self, start: usize) {
        self.entries.push(Entry {
            start,
            ..Entry::default()
        });
    }

    fn add(&mut self, value: Self) {
        // A comma is missing.
        if self.entries.last().is_none_or(|last| last.value.is_some()) {
            self.begin_entry(value.start);
        }
        if let Some(last) = self.entries.last_mut() {
            last.value = Some(value);
        }
    }

    /// Makes the latest value a key, on meeting a colon.
    fn make_key(&mut self) {
        let Some(key) = self.entries.last_mut().and_then(|last| last.value.take()) else {
            return;
        };

        // The field before it has no value yet.
        if self.entries.last().is_some_and(|last| last.key.is_some()) {
            self.begin_entry(key.start);
        }
        if let Some(last) = self.entries.last_mut() {
            last.key = Some(key);
        }
    }
}

impl<'a> Entry<'a> {
    /// The text of its key.
    pub(crate) fn name(&self) -> Option<&'a str> {
        self.key.as_ref().map(|key| key.text)
    }
}

impl<'a> Tree<'a> {
    /// Reads a file.
    pub(crate) fn read(text: &'a str) -> Self {
        let mut root = Node::new(Kind::List, "", 0, 0..text.len());
        root.begin_entry(0);

        let mut builder = Builder {
            text,
            root,
            open: Vec::new(),
        };
        let mut comments = Vec::new();
        let mut at = 0;
        while let Some((token, range)) = tokens::next(text, at) {
            at = range.end;
            match token {
                Token::Comment { is_open } => {
                    comments.push(range.start + 1..at + usize::from(is_open))
                }
                Token::Mark(mark) => builder.mark(mark, range.start),
                Token::Word => at = builder.word(range),
                Token::Text(inside) => {
                    let string = Node::new(Kind::Text, &text[inside.clone()], range.start, inside);
                    builder.top().add(string);
                }
            }
        }

        builder.close_to(0, text.len());
        Self {
            root: builder.root,
            comments,
        }
    }

    /// Its items, whether or not they are in a list.
    pub(crate) fn items(&self) -> Vec<&Node<'a>> {
        let mut items = Vec::new();
        for value in self.root.values() {
            match value.kind {
                Kind::List => items.extend(value.values()),
                _ => items.push(value),
            }
        }
        items
    }
}

struct Builder<'a> {
    text: &'a str,
    root: Node<'a>,
    open: Vec<Node<'a>>,
}

impl<'a> Builder<'a> {
    fn top(&mut self) -> &mut Node<'a> {
        self.open.last_mut().unwrap_or(&mut self.root)
    }

    fn mark(&mut self, mark: char, at: usize) {
        match mark {
            '(' => self.begin(Kind::Record, "", at, at + 1),
            '[' => self.begin(Kind::List, "", at, at + 1),
            '{' => self.begin(Kind::Map, "", at, at + 1),
            ')' => self.close(Kind::Record, at),
            ']' => self.close(Kind::List, at),
            '}' => self.close(Kind::Map, at),
            ',' => self.top().begin_entry(at + 1),
            ':' => self.top().make_key(),
            _ => {}
        }
    }

    /// Takes a word, or the record that it opens, and says where to read on.
    fn word(&mut self, range: Range<usize>) -> usize {
        let text = self.text;
        let word = &text[range.clone()];
        let start = range.start;
        let end = range.end;

        let Some(body) = text[end..].trim_start_matches(' ').strip_prefix('(') else {
            self.top().add(Node::new(Kind::Word, word, start, range));
            return end;
        };

        if language::item(word).is_some() {
            self.close_unfinished_item(start);
        }

        let inside = text.len() - body.len();
        self.begin(Kind::Record, word, start, inside);
        inside
    }

    /// An item that is indented no further than the open one comes after it, not inside it.
    fn close_unfinished_item(&mut self, start: usize) {
        let Some(depth) = self.open.iter().position(|node| node.kind == Kind::Record) else {
            return;
        };

        if let Some(new) = self.indent(start)
            && let Some(old) = self.indent(self.open[depth].start)
            && new <= old
        {
            self.close_to(depth, start - 1);
        }
    }

    /// The indent of something that opens its line.
    fn indent(&self, start: usize) -> Option<usize> {
        let before = self.text[..start].trim_end_matches([' ', '\t']);
        (before.is_empty() || before.ends_with('\n')).then_some(start - before.len())
    }

    fn begin(&mut self, kind: Kind, name: &'a str, start: usize, inside: usize) {
        if self.open.len() < DEEPEST {
            let mut node = Node::new(kind, name, start, inside..inside);
            node.begin_entry(inside);
            self.open.push(node);
        }
    }

    fn close(&mut self, kind: Kind, at: usize) {
        if let Some(depth) = self.open.iter().rposition(|node| node.kind == kind) {
            self.close_to(depth, at);
        }
    }

    fn close_to(&mut self, depth: usize, at: usize) {
        while self.open.len() > depth
            && let Some(mut node) = self.open.pop()
        {
            node.inside.end = at;
            self.top().add(node);
        }
    }
}
