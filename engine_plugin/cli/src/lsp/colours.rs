//! Semantic tokens.

use cif_authoring::assist::{self, Colour, Coloured};
use gen_lsp_types::Position;
use serde_json::{Value, json};

use super::{view::View, wire::Answer};

const TYPES: [&str; 9] = [
    "type",
    "enumMember",
    "function",
    "event",
    "property",
    "keyword",
    "number",
    "operator",
    "parameter",
];

/// How many colours there are for roles, before they repeat.
const ROLES: u8 = 8;

/// The bits of the modifiers, in the order of the [`legend`].
const DECLARATION: u32 = 1;
const MODIFICATION: u32 = 1 << 1;
const FIRST_ROLE: u32 = 1 << 2;

pub(super) fn legend() -> Value {
    let mut modifiers = vec!["declaration".to_owned(), "modification".to_owned()];
    modifiers.extend((0..ROLES).map(|role| format!("role{role}")));
    json!({"tokenTypes": TYPES, "tokenModifiers": modifiers})
}

pub(super) fn tokens(view: &View, _: &Value) -> Answer {
    let lines = view.lines();
    let mut data: Vec<u32> = Vec::new();
    let mut last = Position::default();

    // Each token is placed from the start of the one before.
    for coloured in assist::colours(&view.analysis, &view.path) {
        let range = lines.range(&coloured.range);
        let down = range.start.line - last.line;
        let margin = if down == 0 { last.character } else { 0 };
        let across = range.start.character - margin;
        let length = range.end.character.saturating_sub(range.start.character);

        data.extend([
            down,
            across,
            length,
            token_type(coloured.colour),
            modifiers(&coloured),
        ]);
        last = range.start;
    }
    Ok(json!({"data": data}))
}

fn token_type(colour: Colour) -> u32 {
    let name = match colour {
        Colour::Type => "type",
        Colour::Member => "enumMember",
        Colour::Exchange | Colour::Condition | Colour::Quantity => "function",
        Colour::Signal => "event",
        Colour::Keyword => "keyword",
        Colour::Number => "number",
        Colour::Operator => "operator",
        Colour::Role(_) => "parameter",
        _ => "property",
    };
    TYPES.iter().position(|&it| it == name).unwrap_or(0) as u32
}

fn modifiers(coloured: &Coloured) -> u32 {
    let mut bits = match coloured.colour {
        Colour::Role(role) => FIRST_ROLE << (role % ROLES),
        _ => 0,
    };
    if coloured.is_definition {
        bits |= DECLARATION;
    }
    if coloured.is_write {
        bits |= MODIFICATION;
    }
    bits
}
