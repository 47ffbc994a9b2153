//! A world, ready to run.

use std::{fmt, sync::Arc};

use crate::{
    compile::{compile, lint::lint},
    diagnostic::Diagnostics,
    error::Error,
    eval::{cost, fast::program::Program},
    name::Name,
    rulebook::{
        Book,
        conversation::Conversation,
        exchange::Exchange,
        locale::Locale,
        profile::Profile,
        schema::{FactType, Intent},
        story::Story,
        storyline::Storyline,
    },
    sources::Sources,
    translate::Locales,
};

/// A world, checked and compiled: its schema, cast, rules, exchanges and stories.
pub struct Rulebook {
    pub(crate) book: Arc<Book>,
    pub(crate) program: Arc<Program>,
    pub(super) locales: Arc<Locales>,
    /// The one that it is read in.
    pub(crate) locale: Option<Arc<Locale>>,
}

impl Rulebook {
    /// The version of the content language that this crate reads.
    pub const FORMAT: i32 = Book::FORMAT;

    /// Checks and compiles a world. The error holds every mistake found, and any warnings.
    pub fn compile(sources: Sources) -> Result<Self, Diagnostics> {
        let mut book = compile(sources)?;
        let (locales, problems) = Locales::of(&book);
        book.warnings = book
            .warnings
            .iter()
            .chain(book.sources.report(problems).iter())
            .cloned()
            .collect();

        let book = Arc::new(book);
        let program = Arc::new(Program::new(book.clone()));
        Ok(Self {
            book,
            program,
            locale: locales.source(),
            locales: Arc::new(locales),
        })
    }

    /// The compiler's warnings, and those that take a look at the whole world: rules that can never
    /// fire or will grow badly with the cast, duplicates, unused types, intents with no exchange and
    /// exchanges with a missing outcome.
    pub fn lint(&self) -> Diagnostics {
        let costly = self
            .book
            .sources
            .report(cost::lint(&self.book, &self.program));
        lint(&self.book)
            .iter()
            .chain(costly.iter())
            .cloned()
            .collect()
    }

    /// The world's name, from its manifest.
    pub fn name(&self) -> &str {
        &self.book.settings.name
    }

    /// The text that it was compiled from.
    pub fn sources(&self) -> &Sources {
        &self.book.sources
    }

    /// What looked like a mistake while compiling. [`lint`](Self::lint) looks harder.
    pub fn warnings(&self) -> &Diagnostics {
        &self.book.warnings
    }

    /// The emotions that lines may carry.
    pub fn emotions(&self) -> &[Name] {
        &self.book.settings.emotions
    }

    /// Every type of fact, in authored order.
    pub fn types(&self) -> &[FactType] {
        self.book.types()
    }

    /// The type called `name`, or `category.name`, that is about one member or two.
    pub fn fact_type(&self, name: &str, places: usize) -> Result<&FactType, Error> {
        self.book.fact_type(name, places)
    }

    /// The name of every [`Signal`](crate::Signal) that the world declares, in authored order.
    pub fn signals(&self) -> impl Iterator<Item = &str> {
        self.book.signals.iter().map(|signal| signal.name.as_str())
    }

    /// The id of every template that [`spawn`](crate::Society::spawn) can draw from, in authored order.
    pub fn templates(&self) -> impl Iterator<Item = &Name> {
        self.book.templates.iter().map(|template| &template.id)
    }

    /// The name of every reaction, in authored order.
    pub fn reactions(&self) -> impl Iterator<Item = &Name> {
        self.book.reactions.iter().map(|reaction| &reaction.name)
    }

    /// Whether happenings keep [`links`](crate::Happening::links) to those that they came from.
    pub fn keeps_causes(&self) -> bool {
        self.book.settings.causes
    }

    /// Every storyline.
    pub fn storylines(&self) -> &[Storyline] {
        &self.book.storylines
    }

    /// The storyline with this id.
    pub fn storyline(&self, id: &str) -> Result<&Storyline, Error> {
        Ok(&self.book.storylines[self.book.storyline(id)?])
    }

    /// Everything that a character can want.
    pub fn intents(&self) -> &[Intent] {
        self.book.intents()
    }

    /// The type that an intent would change.
    pub fn type_of(&self, intent: &Intent) -> Result<&FactType, Error> {
        self.fact_type(&intent.key, if intent.solo { 1 } else { 2 })
    }

    /// The authored characters, things and items.
    pub fn cast(&self) -> impl Iterator<Item = &Profile> {
        self.book.cast()
    }

    /// Whether the character with this id is declared `supplied`: one whom the game brings, such as
    /// its player. In a [`Society`](crate::Society) they are a member like any other.
    pub fn is_supplied(&self, id: &str) -> bool {
        self.book.supplied.contains(&Name::from(id))
    }

    /// Every exchange, in authored order.
    pub fn exchanges(&self) -> &[Exchange] {
        self.book.exchanges()
    }

    /// The exchange called `name`.
    pub fn exchange(&self, name: &str) -> Result<&Exchange, Error> {
        self.book.exchange(name)
    }

    /// The name of each outcome of one of this world's exchanges, with the names of its roles.
    pub fn outcomes_of<'a>(
        &'a self,
        exchange: &Exchange,
    ) -> impl Iterator<Item = (&'a Name, &'a [Name])> + use<'a> {
        let own = self.exchange(&exchange.name).into_iter();
        let leaves = own.flat_map(|exchange| self.book.leaves_of(exchange));
        leaves.map(|(node, _)| (&node.name, &node.roles[..]))
    }

    /// Every conversation, in authored order.
    pub fn conversations(&self) -> &[Conversation] {
        &self.book.conversations
    }

    /// The conversation called `name`.
    pub fn conversation(&self, name: &str) -> Result<&Conversation, Error> {
        self.book.conversation(name)
    }

    /// Every story, in authored order.
    pub fn stories(&self) -> &[Story] {
        &self.book.stories
    }

    /// The story with this id.
    pub fn story(&self, id: &str) -> Result<&Story, Error> {
        self.book.story(id)
    }
}

impl fmt::Debug for Rulebook {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Rulebook")
            .field("name", &self.name())
            .finish_non_exhaustive()
    }
}
