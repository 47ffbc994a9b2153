//! Why something happened.

use serde::{Deserialize, Serialize};

use crate::{name::Name, syntax::verdict::Verdict};

/// What brought a [`Happening`](crate::Happening) about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Cause {
    /// The world's author, or the opening of a day.
    Authored,
    /// An exchange was played.
    #[non_exhaustive]
    Exchange {
        /// Its name.
        exchange: Name,
        /// The outcome that played.
        outcome: Name,
        /// The responder's answer.
        verdict: Verdict,
    },
    /// One beat of a conversation was played.
    #[non_exhaustive]
    Beat {
        /// The conversation's name.
        conversation: Name,
        /// The beat's name.
        beat: Name,
        /// The mode that it was played in.
        mode: Option<Name>,
    },
    /// The named conversation was played to its end.
    Completion(Name),
    /// The named trigger fired.
    Trigger(Name),
    /// Timed flags ran out.
    Expiry,
    /// The game wrote facts directly.
    Edit,
    /// The game reported something, under this name.
    Report(Name),
    /// Somebody made a claim. It exists only in memories, and may be false.
    Hearsay,
    /// The named reaction fired.
    Reaction(Name),
}

/// How one happening led to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Basis {
    /// The later one answered it: as a reaction, a follow-up, the next beat, or a report that says so.
    Answer,
    /// It is behind one of the strongest reasons of whoever acted.
    Motive,
    /// It is behind one of the strongest reasons for the responder's answer.
    Response,
    /// The later one told of it, or brought it up.
    Retelling,
    /// The later one's conditions rested on it.
    Condition,
}

impl Basis {
    /// One word for it, in lower case.
    pub fn word(self) -> &'static str {
        match self {
            Self::Answer => "answer",
            Self::Motive => "motive",
            Self::Response => "response",
            Self::Retelling => "retelling",
            Self::Condition => "condition",
        }
    }
}
