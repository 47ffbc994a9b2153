//! The types of fact that a world declares.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use crate::{Error, Name, Step, Verdict, syntax::Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TypeId(pub u32);

impl TypeId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// One type of fact, such as a trait, a status or a network. A flag's values are 0 and 1.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FactType {
    /// Its name in rules.
    pub id: Name,
    /// The category that declares it.
    pub category: Name,
    /// The id, or `category.id` where another type of as many places shares it.
    pub key: Name,
    /// Whom it is about.
    pub direction: Direction,
    /// Whether it is a flag rather than a number.
    pub flag: bool,
    /// Whether its last place holds a cultural item.
    pub about_items: bool,
    /// Its value until something sets it.
    pub default: i32,
    /// Its least value.
    pub min: i32,
    /// Its greatest value.
    pub max: i32,
    /// For how many steps a flag stays set. Zero makes it a label.
    pub duration: Option<Step>,
    /// Whether only those who saw or heard know of it.
    pub private: bool,
    /// Its name for players.
    pub title: Name,
    /// An icon's name, for games.
    pub icon: Option<Name>,
    /// The emotion that goes with it, for games.
    pub emotion: Option<Name>,
    pub(crate) index: TypeId,
    pub(crate) drift: Option<Drift>,
    pub(crate) says: Name,
    pub(crate) says_not: Name,
    /// Set on the hidden types that record who played which exchange.
    pub(crate) played: Option<Verdict>,
    pub(crate) span: Span,
}

/// Whom a type of fact is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    /// One member.
    Undirected,
    /// One member toward another.
    Directed,
    /// Two members, the same both ways.
    Reciprocal,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Drift {
    pub to: i32,
    pub by: i32,
}

impl Drift {
    pub(crate) fn after(self, value: i32, steps: Step) -> i32 {
        let most = self.by.saturating_mul(steps.max(0));
        value + (self.to - value).clamp(-most, most)
    }

    pub(crate) fn steps_to_rest(self, value: i32) -> Step {
        value.abs_diff(self.to).div_ceil(self.by.unsigned_abs()) as Step
    }
}

impl FactType {
    /// A lasting, public flag with plain wording.
    pub(crate) fn new(category: Name, id: Name, direction: Direction, span: Span) -> Self {
        let words = id.replace('_', " ");
        let (says, says_not) = match direction {
            Direction::Undirected => (format!("{{a}} is {words}"), format!("{{a}} is not {words}")),
            Direction::Directed => (
                format!("{{a}} has “{words}” toward {{b}}"),
                format!("{{a}} has no “{words}” toward {{b}}"),
            ),
            Direction::Reciprocal => (
                format!("{{a}} and {{b}} are {words}"),
                format!("{{a}} and {{b}} are not {words}"),
            ),
        };
        Self {
            key: id.clone(),
            title: super::text::capitalised(&words).into(),
            id,
            category,
            direction,
            flag: true,
            about_items: false,
            default: 0,
            min: 0,
            max: 1,
            duration: None,
            private: false,
            icon: None,
            emotion: None,
            index: TypeId(0),
            drift: None,
            says: says.into(),
            says_not: says_not.into(),
            played: None,
            span,
        }
    }

    /// How many members one of its facts names.
    pub fn places(&self) -> usize {
        if self.direction == Direction::Undirected {
            1
        } else {
            2
        }
    }

    /// Whether it is gone at the next step.
    pub fn is_label(&self) -> bool {
        self.duration == Some(0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct IntentId(pub usize);

/// Something a character can want: one type of fact, up or down. It prints as `start dating`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Intent {
    /// The type's id, or `category.id` where any other type shares it.
    pub key: Name,
    /// Start or raise, rather than stop or lower.
    pub up: bool,
    /// Whether the initiator acts alone, because the type is undirected.
    pub solo: bool,
    pub(crate) flag: bool,
    pub(crate) of: TypeId,
}

impl fmt::Display for Intent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let verb =
            [["lower", "raise"], ["stop", "start"]][usize::from(self.flag)][usize::from(self.up)];
        f.pad(&format!("{verb} {}", self.key))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Schema {
    /// The declared types, then three hidden ones for each exchange.
    pub types: Vec<FactType>,
    pub declared: usize,
    pub by_id: BTreeMap<Name, Vec<TypeId>>,
    pub groups: BTreeMap<Name, Vec<TypeId>>,
    pub intents: Vec<Intent>,
}

impl Schema {
    pub(crate) fn add(&mut self, mut kind: FactType) -> TypeId {
        let index = TypeId(self.types.len() as u32);
        kind.index = index;
        if kind.played.is_none() {
            let namesakes = self.by_id.entry(kind.id.clone()).or_default();
            for other in namesakes.iter() {
                let other = &mut self.types[other.index()];
                if other.places() == kind.places() {
                    other.key = format!("{}.{}", other.category, other.id).into();
                    kind.key = format!("{}.{}", kind.category, kind.id).into();
                }
            }
            namesakes.push(index);
            self.declared += 1;
        }
        self.types.push(kind);
        index
    }

    pub(crate) fn named<'a>(&'a self, category: Option<&str>, id: &str) -> Vec<&'a FactType> {
        let namesakes = self
            .by_id
            .get(id)
            .into_iter()
            .flatten()
            .map(|&index| &self[index]);
        namesakes
            .filter(|kind| category.is_none_or(|category| kind.category == category))
            .collect()
    }

    pub(crate) fn lookup(&self, name: &str, places: usize) -> Result<&FactType, Error> {
        let name = Name::from(name);
        let (category, id) = name
            .split_once('.')
            .map_or((None, name.as_str()), |(category, id)| (Some(category), id));
        let namesakes = self.named(category, id);
        let mut fitting = namesakes.iter().filter(|kind| kind.places() == places);
        match (fitting.next(), fitting.next(), namesakes.first()) {
            (Some(kind), None, _) => Ok(kind),
            (Some(one), Some(other), _) => Err(Error::Invalid(format!(
                "`{name}` could be `{}` or `{}`",
                one.key, other.key
            ))),
            (None, _, Some(kind)) => Err(Error::Invalid(wrong_places(&name, kind.places()))),
            (None, _, None) => Err(Error::unknown("type", &name, self.ids())),
        }
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = &str> {
        self.by_id
            .keys()
            .chain(self.groups.keys())
            .map(Name::as_str)
    }

    pub(crate) fn intent(&self, of: TypeId, up: bool) -> Option<IntentId> {
        self.intents
            .iter()
            .position(|intent| intent.of == of && intent.up == up)
            .map(IntentId)
    }

    /// The hidden type that records the `exchange`th exchange ending in `verdict`.
    pub(crate) fn played(&self, exchange: usize, verdict: Verdict) -> TypeId {
        TypeId((self.declared + exchange * Verdict::ALL.len() + verdict as usize) as u32)
    }
}

pub(crate) fn wrong_places(name: &str, places: usize) -> String {
    format!(
        "`{name}` is about {}",
        if places == 1 {
            "one member"
        } else {
            "two members"
        }
    )
}

impl std::ops::Index<TypeId> for Schema {
    type Output = FactType;

    fn index(&self, id: TypeId) -> &FactType {
        &self.types[id.index()]
    }
}
