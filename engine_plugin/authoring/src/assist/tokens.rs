//! Splits a condition or an effect into words and signs. Unlike the compiler, it takes any text.

use std::ops::Range;

use cif_core::syntax::{Text, is_word_char};

/// A word, number, quoted name, operator or other sign.
pub(super) struct Token<'a> {
    pub text: &'a str,
    /// Its bytes in the file.
    pub range: Range<usize>,
}

pub(super) fn tokens(string: &Text) -> Vec<Token<'_>> {
    let whole = string.as_str();
    let mut tokens = Vec::new();
    let mut rest = whole.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = whole.len() - rest.len();
        let length = token_length(rest, first);
        tokens.push(Token {
            text: &rest[..length],
            range: string.source_range(start..start + length),
        });
        rest = rest[length..].trim_start();
    }
    tokens
}

/// Whether a token compares, assigns or reckons.
pub(super) fn is_operator(token: &str) -> bool {
    token.starts_with(is_operator_char)
}

fn is_operator_char(c: char) -> bool {
    "<>=!+-*/%".contains(c)
}

fn token_length(rest: &str, first: char) -> usize {
    let run = |belongs: fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());

    match first {
        '\'' => quoted_length(rest).unwrap_or(1),
        '.' if rest.starts_with("..") => 2,
        _ if is_word_char(first) => run(is_word_char),
        _ if is_operator_char(first) => run(is_operator_char),
        _ => first.len_utf8(),
    }
}

/// A name may hold an apostrophe, so the closing quote is the one before the roles.
fn quoted_length(rest: &str) -> Option<usize> {
    let mut ends = rest.match_indices('\'').skip(1).map(|(at, _)| at + 1);
    ends.find(|&end| rest[end..].trim_start().starts_with('('))
}
