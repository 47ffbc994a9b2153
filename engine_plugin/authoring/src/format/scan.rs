//! Cuts a file that has no syntax errors into tokens.
//!
//! The parser has found every literal, so quotes and numbers need no reading here. What lies
//! between literals is only names, punctuation, comments and attributes.

use std::ops::Range;

use cif_core::syntax::{self, Node, Value};

use super::token::{Gap, Kind, Token};

pub(super) struct Scanned<'a> {
    pub(super) tokens: Vec<Token<'a>>,
    /// The file's first line end between tokens.
    pub(super) line_end: &'static str,
}

/// `items` is what `text` parses to.
pub(super) fn scan<'a>(text: &'a str, items: &[Node]) -> Scanned<'a> {
    let mut literals = Vec::new();
    for item in items {
        find_literals(item, &mut literals);
    }
    let mut literals = literals.into_iter().peekable();

    let mut tokens = Vec::new();
    let mut line_end = None;
    let mut at = 0;
    loop {
        let rest = text[at..].trim_start_matches(is_space);
        let blank = &text[at..text.len() - rest.len()];
        line_end = line_end.or_else(|| first_line_end(blank));
        at += blank.len();
        if rest.is_empty() {
            break;
        }

        let (kind, length) = match literals.next_if(|literal| literal.start <= at) {
            Some(literal) => (Kind::Literal, literal.end.saturating_sub(at)),
            None => {
                let limit = literals.peek().map_or(text.len(), |literal| literal.start);
                next_token(&text[at..limit], blank)
            }
        };
        let written = rest[..length].trim_end_matches(is_space);
        tokens.push(Token::new(kind, written, gap(blank)));
        at += length;
    }

    let line_end = line_end.or_else(|| first_line_end(text)).unwrap_or("\n");
    Scanned { tokens, line_end }
}

/// Adds the bytes of each literal in `node`, in order.
fn find_literals(node: &Node, found: &mut Vec<Range<usize>>) {
    match &node.value {
        Value::Word(_) => {}
        Value::List(items) | Value::Tuple(_, items) => {
            for item in items {
                find_literals(item, found);
            }
        }
        Value::Map(pairs) => {
            for (key, value) in pairs {
                find_literals(key, found);
                find_literals(value, found);
            }
        }
        Value::Struct(_, fields) => {
            for (_, value) in fields {
                find_literals(value, found);
            }
        }
        _ => found.push(node.range()),
    }
}

/// The kind and length of the token that starts `text` and follows `blank`.
fn next_token(text: &str, blank: &str) -> (Kind, usize) {
    match text.as_bytes() {
        [b'(' | b'[' | b'{', ..] => (Kind::Open, 1),
        [b')' | b']' | b'}', ..] => (Kind::Close, 1),
        [b':', ..] => (Kind::Colon, 1),
        [b',', ..] => (Kind::Comma, 1),
        [b'#', ..] => (Kind::Attribute, attribute_length(text)),
        [b'/', b'*', ..] => (Kind::BlockComment, block_comment_length(text)),
        [b'/', b'/', ..] => {
            let padding = blank.len() - blank.trim_end_matches(' ').len();
            let length = line_comment_length(text.as_bytes());
            (Kind::LineComment { padding }, length)
        }
        _ => {
            let ends_word = |c: char| is_space(c) || "()[]{}:,/".contains(c);
            let end = text.char_indices().skip(1).find(|&(_, c)| ends_word(c));
            (Kind::Word, end.map_or(text.len(), |(at, _)| at))
        }
    }
}

fn line_comment_length(bytes: &[u8]) -> usize {
    let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
    end.unwrap_or(bytes.len())
}

fn block_comment_length(text: &str) -> usize {
    syntax::block_comment_length(text).unwrap_or(text.len())
}

/// An attribute ends at the first `]` that is in no string or comment.
fn attribute_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut at = 0;
    while at < bytes.len() {
        at += match &bytes[at..] {
            [b']', ..] => return at + 1,
            [b'/', b'/', ..] => line_comment_length(&bytes[at..]),
            [b'/', b'*', ..] => block_comment_length(&text[at..]),
            [b'"', ..] => string_length(&text[..at], &text[at..]),
            _ => 1,
        };
    }
    text.len()
}

/// The length of the string whose opening quote starts `text`. `before` shows whether it is raw.
fn string_length(before: &str, text: &str) -> usize {
    let unhashed = before.trim_end_matches('#');
    if unhashed.ends_with('r') {
        let close = format!("\"{}", &before[unhashed.len()..]);
        let found = text[1..].find(&close);
        return found.map_or(text.len(), |at| 1 + at + close.len());
    }

    let mut at = 1;
    while let Some(&byte) = text.as_bytes().get(at) {
        match byte {
            b'"' => return at + 1,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
    text.len()
}

fn gap(blank: &str) -> Gap {
    let line_ends = blank.matches(['\n', '\r']).count() - blank.matches("\r\n").count();
    match line_ends {
        0 => Gap::SameLine,
        1 => Gap::NewLine,
        _ => Gap::BlankLine,
    }
}

fn first_line_end(text: &str) -> Option<&'static str> {
    let rest = &text[text.find(['\r', '\n'])?..];
    ["\r\n", "\r", "\n"]
        .into_iter()
        .find(|&end| rest.starts_with(end))
}

/// RON counts the marks of writing direction as white space, though Unicode does not.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}')
}
