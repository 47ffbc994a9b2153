//! `cif import ensemble`: Ensemble's JSON to RON.

mod actions;
mod history;
mod json;
mod predicate;
mod rules;
mod schema;

use std::{cell::RefCell, collections::BTreeMap, fmt::Write, path::PathBuf};

use cif_core::{
    Name, Rulebook, Sources,
    syntax::{Node, Value},
};
use clap::Args;

use self::{json::Item, schema::Schema};
use crate::{Outcome, check::counted, files, say};

#[derive(Args)]
pub(crate) struct Options {
    /// A folder of Ensemble's JSON files
    dir: PathBuf,
    /// Where to write the world
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write even if the folder is not empty, replacing files of the same names
    #[arg(long)]
    force: bool,
    /// Write the report as JSON
    #[arg(long)]
    json: bool,
}

/// What had to be guessed or left out, each with its file and place.
#[derive(Default)]
struct Notes(RefCell<Vec<(String, String)>>);

/// The files being written, each a list of items.
#[derive(Default)]
struct Output(BTreeMap<String, Vec<Node>>);

pub(crate) fn run(options: &Options) -> Outcome {
    if !options.force && files::is_occupied(&options.out) {
        return Err(format!("{} is not empty; choose another folder, or pass --force", options.out.display()).into());
    }
    let notes = Notes::default();
    let documents = json::read_folder(&options.dir, &notes)?;
    let roots: Vec<Item> = documents.iter().map(|document| document.root(&notes)).collect();
    let known = |root: &&Item| {
        ["schema", "cast", "characters", "history", "rules", "actions"].iter().any(|key| root.get(key).is_some())
    };
    if !roots.iter().any(|root| known(&root)) {
        let causes: String = notes.0.borrow().iter().map(|(place, note)| format!("\n  {place}: {note}")).collect();
        return Err(format!("{} holds no Ensemble files{causes}", options.dir.display()).into());
    }
    roots
        .iter()
        .filter(|root| !known(root))
        .for_each(|root| root.note("left out: it has no schema, cast, history, rules or actions"));

    let name = options.dir.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let sources = convert(&name, &roots);
    let notes = notes.0.take();
    let report =
        notes.iter().fold(String::from("# What the import guessed or left out\n\n"), |mut out, (place, note)| {
            _ = writeln!(out, "- `{place}`: {note}");
            out
        });
    files::write_all(
        &options.out,
        sources.iter().chain((!notes.is_empty()).then_some(("IMPORT.md", report.as_str()))),
    )?;
    let census = Rulebook::compile(Sources::read(&options.out)?)?.census();
    if options.json {
        let notes: Vec<_> =
            notes.iter().map(|(place, note)| serde_json::json!({"place": place, "note": note})).collect();
        say(serde_json::json!({"notes": notes, "world": census}))?;
    } else {
        notes.iter().for_each(|(place, note)| eprintln!("warning: {place}: {note}"));
        let parts = [
            (census.characters, "character"),
            (census.influence_rules, "influence rule"),
            (census.triggers, "trigger"),
            (census.exchanges, "exchange"),
        ];
        say(format_args!(
            "Wrote {} to {}, with {}",
            parts.map(|(count, noun)| counted(count, noun)).join(", "),
            options.out.display(),
            counted(notes.len(), "warning")
        ))?;
    }
    Ok(true)
}

fn convert(name: &str, roots: &[Item]) -> Sources {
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
            format!("[\n{}]\n", items.iter().map(|item| format!("    {item:4},\n")).collect::<String>()),
        );
    }
    sources
}

impl Output {
    /// Adds an item to a file in `folder` that is named after the one it came from.
    fn push(&mut self, folder: &str, from: &Item, item: Node) {
        self.0.entry(format!("{folder}/{}.ron", from.file_stem())).or_default().push(item);
    }
}

/// A name as an id: `attracted to` becomes `attracted_to`.
fn identifier(name: &str) -> String {
    let name = Name::from(name);
    let words: Vec<&str> =
        name.split(|c: char| !Name::is_id_char(c) || c == '_').filter(|word| !word.is_empty()).collect();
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
    Value::Map(pairs.into_iter().map(|(key, number)| (Node::text(key), Node::number(number))).collect()).into()
}
