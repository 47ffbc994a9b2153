//! An index of the names in a world's text.

use crate::{name::Name, span::Place};

/// Where each name of a world is defined and used, inside strings too.
///
/// ```
/// use cif_core::{Access, Sources, Symbols};
///
/// let world = r#"[
///     World(format: 1),
///     Flags(name: "trait", types: ["shy"]),
///     Trigger(when: ["shy(x)"], then: ["not shy(x)"]),
/// ]"#;
/// let (symbols, diagnostics) = Symbols::index(&Sources::default().with("world.ron", world));
/// assert!(!diagnostics.has_errors());
///
/// let shy = symbols.at("world.ron", world.find("shy(x)").unwrap()).unwrap();
/// let all: Vec<Access> = symbols.occurrences_of(shy.symbol.id).map(|it| it.access).collect();
/// assert_eq!(all, [Access::Definition, Access::Read, Access::Write]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    occurrences: Vec<Occurrence>,
    /// For each symbol, the positions of its occurrences.
    by_symbol: Vec<Vec<usize>>,
}

impl Symbols {
    /// Every occurrence, in order of path and then of offset. A name that means nothing is not
    /// among them.
    pub fn occurrences(&self) -> &[Occurrence] {
        &self.occurrences
    }

    /// The occurrence that holds a byte offset, or that ends there, as it does at a cursor.
    pub fn at(&self, path: &str, offset: usize) -> Option<&Occurrence> {
        let passed = self
            .occurrences
            .partition_point(|it| (it.place.path(), it.place.range.start) <= (path, offset));

        let last = self.occurrences[..passed].last()?;
        (last.place.path() == path && offset <= last.place.range.end).then_some(last)
    }

    /// The occurrences of one symbol, in order.
    pub fn occurrences_of(&self, symbol: SymbolId) -> impl Iterator<Item = &Occurrence> {
        let positions = self.by_symbol.get(symbol.0).into_iter().flatten();
        positions.map(|&at| &self.occurrences[at])
    }

    /// A symbol's first definition. A role that the language gives, such as `i`, has none. A tag may
    /// have several, and so may a role of a node with several parents.
    pub fn definition(&self, symbol: SymbolId) -> Option<&Occurrence> {
        self.occurrences_of(symbol)
            .find(|it| it.access == Access::Definition)
    }

    /// Each symbol once, in order of first occurrence.
    pub fn symbols(&self) -> impl Iterator<Item = &Symbol> {
        let firsts = self.by_symbol.iter().filter_map(|all| all.first());
        firsts.map(|&at| &self.occurrences[at].symbol)
    }

    /// Adds an occurrence that comes after all the others.
    pub(crate) fn push(&mut self, occurrence: Occurrence) {
        let SymbolId(symbol) = occurrence.symbol.id;
        if symbol >= self.by_symbol.len() {
            self.by_symbol.resize(symbol + 1, Vec::new());
        }

        self.by_symbol[symbol].push(self.occurrences.len());
        self.occurrences.push(occurrence);
    }
}

/// One place where a [`Symbol`] is named.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Occurrence {
    /// What is named.
    pub symbol: Symbol,
    /// The name alone, with no quotes, `@` or category. In `rest_intensity`, it is the need `rest`.
    pub place: Place,
    /// What is done with it.
    pub access: Access,
    /// How it is written.
    pub notation: Notation,
}

/// Something that has a name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// Tells it from its namesakes.
    pub id: SymbolId,
    /// What it is.
    pub kind: SymbolKind,
    /// Its name or id, with escapes resolved.
    pub name: Name,
    /// The category of a type. That of a need is `need`.
    pub category: Option<Name>,
}

/// The number of a [`Symbol`] in one index. Symbols are numbered in order of first occurrence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SymbolId(pub(crate) usize);

/// What a [`Symbol`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SymbolKind {
    /// A type of fact, or a need.
    Type,
    /// The name of a `Flags` or `Numbers`.
    Category,
    /// A group of flags.
    Group,
    /// A character, thing or item.
    Member,
    /// An exchange.
    Exchange,
    /// A branch of a tree.
    Branch,
    /// An outcome of an exchange.
    Outcome,
    /// The tag of a rule, which `because` asks for.
    Tag,
    /// A named condition.
    Condition,
    /// A conversation.
    Conversation,
    /// A beat of one conversation.
    Beat,
    /// A signal or a cue.
    Signal,
    /// A story.
    Story,
    /// A goal of one story.
    Goal,
    /// A personality.
    Personality,
    /// A phrase.
    Phrase,
    /// A role, within whatever binds it.
    Role,
    /// A named quantity.
    Quantity,
    /// A template for new characters.
    Template,
    /// A storyline.
    Storyline,
    /// A stage of one storyline.
    Stage,
}

/// What an [`Occurrence`] does with its symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Access {
    /// Declares it, or binds a role.
    Definition,
    /// Sets or clears a fact, emits a signal, or gives a phrase someone's own words.
    Write,
    /// Any other use.
    Read,
}

/// How an [`Occurrence`] is written, which settles what could stand in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// A string of its own: `"Ask Out"`.
    Text,
    /// One word, as in `played Flirt(i, r)`.
    Word,
    /// Between single quotes, as in `played 'Ask Out'(i, r)`.
    Quoted,
}
