//! Checks syntax trees and compiles them into a [`Rulebook`]. Every pass goes on after a mistake,
//! so that all of them are reported at once.

mod backstory;
mod bounds;
mod cast;
mod conditions;
mod context;
mod conversations;
mod effects;
mod field;
mod lint;
mod manifest;
mod motives;
mod named;
mod rules;
pub(crate) mod runtime;
mod scenarios;
mod scenes;
mod schema;
mod status;
mod stories;
mod trees;

use std::collections::BTreeMap;

use self::{
    context::Context,
    field::{Field, Problems},
};
use crate::{
    Diagnostics, MANIFEST, Rulebook, Sources,
    eval::fast::{Menu, SORT_COLUMNS, Scorer},
    rulebook::{
        logic::{Atom, Tests},
        schema::IntentId,
    },
    syntax::{Node, Problem, Span, parse_items},
};

const ITEMS: [&str; 26] = [
    "World",
    "Flags",
    "Numbers",
    "Group",
    "Character",
    "Thing",
    "Item",
    "Phrases",
    "Start",
    "Backstory",
    "Condition",
    "Microtheory",
    "Rule",
    "Exchange",
    "Branch",
    "Accept",
    "Neutral",
    "Reject",
    "Trigger",
    "Conversation",
    "Needs",
    "Personality",
    "StatusRule",
    "Story",
    "Post",
    "Test",
];

struct Compiler<'a> {
    book: Rulebook,
    tests: Tests,
    problems: &'a Problems,
    items: Vec<Field<'a>>,
    /// What a status rule demands before an exchange may pursue an intent.
    preconditions: BTreeMap<IntentId, (Atom, Span)>,
}

impl Rulebook {
    /// Checks and compiles a world. The error holds every mistake found, and any warnings.
    pub fn compile(sources: Sources) -> Result<Self, Diagnostics> {
        let problems = Problems::default();
        let nodes = parse(&sources, &problems);
        // What a broken file declares is unknown, so checking names would only raise false alarms.
        if problems.errors() > 0 {
            return Err(sources.report(problems.into_vec()));
        }
        let mut compiler = Compiler {
            book: Self::blank(sources),
            tests: Tests {
                columns: SORT_COLUMNS,
                ..Tests::default()
            },
            problems: &problems,
            items: nodes
                .iter()
                .map(|node| Field::new(node, &problems))
                .collect(),
            preconditions: BTreeMap::new(),
        };
        compiler.run();
        let Compiler {
            mut book,
            mut tests,
            ..
        } = compiler;
        // Freed before the sieves are built, to lower the peak of memory.
        drop(nodes);
        let diagnostics = book.sources.report(problems.into_vec());
        if diagnostics.has_errors() {
            return Err(diagnostics);
        }
        tests.by_type.resize(book.schema.types.len(), Vec::new());
        (book.tests, book.warnings) = (tests, diagnostics);
        (book.scorer, book.menu) = (Scorer::new(&book), Menu::new(&book));
        Ok(book)
    }
}

fn parse(sources: &Sources, problems: &Problems) -> Vec<Node> {
    let mut all = Vec::new();
    for (file, source) in (0..).zip(&sources.files) {
        if let Some(reason) = &source.unreadable {
            problems.push(Problem::error(
                Span {
                    file,
                    ..Span::default()
                },
                format!("can't read {}: {reason}", source.path),
            ));
        }
        let (items, found) = parse_items(file, &source.text);
        found.into_iter().for_each(|problem| problems.push(problem));
        all.extend(items);
    }
    all
}

impl<'a> Compiler<'a> {
    fn run(&mut self) {
        // Without a manifest that this engine reads, every other mistake would only hide that one.
        let Some(manifest) = self.manifest() else {
            return;
        };
        for item in self
            .items
            .iter()
            .filter(|item| !ITEMS.contains(&item.name()))
        {
            self.problems.push(match item.name() {
                "" => Problem::error(
                    item.span(),
                    "expected an item, such as `Character(…)` or `Microtheory(…)`",
                ),
                name => Problem::unknown(item.span(), "kind of item", name, ITEMS),
            });
        }
        self.declare_schema();
        self.declare_exchanges();
        self.declare_cast();
        _ = self.knowledge_settings(manifest);
        self.named_conditions();
        self.motives();
        self.status_rules();
        self.starting_facts();
        self.influence_rules();
        self.trees();
        self.triggers();
        self.conversations();
        self.backstory();
        self.stories();
        self.scenarios();
        if self.book.settings.memory == 0
            && (self.problems.asks_memory() || self.book.types().iter().any(|kind| kind.private))
        {
            self.book.settings.memory = manifest::DEFAULT_MEMORY;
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

    /// A context for rules that run often, whose tests the fast evaluator keeps as bits.
    fn context(&mut self, roles: &[&str]) -> Context<'_> {
        Context::new(&self.book, Some(&mut self.tests), self.problems, roles)
    }

    /// A context for conditions that are asked too seldom to earn bits.
    fn light_context(&self, roles: &[&str]) -> Context<'_> {
        Context::new(&self.book, None, self.problems, roles)
    }

    fn manifest_file(&self) -> Option<u32> {
        self.book
            .sources
            .files
            .iter()
            .position(|file| file.path == MANIFEST)
            .map(|at| at as u32)
    }
}

/// A stable name for something that has none: FNV-1a over its text, ignoring layout.
fn content_name(sources: &Sources, span: Span) -> crate::Name {
    let place = sources.place(span);
    let bytes = place
        .text()
        .bytes()
        .filter(|byte| !byte.is_ascii_whitespace() && *byte != b',');
    let hash = bytes.fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    format!("#{:012x}", hash >> 16).into()
}
