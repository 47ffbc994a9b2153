//! Completion of whatever is written with places after it.

use cif_core::{language::Named, syntax::is_word_char};

use super::{Completion, CompletionKind, Completions, cursor::Cursor, names, roles};
use crate::assist::reading::{markdown::plain, vocabulary::Sort};

/// The world's terms of these sorts.
pub(super) fn of(cursor: &Cursor, sorts: &[Sort]) -> Vec<Completion> {
    let fillers = fillers(cursor);
    let has_places = cursor.text[cursor.word().end..].starts_with('(');
    let all = &cursor.analysis.vocabulary().terms;
    // The category is replaced too, so an editor would hide any choice that lacked it.
    let typed = &cursor.text[cursor.word()];
    let category = typed.split_once('.').map(|(category, _)| category);

    let mut items = Vec::new();
    for term in all.iter().filter(|term| sorts.contains(&term.sort)) {
        let label = match category {
            None => term.key.clone(),
            Some(category) if term.category == category => format!("{category}.{}", term.id),
            Some(_) => continue,
        };
        let kind = if term.is_sent() {
            CompletionKind::Name
        } else {
            CompletionKind::Type
        };
        let mut item = Completion::new(kind, &label);
        item.detail = term.detail();
        item.doc = plain(&term.says);

        if !has_places {
            let mut places: Vec<&str> = fillers.iter().copied().cycle().take(term.places).collect();
            places.resize(term.places + term.amounts, "0");
            add_places(&mut item, &places);
        }
        items.push(item);
    }
    items
}

/// Those of the language's words that the world has not taken for ids of its own.
pub(super) fn built_in(cursor: &Cursor, words: &[&str]) -> Vec<Completion> {
    let mut items = Completion::keywords(words);
    items.retain(|item| !cursor.analysis.vocabulary().declares(&item.label));
    items
}

/// The exchanges, if the cursor is on the name after a `played` in text that starts at `start`.
pub(super) fn played(cursor: &Cursor, start: usize) -> Option<Completions> {
    let name = played_name(&cursor.text[start..cursor.offset])?;
    Some(exchanges(cursor, name))
}

/// The roles to suggest for places, in order.
fn fillers<'a>(cursor: &Cursor<'a>) -> Vec<&'a str> {
    let mut fillers = roles::in_scope(cursor);
    for spare in ["x", "y", "z"] {
        if !fillers.contains(&spare) {
            fillers.push(spare);
        }
    }
    fillers
}

fn add_places(item: &mut Completion, places: &[&str]) {
    if places.is_empty() {
        return;
    }

    let escaped = |text: &str| {
        text.replace('\\', "\\\\")
            .replace('$', "\\$")
            .replace('}', "\\}")
    };
    let numbered = places.iter().enumerate();
    let stops: Vec<String> = numbered
        .map(|(at, place)| format!("${{{}:{}}}", at + 1, escaped(place)))
        .collect();

    item.snippet = Some(format!("{}({})", escaped(&item.text), stops.join(", ")));
    item.text = format!("{}({})", item.text, places.join(", "));
}

/// What has been typed of an exchange's name, if that is what the text ends in.
fn played_name(typed: &str) -> Option<&str> {
    let (before, name) = typed.rsplit_once("played ")?;
    let name = name.trim_start();

    let is_open = match name.strip_prefix('\'') {
        Some(quoted) => !quoted.contains(['(', '\n', '\r']),
        None => name.chars().all(is_word_char),
    };
    (is_open && !before.ends_with(is_word_char)).then_some(name)
}

fn exchanges(cursor: &Cursor, typed: &str) -> Completions {
    // The rest of a quoted name goes too, with its closing quote.
    let rest = &cursor.text[cursor.offset..];
    let end = match rest.find(['\'', '"', '(', '\n', '\r']) {
        Some(at) if rest[at..].starts_with('\'') && typed.starts_with('\'') => {
            cursor.offset + at + 1
        }
        _ => cursor.word().end,
    };

    let fillers = fillers(cursor);
    let mut items = names::of(cursor, Named::Exchange);
    for item in &mut items {
        if typed.starts_with('\'') || !item.text.chars().all(is_word_char) {
            item.text = format!("'{}'", item.text);
        }
        if !cursor.text[end..].starts_with('(') {
            add_places(item, &fillers[..2]);
        }
    }

    Completions {
        range: cursor.offset - typed.len()..end,
        items,
    }
}
