//! What could be typed at a cursor.

mod calls;
mod conditions;
mod cursor;
mod dialogue;
mod events;
mod expressions;
mod names;
mod roles;
mod structure;
mod terms;

use std::ops::Range;

use cif_core::language::Holds;

use self::{conditions::Grammar, cursor::Cursor};
use super::{
    Analysis,
    reading::{
        site::Site,
        tree::{Kind, Tree},
    },
};

/// Everything that fits at a cursor. An editor narrows it by what has been typed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Completions {
    /// What an item replaces. It lies on one line, and holds the cursor.
    pub range: Range<usize>,
    /// The choices.
    pub items: Vec<Completion>,
}

/// One thing that could be typed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Completion {
    /// What a menu shows.
    pub label: String,
    /// What it is.
    pub kind: CompletionKind,
    /// A few words of plain text, or none.
    pub detail: String,
    /// More about it, in Markdown, or nothing.
    pub doc: String,
    /// The plain text to insert.
    pub text: String,
    /// The same with tab stops, such as `$1` and `${1:x}`, and escaped to suit.
    pub snippet: Option<String>,
}

/// What a [`Completion`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CompletionKind {
    /// An item, or a record that is nested in one.
    Item,
    /// A field of a record.
    Field,
    /// A word of the language.
    Keyword,
    /// A type of fact, a group, or a named condition or quantity.
    Type,
    /// A role that is in scope.
    Role,
    /// A member of the cast.
    Member,
    /// An intent.
    Intent,
    /// An exchange.
    Exchange,
    /// Any other name.
    Name,
}

impl Completion {
    fn new(kind: CompletionKind, label: &str) -> Self {
        Self {
            label: label.to_owned(),
            kind,
            detail: String::new(),
            doc: String::new(),
            text: label.to_owned(),
            snippet: None,
        }
    }

    fn keywords(words: &[&str]) -> Vec<Self> {
        words
            .iter()
            .map(|word| Self::new(CompletionKind::Keyword, word))
            .collect()
    }
}

/// What could be typed at a byte offset of `text`, which is the file as it is now. The analysis
/// may be a few keystrokes older, and nothing is compiled.
pub fn complete(analysis: &Analysis, path: &str, text: &str, offset: usize) -> Completions {
    let offset = text.floor_char_boundary(offset);
    let tree = Tree::read(text);
    let Some(site) = Site::find(&tree, offset) else {
        return Completions {
            range: offset..offset,
            items: Vec::new(),
        };
    };

    let cursor = Cursor {
        analysis,
        path,
        text,
        offset,
        tree: &tree,
        site,
    };
    let Some(string) = cursor.site.on.filter(|node| node.kind == Kind::Text) else {
        return cursor.replacing_word(structure::complete(&cursor));
    };

    let start = string.inside.start;
    match cursor.site.holds {
        Some(Holds::Condition) => conditions::complete(&cursor, start, Grammar::Condition),
        Some(Holds::Effect) => conditions::complete(&cursor, start, Grammar::Effect),
        Some(Holds::Quantity) => conditions::complete(&cursor, start, Grammar::Quantity),
        Some(Holds::Emission) => conditions::complete(&cursor, start, Grammar::Emission),
        Some(holds) if matches!(holds.options(), [Holds::Event, ..]) => {
            events::complete(&cursor, start)
        }
        Some(Holds::Topic) => dialogue::topic(&cursor, start),
        Some(Holds::Wording | Holds::Dialogue) => dialogue::complete(&cursor, start),
        Some(holds) => cursor.replacing_string(&string.inside, names::fitting(&cursor, holds)),
        None => cursor.replacing_word(Vec::new()),
    }
}
