//! A description of every item that a world can hold, and of each of its fields.
//!
//! The compiler checks against it, and tools take their forms, completions and
//! tables from it. To find what belongs at a place, start from the [`item`] and
//! follow what each [`Field`] [`Holds`].
//!
//! ```
//! use cif_core::language;
//!
//! let story = language::item("Story").unwrap();
//! let days = story.field("days").unwrap();
//! let day = days.holds.entry().unwrap().shape("").unwrap();
//! assert!(day.field("turns").unwrap().required);
//! ```

// What a description is made of.
mod holds;
mod shape;

// The description, by area.
pub(crate) mod cast;
mod common;
pub(crate) mod conversations;
pub(crate) mod dialogue;
pub(crate) mod exchanges;
pub(crate) mod facts;
pub(crate) mod grammars;
pub(crate) mod manifest;
pub(crate) mod minds;
pub(crate) mod reactions;
pub(crate) mod rules;
pub(crate) mod scenarios;
pub(crate) mod stories;
pub(crate) mod storylines;

pub use self::{
    holds::{Holds, Named},
    shape::{Field, Layout, Shape},
};

/// The kinds of item that may stand at the top of a file.
pub fn items() -> &'static [&'static Shape] {
    &ITEMS
}

/// The kind of item with this name.
pub fn item(name: &str) -> Option<&'static Shape> {
    items().iter().copied().find(|shape| shape.name == name)
}

/// Every item and everything that can be nested in one, area by area.
pub fn shapes() -> &'static [&'static Shape] {
    &SHAPES
}

pub(crate) fn item_names() -> impl Iterator<Item = &'static str> {
    items().iter().map(|shape| shape.name)
}

static ITEMS: [&Shape; 34] = [
    &manifest::WORLD,
    &facts::FLAGS,
    &facts::NUMBERS,
    &facts::GROUP,
    &facts::SIGNAL,
    &facts::CUE,
    &cast::CHARACTER,
    &cast::THING,
    &cast::ITEM,
    &cast::TEMPLATE,
    &cast::PHRASES,
    &cast::START,
    &cast::BACKSTORY,
    &rules::CONDITION,
    &rules::QUANTITY,
    &rules::MICROTHEORY,
    &rules::RULE,
    &exchanges::EXCHANGE,
    &exchanges::BRANCH,
    &exchanges::ACCEPT,
    &exchanges::NEUTRAL,
    &exchanges::REJECT,
    &rules::TRIGGER,
    &reactions::REACTION,
    &conversations::CONVERSATION,
    &minds::NEEDS,
    &minds::PERSONALITY,
    &minds::STATUS_RULE,
    &storylines::STORYLINE,
    &storylines::AMBITION,
    &stories::STORY,
    &stories::POST,
    &grammars::LANGUAGE,
    &scenarios::TEST,
];

static SHAPES: [&Shape; 74] = [
    &manifest::WORLD,
    &manifest::SHARING,
    &facts::FLAGS,
    &facts::FLAG_TYPE,
    &facts::NUMBERS,
    &facts::NUMBER_TYPE,
    &facts::DRIFT,
    &facts::GROUP,
    &facts::SIGNAL,
    &facts::CUE,
    &cast::CHARACTER,
    &cast::THING,
    &cast::ITEM,
    &cast::OWN_PRONOUNS,
    &cast::TEMPLATE,
    &cast::RANGE,
    &cast::PHRASES,
    &cast::START,
    &cast::BACKSTORY,
    &rules::CONDITION,
    &rules::QUANTITY,
    &rules::MICROTHEORY,
    &rules::RULE,
    &rules::THEORY_RULE,
    &rules::SCORING_RULE,
    &rules::TRIGGER,
    &reactions::REACTION,
    &dialogue::SAY,
    &dialogue::SAY_TO,
    &dialogue::NARRATE,
    &dialogue::VARIANT,
    &exchanges::EXCHANGE,
    &exchanges::BRANCH,
    &exchanges::ACCEPT,
    &exchanges::NEUTRAL,
    &exchanges::REJECT,
    &exchanges::FOLLOW_UP,
    &conversations::CONVERSATION,
    &conversations::PART,
    &conversations::MODE,
    &conversations::BEAT,
    &conversations::BEAT_IN_TURN,
    &conversations::ACT,
    &minds::NEEDS,
    &minds::NEED,
    &minds::PERSONALITY,
    &minds::PERSONAL_GOAL,
    &minds::STATUS_RULE,
    &storylines::STORYLINE,
    &storylines::STAGE,
    &storylines::AMBITION,
    &stories::STORY,
    &stories::DAY,
    &stories::TIP,
    &stories::GOAL,
    &stories::CHECK,
    &stories::ENDING,
    &stories::POST,
    &grammars::LANGUAGE,
    &scenarios::TEST,
    &scenarios::GIVEN,
    &scenarios::PLAY,
    &scenarios::REPORT,
    &scenarios::BEGIN,
    &scenarios::SPEAK,
    &scenarios::WAIT,
    &scenarios::IDLE,
    &scenarios::EXPECT,
    &scenarios::EMITTED,
    &scenarios::VERDICT,
    &scenarios::OFFERED,
    &scenarios::NOT_OFFERED,
    &scenarios::RANKING,
    &scenarios::PLANS,
];
