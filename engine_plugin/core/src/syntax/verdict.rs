//! The three answers to an exchange.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How a responder answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Verdict {
    /// At or above the threshold.
    Accept,
    /// In the band just below it.
    Neutral,
    /// Below that.
    Reject,
}

impl Verdict {
    /// In the order of their declaration.
    pub(crate) const ALL: [Self; 3] = [Self::Accept, Self::Neutral, Self::Reject];
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Accept => "accepted",
            Self::Neutral => "neutral",
            Self::Reject => "rejected",
        })
    }
}
