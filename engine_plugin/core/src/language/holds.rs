//! What a field's value may be.

use std::slice;

use super::{Layout, Shape};

/// What belongs at one place in a file.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Holds {
    /// `true` or `false`.
    Flag,
    /// A whole number from the first to the second. Other fields may narrow that.
    Number(i32, i32),
    /// A string that is taken as it is.
    Text,
    /// A string whose tags give names, pronouns and agreement.
    Wording,
    /// A string that may have any tag.
    Dialogue,
    /// A string of conditions, joined by `and`.
    Condition,
    /// A string of effects, joined by `and`.
    Effect,
    /// A string that works out a number: `"count(y: friends(i, y)) / 2"`.
    Quantity,
    /// A string that holds a `recall` or `some` tag, without its braces.
    Topic,
    /// A string that holds a signal, as it would follow `emit`.
    Emission,
    /// A string that holds a kind of happening: `"played Gift(a, b)"`.
    Event,
    /// A string such as `"start dating"`.
    Intent,
    /// A role that is in scope, or where a member will do, `"@maya"`.
    Role,
    /// One of these bare words.
    Keyword(&'static [&'static str]),
    /// A string that names something declared elsewhere.
    Name(Named),
    /// A string that declares a name.
    NewName(Named),
    /// A list of this.
    List(&'static Holds),
    /// A map from the first to the second.
    Map(&'static Holds, &'static Holds),
    /// A nested record.
    Record(&'static Shape),
    /// Any one of these, none of which is itself an `Either`.
    Either(&'static [Holds]),
}

impl Holds {
    /// The alternatives of an [`Either`](Self::Either), or else just this.
    pub fn options(&self) -> &[Self] {
        match *self {
            Self::Either(options) => options,
            _ => slice::from_ref(self),
        }
    }

    /// What a list holds, if one is written here.
    pub fn entry(&self) -> Option<Self> {
        self.options().iter().find_map(|option| match *option {
            Self::List(entry) => Some(*entry),
            _ => None,
        })
    }

    /// What the keys and the values of a map hold, if one is written here.
    pub fn pair(&self) -> Option<(Self, Self)> {
        self.options().iter().find_map(|option| match *option {
            Self::Map(key, value) => Some((*key, *value)),
            _ => None,
        })
    }

    /// What a record is, if one is written here with this name or with none.
    pub fn shape(&self, name: &str) -> Option<&'static Shape> {
        self.options().iter().find_map(|option| match *option {
            Self::Record(shape) if shape.name == name => Some(shape),
            // The compiler lets such a record go by any name.
            Self::Record(shape) if shape.name.is_empty() && shape.layout == Layout::Fields => {
                Some(shape)
            }
            _ => None,
        })
    }

    /// The keywords, and the names of records, with which a value here can start.
    pub fn words(&self) -> Vec<&'static str> {
        let mut words = Vec::new();
        for option in self.options() {
            match *option {
                Self::Keyword(keywords) => words.extend_from_slice(keywords),
                Self::Record(shape) if !shape.name.is_empty() => words.push(shape.name),
                _ => {}
            }
        }
        words
    }
}

/// What a name is the name of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Named {
    /// A `Flags` or `Numbers` category.
    Category,
    /// A type of fact.
    Type,
    /// A type that is a flag about one member.
    Trait,
    /// A group of flags.
    Group,
    /// A signal.
    Signal,
    /// One of the numbers that a signal carries.
    Amount,
    /// A member of the cast.
    Member,
    /// A phrase.
    Phrase,
    /// An emotion, which may be written without quotes.
    Emotion,
    /// A named condition.
    Condition,
    /// A role.
    Role,
    /// A kind of reason.
    Tag,
    /// A trigger.
    Trigger,
    /// A scene's topic.
    Topic,
    /// An exchange.
    Exchange,
    /// An exchange, branch or outcome at the top of a file.
    Node,
    /// An outcome of an exchange.
    Outcome,
    /// A conversation.
    Conversation,
    /// A mode of a conversation.
    Mode,
    /// A beat of a conversation.
    Beat,
    /// A need.
    Need,
    /// A personality.
    Personality,
    /// A story.
    Story,
    /// A goal of a story.
    Goal,
    /// An ending of a story.
    Ending,
    /// A named quantity.
    Quantity,
    /// A template for new characters.
    Template,
    /// A reaction.
    Reaction,
    /// A storyline.
    Storyline,
    /// A stage of a storyline.
    Stage,
    /// An ambition.
    Ambition,
}

impl Named {
    /// One word for it, in lower case.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Category => "category",
            Self::Type => "type",
            Self::Trait => "trait",
            Self::Group => "group",
            Self::Signal => "signal",
            Self::Amount => "amount",
            Self::Member => "member",
            Self::Phrase => "phrase",
            Self::Emotion => "emotion",
            Self::Condition => "condition",
            Self::Role => "role",
            Self::Tag => "tag",
            Self::Trigger => "trigger",
            Self::Topic => "topic",
            Self::Exchange => "exchange",
            Self::Node => "node",
            Self::Outcome => "outcome",
            Self::Conversation => "conversation",
            Self::Mode => "mode",
            Self::Beat => "beat",
            Self::Need => "need",
            Self::Personality => "personality",
            Self::Story => "story",
            Self::Goal => "goal",
            Self::Ending => "ending",
            Self::Quantity => "quantity",
            Self::Template => "template",
            Self::Reaction => "reaction",
            Self::Storyline => "storyline",
            Self::Stage => "stage",
            Self::Ambition => "ambition",
        }
    }
}
