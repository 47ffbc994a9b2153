//! Passes over what means nothing to a world: white space, comments and attributes.

use super::Parser;
use crate::diagnostic::{Parsed, Problem};

impl Parser<'_> {
    /// Passes over white space and comments.
    pub(super) fn skip_blank(&mut self) -> Parsed<()> {
        loop {
            self.take_while(is_space);
            if self.rest().starts_with("//") {
                self.take_while(|c| c != '\n' && c != '\r');
            } else if self.rest().starts_with("/*") {
                self.block_comment()?;
            } else {
                return Ok(());
            }
        }
    }

    /// Passes over `/* … */`, which may nest.
    fn block_comment(&mut self) -> Parsed<()> {
        let opening = self.here();
        if let Some(length) = block_comment_length(self.rest()) {
            self.at += length;
            return Ok(());
        }

        self.at = self.source.len();
        Err(Problem::error(
            opening,
            "this comment is never closed by `*/`",
        ))
    }

    /// Passes over `#![enable(…)]` and its like, which other RON tools may need.
    pub(super) fn skip_attributes(&mut self) -> Parsed<()> {
        loop {
            self.skip_blank()?;
            let start = self.at;
            if !(self.eat('#') && self.eat_token('!') && self.eat_token('[')) {
                self.at = start;
                return Ok(());
            }

            // An attribute that RON doesn't define ends at the first `]`.
            let inside = self.at;
            if !self.eat_attribute() {
                self.at = inside;
                self.take_while(|c| c != ']');
                self.eat(']');
            }
        }
    }

    /// Takes `name = "text"]` or `name(a, b)]`, where a string or a comment may hold a `]`.
    fn eat_attribute(&mut self) -> bool {
        if !self.eat_name() {
            return false;
        }

        let has_value = if self.eat_token('=') {
            self.skip_blank().is_ok() && self.opens_string() && self.string().is_ok()
        } else if self.eat_token('(') {
            while self.eat_name() && self.eat_token(',') {}
            self.eat_token(')')
        } else {
            false
        };
        has_value && self.eat_token(']')
    }

    fn eat_name(&mut self) -> bool {
        self.skip_blank().is_ok() && !self.identifier().is_empty()
    }

    /// Takes `c`, and any blanks before it.
    fn eat_token(&mut self, c: char) -> bool {
        self.skip_blank().is_ok() && self.eat(c)
    }
}

/// The length in bytes of the `/* … */` that opens `text`, with any that nest in it. `None` if it is
/// never closed.
pub fn block_comment_length(text: &str) -> Option<usize> {
    let mut depth = 1;
    let mut at = "/*".len();
    while depth > 0 {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => {
                depth += 1;
                at += 2;
            }
            b"*/" => {
                depth -= 1;
                at += 2;
            }
            _ => at += 1,
        }
    }
    Some(at)
}

/// RON counts the marks of writing direction as white space, though Unicode does not.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}')
}
