//! The roles that are in scope at a cursor.

use cif_core::{SymbolKind, syntax::is_word_char};

use super::{
    Completion, CompletionKind,
    calls::{Takes, scan},
    cursor::Cursor,
};
use crate::assist::reading::{
    tree::{Kind, Node, Tree},
    vocabulary::Vocabulary,
};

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
    of_exchange(cursor, name.text)
}

/// The roles that an exchange has besides `i` and `r`.
pub(super) fn of_exchange(cursor: &Cursor, name: &str) -> Vec<Completion> {
    let symbols = cursor.analysis.symbols();
    let Some(definition) = symbols
        .symbols()
        .find(|it| it.kind == SymbolKind::Exchange && it.name.as_str() == name)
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
            found.extend(bound(conditions, usize::MAX, cursor.analysis.vocabulary()));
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

    let vocabulary = cursor.analysis.vocabulary();
    for &(_, record) in &cursor.site.records {
        found.extend(declared(cursor, record));
        for conditions in BINDING.iter().filter_map(|name| record.field(name)) {
            found.extend(bound(conditions, cursor.offset, vocabulary));
        }
        found.extend(spawned(cursor, record));
    }

    // A counted role is in scope only in its own string.
    if let Some(string) = cursor.site.on.filter(|node| node.kind == Kind::Text) {
        found.extend(arguments(string, cursor.offset, vocabulary).counted);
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
        "Trigger" | "Reaction" | "Condition" | "Quantity" | "Test" | "Start" | "Backstory"
        | "Story" | "Post" | "Storyline" => &[],
        "Ambition" => &["i"],
        _ => &["i", "r"],
    }
}

/// The roles that a record has before its conditions add any.
fn declared<'a>(cursor: &Cursor<'a>, record: &Node<'a>) -> Vec<&'a str> {
    let mut found = Vec::new();
    let fields: &[&str] = match record.text {
        "Reaction" => {
            if let Some(event) = record.field("to") {
                found = awaited(event, cursor.offset, cursor.analysis.vocabulary());
            }
            &["by", "from"]
        }
        "Storyline" => {
            // A stage has the roles of those before it, and the storyline's own fields have them all.
            let stages = record.list("stages");
            let here = stages
                .iter()
                .position(|stage| is_around(stage, cursor.offset));
            for stage in &stages[..here.map_or(stages.len(), |here| here + 1)] {
                for field in ["on", "when"].iter().filter_map(|name| stage.field(name)) {
                    found.extend(awaited(field, cursor.offset, cursor.analysis.vocabulary()));
                }
            }
            &[]
        }
        "Report" => &["by", "about"],
        _ => &["roles"],
    };

    for value in fields.iter().filter_map(|name| record.field(name)) {
        match value.kind {
            Kind::Map => found.extend(value.entries.iter().filter_map(|it| it.name())),
            Kind::List | Kind::Record => found.extend(value.values().map(Node::id)),
            _ if value.text.starts_with('@') || is_around(value, cursor.offset) => {}
            _ => found.push(value.text),
        }
    }
    found
}

/// The roles that a record's `spawn`s fill, which only its later effects and its `retold` can name.
fn spawned<'a>(cursor: &Cursor<'a>, record: &Node<'a>) -> Vec<&'a str> {
    let effects = match record.text {
        "Given" => record.values().next(),
        _ => record.field("then"),
    };
    let Some(effects) = effects else {
        return Vec::new();
    };

    let retold = record.field("retold");
    let end = if retold.is_some_and(|it| is_around(it, cursor.offset)) {
        usize::MAX
    } else if is_around(effects, cursor.offset) {
        cursor.word().start
    } else {
        return Vec::new();
    };

    let mut found = Vec::new();
    for string in strings(effects) {
        let length = end.saturating_sub(string.inside.start);
        let text: &'a str = string.text;
        let words: Vec<&'a str> = text
            .get(..length)
            .unwrap_or(text)
            .split_whitespace()
            .collect();
        for window in words.windows(4) {
            if let ["spawn", _, "as", role] = *window {
                found.push(role);
            }
        }
    }
    found
}

/// The roles that some conditions bind for the rest of their record.
fn bound<'a>(conditions: &Node<'a>, offset: usize, vocabulary: &Vocabulary) -> Vec<&'a str> {
    let all = strings(conditions).into_iter();
    all.flat_map(|string| arguments(string, offset, vocabulary).free)
        .collect()
}

/// The roles that some kinds of happening fill, in their brackets or before an `as`.
fn awaited<'a>(events: &Node<'a>, offset: usize, vocabulary: &Vocabulary) -> Vec<&'a str> {
    let mut found = bound(events, offset, vocabulary);
    for string in strings(events) {
        let words: Vec<&'a str> = string.text.split_whitespace().collect();
        found.extend(
            words
                .windows(2)
                .filter(|pair| pair[1] == "as")
                .map(|pair| pair[0]),
        );
    }
    found
}

/// The roles in the brackets of one string.
#[derive(Default)]
struct Arguments<'a> {
    /// Those that a `count`, a `sum` or the like runs over.
    counted: Vec<&'a str>,
    /// The others.
    free: Vec<&'a str>,
}

/// Each word that fills a place, apart from the one being typed.
fn arguments<'a>(string: &Node<'a>, offset: usize, vocabulary: &Vocabulary) -> Arguments<'a> {
    let text: &'a str = string.text;
    let mut found = Arguments::default();
    scan(text, vocabulary, |at, call| {
        let rest = text[at..].trim_start();
        let after = rest.trim_start_matches(is_word_char);
        let word = &rest[..rest.len() - after.len()];

        let start = string.inside.end - rest.len();
        let is_being_typed = (start..=start + word.len()).contains(&offset);
        if is_being_typed || !after.trim_start().starts_with([',', ')', ':']) {
            return;
        }

        if call.wants_new_role() {
            found.counted.push(word);
        } else if call.takes == Takes::Places && !found.counted.contains(&word) {
            found.free.push(word);
        }
    });
    found
}

/// Every string in a value, however deep.
fn strings<'n, 'a>(node: &'n Node<'a>) -> Vec<&'n Node<'a>> {
    if node.kind == Kind::Text {
        return vec![node];
    }
    node.values().flat_map(strings).collect()
}

fn is_around(node: &Node, offset: usize) -> bool {
    (node.inside.start..=node.inside.end).contains(&offset)
}
