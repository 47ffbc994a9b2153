//! The roles that are in scope at a cursor.

use cif_core::{SymbolKind, syntax::is_word_char};

use super::{Completion, CompletionKind, cursor::Cursor};
use crate::assist::reading::tree::{Kind, Node, Tree};

/// The fields whose conditions bind roles.
const BINDING: [&str; 4] = ["when", "any", "wanted", "until"];

pub(super) fn complete(cursor: &Cursor) -> Vec<Completion> {
    let roles = in_scope(cursor).into_iter();
    roles
        .map(|role| Completion::new(CompletionKind::Role, role))
        .collect()
}

/// The further roles of the exchange that a test's step names, which the step may cast.
pub(super) fn of_step(cursor: &Cursor) -> Vec<Completion> {
    let step = cursor.site.records.last();
    let Some(name) = step.and_then(|(_, step)| step.values().nth(2)) else {
        return Vec::new();
    };

    let symbols = cursor.analysis.symbols();
    let Some(definition) = symbols
        .symbols()
        .find(|it| it.kind == SymbolKind::Exchange && it.name.as_str() == name.text)
        .and_then(|it| symbols.definition(it.id))
    else {
        return Vec::new();
    };

    let place = &definition.place;
    let tree = Tree::read(cursor.analysis.text(place.path()).unwrap_or_default());
    let mut found: Vec<&str> = Vec::new();
    for item in tree.items() {
        if item.inside.contains(&place.range().start)
            && let Some(conditions) = item.field("when")
        {
            bound(conditions, usize::MAX, &mut found);
        }
    }

    found.retain(|role| !["", "_", "i", "r"].contains(role));
    found.sort_unstable();
    found.dedup();
    // As a name it gets quotes, which the key of a map needs.
    found
        .into_iter()
        .map(|role| Completion::new(CompletionKind::Name, role))
        .collect()
}

/// Those that the item gives, then those that the records around the cursor bind.
pub(super) fn in_scope<'a>(cursor: &Cursor<'a>) -> Vec<&'a str> {
    let mut found: Vec<&str> = Vec::new();
    if let Some(&(_, item)) = cursor.site.records.first() {
        found.extend_from_slice(given(item));
    }

    for &(_, record) in &cursor.site.records {
        match record.field("roles") {
            Some(map) if map.kind == Kind::Map => {
                found.extend(map.entries.iter().filter_map(|it| it.name()))
            }
            Some(list) => found.extend(list.values().map(Node::id)),
            None => {}
        }

        for conditions in BINDING.iter().filter_map(|name| record.field(name)) {
            bound(conditions, cursor.offset, &mut found);
        }
    }

    let mut roles = Vec::new();
    for role in found {
        if !role.is_empty() && role != "_" && !roles.contains(&role) {
            roles.push(role);
        }
    }
    roles
}

fn given(item: &Node) -> &'static [&'static str] {
    match item.text {
        "Flags" | "Numbers" => &["a", "b"],
        "Conversation" if item.field("roles").is_some() => &[],
        "Trigger" | "Condition" | "Test" | "Start" | "Backstory" | "Story" | "Post" => &[],
        _ => &["i", "r"],
    }
}

/// Adds each word that fills a place, apart from the one being typed. A counted role is in scope
/// only in its own string.
fn bound<'a>(node: &Node<'a>, offset: usize, found: &mut Vec<&'a str>) {
    for value in node.values() {
        bound(value, offset, found);
    }
    if node.kind != Kind::Text {
        return;
    }

    let text = node.text;
    let is_current = (node.inside.start..=node.inside.end).contains(&offset);
    let mut counted = Vec::new();
    for (at, _) in text.match_indices(['(', ',']) {
        let rest = text[at + 1..].trim_start();
        let after = rest.trim_start_matches(is_word_char);
        let word = &rest[..rest.len() - after.len()];

        let start = node.inside.end - rest.len();
        let is_being_typed = (start..=start + word.len()).contains(&offset);
        let after = after.trim_start();
        if after.starts_with(':') && !is_current {
            counted.push(word);
        } else if after.starts_with([',', ')', ':']) && !is_being_typed && !counted.contains(&word)
        {
            found.push(word);
        }
    }
}
