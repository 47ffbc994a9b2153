//! The names that a world declares.

use std::collections::BTreeSet;

use cif_core::{
    SymbolKind,
    language::{Holds, Layout, Named},
};

use super::{Completion, CompletionKind, cursor::Cursor, roles};
use crate::assist::reading::{
    site::any_item,
    tree::{Kind, Node, Tree},
    vocabulary::{Sort, Term},
};

/// What could be the whole of a string here.
pub(super) fn fitting(cursor: &Cursor, holds: Holds) -> Vec<Completion> {
    let mut items = Vec::new();
    for &option in holds.options() {
        match option {
            Holds::Intent => items.extend(intents(cursor)),
            Holds::Role if is_in_test(cursor) => items.extend(roles::of_step(cursor)),
            Holds::Role => items.extend(roles_and_members(cursor)),
            // Many rules share a tag.
            Holds::Name(named) | Holds::NewName(named @ Named::Tag) => {
                items.extend(of(cursor, named))
            }
            Holds::Text => items.extend(spoken(cursor)),
            _ => {}
        }
    }
    items
}

fn is_in_test(cursor: &Cursor) -> bool {
    let item = cursor.site.records.first();
    item.is_some_and(|(shape, _)| shape.name == "Test")
}

/// The beats or the modes of every conversation, where a test's `Speak` takes one.
fn spoken(cursor: &Cursor) -> Vec<Completion> {
    let Some(&(shape, step)) = cursor.site.records.last() else {
        return Vec::new();
    };
    let position = step
        .entries
        .iter()
        .rposition(|it| it.start <= cursor.offset);
    let named = match (shape.name, position) {
        ("Speak", Some(1)) => Named::Beat,
        ("Speak", Some(2)) => Named::Mode,
        _ => return Vec::new(),
    };

    let mut found = BTreeSet::new();
    for (_, text) in cursor.analysis.sources().iter() {
        if text.contains("Conversation") {
            let tree = Tree::read(text);
            for item in tree.items() {
                gather(item, any_item(), named, &mut found);
            }
        }
    }
    found
        .iter()
        .map(|name| Completion::new(CompletionKind::Name, name))
        .collect()
}

/// All that can fill a place of a fact.
pub(super) fn places(cursor: &Cursor) -> Vec<Completion> {
    let mut items = roles_and_members(cursor);
    items.extend(Completion::keywords(&["_"]));
    items
}

pub(super) fn roles_and_members(cursor: &Cursor) -> Vec<Completion> {
    let members = of(cursor, Named::Member).into_iter();
    let mut items = roles::complete(cursor);
    items.extend(members.map(|it| Completion::new(it.kind, &format!("@{}", it.label))));
    items
}

/// The names of one kind, in order.
pub(super) fn of(cursor: &Cursor, named: Named) -> Vec<Completion> {
    let kind = match named {
        Named::Type | Named::Trait | Named::Group => CompletionKind::Type,
        Named::Member => CompletionKind::Member,
        Named::Exchange => CompletionKind::Exchange,
        _ => CompletionKind::Name,
    };

    let item = |name: String| Completion {
        detail: named.noun().to_owned(),
        ..Completion::new(kind, &name)
    };
    spellings(cursor, named)
        .into_iter()
        .filter(|name| !name.is_empty())
        .map(item)
        .collect()
}

fn intents(cursor: &Cursor) -> Vec<Completion> {
    let terms = &cursor.analysis.vocabulary().terms;

    let mut items = Vec::new();
    for term in terms.iter().filter(|term| term.is_intent) {
        let verbs = if term.sort == Sort::Flag {
            ["start", "stop"]
        } else {
            ["raise", "lower"]
        };
        for verb in verbs {
            items.push(Completion::new(
                CompletionKind::Intent,
                &format!("{verb} {}", term.key),
            ));
        }
    }
    items
}

/// Names as they are written between quotes.
fn spellings(cursor: &Cursor, named: Named) -> BTreeSet<String> {
    let terms = |fits: fn(&Term) -> bool| -> BTreeSet<String> {
        let all = cursor.analysis.vocabulary().terms.iter();
        all.filter(|term| fits(term))
            .map(|term| term.key.clone())
            .collect()
    };

    match named {
        Named::Type => terms(Term::is_type),
        Named::Trait => terms(|term| term.sort == Sort::Flag && term.places == 1),
        Named::Need => terms(|term| term.category == "need" && !term.id.ends_with("_intensity")),
        Named::Emotion => cursor
            .analysis
            .vocabulary()
            .emotions
            .iter()
            .cloned()
            .collect(),
        Named::Beat | Named::Mode | Named::Goal | Named::Stage => in_item(cursor, named),
        Named::Topic => topics(cursor),
        Named::Member => members(cursor),
        _ => in_world(cursor, named),
    }
}

/// The cast, and within a test its stand-ins.
fn members(cursor: &Cursor) -> BTreeSet<String> {
    let mut found = in_world(cursor, Named::Member);
    if let Some(&(_, item)) = cursor.site.records.first() {
        let stand_ins = item.list("stand_ins").into_iter();
        found.extend(stand_ins.map(|id| id.text.to_owned()));
    }
    found
}

fn topics(cursor: &Cursor) -> BTreeSet<String> {
    let maps = cursor
        .site
        .records
        .iter()
        .filter_map(|(_, node)| node.field("topics"));
    let entries = maps.flat_map(|map| &map.entries);
    entries
        .filter_map(|entry| entry.name())
        .map(str::to_owned)
        .collect()
}

fn in_item(cursor: &Cursor, named: Named) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    if let Some(&(_, item)) = cursor.site.records.first() {
        gather(item, any_item(), named, &mut found);
    }
    found
}

/// The index knows the other files, and this one is read as it is now.
fn in_world(cursor: &Cursor, named: Named) -> BTreeSet<String> {
    let kinds: &[SymbolKind] = match named {
        Named::Member => &[SymbolKind::Member],
        Named::Phrase => &[SymbolKind::Phrase],
        Named::Tag => &[SymbolKind::Tag],
        Named::Exchange => &[SymbolKind::Exchange],
        Named::Outcome => &[SymbolKind::Outcome],
        Named::Node => &[
            SymbolKind::Exchange,
            SymbolKind::Branch,
            SymbolKind::Outcome,
        ],
        Named::Conversation => &[SymbolKind::Conversation],
        Named::Personality => &[SymbolKind::Personality],
        Named::Template => &[SymbolKind::Template],
        Named::Story => &[SymbolKind::Story],
        _ => &[],
    };

    let symbols = cursor.analysis.symbols();
    let mut found = BTreeSet::new();
    for symbol in symbols
        .symbols()
        .filter(|symbol| kinds.contains(&symbol.kind))
    {
        let definition = symbols.definition(symbol.id);
        let is_here = definition.is_some_and(|it| it.place.path() == cursor.path);

        // A node, or a tag that several files define, may be wanted though this file has dropped it.
        if !is_here || matches!(named, Named::Node | Named::Tag) {
            found.insert(symbol.name.replace('\\', "\\\\").replace('"', "\\\""));
        }
    }

    for item in cursor.tree.items() {
        gather(item, any_item(), named, &mut found);
    }
    found
}

/// Adds the names of one kind that a value declares.
fn gather(node: &Node, holds: Holds, named: Named, found: &mut BTreeSet<String>) {
    let declares = |option: &Holds| matches!(*option, Holds::NewName(it) if it == named);
    if node.is_leaf() && holds.options().iter().any(declares) {
        found.insert(node.text.to_owned());
    }

    for (position, entry) in node.entries.iter().enumerate() {
        if let Some(key) = &entry.key
            && let Some((keys, _)) = holds.pair()
        {
            gather(key, keys, named, found);
        }

        let inner = match node.kind {
            Kind::List => holds.entry(),
            Kind::Map => holds.pair().map(|(_, values)| values),
            _ if node.is_some() => Some(holds),
            _ => holds.shape(node.text).and_then(|shape| {
                let field = match shape.layout {
                    Layout::Positional => shape.fields.get(position),
                    _ => shape.field(entry.name()?),
                };
                field.map(|field| field.holds)
            }),
        };
        if let (Some(value), Some(inner)) = (&entry.value, inner) {
            gather(value, inner, named, found);
        }
    }
}
