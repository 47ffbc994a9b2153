//! Text to syntax trees, with byte spans that reach inside strings. Nothing here knows what a name
//! means.
//!
//! A file is RON, and parses into [`Node`]s. Some of its strings are in two small languages of
//! their own, which are parsed when the compiler asks: conditions and effects (`condition`), and
//! text with tags in it (`template`).

pub(crate) mod condition;
pub(crate) mod lexer;
pub(crate) mod mention;
mod node;
pub(crate) mod operators;
mod print;
mod ron;
pub(crate) mod template;
pub(crate) mod verdict;

pub use self::node::{Node, OtherKind, Text, Value};
pub(crate) use self::ron::parse_items;
pub use crate::name::{is_reserved, is_word_char};
use crate::{diagnostic::Diagnostics, sources::Sources};

/// The top-level items of one file. `path` is for error messages.
pub fn parse(path: &str, text: &str) -> Result<Vec<Node>, Diagnostics> {
    let (items, problems) = parse_items(0, text);
    if problems.is_empty() {
        return Ok(items);
    }

    let sources = Sources::default().with(path, text);
    Err(sources.report(problems))
}
