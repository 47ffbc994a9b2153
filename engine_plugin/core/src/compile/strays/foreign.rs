//! Names the files that hold no content at all: saves, traces, scenes and the like.

use super::SET_ASIDE;
use crate::{
    compile::files::File,
    diagnostic::Problem,
    language,
    name::{Name, is_word_char},
    sources::Sources,
    syntax::{Node, Value},
};

/// What a struct is if it has all of these fields. The first that fits is taken.
const KNOWN_STRUCTS: [(&[&str], &str); 5] = [
    (&["trace", "society"], "a saved game"),
    (&["members", "history"], "a saved snapshot of a society"),
    (&["seed", "moves"], "a trace of a playthrough"),
    (&["resources", "entities"], "a Bevy scene"),
    (&["meta_format_version"], "the settings of a Bevy asset"),
];

/// What a file that doesn't parse is, if it opens like this once spaces are taken out.
const KNOWN_OPENINGS: [(&str, &str); 7] = [
    ("(format:1,trace:", "a damaged saved game"),
    ("(format:1,seed:", "a damaged snapshot of a society"),
    ("(format:1,story:", "a damaged trace of a playthrough"),
    ("(resources:", "a Bevy scene"),
    ("{\"", "a map, or JSON"),
    ("<?xml", "XML"),
    (
        "versionhttps://git-lfs",
        "a Git LFS pointer to a file that was not fetched",
    ),
];

/// The error for a file that is not content. `None` if any of it may be.
pub(super) fn identify(sources: &Sources, file: &File) -> Option<Problem> {
    if file.items.iter().any(is_content) {
        return None;
    }

    let path = file.path(sources);
    let named = |what: &str| {
        let message = format!("{path} is {what}, not content");
        Problem::error(file.start(), message).help(SET_ASIDE)
    };
    if !file.problems.is_empty() {
        return unparsed(file.text(sources)).map(named);
    }

    let first = file.items.first()?;
    if let Some(what) = known_struct(first) {
        return Some(named(what));
    }
    if file.items.iter().any(is_misspelt_content) {
        return None;
    }

    let mut problem = if first.name().is_empty() {
        let message = format!(
            "expected an item, such as `Character(…)`, found {}",
            first.description()
        );
        Problem::error(first.head(), message)
    } else {
        Problem::unknown(
            first.head(),
            "kind of item",
            first.name(),
            language::item_names(),
        )
    };
    problem.message = format!("{path} is not content: {}", problem.message);

    let advice = format!("if it is no part of the world, {SET_ASIDE}");
    problem.help = Some(match problem.help.take() {
        Some(kinds) => format!("{kinds}; {advice}"),
        None => advice,
    });
    Some(problem)
}

fn is_content(item: &Node) -> bool {
    language::item(item.name()).is_some()
}

fn is_misspelt_content(item: &Node) -> bool {
    let has_brackets = matches!(item.value, Value::Struct(..) | Value::Tuple(..));
    has_brackets && Name::nearest(item.name(), language::item_names()).is_some()
}

/// A game's own save may hold a snapshot as one of its fields.
fn known_struct(node: &Node) -> Option<&'static str> {
    let Value::Struct(_, fields) = &node.value else {
        return None;
    };

    for (names, what) in KNOWN_STRUCTS {
        if names.iter().all(|name| node.field(name).is_some()) {
            return Some(what);
        }
    }
    fields
        .iter()
        .any(|(_, value)| value.field("next_happening").is_some())
        .then_some("a saved game")
}

/// What a file with mistakes of syntax is, if it is plainly not broken content.
fn unparsed(text: &str) -> Option<&'static str> {
    const LONGEST_OPENING: usize = 32;

    let visible = text.chars().filter(|c| !c.is_whitespace());
    let opening: String = visible.take(LONGEST_OPENING).collect();
    for (known, what) in KNOWN_OPENINGS {
        if opening.starts_with(known) {
            return Some(what);
        }
    }

    if text.contains('\0') {
        return Some("binary data");
    }
    let opens_like_ron = opening.starts_with(['[', '(', '/']) || opening.starts_with("#!");
    let mut before_brackets = text.rsplit('(').skip(1);
    let names_an_item = before_brackets.any(|before| {
        let word = before.trim_end().rsplit(|c| !is_word_char(c)).next();
        word.is_some_and(|word| Name::nearest(word, language::item_names()).is_some())
    });
    // A file that could not be read has no text, and an error that says why.
    (!opening.is_empty() && !opens_like_ron && !names_an_item).then_some("plain text")
}
