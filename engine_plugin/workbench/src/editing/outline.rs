//! Finds the parts of a file that can be opened by themselves.

use bevy_cif::cif::{
    MANIFEST, Sources,
    syntax::{Node, Value},
};

/// The fields whose entries are parts.
const PART_LISTS: [&str; 7] = [
    "rules",
    "initiator",
    "responder",
    "outcomes",
    "leads_to",
    "beats",
    "types",
];

pub(crate) fn file_text<'a>(sources: &'a Sources, path: &str) -> Option<&'a str> {
    sources
        .iter()
        .find(|(name, _)| *name == path)
        .map(|(_, text)| text)
}

/// `world.ron`, or the `NAME.world.ron` that stands in its place.
pub(super) fn manifest_path(sources: &Sources) -> &str {
    sources
        .iter()
        .map(|(path, _)| path)
        .filter(|path| Sources::is_manifest_name(path))
        .min_by_key(|&path| path != MANIFEST)
        .unwrap_or(MANIFEST)
}

pub(crate) fn text_of(node: &Node) -> Option<&str> {
    if let Value::Text(text) = &node.value {
        Some(text.as_str())
    } else {
        None
    }
}

/// The entries of a field that holds a list, or its one value.
pub(crate) fn entries<'a>(node: &'a Node, field: &str) -> &'a [Node] {
    let Some(found) = node.field(field) else {
        return &[];
    };
    if let Value::List(items) = &found.value {
        items
    } else {
        std::slice::from_ref(found)
    }
}

/// What a designer would call a node. It may be empty.
pub(crate) fn title(node: &Node) -> &str {
    ["name", "title", "id", "why", "retold", "text"]
        .into_iter()
        .find_map(|field| text_of(node.field(field)?))
        .or_else(|| text_of(node))
        .unwrap_or_default()
}

/// The rules, outcomes and so on directly inside a node.
pub(super) fn parts(node: &Node) -> impl Iterator<Item = &Node> {
    let all = PART_LISTS
        .into_iter()
        .flat_map(move |field| entries(node, field));
    all.filter(|part| matches!(part.value, Value::Struct(..)))
}

/// The item at `offset`, then each part of it that holds `offset`.
pub(super) fn lineage(items: &[Node], offset: usize) -> Vec<Node> {
    let mut next = items.iter().find(|item| item.range().contains(&offset));
    let mut all = Vec::new();
    while let Some(node) = next {
        all.push(node.clone());
        next = parts(node).find(|part| part.range().contains(&offset));
    }
    all
}
