//! Completion inside the braces of dialogue and wording.

use cif_core::{
    language::{Holds, Named},
    syntax::is_word_char,
};

use super::{
    Completion, Completions,
    conditions::{self, Grammar},
    cursor::Cursor,
    names,
};

const FORMS: [&str; 9] = [
    "they", "them", "their", "theirs", "themself", "they're", "they've", "subject", "a",
];

/// Completes the string whose text starts at `start`.
pub(super) fn complete(cursor: &Cursor, start: usize) -> Completions {
    let Some(open) = open_tag(cursor.before_word(start)) else {
        return cursor.replacing_word(Vec::new());
    };

    let start = start + open;
    let tag = cursor.before_word(start);
    let is_dialogue = matches!(cursor.site.holds, Some(Holds::Dialogue));

    if tag.is_empty() {
        let mut items = names::roles_and_members(cursor);
        if is_dialogue {
            items.extend(names::of(cursor, Named::Phrase));
            items.extend(names::of(cursor, Named::Topic));
            items.extend(Completion::keywords(&["if", "recall", "some", "=", "!"]));
        }
        return cursor.replacing_word(items);
    }

    let subject = tag.strip_suffix(':').map(|it| it.trim_start_matches('@'));
    if subject.is_some_and(|it| it.chars().all(is_word_char)) {
        return cursor.replacing_word(Completion::keywords(&FORMS));
    }

    if !is_dialogue {
        cursor.replacing_word(Vec::new())
    } else if tag.starts_with('=') {
        conditions::complete(cursor, start + 1, Grammar::Quantity)
    } else if tag.starts_with('!') {
        conditions::complete(cursor, start + 1, Grammar::Cue)
    } else if tag.starts_with("if ") {
        branch(cursor, start + tag.rfind('|').map_or(0, |at| at + 1))
    } else {
        topic(cursor, start)
    }
}

/// Completes a `recall` or `some` that starts at `start`.
pub(super) fn topic(cursor: &Cursor, start: usize) -> Completions {
    let tag = cursor.before_word(start);
    if tag.is_empty() {
        return cursor.replacing_word(Completion::keywords(&["recall", "some"]));
    }

    let head = match tag.split_once(' ') {
        Some(("recall", _)) => Some("recall".len()),
        Some(("some", _)) => tag.find(':'),
        _ => None,
    };
    match head {
        Some(head) => conditions::complete(cursor, start + head + 1, Grammar::Condition),
        None => cursor.replacing_word(Vec::new()),
    }
}

/// Completes the branch of an `if` that starts at `start`.
fn branch(cursor: &Cursor, start: usize) -> Completions {
    let branch = cursor.before_word(start);
    match branch.trim_start().split_once(' ') {
        Some(("if" | "elif", rest)) if !is_past_conditions(rest) => conditions::complete(
            cursor,
            start + branch.len() - rest.len(),
            Grammar::Condition,
        ),
        None if branch.trim().is_empty() => {
            cursor.replacing_word(Completion::keywords(&["elif", "else"]))
        }
        _ => cursor.replacing_word(Vec::new()),
    }
}

/// The colon of a `count` is in brackets, and the one that ends the conditions is not.
fn is_past_conditions(text: &str) -> bool {
    let mut depth = 0;
    for c in text.chars() {
        match c {
            '(' => depth += 1,
            ')' => depth -= 1,
            ':' if depth <= 0 => return true,
            _ => {}
        }
    }
    false
}

/// Where the text of the innermost unclosed tag starts.
fn open_tag(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut open = Vec::new();
    let mut at = 0;
    while at < bytes.len() {
        match bytes[at..] {
            [b'{', b'{', ..] => at += 1,
            [b'{', ..] => open.push(at + 1),
            [b'}', ..] => {
                open.pop();
            }
            _ => {}
        }
        at += 1;
    }
    open.pop()
}
