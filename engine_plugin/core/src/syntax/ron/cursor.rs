//! Steps through the characters of a file.

use unicode_ident::is_xid_continue;

use super::Parser;
use crate::{
    diagnostic::Problem,
    name::is_word_char,
    span::Span,
    syntax::node::{OtherKind, Value},
};

impl<'a> Parser<'a> {
    pub(super) fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    pub(super) fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    /// The source from `start` to here, as it stands.
    pub(super) fn since(&self, start: usize) -> &'a str {
        &self.source[start..self.at]
    }

    /// Takes a name, which may be empty, and returns it without any `r#`.
    pub(super) fn identifier(&mut self) -> &'a str {
        if self.opens_raw_identifier() {
            self.at += "r#".len();
            self.take_while(is_raw_identifier_char)
        } else {
            self.take_while(is_identifier_char)
        }
    }

    pub(super) fn opens_raw_identifier(&self) -> bool {
        self.rest()
            .strip_prefix("r#")
            .is_some_and(|name| name.starts_with(is_raw_identifier_char))
    }

    pub(super) fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !keep(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    pub(super) fn eat(&mut self, c: char) -> bool {
        let found = self.rest().starts_with(c);
        if found {
            self.at += c.len_utf8();
        }
        found
    }

    pub(super) fn eat_str(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text);
        if found {
            self.at += text.len();
        }
        found
    }

    /// The value from `start` to here, which no field takes.
    pub(super) fn other(&self, kind: OtherKind, start: usize) -> Value {
        Value::Other(kind, self.since(start).to_owned())
    }

    /// The span from `start` to here.
    pub(super) fn span(&self, start: usize) -> Span {
        Span {
            file: self.file,
            start: start as u32,
            end: self.at as u32,
        }
    }

    /// The span of the next character.
    pub(super) fn here(&self) -> Span {
        let length = self.peek().map_or(0, char::len_utf8);
        Span {
            file: self.file,
            start: self.at as u32,
            end: (self.at + length) as u32,
        }
    }

    /// The problem that the next character is not `what`.
    pub(super) fn expected(&self, what: &str) -> Problem {
        let found = match self.peek() {
            Some(c) => format!("`{c}`"),
            None => "the end of the file".to_owned(),
        };
        Problem::error(self.here(), format!("expected {what}, found {found}"))
    }
}

/// Whether RON allows this in a name, or a world allows it in an id, which may stand bare.
pub(super) fn is_identifier_char(c: char) -> bool {
    is_word_char(c) || is_xid_continue(c)
}

fn is_raw_identifier_char(c: char) -> bool {
    is_identifier_char(c) || matches!(c, '.' | '+' | '-')
}
