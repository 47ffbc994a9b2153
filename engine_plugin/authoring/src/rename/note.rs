//! Writes a former name beside a definition.

use std::ops::Range;

use cif_core::{
    Occurrence, Sources, SymbolKind,
    syntax::{Node, Value, parse},
};

use super::Replacement;

/// The edits that note a definition's name as a former one. None of them touches the name itself,
/// and there are none for a kind of symbol that takes no note.
pub(super) fn edits(sources: &Sources, definition: &Occurrence, to: &str) -> Vec<Replacement> {
    let path = definition.place.path();
    let changes = changes(sources, definition, to).unwrap_or_default();
    changes
        .into_iter()
        .map(|(range, text)| Replacement {
            path: path.to_owned(),
            range,
            text,
        })
        .collect()
}

/// New text for a stretch of the definition's file.
type Change = (Range<usize>, String);

fn changes(sources: &Sources, definition: &Occurrence, to: &str) -> Option<Vec<Change>> {
    let former = definition.symbol.name.as_str();
    let shown = match definition.symbol.kind {
        SymbolKind::Type => Some(("title", title(former))),
        SymbolKind::Member => Some(("name", former.to_owned())),
        SymbolKind::Exchange => None,
        _ => return None,
    };

    let place = &definition.place;
    let (path, text) = sources.iter().find(|&(path, _)| path == place.path())?;
    let items = parse(path, text).ok()?;
    let (holder, id) = items
        .iter()
        .find_map(|item| string_at(item, place.range().start))?;

    let mut changes = Vec::new();
    let mut added = String::new();
    match holder.field("formerly") {
        Some(list) => changes.push(extend(list, former, to)),
        None => added.push_str(&format!(", formerly: [{}]", Node::text(former))),
    }

    // Players were reading words made from the id, which should not change under them.
    if let Some((field, words)) = shown
        && holder.field(field).is_none()
    {
        added.push_str(&format!(", {field}: {}", Node::text(words)));
    }

    // An id that stands alone in `types` needs a record to hold the rest.
    let Range { start, end } = id.range();
    if matches!(holder.value, Value::List(_)) {
        changes.push((start..start, "(id: ".to_owned()));
        added.push(')');
    }
    if !added.is_empty() {
        changes.push((end..end, added));
    }
    Some(changes)
}

/// Adds to a `formerly`. If the new name is in it, the former one takes its place.
fn extend(list: &Node, former: &str, to: &str) -> Change {
    let former = Node::text(former);
    let entries: &[Node] = match &list.value {
        Value::List(entries) => entries,
        _ => &[],
    };

    let is_new_name = |entry: &&Node| matches!(&entry.value, Value::Text(it) if it.as_str() == to);
    if let Some(entry) = entries.iter().find(is_new_name) {
        return (entry.range(), former.to_string());
    }

    match entries.last().map(|last| last.range().end) {
        Some(end) => (end..end, format!(", {former}")),
        None => (list.range(), format!("[{former}]")),
    }
}

/// The list or record that holds the string at an offset, and that string.
fn string_at(node: &Node, offset: usize) -> Option<(&Node, &Node)> {
    let is_around = |child: &&Node| child.range().contains(&offset);
    let child = match &node.value {
        Value::List(children) | Value::Tuple(_, children) => children.iter().find(is_around),
        Value::Struct(_, fields) => fields.iter().map(|(_, value)| value).find(is_around),
        _ => None,
    }?;

    match child.value {
        Value::Text(_) => Some((node, child)),
        _ => string_at(child, offset),
    }
}

/// The title that a type has unless it is given one.
fn title(id: &str) -> String {
    let words = id.replace('_', " ");
    let mut letters = words.trim_start().chars();
    let capital = letters.next().into_iter().flat_map(char::to_uppercase);
    capital.chain(letters).collect()
}
