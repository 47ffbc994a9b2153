//! Completion inside conditions and effects.

use cif_core::{language::Named, syntax::is_word_char};

use super::{Completion, CompletionKind, Completions, cursor::Cursor, names, roles};
use crate::assist::reading::{markdown::plain, vocabulary::Sort};

const OPENERS: [&str; 14] = [
    "not", "never", "started", "stopped", "rose", "fell", "played", "count", "average", "times",
    "anyone", "knows", "heard", "first",
];
const FOLLOWERS: [&str; 6] = ["and", "then", "within", "ago", "ever", "by"];
const COMPARISONS: [&str; 6] = [">", ">=", "<", "<=", "==", "!="];
const CHANGES: [&str; 3] = ["+=", "-=", "="];
const VERDICTS: [&str; 3] = ["accepted", "neutral", "rejected"];

/// Which small language a string is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grammar {
    Condition,
    Effect,
    Quantity,
    Emission,
}

/// Completes text that starts at `start`.
pub(super) fn complete(cursor: &Cursor, start: usize, grammar: Grammar) -> Completions {
    if grammar != Grammar::Effect
        && let Some(name) = played_name(&cursor.text[start..cursor.offset])
    {
        return exchanges(cursor, name);
    }

    cursor.replacing_word(choices(cursor, cursor.before_word(start), grammar))
}

fn choices(cursor: &Cursor, before: &str, grammar: Grammar) -> Vec<Completion> {
    let before = before.trim_end_matches(|c: char| c.is_whitespace() || c == '\\');
    let previous = last_word(before);
    let is_comparing = previous == "is" || before.ends_with(" is not");
    if is_comparing || cursor.text[cursor.word()].starts_with('@') {
        return names::roles_and_members(cursor);
    }

    let call = open_call(before);
    match call {
        // The counted role is a new one.
        Some(Call {
            name: "count" | "average",
            has_colon: false,
            ..
        }) => return Vec::new(),
        Some(Call {
            name: "average", ..
        }) if before.ends_with(':') => return terms(cursor, &[Sort::Number]),
        Some(Call {
            name: "average", ..
        }) if before.ends_with(')') && !before.contains(" if ") => {
            return Completion::keywords(&["if"]);
        }
        Some(call) if call.wants_member() => {
            let mut items = names::roles_and_members(cursor);
            items.extend(Completion::keywords(&["_"]));
            return items;
        }
        _ => {}
    }

    if ends_in_lone_number(cursor, before) {
        match grammar {
            Grammar::Condition => return Completion::keywords(&COMPARISONS),
            Grammar::Effect if call.is_none() => return Completion::keywords(&CHANGES),
            _ => {}
        }
    }

    match previous {
        "emit" => terms(cursor, &[Sort::Signal]),
        "started" | "stopped" => terms(cursor, &[Sort::Flag, Sort::Group]),
        "rose" | "fell" => terms(cursor, &[Sort::Number]),
        "within" | "by" => Vec::new(),
        "" if before.ends_with([')', '.']) => followers(before, grammar),
        "" if before.ends_with(['<', '>', '=', '+', '-']) => match grammar {
            Grammar::Effect => Vec::new(),
            _ => openers(cursor, Grammar::Quantity),
        },
        "" | "and" | "not" | "never" | "then" | "first" | "if" => openers(cursor, grammar),
        role if roles::in_scope(cursor).contains(&role) => Completion::keywords(&["is", "and"]),
        _ => followers(before, grammar),
    }
}

/// Whether the text ends in a number, such as `warmth(i, r)`, that an operator has to follow.
fn ends_in_lone_number(cursor: &Cursor, text: &str) -> bool {
    let Some(call) = text.strip_suffix(')').and_then(open_call) else {
        return false;
    };

    let lead = text[..call.bracket]
        .trim_end_matches(|c: char| is_word_char(c) || c == '.')
        .trim_end();
    if lead.ends_with(['<', '>', '=']) || matches!(last_word(lead), "rose" | "fell" | "played") {
        return false;
    }

    let all = &cursor.analysis.vocabulary().terms;
    matches!(call.name, "count" | "average" | "times")
        || all.iter().any(|term| {
            term.sort == Sort::Number && term.id == call.name && term.places == call.commas + 1
        })
}

fn openers(cursor: &Cursor, grammar: Grammar) -> Vec<Completion> {
    let (sorts, words): (&[Sort], &[&str]) = match grammar {
        Grammar::Emission => (&[Sort::Signal], &[]),
        Grammar::Effect => (
            &[Sort::Flag, Sort::Number, Sort::Group],
            &["not", "emit", "tell", "lie"],
        ),
        Grammar::Quantity if open_call(cursor.before_word(string_start(cursor))).is_none() => {
            (&[Sort::Number], &["count", "average", "times"])
        }
        _ => (
            &[Sort::Flag, Sort::Number, Sort::Group, Sort::Condition],
            &OPENERS,
        ),
    };

    let mut items = terms(cursor, sorts);
    items.extend(Completion::keywords(words));
    if grammar == Grammar::Condition {
        items.extend(roles::complete(cursor));
    }
    items
}

fn string_start(cursor: &Cursor) -> usize {
    cursor
        .site
        .on
        .map_or(cursor.offset, |string| string.inside.start)
}

fn followers(before: &str, grammar: Grammar) -> Vec<Completion> {
    match grammar {
        Grammar::Emission => Vec::new(),
        Grammar::Effect => Completion::keywords(&["and"]),
        Grammar::Condition | Grammar::Quantity => {
            let mut items = Completion::keywords(&FOLLOWERS);
            if before.contains("played ") {
                items.extend(Completion::keywords(&VERDICTS));
            }
            items
        }
    }
}

fn terms(cursor: &Cursor, sorts: &[Sort]) -> Vec<Completion> {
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
        let kind = if term.sort == Sort::Signal {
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

fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(is_word_char).len()..]
}

/// A bracket that is still open.
#[derive(Clone, Copy)]
struct Call<'a> {
    name: &'a str,
    /// The offset at which it opens.
    bracket: usize,
    commas: usize,
    has_colon: bool,
}

impl Call<'_> {
    fn wants_member(self) -> bool {
        match self.name {
            "" | "count" | "average" | "times" => false,
            "knows" => self.commas < 1,
            "heard" | "tell" | "lie" => self.commas < 2,
            _ => true,
        }
    }
}

fn open_call(text: &str) -> Option<Call<'_>> {
    let mut open: Vec<Call> = Vec::new();
    for (at, c) in text.char_indices() {
        match (c, open.last_mut()) {
            (',', Some(call)) => call.commas += 1,
            (':', Some(call)) => call.has_colon = true,
            ('(', _) => {
                // A quoted exchange takes members, as any type does.
                let before = &text[..at];
                let name = if before.ends_with('\'') {
                    "'"
                } else {
                    last_word(before)
                };
                open.push(Call {
                    name,
                    bracket: at,
                    commas: 0,
                    has_colon: false,
                });
            }
            (')', _) => {
                open.pop();
            }
            _ => {}
        }
    }
    open.pop()
}
