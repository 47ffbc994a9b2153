//! Splits any text into the tokens of RON.

use std::ops::Range;

use cif_core::syntax::{block_comment_length, is_word_char};

/// One token.
pub(super) enum Token {
    Word,
    /// A string, with the range between its quotes.
    Text(Range<usize>),
    /// A comment, and whether it runs on over whatever is typed at its end.
    Comment {
        is_open: bool,
    },
    Mark(char),
}

/// The first token at or after `from`, with its range.
pub(super) fn next(text: &str, from: usize) -> Option<(Token, Range<usize>)> {
    let rest = text[from..].trim_start();
    let start = text.len() - rest.len();
    let first = rest.chars().next()?;

    let (token, length) = if rest.starts_with("//") {
        let length = rest.find(['\n', '\r']).unwrap_or(rest.len());
        (Token::Comment { is_open: true }, length)
    } else if rest.starts_with("/*") {
        block_comment(rest)
    } else if first == '"' {
        string(rest, start)
    } else if let Some(raw) = raw_string(rest, start) {
        raw
    } else if is_word_char(first) {
        (
            Token::Word,
            rest.find(|c| !is_word_char(c)).unwrap_or(rest.len()),
        )
    } else {
        (Token::Mark(first), first.len_utf8())
    };
    Some((token, start..start + length))
}

fn block_comment(rest: &str) -> (Token, usize) {
    let length = block_comment_length(rest);
    let is_open = length.is_none();
    (Token::Comment { is_open }, length.unwrap_or(rest.len()))
}

/// A string ends with its line unless a backslash continues it, so that one missing quote doesn't
/// turn the rest of the file inside out.
fn string(rest: &str, start: usize) -> (Token, usize) {
    let bytes = rest.as_bytes();
    let mut at = 1;
    while at < bytes.len() {
        match bytes[at..] {
            [b'"', ..] => return (Token::Text(start + 1..start + at), at + 1),
            [b'\n' | b'\r', ..] => break,
            [b'\\', b'\r', b'\n', ..] => at += 3,
            [b'\\', _, ..] => at += 2,
            _ => at += 1,
        }
    }
    (Token::Text(start + 1..start + at), at)
}

fn raw_string(rest: &str, start: usize) -> Option<(Token, usize)> {
    let fenced = rest.strip_prefix('r')?;
    let body = fenced.trim_start_matches('#').strip_prefix('"')?;
    let opening = rest.len() - body.len();
    let closing = format!("\"{}", "#".repeat(opening - 2));

    let end = opening + body.find(&closing).unwrap_or(body.len());
    let length = rest.len().min(end + closing.len());
    Some((Token::Text(start + opening..start + end), length))
}
