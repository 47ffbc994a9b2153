//! A compiled world. It never changes, so societies share it.

pub(crate) mod conversation;
pub(crate) mod exchange;
pub(crate) mod logic;
pub(crate) mod motive;
pub(crate) mod profile;
pub(crate) mod rule;
pub(crate) mod schema;
pub(crate) mod story;
pub(crate) mod text;
mod walk;

use std::{collections::BTreeMap, sync::Arc};

use self::{
    conversation::Conversation,
    exchange::{Exchange, Node, NodeId},
    logic::{Effect, NamedCondition, Tests},
    motive::Motives,
    profile::Profile,
    rule::{Act, Rule, Trigger},
    schema::{FactType, Intent, Schema, TypeId},
    story::{Post, Scenario, Story},
};
use crate::{
    Cause, Diagnostics, Error, Name, Sources, Step,
    eval::fast::{Menu, Scorer},
};

/// A world, checked and compiled: its schema, cast, rules, exchanges and stories.
#[derive(Debug)]
pub struct Rulebook {
    pub(crate) sources: Sources,
    pub(crate) warnings: Diagnostics,
    pub(crate) settings: Settings,
    pub(crate) schema: Schema,
    pub(crate) cast: Vec<Arc<Profile>>,
    pub(crate) cast_index: BTreeMap<Name, u16>,
    pub(crate) off_stage: Vec<Name>,
    pub(crate) phrases: BTreeMap<Name, Vec<Name>>,
    pub(crate) conditions: Vec<NamedCondition>,
    pub(crate) tests: Tests,
    pub(crate) rules: Vec<Rule>,
    /// For each intent, the rules that weigh it, with their weights.
    pub(crate) rules_by_intent: Vec<Vec<(usize, i32)>>,
    pub(crate) scorer: Scorer,
    pub(crate) menu: Menu,
    pub(crate) exchanges: Vec<Exchange>,
    pub(crate) nodes: Vec<Node>,
    pub(crate) roots: Vec<NodeId>,
    pub(crate) triggers: Vec<Trigger>,
    /// What has always been so.
    pub(crate) start: Vec<Effect>,
    /// Oldest first.
    pub(crate) backstory: Vec<Backstory>,
    pub(crate) conversations: Vec<Conversation>,
    pub(crate) motives: Motives,
    pub(crate) stories: Vec<Story>,
    pub(crate) posts: Vec<Post>,
    pub(crate) scenarios: Vec<Scenario>,
}

/// The manifest.
#[derive(Debug, Default)]
pub(crate) struct Settings {
    pub name: Name,
    pub emotions: Vec<Name>,
    pub horizon: Option<Step>,
    pub cascade: bool,
    pub lowest_score: Option<i64>,
    pub lately: Step,
    /// How many happenings a character remembers. Zero in a world that never asks.
    pub memory: usize,
    pub witnesses: Witnesses,
}

/// Who sees a happening, besides those who take part.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Witnesses {
    #[default]
    Involved,
    OnStage,
    /// Those who hold this flag toward the same place as the initiator.
    Sharing(TypeId),
}

#[derive(Debug)]
pub(crate) struct Backstory {
    pub step: Step,
    pub cause: Cause,
    pub act: Arc<Act>,
    /// Members are positions in [`Rulebook::cast`].
    pub roles: Vec<(Name, u16)>,
    pub witnesses: Vec<u16>,
}

impl Rulebook {
    /// The version of the content language that this crate reads.
    pub const FORMAT: i32 = 1;

    /// What compiling starts from. It is not `Default`, since nothing can run on it.
    pub(crate) fn blank(sources: Sources) -> Self {
        Self {
            sources,
            warnings: Default::default(),
            settings: Default::default(),
            schema: Default::default(),
            cast: Default::default(),
            cast_index: Default::default(),
            off_stage: Default::default(),
            phrases: Default::default(),
            conditions: Default::default(),
            tests: Default::default(),
            rules: Default::default(),
            rules_by_intent: Default::default(),
            scorer: Default::default(),
            menu: Default::default(),
            exchanges: Default::default(),
            nodes: Default::default(),
            roots: Default::default(),
            triggers: Default::default(),
            start: Default::default(),
            backstory: Default::default(),
            conversations: Default::default(),
            motives: Default::default(),
            stories: Default::default(),
            posts: Default::default(),
            scenarios: Default::default(),
        }
    }

    /// The world's name, from its manifest.
    pub fn name(&self) -> &str {
        &self.settings.name
    }

    /// The text that it was compiled from.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// What looked like a mistake while compiling. [`lint`](Self::lint) looks harder.
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    /// The emotions that lines may carry.
    pub fn emotions(&self) -> &[Name] {
        &self.settings.emotions
    }

    /// Every type of fact, in authored order.
    pub fn types(&self) -> &[FactType] {
        &self.schema.types[..self.schema.declared]
    }

    /// The type called `name`, or `category.name`, that is about one member or two.
    pub fn fact_type(&self, name: &str, places: usize) -> Result<&FactType, Error> {
        self.schema.lookup(name, places)
    }

    /// Everything that a character can want.
    pub fn intents(&self) -> &[Intent] {
        &self.schema.intents
    }

    /// The type that an intent would change.
    pub fn type_of(&self, intent: &Intent) -> Result<&FactType, Error> {
        self.fact_type(&intent.key, if intent.solo { 1 } else { 2 })
    }

    /// The name of each outcome of one of this world's exchanges, with the names of its roles.
    #[doc(hidden)]
    pub fn outcomes_of<'a>(
        &'a self,
        exchange: &Exchange,
    ) -> impl Iterator<Item = (&'a Name, &'a [Name])> + use<'a> {
        let own = self.exchange(&exchange.name).into_iter();
        own.flat_map(|exchange| self.leaves_of(exchange))
            .map(|(node, _)| (&node.name, &node.roles[..]))
    }

    /// The authored characters, things and items.
    pub fn cast(&self) -> impl Iterator<Item = &Profile> {
        self.cast.iter().map(Arc::as_ref)
    }

    /// Every exchange, in authored order.
    pub fn exchanges(&self) -> &[Exchange] {
        &self.exchanges
    }

    /// The exchange called `name`.
    pub fn exchange(&self, name: &str) -> Result<&Exchange, Error> {
        find("exchange", name, &self.exchanges, |exchange| &exchange.name)
    }

    /// Every conversation, in authored order.
    pub fn conversations(&self) -> &[Conversation] {
        &self.conversations
    }

    /// The conversation called `name`.
    pub fn conversation(&self, name: &str) -> Result<&Conversation, Error> {
        find("conversation", name, &self.conversations, |conversation| {
            &conversation.name
        })
    }

    /// Every story, in authored order.
    pub fn stories(&self) -> &[Story] {
        &self.stories
    }

    /// The story with this id.
    pub fn story(&self, id: &str) -> Result<&Story, Error> {
        find("story", id, &self.stories, |story| &story.id)
    }

    pub(crate) fn first_step(&self) -> Step {
        self.backstory.first().map_or(0, |oldest| oldest.step)
    }
}

pub(crate) fn find<'a, T>(
    what: &'static str,
    name: &str,
    all: &'a [T],
    name_of: fn(&T) -> &Name,
) -> Result<&'a T, Error> {
    let name = Name::from(name);
    let found = all.iter().find(|item| *name_of(item) == name);
    found.ok_or_else(|| Error::unknown(what, &name, all.iter().map(|item| name_of(item).as_str())))
}
