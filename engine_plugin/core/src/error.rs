//! Why a request was refused.

use crate::{diagnostic::Diagnostics, ids::MemberId, limits, name::Name, span::Place};

/// Why a request to a [`Society`](crate::Society) was refused.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A name that the world does not have.
    #[error("unknown {what} `{name}`{}", suggestion(.nearest.as_ref()))]
    #[non_exhaustive]
    Unknown {
        /// What kind of name it should have been.
        what: &'static str,
        /// The name that was given.
        name: Name,
        /// A known name that is close to it.
        nearest: Option<Name>,
    },
    /// The member has left the story, or belongs to another.
    #[error("{0} is not in this story")]
    Absent(MemberId),
    /// The move can't be made as things stand. Nothing has changed.
    #[error("`{name}` is not on offer: {reason}")]
    #[non_exhaustive]
    NotOnOffer {
        /// The exchange, conversation or beat.
        name: Name,
        /// What stands in its way.
        reason: String,
    },
    /// The request makes no sense for this world.
    #[error("{0}")]
    Invalid(String),
    /// A condition or effect given at run time has mistakes.
    #[error("{0}")]
    Text(#[from] Diagnostics),
    /// A rule has too many ways to fill its roles in a cast of this size. Unlike the others, this
    /// can come in the middle of a turn, and what had happened by then stands.
    #[error(
        "the rule at {0} explores more than {limit} bindings; tie its roles together with facts",
        limit = limits::BINDINGS
    )]
    TooManyBindings(Place),
}

impl Error {
    /// An [`Unknown`](Self::Unknown) name, with the nearest of those that are `known`.
    pub fn unknown<'a>(
        what: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self::Unknown {
            what,
            name: name.into(),
            nearest: Name::nearest(name, known).map(Name::from),
        }
    }
}

/// What follows the message about an unknown name.
fn suggestion(nearest: Option<&Name>) -> String {
    match nearest {
        Some(near) => format!("; did you mean `{near}`?"),
        None => String::new(),
    }
}
