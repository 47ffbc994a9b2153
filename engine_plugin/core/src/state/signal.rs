//! What a happening asks of the game.

use serde::{Deserialize, Serialize};

use crate::{ids::MemberId, name::Name};

/// A message from the world to the game, sent by an effect such as `emit fight(i, r, 3)`.
///
/// It changes nothing by itself. It is listed in its [`Happening`](crate::Happening), for the game
/// to act on. A cue such as `{!shrug}` is one too, and is listed in its [`Line`](crate::Line).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Signal {
    /// The name that the world declares it by.
    pub name: Name,
    /// Who or what fills each of its roles, in declared order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub roles: Vec<(Name, MemberId)>,
    /// The value of each of its numbers, in declared order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub numbers: Vec<(Name, i32)>,
}

impl Signal {
    /// Who fills a role.
    pub fn role(&self, name: &str) -> Option<MemberId> {
        let (_, member) = self.roles.iter().find(|(role, _)| role == name)?;
        Some(*member)
    }

    /// The value of a number.
    pub fn number(&self, name: &str) -> Option<i32> {
        let (_, value) = self.numbers.iter().find(|(number, _)| number == name)?;
        Some(*value)
    }
}
