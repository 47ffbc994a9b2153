//! The types of fact that a world declares.

use std::{collections::BTreeMap, fmt, ops::Index};

use serde::{Deserialize, Serialize};

use crate::{
    error::Error, ids::Step, name::Name, rulebook::text::capitalised, span::Span,
    syntax::verdict::Verdict,
};

/// All that facts can be about, and all that characters can want.
#[derive(Debug, Default)]
pub(crate) struct Schema {
    /// The declared types, then three hidden ones for each exchange.
    pub types: Vec<FactType>,
    /// How many of the types are declared.
    pub declared: usize,
    /// The declared types of each id. Several categories may use the same one.
    pub by_id: BTreeMap<Name, Vec<TypeId>>,
    /// The flags in each group.
    pub groups: BTreeMap<Name, Vec<TypeId>>,
    pub intents: Vec<Intent>,
}

impl Schema {
    /// Adds a type. Where it shares its id and its number of places with another, both get keys
    /// that name their category.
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

    /// The declared types with this id, in one category or in any.
    pub(crate) fn named<'a>(&'a self, category: Option<&str>, id: &str) -> Vec<&'a FactType> {
        let Some(namesakes) = self.by_id.get(id) else {
            return Vec::new();
        };
        namesakes
            .iter()
            .map(|&index| &self[index])
            .filter(|kind| category.is_none_or(|category| kind.category == category))
            .collect()
    }

    /// The one type called `name`, or `category.name`, that has this many places.
    pub(crate) fn lookup(&self, name: &str, places: usize) -> Result<&FactType, Error> {
        let name = Name::from(name);
        let namesakes = match name.split_once('.') {
            Some((category, id)) => self.named(Some(category), id),
            None => self.named(None, &name),
        };
        let Some(first) = namesakes.first() else {
            return Err(Error::unknown("type", &name, self.ids()));
        };

        let mut fitting = namesakes
            .iter()
            .copied()
            .filter(|kind| kind.places() == places);
        let Some(kind) = fitting.next() else {
            return Err(Error::Invalid(wrong_places(&name, first.places())));
        };
        if let Some(other) = fitting.next() {
            let message = format!("`{name}` could be `{}` or `{}`", kind.key, other.key);
            return Err(Error::Invalid(message));
        }
        Ok(kind)
    }

    /// The ids of all types and groups.
    pub(crate) fn ids(&self) -> impl Iterator<Item = &str> {
        self.by_id
            .keys()
            .chain(self.groups.keys())
            .map(Name::as_str)
    }

    /// The intent to move a type up or down, if characters can want that.
    pub(crate) fn intent(&self, of: TypeId, up: bool) -> Option<IntentId> {
        self.intents
            .iter()
            .position(|intent| intent.of == of && intent.up == up)
            .map(IntentId)
    }

    /// The hidden type that records the `exchange`th exchange ending in `verdict`.
    pub(crate) fn played(&self, exchange: usize, verdict: Verdict) -> TypeId {
        let first = self.declared + exchange * Verdict::ALL.len();
        let offset = match verdict {
            Verdict::Accept => 0,
            Verdict::Neutral => 1,
            Verdict::Reject => 2,
        };
        TypeId((first + offset) as u32)
    }
}

impl Index<TypeId> for Schema {
    type Output = FactType;

    fn index(&self, id: TypeId) -> &FactType {
        &self.types[id.index()]
    }
}

/// A position in the schema's types.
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
    /// Whether the game owns it. The game may write it as often as it likes, since it has no
    /// history, and the world only reads it.
    pub external: bool,
    /// Its name for players.
    pub title: Name,
    /// An icon's name, for games.
    pub icon: Option<Name>,
    /// The emotion that goes with it, for games.
    pub emotion: Option<Name>,
    pub(crate) index: TypeId,
    pub(crate) drift: Option<Drift>,
    pub(crate) exclusive: Option<Exclusive>,
    /// Whether things are kept out of its places.
    pub(crate) for_characters: bool,
    /// How to say that it is so, if its author has.
    pub(crate) says: Option<Name>,
    /// How to say that it is not.
    pub(crate) says_not: Option<Name>,
    /// Set on the hidden types that record who played which exchange.
    pub(crate) played: Option<Verdict>,
    pub(crate) span: Span,
}

impl FactType {
    /// A lasting, public flag.
    pub(crate) fn new(category: Name, id: Name, direction: Direction, span: Span) -> Self {
        let words = id.replace('_', " ");
        Self {
            key: id.clone(),
            title: capitalised(&words).into(),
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
            external: false,
            icon: None,
            emotion: None,
            index: TypeId(0),
            drift: None,
            exclusive: None,
            for_characters: false,
            says: None,
            says_not: None,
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

    /// How many of a fact's members, from the first, know it without being told. Both sides of a
    /// private exchange do.
    pub(crate) fn owners(&self) -> usize {
        let is_private_exchange = self.private && self.played.is_some();
        if self.direction == Direction::Reciprocal || is_private_exchange {
            2
        } else {
            1
        }
    }

    /// Whether a fact of it drifts away from its default even if nothing ever writes it.
    pub(crate) fn leaves_its_default(&self) -> bool {
        self.drift.is_some_and(|drift| drift.to != self.default)
    }

    /// The step at which a value that is given at `step` runs out, if it is that of a timed flag.
    pub(crate) fn expiry(&self, step: Step, value: i32) -> Option<Step> {
        let duration = self.duration.filter(|_| value != self.default)?;
        Some(step + duration.max(1))
    }

    /// The seats that one of its facts takes within its category. No two facts that are set share one.
    pub(crate) fn seats<T: Copy>(&self, [first, second]: [T; 2]) -> Vec<Seat<T>> {
        match (self.exclusive, self.direction) {
            (None, _) => Vec::new(),
            (Some(Exclusive::OneEach), Direction::Reciprocal) => {
                vec![Seat::Of(first), Seat::Of(second)]
            }
            (Some(Exclusive::OneEach), _) => vec![Seat::Of(first)],
            (Some(Exclusive::OneHolder), Direction::Undirected) => {
                vec![Seat::Holder(self.index, None)]
            }
            (Some(Exclusive::OneHolder), _) => vec![Seat::Holder(self.index, Some(second))],
        }
    }

    /// Whether setting one of its facts can clear one of another type's, or of its own.
    pub(crate) fn excludes(&self, other: &Self) -> bool {
        match self.exclusive {
            None => false,
            Some(Exclusive::OneEach) => {
                other.exclusive.is_some() && self.category == other.category
            }
            Some(Exclusive::OneHolder) => self.index == other.index,
        }
    }

    /// Whether it is gone at the next step.
    pub fn is_label(&self) -> bool {
        self.duration == Some(0)
    }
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

/// Which flags can't be set together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exclusive {
    /// Each member holds one fact of the category at most.
    OneEach,
    /// Each type has one holder at most, toward any one member if it is directed.
    OneHolder,
}

/// What an exclusive category has only one of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Seat<T> {
    /// A member's share of the category.
    Of(T),
    /// The holder of a type, toward a member if it is directed.
    Holder(TypeId, Option<T>),
}

/// How a number moves when left alone: `by` toward `to`, at each step that is a multiple of `every`.
///
/// The beat is the story's and not the fact's, so that frequent writes can't hold a slow drift off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Drift {
    pub to: i32,
    pub by: i32,
    #[serde(default = "each_step", skip_serializing_if = "is_each_step")]
    pub every: Step,
}

fn each_step() -> Step {
    1
}

fn is_each_step(every: &Step) -> bool {
    *every == 1
}

impl Drift {
    /// What a value at step `from` has become at step `until`.
    #[inline]
    pub(crate) fn after(self, value: i32, from: Step, until: Step) -> i32 {
        let moves = match self.every {
            1 => until - from,
            every => until / every - from / every,
        };
        let most = self.by.saturating_mul(moves.max(0));
        value + (self.to - value).clamp(-most, most)
    }

    /// The step of so many moves after step `from`.
    pub(crate) fn step_of_move(self, from: Step, moves: i32) -> Step {
        (from / self.every + moves).saturating_mul(self.every)
    }

    /// The most steps that `value` can take to stop moving.
    pub(crate) fn steps_to_rest(self, value: i32) -> Step {
        self.moves_to_rest(value).saturating_mul(self.every)
    }

    /// Each step after `from`, up to `until`, at which a value moves, with what it becomes.
    pub(crate) fn moves(
        self,
        value: i32,
        from: Step,
        until: Step,
    ) -> impl Iterator<Item = (Step, i32)> {
        (1..=self.moves_to_rest(value))
            .map(move |moves| self.step_of_move(from, moves))
            .take_while(move |&step| step <= until)
            .map(move |step| (step, self.after(value, from, step)))
    }

    fn moves_to_rest(self, value: i32) -> i32 {
        value.abs_diff(self.to).div_ceil(self.by.unsigned_abs()) as i32
    }
}

/// A position in the schema's intents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
        let verb = match (self.flag, self.up) {
            (true, true) => "start",
            (true, false) => "stop",
            (false, true) => "raise",
            (false, false) => "lower",
        };
        f.pad(&format!("{verb} {}", self.key))
    }
}

/// The message for a type that was given too many members or too few. It has `places`.
pub(crate) fn wrong_places(name: &str, places: usize) -> String {
    let members = if places == 1 {
        "one member"
    } else {
        "two members"
    };
    format!("`{name}` is about {members}")
}
