//! Checks syntax trees and compiles them into a [`Book`].
//!
//! The [`Compiler`] makes one pass over the world's items for each kind of
//! content, and a pass may name whatever an earlier one declared. Inside an
//! item, a [`Context`] compiles the conditions, effects and text.
//!
//! Every pass goes on after a mistake, so that all of them are reported at
//! once. A function that meets one reports it to [`Problems`] and returns
//! `None`. That is why a `?` often comes some lines after the call that it
//! checks: the steps in between have mistakes of their own to find.

// Telling content from whatever else lies in a world's folder.
mod files;
mod strays;

// Reading syntax trees.
mod field;
mod problems;
mod record;

// Conditions, effects and text, wherever they stand.
pub(crate) mod agreement;
mod chance;
mod characters;
mod comparisons;
mod conditions;
mod context;
mod effects;
mod emissions;
pub(crate) mod english;
mod entrances;
mod events;
mod external;
mod fade;
mod names;
mod probes;
mod quantities;
mod queries;
mod reaches;
pub(crate) mod scenes;
mod slips;
mod topics;
mod variants;

// The passes, and their parts.
mod ambitions;
mod backstory;
mod beats;
mod bounds;
mod cast;
mod conversations;
mod exchanges;
mod formerly;
mod grammars;
mod manifest;
mod minds;
mod named;
mod needs;
mod reactions;
mod rules;
mod scenarios;
mod schema;
mod signals;
mod start;
mod status;
mod stories;
mod storylines;
mod templates;
mod trees;
mod triggers;

// The index of names.
mod broken;
mod index;
mod recorder;

// What uses a finished book.
pub(crate) mod lint;
pub(crate) mod runtime;

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
};

use self::{
    chance::Salts,
    context::{Context, Phase},
    events::ThirdRole,
    field::Field,
    files::File,
    formerly::Claim,
    problems::Problems,
    recorder::Recorder,
};
use crate::{
    diagnostic::{Diagnostics, Problem, Severity},
    language,
    name::Name,
    rulebook::{
        Book,
        logic::{Atom, Sort},
        schema::IntentId,
        text::Wordings,
    },
    sources::Sources,
    span::Span,
};

/// Checks and compiles a world. The error holds every mistake found, and any
/// warnings.
pub(crate) fn compile(sources: Sources) -> Result<Book, Diagnostics> {
    let files = File::parse_all(&sources);
    let all: Vec<&File> = files.iter().collect();
    match compile_files(&sources, &all, &Recorder::default()) {
        Ok(book) => Ok(book),
        Err(refusal) => Err(sources.report(explain(&sources, &files, refusal))),
    }
}

/// Why some files don't make a world.
enum Refusal {
    /// There is no manifest that this engine reads, and every other mistake
    /// would only hide that one.
    Manifest(Vec<Problem>),
    Mistakes(Vec<Problem>),
}

/// Compiles these files of the sources, in this order.
fn compile_files(sources: &Sources, files: &[&File], recorder: &Recorder) -> Result<Book, Refusal> {
    let problems = Problems::new(recorder);
    for problem in files.iter().flat_map(|file| &file.problems) {
        problems.push(problem.clone());
    }

    // What a broken file declares is unknown, so checking names would only
    // raise false alarms.
    if problems.errors() > 0 {
        return Err(Refusal::Mistakes(problems.into_vec()));
    }

    let Some(mut book) = Compiler::new(sources.clone(), files, &problems).run() else {
        return Err(Refusal::Manifest(problems.into_vec()));
    };
    if problems.errors() > 0 {
        let items = files.iter().flat_map(|file| &file.items);
        let items = items.map(|node| Field::new(node, &problems));
        let items: Vec<(Span, bool)> = items
            .map(|item| (item.span(), DECLARATIONS.contains(&item.name())))
            .collect();
        return Err(Refusal::Mistakes(problems.into_trusted(&items)));
    }

    book.warnings = sources.report(problems.into_vec());
    Ok(book)
}

/// What to report of a world that was refused.
///
/// A backup or a saved game among the content causes many errors, and often in
/// the wrong file. So each such stray gets one, and the rest is compiled again.
/// Telling strays from content is guesswork, which is why it only ever rewords a
/// refusal and can't cause one.
fn explain(sources: &Sources, files: &[File], refusal: Refusal) -> Vec<Problem> {
    let mistakes = match refusal {
        Refusal::Manifest(problems) => return problems,
        Refusal::Mistakes(problems) => problems,
    };

    let (content, mut problems) = strays::separate(sources, files);
    let is_in_order = content
        .iter()
        .zip(files)
        .all(|(kept, file)| kept.index == file.index);
    // The order of files settles which of two declarations is blamed, and never a wrong word.
    let are_wrong_words = mistakes
        .iter()
        .all(|it| it.misnomer.is_some() || it.severity == Severity::Warning);
    if problems.is_empty() && (is_in_order || are_wrong_words) {
        return mistakes;
    }

    match compile_files(sources, &content, &Recorder::default()) {
        Ok(_) if problems.is_empty() => return mistakes,
        Ok(_) => {}
        Err(Refusal::Manifest(rest) | Refusal::Mistakes(rest)) => problems.extend(rest),
    }
    problems
}

/// The kinds of item on whose meaning the warnings about any other may rest.
const DECLARATIONS: [&str; 7] = [
    "Flags",
    "Numbers",
    "Group",
    "Needs",
    "Condition",
    "Quantity",
    "Storyline",
];

/// A book in the making, and the items that it is made from.
struct Compiler<'a> {
    book: Book,
    problems: &'a Problems,
    items: Vec<Field<'a>>,
    /// How many queries have been given a number.
    numbered_queries: Cell<u32>,
    /// How many lines have.
    numbered_lines: Cell<usize>,
    wordings: RefCell<Wordings>,
    salts: Salts<'a>,
    /// What a status rule demands before an exchange may pursue an intent.
    preconditions: BTreeMap<IntentId, (Atom, Span)>,
    /// The former names that have been read.
    claims: Vec<Claim>,
    /// The third roles that storylines name, which wait for the trees.
    third_roles: Vec<ThirdRole>,
}

impl<'a> Compiler<'a> {
    fn new(sources: Sources, files: &[&'a File], problems: &'a Problems) -> Self {
        let nodes = files.iter().flat_map(|&file| &file.items);
        let items: Vec<Field> = nodes.map(|node| Field::new(node, problems)).collect();
        Self {
            salts: Salts::new(&items),
            book: Book {
                sources,
                ..Book::default()
            },
            problems,
            items,
            numbered_queries: Cell::new(0),
            numbered_lines: Cell::new(0),
            wordings: RefCell::default(),
            preconditions: BTreeMap::new(),
            claims: Vec::new(),
            third_roles: Vec::new(),
        }
    }

    /// Makes every pass. The book is sound only if none reported an error, and
    /// there is none without a manifest that this engine reads.
    fn run(mut self) -> Option<Book> {
        let manifest = self.manifest()?;
        self.check_kinds_of_item();
        self.declare_languages(manifest);

        self.declare_schema();
        self.declare_signals();
        self.declare_exchanges();
        self.declare_cast();

        self.witnesses(manifest);
        self.definitions();
        self.connect_needs();
        self.minds();
        self.templates();
        self.status_rules();
        self.starting_facts();
        self.influence_rules();
        self.trees(self.reach(manifest));
        self.triggers();
        self.reactions();
        self.check_third_roles_of_storylines();
        self.ambitions();
        self.conversations();
        self.backstory();
        self.stories();
        self.posts();
        self.scenarios();
        self.former_names();

        self.default_memory();
        self.default_causes(manifest);
        self.book.heeds_storylines = self.book.finds_storylines_heeded();
        self.book.motives.finish();
        self.book.numbered_queries = self.numbered_queries.get();
        self.book.wordings = self.wordings.take();
        if self.problems.errors() == 0 {
            self.book.line_paths = self.book.find_line_paths(self.numbered_lines.get());
        }
        Some(self.book)
    }

    fn check_kinds_of_item(&self) {
        for item in &self.items {
            let kind = item.name();
            if kind.is_empty() {
                item.expected::<()>("an item, such as `Character(…)` or `Microtheory(…)`");
            } else if language::item(kind).is_none() {
                item.unknown::<()>("kind of item", kind, language::item_names());
            }
        }
    }

    /// The top-level items of these kinds, in authored order.
    fn items(&self, kinds: &[&str]) -> Vec<Field<'a>> {
        self.items
            .iter()
            .copied()
            .filter(|item| kinds.contains(&item.name()))
            .collect()
    }

    /// A fresh scope, in which characters fill these roles.
    fn context(&self, roles: &[&str]) -> Context<'_> {
        let phase = Phase::World {
            numbered_queries: &self.numbered_queries,
            numbered_lines: &self.numbered_lines,
            wordings: &self.wordings,
            salts: &self.salts,
        };
        let mut context = Context::new(&self.book, self.problems, phase);
        for &role in roles {
            context.give(role.into(), Some(Sort::Person));
        }
        context.characters = roles.len();
        context
    }
}

/// A stable name for something that has none: FNV-1a over its text, ignoring
/// layout.
fn content_name(sources: &Sources, span: Span) -> Name {
    text_name(sources.place(span).text())
}

/// The [`content_name`] of something that is written so.
fn text_name(text: &str) -> Name {
    format!("#{:012x}", text_hash(text) >> 16).into()
}

fn text_hash(text: &str) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;

    let mut hash = OFFSET_BASIS;
    for byte in text.bytes() {
        if !byte.is_ascii_whitespace() && byte != b',' {
            hash = (hash ^ u64::from(byte)).wrapping_mul(PRIME);
        }
    }
    hash
}
