//! The numbers by which members and moments are known.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A character, thing or item in one [`Society`](crate::Society).
/// Ids count up in cast order and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MemberId(pub(crate) u32);

impl fmt::Display for MemberId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "member {}", self.0)
    }
}

/// A tick of social time. The story starts at 0, so backstory has negative steps.
pub type Step = i32;
