//! Completion outside strings: items, fields and values.

use cif_core::language::{Field, Holds, Layout, Named, Shape};

use super::{Completion, CompletionKind, cursor::Cursor, names};
use crate::assist::reading::{markdown::field_doc, tree::Kind};

pub(super) fn complete(cursor: &Cursor) -> Vec<Completion> {
    let Some(holds) = cursor.site.holds else {
        return fields(cursor);
    };

    let has_brackets = cursor.site.on.is_some_and(|node| node.kind == Kind::Record);
    let mut items = Vec::new();
    for &option in holds.options() {
        match option {
            Holds::Flag => items.extend(Completion::keywords(&["true", "false"])),
            Holds::Keyword(words) => items.extend(Completion::keywords(words)),
            Holds::Record(shape) => items.push(record(shape, has_brackets)),
            Holds::Name(Named::Emotion) => items.extend(names::fitting(cursor, option)),
            _ => items.extend(names::fitting(cursor, option).into_iter().map(quoted)),
        }
    }
    items
}

/// The fields of the innermost record that it has not been given.
fn fields(cursor: &Cursor) -> Vec<Completion> {
    let site = &cursor.site;
    let Some(&(shape, node)) = site.records.last() else {
        return Vec::new();
    };

    let retyped = site.on.filter(|_| site.is_key).map(|key| key.text);
    let is_given = |name: &str| node.entries.iter().any(|entry| entry.name() == Some(name));

    let mut items = Vec::new();
    for field in shape.fields {
        if is_given(field.name) && retyped != Some(field.name) {
            continue;
        }

        let mut item = Completion::new(CompletionKind::Field, field.name);
        item.detail = if field.required {
            "required"
        } else {
            "optional"
        }
        .to_owned();
        item.doc = field_doc(field);
        if !site.is_key {
            item.text = format!("{}: ", field.name);
            item.snippet = Some(format!("{}: {}", field.name, blank(field.holds, "$1")));
        }
        items.push(item);
    }
    items
}

fn record(shape: &Shape, has_brackets: bool) -> Completion {
    let label = if shape.name.is_empty() {
        shape.title
    } else {
        shape.name
    };
    let mut item = Completion::new(CompletionKind::Item, label);
    item.doc = shape.doc.to_owned();

    if has_brackets {
        item.text = shape.name.to_owned();
        return item;
    }

    let mut plain = Vec::new();
    let mut stops = Vec::new();
    for field in shape.fields.iter().filter(|field| field.required) {
        plain.push(argument(shape, field, ""));
        stops.push(argument(shape, field, &format!("${}", plain.len())));
    }

    let last_stop = if shape.layout == Layout::Fields {
        "$0"
    } else {
        ""
    };
    item.text = format!("{}({})", shape.name, plain.join(", "));
    item.snippet = Some(format!("{}({}{last_stop})", shape.name, stops.join(", ")));
    item
}

fn argument(shape: &Shape, field: &Field, stop: &str) -> String {
    let value = blank(field.holds, stop);
    match shape.layout {
        Layout::Fields => format!("{}: {value}", field.name),
        _ => value,
    }
}

/// The brackets and quotes of a value, around a tab stop.
fn blank(holds: Holds, stop: &str) -> String {
    match holds {
        Holds::Flag
        | Holds::Number(..)
        | Holds::Keyword(_)
        | Holds::Role
        | Holds::Record(_)
        | Holds::Name(Named::Emotion)
        | Holds::NewName(Named::Emotion) => stop.to_owned(),
        Holds::List(entry) => format!("[{}]", blank(*entry, stop)),
        Holds::Map(..) => format!("{{{stop}}}"),
        Holds::Either([first, ..]) => blank(*first, stop),
        _ => format!("\"{stop}\""),
    }
}

/// Only a role may go without quotes.
fn quoted(mut item: Completion) -> Completion {
    if item.kind != CompletionKind::Role {
        item.text = format!("\"{}\"", item.text);
    }
    item
}
