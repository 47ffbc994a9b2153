//! Completion of what a reaction answers, or a storyline waits for.

use super::{
    Completion, Completions,
    calls::{last_word, open_call},
    cursor::Cursor,
    names, roles, terms,
};
use crate::assist::reading::vocabulary::Sort;

const OPENERS: [&str; 6] = ["played", "started", "stopped", "rose", "fell", "reported"];
pub(super) const VERDICTS: [&str; 3] = ["accepted", "neutral", "rejected"];

/// Completes the string whose text starts at `start`.
pub(super) fn complete(cursor: &Cursor, start: usize) -> Completions {
    terms::played(cursor, start)
        .unwrap_or_else(|| cursor.replacing_word(choices(cursor, cursor.before_word(start).trim())))
}

fn choices(cursor: &Cursor, before: &str) -> Vec<Completion> {
    let before = before
        .rsplit(" and ")
        .next()
        .filter(|_| !before.ends_with(" and"))
        .unwrap_or_default();
    let (verb, rest) = before.split_once(' ').unwrap_or((before, ""));
    let is_closed = rest.ends_with(')');

    let call = if verb.contains('(') { before } else { rest };
    match (verb, open_call(call, cursor.analysis.vocabulary())) {
        ("played", None) if last_word(before) == "as" => {
            let exchange = rest.split('(').next().unwrap_or_default();
            roles::of_exchange(cursor, exchange.trim().trim_matches('\''))
        }
        // Only the game knows what it reports, and with which roles.
        ("reported", _) => Vec::new(),
        ("played", Some(call)) if call.commas >= 2 => {
            let exchange = rest.split('(').next().unwrap_or_default();
            roles::of_exchange(cursor, exchange.trim().trim_matches('\''))
        }
        (_, Some(_)) => names::places(cursor),
        ("", None) => {
            let mut items = Completion::keywords(&OPENERS);
            items.extend(terms::of(cursor, &[Sort::Flag, Sort::Group]));
            items
        }
        ("played", None) if is_closed => Completion::keywords(&[&VERDICTS[..], &["with"]].concat()),
        ("rose" | "fell", None) if is_closed => Completion::keywords(&["by"]),
        _ => changed(cursor, last_word(before)).unwrap_or_default(),
    }
}

/// The types that may follow a word, if it is a verb of change.
pub(super) fn changed(cursor: &Cursor, verb: &str) -> Option<Vec<Completion>> {
    match verb {
        "started" | "stopped" => Some(terms::of(cursor, &[Sort::Flag, Sort::Group])),
        "rose" | "fell" => Some(terms::of(cursor, &[Sort::Number])),
        _ => None,
    }
}
