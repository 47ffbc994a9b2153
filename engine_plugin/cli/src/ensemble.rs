//! Converts Ensemble's JSON to a world.

mod actions;
mod folder;
mod history;
mod json;
mod predicate;
mod rules;
mod schema;

use std::{cell::RefCell, collections::BTreeMap};

use cif_core::{
    Name, Rulebook, Sources,
    syntax::{Node, Value, is_word_char},
};

pub(crate) use self::folder::read_folder;
use self::{
    json::{Document, Item},
    schema::Schema,
};

/// A path, and its text or why it has none.
pub(crate) type File = (String, Result<String, String>);

pub(crate) struct Converted {
    /// `None` if no file is Ensemble's.
    pub sources: Option<Sources>,
    /// A place and a note, for each thing that had to be guessed or left out.
    pub notes: Vec<(String, String)>,
}

/// What had to be guessed or left out, each with its file and place.
#[derive(Default)]
struct Notes(RefCell<Vec<(String, String)>>);

/// The files being written, each a list of items.
#[derive(Default)]
struct Output(BTreeMap<String, Vec<Node>>);

pub(crate) fn convert(name: &str, files: Vec<File>) -> Converted {
    let notes = Notes::default();
    let parse = |(path, text): File| {
        let parsed = text.and_then(|text| Document::parse(&path, &text));
        parsed
            .map_err(|cause| {
                notes
                    .0
                    .borrow_mut()
                    .push((path, format!("left out: {cause}")))
            })
            .ok()
    };
    let documents: Vec<Document> = files.into_iter().filter_map(parse).collect();
    let roots: Vec<Item> = documents
        .iter()
        .map(|document| document.root(&notes))
        .collect();
    let known = |root: &Item| {
        [
            "schema",
            "cast",
            "characters",
            "history",
            "rules",
            "actions",
        ]
        .iter()
        .any(|key| root.get(key).is_some())
    };
    for root in roots.iter().filter(|root| !known(root)) {
        root.note("left out: it has no schema, cast, history, rules or actions");
    }
    Converted {
        sources: roots.iter().any(known).then(|| world(name, &roots)),
        notes: notes.0.take(),
    }
}

fn world(name: &str, roots: &[Item]) -> Sources {
    let (schema, mut output) = (Schema::read(roots), Output::default());
    output.0.insert("schema.ron".to_owned(), schema.to_ron());
    history::convert(roots, &schema, &mut output);
    rules::convert(roots, &schema, &mut output);
    actions::convert(roots, &schema, &mut output);

    let manifest = Node::record("World")
        .with("format", Node::number(Rulebook::FORMAT))
        .with("name", Node::text(name))
        .with("lowest_score", Node::number(0));
    let mut sources = Sources::default().with(
        cif_core::MANIFEST,
        format!("// As in Ensemble, an outcome that scores below 0 is never played.\n{manifest}\n"),
    );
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
