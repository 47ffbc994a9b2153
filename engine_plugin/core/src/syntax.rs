//! Text to syntax trees, with byte spans that reach inside strings. Nothing here knows what a name
//! means.
//!
//! A file is RON, which [`parse`] turns into [`Node`]s. A tool can edit the file at their ranges, or
//! build new nodes and print them.
//!
//! ```
//! use cif_core::syntax;
//!
//! let text = r#"[Character(id: "ada", name: "Ada")]"#;
//! let items = syntax::parse("cast.ron", text).unwrap();
//! assert_eq!(items[0].name(), "Character");
//!
//! let id = items[0].field("id").unwrap();
//! assert_eq!(&text[id.range()], r#""ada""#);
//! ```
//!
//! Some of its strings are in two small languages of their own, which are parsed when the compiler
//! asks: conditions and effects, and text with tags in it. Their trees are private, but [`Clause`]
//! and [`role_ranges`] give what a form needs of the first.

pub(crate) mod condition;
pub(crate) mod lexer;
pub(crate) mod mention;
mod node;
pub(crate) mod operators;
pub(crate) mod po;
mod print;
mod ron;
pub(crate) mod template;
pub(crate) mod verdict;

pub(crate) use self::ron::parse_items;
pub use self::{
    condition::{Clause, role_ranges},
    node::{Node, OtherKind, Text, Value},
    ron::block_comment_length,
};
pub use crate::name::{is_reserved, is_word_char};
use crate::{diagnostic::Diagnostics, sources::Sources};

/// The top-level items of one file, or its syntax errors. `path` is for their messages.
pub fn parse(path: &str, text: &str) -> Result<Vec<Node>, Diagnostics> {
    let (items, problems) = parse_items(0, text);
    if problems.is_empty() {
        return Ok(items);
    }

    let sources = Sources::default().with(path, text);
    Err(sources.report(problems))
}

/// The top-level items of one file that parse, so that one half-typed item doesn't hide the others.
pub fn sound_items(text: &str) -> Vec<Node> {
    let (items, _) = parse_items(0, text);
    items
}
