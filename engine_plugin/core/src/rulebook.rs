//! A compiled world, as plain data. It never changes, so societies share it.
//!
//! Every name in it has been resolved to a position. Whatever an evaluator derives from it is kept
//! by that evaluator, and not here.

pub(crate) mod ambition;
pub(crate) mod cause;
pub(crate) mod conversation;
pub(crate) mod effect;
pub(crate) mod exchange;
pub(crate) mod formerly;
pub(crate) mod grammar;
pub(crate) mod locale;
pub(crate) mod logic;
mod mentions;
pub(crate) mod motive;
pub(crate) mod profile;
pub(crate) mod reaction;
pub(crate) mod rule;
pub(crate) mod schema;
pub(crate) mod scripts;
pub(crate) mod signal;
pub(crate) mod story;
pub(crate) mod storyline;
pub(crate) mod template;
pub(crate) mod text;
mod walk;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use icu_locale_core::LanguageIdentifier;

use crate::{
    diagnostic::Diagnostics,
    error::Error,
    ids::Step,
    name::Name,
    rulebook::{
        ambition::Ambition,
        cause::Cause,
        conversation::Conversation,
        effect::Effect,
        exchange::{Exchange, Node, NodeId},
        formerly::FormerNames,
        grammar::Language,
        logic::Definition,
        motive::Motives,
        profile::Profile,
        reaction::Reaction,
        rule::{Act, Rule, Trigger},
        schema::{FactType, Intent, IntentId, Schema, TypeId},
        signal::SignalType,
        story::{Post, Scenario, Story},
        storyline::Storyline,
        template::Template,
        text::Wordings,
    },
    sources::Sources,
};

/// A world, checked and compiled: its schema, cast, rules, exchanges and stories.
#[derive(Debug, Default)]
pub(crate) struct Book {
    /// The text that it was compiled from.
    pub sources: Sources,
    /// What looked like a mistake while compiling.
    pub warnings: Diagnostics,
    pub settings: Settings,
    /// The language that it is written in.
    pub language: Language,
    /// Every language that it declares.
    pub languages: Vec<Language>,
    /// Where each line of dialogue plays, as its id gives that, by the line's number.
    pub line_paths: Vec<Name>,
    pub wordings: Wordings,
    pub schema: Schema,
    pub signals: Vec<SignalType>,
    /// What lines can ask a game to draw. They are declared as signals are.
    pub cues: Vec<SignalType>,
    pub formerly: FormerNames,

    pub cast: Vec<Arc<Profile>>,
    /// The position in `cast` of each id.
    pub cast_index: BTreeMap<Name, u16>,
    /// The ids of those who start off stage.
    pub off_stage: BTreeSet<Name>,
    /// The ids of the characters who stand in for the game's own.
    pub supplied: BTreeSet<Name>,
    /// The words for each phrase, for those who have none of their own.
    pub phrases: BTreeMap<Name, Vec<Name>>,

    pub templates: Vec<Template>,
    /// Named conditions and quantities. Each comes after those that it uses.
    pub definitions: Vec<Definition>,
    /// How many [`QueryId`](logic::QueryId)s were given out.
    pub numbered_queries: u32,
    pub rules: Vec<Rule>,
    /// For each intent, the rules that weigh it, with their weights.
    pub rules_by_intent: Vec<Vec<(usize, i32)>>,
    pub triggers: Vec<Trigger>,
    pub reactions: Vec<Reaction>,
    /// Each comes after those that it asks about.
    pub storylines: Vec<Storyline>,
    /// Whether anything that a move leads to can depend on a storyline.
    pub heeds_storylines: bool,
    pub ambitions: Vec<Ambition>,

    pub exchanges: Vec<Exchange>,
    /// The nodes of all exchange trees.
    pub nodes: Vec<Node>,
    /// The nodes that have no parent.
    pub roots: Vec<NodeId>,
    pub conversations: Vec<Conversation>,
    pub motives: Motives,

    /// What has always been so.
    pub start: Vec<Effect>,
    /// Oldest first.
    pub backstory: Vec<Backstory>,
    pub stories: Vec<Story>,
    pub posts: Vec<Post>,
    pub scenarios: Vec<Scenario>,
}

impl Book {
    /// The version of the content language that this crate reads.
    pub(crate) const FORMAT: i32 = 1;

    /// Every type of fact, in authored order.
    pub(crate) fn types(&self) -> &[FactType] {
        &self.schema.types[..self.schema.declared]
    }

    /// The type called `name`, or `category.name`, that is about one member or two.
    pub(crate) fn fact_type(&self, name: &str, places: usize) -> Result<&FactType, Error> {
        self.schema.lookup(name, places)
    }

    /// Everything that a character can want.
    pub(crate) fn intents(&self) -> &[Intent] {
        &self.schema.intents
    }

    /// The authored characters, things and items.
    pub(crate) fn cast(&self) -> impl Iterator<Item = &Profile> {
        self.cast.iter().map(Arc::as_ref)
    }

    /// Every exchange, in authored order.
    pub(crate) fn exchanges(&self) -> &[Exchange] {
        &self.exchanges
    }

    /// The exchange called `name`.
    pub(crate) fn exchange(&self, name: &str) -> Result<&Exchange, Error> {
        find("exchange", name, &self.exchanges, |exchange| &exchange.name)
    }

    /// The position of the exchange that history calls `name`, if the world still has it.
    pub(crate) fn exchange_position(&self, name: &Name) -> Option<usize> {
        self.exchanges.iter().position(|known| known.name == *name)
    }

    /// The position of an intent, which may be one of an earlier version of the world.
    pub(crate) fn intent_id(&self, intent: &Intent) -> Result<IntentId, Error> {
        let is_same = |known: &Intent| known.key == intent.key && known.up == intent.up;
        match self.intents().iter().position(is_same) {
            Some(at) => Ok(IntentId(at)),
            None => Err(Error::unknown("intent", &intent.to_string(), [])),
        }
    }

    /// The conversation called `name`.
    pub(crate) fn conversation(&self, name: &str) -> Result<&Conversation, Error> {
        find("conversation", name, &self.conversations, |conversation| {
            &conversation.name
        })
    }

    /// The reaction that history calls `name`, if the world still has it.
    pub(crate) fn reaction(&self, name: &Name) -> Option<&Reaction> {
        self.reactions.iter().find(|known| known.name == *name)
    }

    /// The position of the storyline with this id.
    pub(crate) fn storyline(&self, id: &str) -> Result<usize, Error> {
        let found = find("storyline", id, &self.storylines, |it| &it.id)?;
        Ok(self
            .storylines
            .iter()
            .take_while(|it| it.id != found.id)
            .count())
    }

    /// The ambition with this id, if the world still has it.
    pub(crate) fn ambition(&self, id: &Name) -> Option<&Ambition> {
        self.ambitions.iter().find(|known| known.id == *id)
    }

    /// The story with this id.
    pub(crate) fn story(&self, id: &str) -> Result<&Story, Error> {
        find("story", id, &self.stories, |story| &story.id)
    }

    /// The language with this id: as it is declared, or else as the language that it is a variety of.
    pub(crate) fn language_with(&self, id: LanguageIdentifier) -> Language {
        let declared =
            |id: &LanguageIdentifier| self.languages.iter().find(|known| known.id == *id);
        match (declared(&id), declared(&id.language.into())) {
            (Some(own), _) => own.clone(),
            (None, Some(wider)) => Language {
                name: id.to_string().into(),
                id,
                ..wider.clone()
            },
            (None, None) => Language::undeclared(id),
        }
    }

    /// The step of the oldest backstory, or 0 if there is none.
    pub(crate) fn first_step(&self) -> Step {
        self.backstory.first().map_or(0, |oldest| oldest.step)
    }
}

/// The manifest.
#[derive(Debug, Default)]
pub(crate) struct Settings {
    pub name: Name,
    /// The emotions that lines may carry.
    pub emotions: Vec<Name>,
    /// How many steps of history are kept in full. All of them, if none.
    pub horizon: Option<Step>,
    /// Whether the triggers repeat until none fires.
    pub cascade: bool,
    /// An outcome that scores less is never played.
    pub lowest_score: Option<i64>,
    /// For how many steps an outcome counts as seen lately.
    pub lately: Step,
    /// Whether the most salient outcome wins over the freshest.
    pub prefers_specific: bool,
    /// Whether another character acts first at each step.
    pub rotates: bool,
    /// How many happenings a character remembers. Zero in a world that never asks.
    pub memory: usize,
    pub witnesses: Witnesses,
    /// Whether happenings keep links to those that they came from.
    pub causes: bool,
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

/// Something that happened before the story starts.
#[derive(Debug)]
pub(crate) struct Backstory {
    pub step: Step,
    pub cause: Cause,
    pub act: Arc<Act>,
    /// Members are positions in the book's cast.
    pub roles: Vec<(Name, u16)>,
    pub witnesses: Vec<u16>,
}

/// The item called `name`, or an error about an unknown `what` that suggests the nearest.
pub(crate) fn find<'a, T>(
    what: &'static str,
    name: &str,
    all: &'a [T],
    name_of: fn(&T) -> &Name,
) -> Result<&'a T, Error> {
    let name = Name::from(name);
    if let Some(found) = all.iter().find(|item| *name_of(item) == name) {
        return Ok(found);
    }

    let known = all.iter().map(|item| name_of(item).as_str());
    Err(Error::unknown(what, &name, known))
}
