//! Colours for names, and for the grammar inside strings.

use std::ops::Range;

use cif_core::{
    Access, Occurrence, SymbolKind,
    language::Holds,
    syntax::{Node, Text, is_reserved, sound_items},
};

use super::{
    Analysis,
    parts::Part,
    reading::words::{FOLDS, FUNCTIONS, TESTS},
    tokens::{is_operator, tokens},
};

/// The words of the grammar that are not reserved, and so may also be ids.
const KEYWORDS: &str = "and not never is first then if ever within ago by started stopped rose \
                        fell played accepted neutral rejected start stop raise lower emit recall \
                        some throughout step for unless set spawn as reported";

/// A stretch of one line, and how to show it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coloured {
    /// Its bytes in the file.
    pub range: Range<usize>,
    /// What it is.
    pub colour: Colour,
    /// It declares a name, or binds a role.
    pub is_definition: bool,
    /// It changes what it names.
    pub is_write: bool,
}

/// What a stretch of text is, as far as colouring goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colour {
    /// A type of fact, or a group.
    Type,
    /// A member of the cast.
    Member,
    /// An exchange.
    Exchange,
    /// A named condition.
    Condition,
    /// A named quantity.
    Quantity,
    /// A signal or a cue.
    Signal,
    /// Any other name.
    Name,
    /// A word of the grammar of conditions and effects.
    Keyword,
    /// A number in a condition or an effect.
    Number,
    /// An operator in a condition or an effect.
    Operator,
    /// A role: `i` is 0, `r` is 1, and the rest count from 2 as they appear in their item.
    Role(u8),
}

/// The colours of one file. They are in order, and none overlaps another or spans lines.
pub fn colours(analysis: &Analysis, path: &str) -> Vec<Coloured> {
    let Some(text) = analysis.text(path) else {
        return Vec::new();
    };
    let items = sound_items(text);

    let mut all = names(analysis, path, &items);
    let parts = items
        .iter()
        .filter_map(Part::item)
        .flat_map(Part::descendants);
    for part in parts.filter(|part| part.may_hold(has_grammar)) {
        all.extend(part.text().into_iter().flat_map(grammar));
    }

    // The sort is stable, so a name wins over the keyword that it is spelt like.
    all.sort_by_key(|it| it.range.start);
    all.dedup_by(|later, earlier| later.range.start < earlier.range.end);
    all.iter().flat_map(|it| by_line(text, it)).collect()
}

fn names(analysis: &Analysis, path: &str, items: &[Node]) -> Vec<Coloured> {
    let occurrences = analysis.symbols().occurrences().iter();
    let mut all = Vec::new();
    let mut roles = Vec::new();
    let mut last_item = None;
    for occurrence in occurrences.filter(|it| it.place.path() == path) {
        let range = occurrence.place.range();
        let item = items.partition_point(|item| item.range().start <= range.start);
        if last_item.replace(item) != Some(item) {
            roles = vec!["i", "r"];
        }

        all.push(Coloured {
            range,
            colour: name_colour(occurrence, &mut roles),
            is_definition: occurrence.access == Access::Definition,
            is_write: occurrence.access == Access::Write,
        });
    }
    all
}

/// `roles` holds those that the item has named so far.
fn name_colour<'a>(occurrence: &'a Occurrence, roles: &mut Vec<&'a str>) -> Colour {
    match occurrence.symbol.kind {
        SymbolKind::Type | SymbolKind::Group => Colour::Type,
        SymbolKind::Member => Colour::Member,
        SymbolKind::Exchange => Colour::Exchange,
        SymbolKind::Condition | SymbolKind::Storyline | SymbolKind::Stage => Colour::Condition,
        SymbolKind::Quantity => Colour::Quantity,
        SymbolKind::Signal => Colour::Signal,
        SymbolKind::Role => {
            let name = occurrence.symbol.name.as_str();
            if !roles.contains(&name) {
                roles.push(name);
            }
            let number = roles.iter().take_while(|&&role| role != name).count();
            Colour::Role(u8::try_from(number).unwrap_or(u8::MAX))
        }
        _ => Colour::Name,
    }
}

fn has_grammar(holds: &Holds) -> bool {
    matches!(
        holds,
        Holds::Condition
            | Holds::Effect
            | Holds::Quantity
            | Holds::Topic
            | Holds::Emission
            | Holds::Event
            | Holds::Intent
    )
}

fn grammar(string: &Text) -> Vec<Coloured> {
    let tokens = tokens(string);
    let mut all = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        // A bracket after a space opens an expression, as in `and (step + 1) % 7 == 0`.
        let next = tokens
            .get(at + 1)
            .filter(|next| next.range.start == token.range.end);
        let next = next.map_or("", |next| next.text);
        all.extend(token_colour(token.text, next).map(|colour| Coloured {
            range: token.range.clone(),
            colour,
            is_definition: false,
            is_write: false,
        }));
    }
    all
}

fn token_colour(token: &str, next: &str) -> Option<Colour> {
    if is_operator(token) || token == ".." {
        Some(Colour::Operator)
    } else if token.bytes().all(|byte| byte.is_ascii_digit()) {
        Some(Colour::Number)
    } else if is_keyword(token, next) {
        Some(Colour::Keyword)
    } else {
        None
    }
}

fn is_keyword(word: &str, next: &str) -> bool {
    match next {
        _ if is_reserved(word) => true,
        "(" => FUNCTIONS.contains(&word) || FOLDS.contains(&word) || TESTS.contains(&word),
        "." => false,
        _ => KEYWORDS.split(' ').any(|keyword| keyword == word),
    }
}

/// A string may go on over several lines, even in the middle of a name.
fn by_line(text: &str, whole: &Coloured) -> Vec<Coloured> {
    let mut pieces = Vec::new();
    let mut start = whole.range.start;
    for line in text
        .get(whole.range.clone())
        .unwrap_or("")
        .split(['\n', '\r'])
    {
        if !line.is_empty() {
            pieces.push(Coloured {
                range: start..start + line.len(),
                ..whole.clone()
            });
        }
        start += line.len() + 1;
    }
    pieces
}
