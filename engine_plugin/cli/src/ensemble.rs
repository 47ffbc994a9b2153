//! Converts Ensemble's JSON to a world.

mod actions;
mod folder;
mod history;
mod json;
mod notes;
mod predicate;
mod rule_set;
mod rules;
mod schema;
mod when;

use std::collections::BTreeMap;

use cif_core::{
    Name, Rulebook, Sources,
    syntax::{Node, Value, is_word_char},
};

pub(crate) use self::folder::read_folder;
use self::{
    json::{Document, Item},
    notes::Notes,
    schema::Schema,
};

/// The top-level keys by which a file is known as Ensemble's.
const CONTENTS: [&str; 6] = [
    "schema",
    "cast",
    "characters",
    "history",
    "rules",
    "actions",
];

/// A path, and its text or why it has none.
pub(crate) type File = (String, Result<String, String>);

pub(crate) struct Converted {
    /// `None` if no file is Ensemble's.
    pub sources: Option<Sources>,
    /// A place and a note, for each thing that had to be guessed or left out.
    pub notes: Vec<(String, String)>,
}

/// The files being written, each a list of items.
#[derive(Default)]
struct Output(BTreeMap<String, Vec<Node>>);

pub(crate) fn convert(name: &str, mut files: Vec<File>) -> Converted {
    let notes = Notes::default();
    for (path, text) in &mut files {
        if let Some(mended) = text.as_deref().ok().and_then(Document::mend) {
            let note = "took a word processor's quotes, dashes and spaces as plain ones";
            notes.add(path.clone(), note.to_owned());
            *text = Ok(mended);
        }
    }

    let mut documents = Vec::new();
    for (path, text) in &files {
        let parsed = match text {
            Ok(text) => Document::parse(path, text),
            Err(cause) => Err(cause.clone()),
        };
        match parsed {
            Ok(document) => documents.push(document),
            Err(cause) => notes.add(path.clone(), format!("left out: {cause}")),
        }
    }

    let mut roots = Vec::new();
    for document in &documents {
        roots.extend(roots_of(document.root(&notes)));
    }
    Converted {
        sources: (!roots.is_empty()).then(|| world(name, &roots)),
        notes: notes.take(),
    }
}

/// The objects of a file that hold Ensemble's content: the file's own, and one wrapped in `data`.
fn roots_of(file: Item<'_>) -> Vec<Item<'_>> {
    let has_content = |root: &Item| CONTENTS.iter().any(|key| root.get(key).is_some());
    let wrapped = file.get("data").filter(has_content);
    if wrapped.is_none() && !has_content(&file) {
        file.note("left out: it has no schema, cast, history, rules or actions");
        return Vec::new();
    }
    if folder::has_second_extension(file.file()) {
        file.note("read it, though Ensemble's editor skips a file with a second extension");
    } else if folder::looks_like_a_copy(file.file()) {
        file.note("read it, though from its name it may be a copy");
    }

    note_other_keys(&file, wrapped.is_some().then_some("data"));
    let mut roots = vec![file];
    if let Some(wrapped) = wrapped {
        note_other_keys(&wrapped, None);
        roots.push(wrapped);
    }
    roots
}

fn note_other_keys(root: &Item, wrapper: Option<&str>) {
    // Ensemble's editor adds the last two for its own use.
    let mut known = vec!["inactiveRules", "fileName", "source_file"];
    known.extend(CONTENTS);
    known.extend(wrapper);
    known.extend(root.get("rules").map(|_| "type"));
    root.note_other_keys("the file", &known);
}

fn world(name: &str, roots: &[Item]) -> Sources {
    let (schema, mut output) = (Schema::read(roots), Output::default());
    output.0.insert("schema.ron".to_owned(), schema.to_ron());
    history::convert(roots, &schema, &mut output);
    rules::convert(roots, &schema, &mut output);
    actions::convert(roots, &schema, &mut output);

    let mut sources = Sources::default().with(cif_core::MANIFEST, manifest(name, roots));
    for (path, items) in output.0 {
        sources.insert(
            &path,
            format!(
                "[\n{}]\n",
                items
                    .iter()
                    .map(|item| format!("    {item:4},\n"))
                    .collect::<String>()
            ),
        );
    }
    sources
}

fn manifest(name: &str, roots: &[Item]) -> String {
    let mut comment =
        String::from("// As in Ensemble, an outcome that scores below 0 is never played.\n");
    let mut world = Node::record("World")
        .with("format", Node::number(Rulebook::FORMAT))
        .with("name", Node::text(name))
        .with("lowest_score", Node::number(0))
        .with("prefer", Node::word("Specific"));

    if actions::use_salience(roots) {
        comment.push_str(
            "// With `lately: 0`, the most salient outcome plays however often it has.\n",
        );
        world = world.with("lately", Node::number(0));
    }
    format!("{comment}{world}\n")
}

impl Output {
    /// Adds an item to a file in `folder` that is named after the one it came from.
    fn push(&mut self, folder: &str, from: &Item, item: Node) {
        self.0
            .entry(format!("{folder}/{}.ron", from.file_stem()))
            .or_default()
            .push(item);
    }
}

/// A name as an id: `attracted to` becomes `attracted_to`.
fn identifier(name: &str) -> String {
    let name = Name::from(name);
    let words: Vec<&str> = name
        .split(|c: char| !is_word_char(c) || c == '_')
        .filter(|word| !word.is_empty())
        .collect();
    match words.join("_") {
        id if id.chars().all(|c| c.is_ascii_digit()) => format!("_{id}_"),
        id => id,
    }
}

/// `name`, with underscores added until `taken` lets it pass.
fn unique(mut name: String, taken: impl Fn(&str) -> bool) -> String {
    while taken(&name) {
        name.push('_');
    }
    name
}

/// Text in which braces are no tags.
fn literal(text: &str) -> Node {
    Node::text(text.trim().replace('{', "{{").replace('}', "}}"))
}

fn map(pairs: impl IntoIterator<Item = (String, i32)>) -> Node {
    Value::Map(
        pairs
            .into_iter()
            .map(|(key, number)| (Node::text(key), Node::number(number)))
            .collect(),
    )
    .into()
}
