//! Completion of whatever works out a number.

use cif_core::syntax::is_word_char;

use super::{
    Completion,
    calls::{Call, Takes, last_word, open_call},
    cursor::Cursor,
    terms,
};
use crate::assist::reading::{
    vocabulary::Sort,
    words::{FOLDS, FUNCTIONS},
};

const ARITHMETIC: [&str; 5] = ["+", "-", "*", "/", "%"];

/// What could follow `before`, where nothing but an expression belongs.
pub(super) fn choices(cursor: &Cursor, before: &str, call: Option<Call>) -> Vec<Completion> {
    if !before.ends_with(|c: char| c == ')' || is_word_char(c)) {
        return operands(cursor);
    }

    let mut items = operators();
    if call.is_some_and(|call| call.takes == Takes::Fold) {
        items.extend(Completion::keywords(&["if"]));
    }
    items
}

/// All that an expression can start with.
pub(super) fn operands(cursor: &Cursor) -> Vec<Completion> {
    let mut items = terms::of(cursor, &[Sort::Number, Sort::Quantity]);
    items.extend(terms::built_in(cursor, &["count", "times", "step"]));
    items.extend(terms::built_in(cursor, &FOLDS));
    items.extend(terms::built_in(cursor, &FUNCTIONS));
    items
}

pub(super) fn operators() -> Vec<Completion> {
    Completion::keywords(&ARITHMETIC)
}

/// Whether the text ends in something that has a value, such as `warmth(i, r)` or `weekday`.
pub(super) fn ends_in_operand(cursor: &Cursor, text: &str) -> bool {
    let vocabulary = cursor.analysis.vocabulary();
    let is_declared = |id: &str, places: usize| {
        vocabulary.terms.iter().any(|term| {
            let has_value = matches!(term.sort, Sort::Number | Sort::Quantity);
            has_value && term.id == id && term.places == places
        })
    };

    let unclosed = text.strip_suffix(')');
    let Some(call) = unclosed.and_then(|it| open_call(it, vocabulary)) else {
        let word = last_word(text);
        return word == "step" || is_declared(word, 0);
    };

    if matches!(last_word(call.lead), "rose" | "fell" | "played" | "emit") {
        return false;
    }
    match call.takes {
        Takes::Places => is_declared(call.name, call.commas + 1),
        _ => call.name != "chance",
    }
}
