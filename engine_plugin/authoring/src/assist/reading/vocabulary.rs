//! What a world declares for its conditions to use. It is read from the text, since a world that is
//! being typed seldom compiles.

use std::collections::BTreeSet;

use cif_core::{Sources, syntax::role_ranges};

use super::tree::{Kind, Node, Tree};

/// Files that mention none of these need not be read.
const DECLARATIONS: [&str; 10] = [
    "Flags",
    "Numbers",
    "Needs",
    "Group",
    "Condition",
    "Quantity",
    "Storyline",
    "Signal",
    "Cue",
    "emotions",
];

/// A world's terms and emotions.
#[derive(Debug, Default)]
pub(crate) struct Vocabulary {
    pub terms: Vec<Term>,
    pub emotions: Vec<String>,
}

/// What sort of thing a [`Term`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Flag,
    Number,
    Group,
    Condition,
    Quantity,
    Storyline,
    /// One of a storyline, whose id is its category.
    Stage,
    Signal,
    Cue,
}

/// Something that is written with its places after it, if it has any.
#[derive(Debug)]
pub(crate) struct Term {
    pub sort: Sort,
    pub id: String,
    /// The id, with its category where that is needed to tell it from another.
    pub key: String,
    pub category: String,
    /// How many members it takes.
    pub places: usize,
    /// How many numbers follow them, in a signal or a cue.
    pub amounts: usize,
    pub is_intent: bool,
    /// Its author's words for it, if any.
    pub says: String,
    /// How a quantity is worked out.
    pub formula: String,
}

impl Term {
    fn new(sort: Sort, id: &str, places: usize, says: &str) -> Self {
        Self {
            sort,
            id: id.to_owned(),
            key: id.to_owned(),
            category: String::new(),
            places,
            amounts: 0,
            is_intent: false,
            says: says.to_owned(),
            formula: String::new(),
        }
    }

    /// Whether it is a type of fact.
    pub(crate) fn is_type(&self) -> bool {
        matches!(self.sort, Sort::Flag | Sort::Number)
    }

    /// Whether it is sent to the game, and so is never written like a fact.
    pub(crate) fn is_sent(&self) -> bool {
        matches!(self.sort, Sort::Signal | Sort::Cue)
    }

    /// What it is, in a few words of plain text.
    pub(crate) fn detail(&self) -> String {
        let noun = match self.sort {
            Sort::Flag => format!("{} flag", self.category),
            Sort::Number => format!("{} number", self.category),
            Sort::Group => "group".to_owned(),
            Sort::Condition => "condition".to_owned(),
            Sort::Quantity => "quantity".to_owned(),
            Sort::Storyline => "storyline".to_owned(),
            Sort::Stage => format!("stage of {}", self.category),
            Sort::Signal => "signal".to_owned(),
            Sort::Cue => "cue".to_owned(),
        };
        let plural = if self.places == 1 { "" } else { "s" };
        format!("{noun} with {} place{plural}", self.places)
    }
}

impl Vocabulary {
    /// Reads the declarations of a world.
    pub(crate) fn read(sources: &Sources) -> Self {
        let declaring = sources
            .iter()
            .filter(|(_, text)| DECLARATIONS.iter().any(|word| text.contains(word)));
        let trees: Vec<Tree> = declaring.map(|(_, text)| Tree::read(text)).collect();

        // A group takes its places from its types, so it is read after them.
        let mut items: Vec<&Node> = trees.iter().flat_map(|tree| tree.items()).collect();
        items.sort_by_key(|item| item.text == "Group");

        let mut vocabulary = Self::default();
        for item in items {
            vocabulary.declare(item);
        }

        vocabulary.terms.retain(|term| !term.id.is_empty());
        vocabulary.qualify_namesakes();
        vocabulary
    }

    /// Whether the world has an id that wins over a word of the language.
    pub(crate) fn declares(&self, id: &str) -> bool {
        self.terms
            .iter()
            .any(|term| term.id == id && !term.is_sent() && term.sort != Sort::Stage)
    }

    fn declare(&mut self, item: &Node) {
        let roles = item.list("roles").len();
        match item.text {
            "Flags" => self.declare_types(Sort::Flag, item),
            "Numbers" => self.declare_types(Sort::Number, item),
            "Needs" => self.declare_needs(item),
            "Group" => self.declare_group(item),
            "Condition" => {
                self.terms.push(Term::new(
                    Sort::Condition,
                    item.id(),
                    roles,
                    item.text_of("says"),
                ));
            }
            "Quantity" => self.terms.push(Term {
                formula: item.text_of("is").to_owned(),
                ..Term::new(Sort::Quantity, item.id(), roles, item.text_of("says"))
            }),
            "Storyline" => self.declare_storyline(item),
            "Signal" => self.declare_sent(Sort::Signal, item),
            "Cue" => self.declare_sent(Sort::Cue, item),
            "World" => {
                let emotions = item.list("emotions");
                self.emotions
                    .extend(emotions.iter().map(|it| it.text.to_owned()));
            }
            _ => {}
        }
    }

    /// It takes as many members as its stages have named roles, by each of them.
    fn declare_storyline(&mut self, storyline: &Node) {
        let mut roles = BTreeSet::new();
        for stage in storyline.list("stages") {
            let events = stage
                .field("on")
                .into_iter()
                .flat_map(|on| on.values().chain([on]));
            for text in events
                .chain(stage.list("when"))
                .filter(|it| it.kind == Kind::Text)
                .map(|it| it.text)
            {
                roles.extend(role_ranges(text).into_iter().map(|role| &text[role]));
            }
            self.terms.push(Term {
                key: format!("{}.{}", storyline.id(), stage.id()),
                category: storyline.id().to_owned(),
                ..Term::new(Sort::Stage, stage.id(), roles.len(), stage.text_of("says"))
            });
        }
        self.terms.push(Term::new(
            Sort::Storyline,
            storyline.id(),
            roles.len(),
            storyline.text_of("retold"),
        ));
    }

    fn declare_sent(&mut self, sort: Sort, item: &Node) {
        let roles = item.list("roles").len();
        self.terms.push(Term {
            amounts: item.list("numbers").len(),
            ..Term::new(sort, item.text_of("name"), roles, item.text_of("about"))
        });
    }

    fn declare_types(&mut self, sort: Sort, category: &Node) {
        let is_pair = matches!(category.text_of("direction"), "Directed" | "Reciprocal");
        let places = if is_pair { 2 } else { 1 };

        for entry in category.list("types") {
            self.terms.push(Term {
                category: category.text_of("name").to_owned(),
                is_intent: category.text_of("intent") == "true",
                ..Term::new(sort, entry.id(), places, entry.text_of("says"))
            });
        }
    }

    fn declare_needs(&mut self, needs: &Node) {
        for need in needs.list("types") {
            for id in [need.id().to_owned(), format!("{}_intensity", need.id())] {
                self.terms.push(Term {
                    category: "need".to_owned(),
                    ..Term::new(Sort::Number, &id, 1, "")
                });
            }
        }
    }

    fn declare_group(&mut self, group: &Node) {
        let flags = group.list("types");
        let first = flags.iter().find(|flag| flag.kind == Kind::Text);
        let id = first.and_then(|flag| flag.text.rsplit('.').next());

        let flag = self
            .terms
            .iter()
            .find(|term| term.is_type() && Some(term.id.as_str()) == id);
        let places = flag.map_or(1, |flag| flag.places);
        self.terms
            .push(Term::new(Sort::Group, group.id(), places, ""));
    }

    fn qualify_namesakes(&mut self) {
        self.terms
            .sort_by(|a, b| (&a.id, a.places, !a.is_type()).cmp(&(&b.id, b.places, !b.is_type())));

        let clash = |a: &Term, b: &Term| a.id == b.id && a.places == b.places && b.is_type();
        for namesakes in self.terms.chunk_by_mut(clash).filter(|all| all.len() > 1) {
            for term in namesakes {
                term.key = format!("{}.{}", term.category, term.id);
            }
        }
    }
}
