//! Completion inside conditions and effects.

use cif_core::language::Named;

use super::{
    Completion, Completions,
    calls::{Call, Takes, last_clause, last_word, open_call},
    cursor::Cursor,
    events::{self, VERDICTS},
    expressions, names, roles, terms,
};
use crate::assist::reading::{vocabulary::Sort, words::TESTS};

const OPENERS: [&str; 11] = [
    "not", "never", "started", "stopped", "rose", "fell", "played", "anyone", "knows", "heard",
    "first",
];
const EFFECT_OPENERS: [&str; 6] = ["not", "emit", "tell", "lie", "spawn", "on_stage"];
const FOLLOWERS: [&str; 7] = ["and", "then", "within", "throughout", "ago", "ever", "by"];
const COMPARISONS: [&str; 6] = [">", ">=", "<", "<=", "==", "!="];
const CHANGES: [&str; 3] = ["+=", "-=", "="];

/// Which small language a string is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grammar {
    Condition,
    Effect,
    Quantity,
    Emission,
    Cue,
}

/// Completes text that starts at `start`.
pub(super) fn complete(cursor: &Cursor, start: usize, grammar: Grammar) -> Completions {
    terms::played(cursor, start).unwrap_or_else(|| {
        cursor.replacing_word(choices(cursor, cursor.before_word(start), grammar))
    })
}

fn choices(cursor: &Cursor, before: &str, grammar: Grammar) -> Vec<Completion> {
    let before = before.trim_end_matches(|c: char| c.is_whitespace() || c == '\\');
    let is_comparing = last_word(before) == "is" || before.ends_with(" is not");
    if is_comparing || cursor.text[cursor.word()].starts_with('@') {
        return names::roles_and_members(cursor);
    }

    match open_call(before, cursor.analysis.vocabulary()) {
        Some(call) if call.wants_new_role() => Vec::new(),
        Some(call) if call.wants_number() || wants_amount(cursor, call, grammar) => {
            expressions::choices(cursor, before, Some(call))
        }
        Some(call) if call.wants_member() => names::places(cursor),
        Some(call) if call.takes == Takes::Places && grammar == Grammar::Effect => {
            terms::of(cursor, &[Sort::Flag, Sort::Number, Sort::Group])
        }
        Some(_) => in_condition(cursor, before),
        None => match grammar {
            Grammar::Condition => in_condition(cursor, before),
            Grammar::Effect => in_effect(cursor, before),
            Grammar::Quantity => expressions::choices(cursor, before, None),
            Grammar::Emission if before.is_empty() => terms::of(cursor, &[Sort::Signal]),
            Grammar::Cue if before.is_empty() => terms::of(cursor, &[Sort::Cue]),
            Grammar::Emission | Grammar::Cue => Vec::new(),
        },
    }
}

/// Whether a call is to a signal or a cue, and has been given all its members.
fn wants_amount(cursor: &Cursor, call: Call, grammar: Grammar) -> bool {
    let is_sent = match grammar {
        Grammar::Emission | Grammar::Cue => call.lead.is_empty(),
        _ => last_word(call.lead) == "emit",
    };
    let mut all = cursor.analysis.vocabulary().terms.iter();
    is_sent && all.any(|term| term.is_sent() && term.id == call.name && term.places <= call.commas)
}

fn in_condition(cursor: &Cursor, before: &str) -> Vec<Completion> {
    let previous = last_word(before);
    if let Some(types) = events::changed(cursor, previous) {
        return types;
    }

    match previous {
        "within" | "throughout" | "by" => Vec::new(),
        role if roles::in_scope(cursor).contains(&role) => Completion::keywords(&["is", "and"]),
        _ if expressions::ends_in_operand(cursor, before) => {
            let mut items = if has_sign(&last_clause(before)) {
                followers(before)
            } else {
                Completion::keywords(&COMPARISONS)
            };
            items.extend(expressions::operators());
            items
        }
        "" if before.ends_with([')', '.']) => followers(before),
        "" if ends_in_operator(before) => expressions::operands(cursor),
        "" | "and" | "not" | "never" | "then" | "first" | "if" => openers(cursor),
        _ => followers(before),
    }
}

fn openers(cursor: &Cursor) -> Vec<Completion> {
    let mut items = terms::of(
        cursor,
        &[
            Sort::Flag,
            Sort::Group,
            Sort::Condition,
            Sort::Storyline,
            Sort::Stage,
        ],
    );
    items.extend(expressions::operands(cursor));
    items.extend(Completion::keywords(&OPENERS));
    items.extend(terms::built_in(cursor, &TESTS));
    items.extend(roles::complete(cursor));
    items
}

fn followers(before: &str) -> Vec<Completion> {
    let mut items = Completion::keywords(&FOLLOWERS);
    if before.contains("played ") {
        items.extend(Completion::keywords(&VERDICTS));
    }
    items
}

fn in_effect(cursor: &Cursor, before: &str) -> Vec<Completion> {
    let clause = last_clause(before);
    let words: Vec<&str> = clause.split_whitespace().collect();
    let is_closed = before.ends_with(')');

    match words[..] {
        [] | ["not"] | [.., "and"] if !is_closed => {
            let mut items = terms::of(cursor, &[Sort::Flag, Sort::Number, Sort::Group]);
            items.extend(terms::built_in(cursor, &EFFECT_OPENERS));
            items
        }
        ["emit"] if !is_closed => terms::of(cursor, &[Sort::Signal]),
        ["spawn"] if !is_closed => names::of(cursor, Named::Template),
        ["spawn", _] => Completion::keywords(&["as", "and"]),
        // The role is a new one.
        ["spawn", _, "as"] => Vec::new(),
        [.., "unless"] => Completion::keywords(&["set"]),
        [.., "for"] if !is_closed => expressions::operands(cursor),
        _ if ends_in_operator(before) => expressions::operands(cursor),
        ["emit" | "spawn" | "tell" | "lie", ..] | [.., "on_stage" | "set"] => {
            Completion::keywords(&["and"])
        }
        _ if has_sign(&clause) => after_amount(&["and"]),
        _ if words.contains(&"for") => after_amount(&["and", "unless set"]),
        _ if expressions::ends_in_operand(cursor, before) => Completion::keywords(&CHANGES),
        _ => Completion::keywords(&["and", "for", "unless set"]),
    }
}

/// These words, or more arithmetic.
fn after_amount(words: &[&str]) -> Vec<Completion> {
    let mut items = Completion::keywords(words);
    items.extend(expressions::operators());
    items
}

/// Whether a clause compares or assigns already.
fn has_sign(clause: &str) -> bool {
    clause.contains(['<', '>', '='])
}

fn ends_in_operator(text: &str) -> bool {
    text.ends_with(['<', '>', '=', '+', '-', '*', '/', '%'])
}
