//! What a happening holds of where it came from.

use serde::{Deserialize, Serialize};

use crate::{
    ids::MemberId,
    name::Name,
    rulebook::{Book, cause::Basis, rule::Influence},
};

/// Leads from a happening to an earlier one that it came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Link {
    /// The id of the earlier happening. It may since have passed the horizon.
    pub happening: i64,
    /// How the one led to the other.
    pub basis: Basis,
    /// The rule through which it did, for a motive or a response.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) rule: Option<Citation>,
}

/// A rule or an ambition, and who filled its roles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Citation {
    pub name: Name,
    pub roles: Vec<(Name, MemberId)>,
}

impl Link {
    pub(crate) fn new(happening: i64, basis: Basis) -> Self {
        Self {
            happening,
            basis,
            rule: None,
        }
    }
}

impl Citation {
    /// The rule that it cites, if the world still has it.
    pub(crate) fn influence<'a>(&self, book: &'a Book) -> Option<&'a Influence> {
        let roles = || self.roles.iter().map(|(role, _)| role);
        let goals = book.motives.goals.iter().map(|(_, rule)| &rule.influence);
        book.influences()
            .chain(goals)
            .find(|rule| rule.name == self.name && roles().all(|role| rule.roles.contains(role)))
    }
}

/// Puts links in order of basis, each once. A condition adds nothing to a link of another kind.
pub(super) fn tidy(links: &mut Vec<Link>) {
    links.sort_by_key(|link| link.basis);
    for link in std::mem::take(links) {
        let repeats = |kept: &Link| {
            kept.happening == link.happening && [kept.basis, Basis::Condition].contains(&link.basis)
        };
        if !links.iter().any(repeats) {
            links.push(link);
        }
    }
}
