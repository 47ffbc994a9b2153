//! Which scenes have been seen, so that another can play next.

use rpds::RedBlackTreeMapSync;
use serde::{Deserialize, Serialize};

use crate::name::Name;

/// Scenes in the order in which they were last seen.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Name>", into = "Vec<Name>")]
pub(crate) struct SeenScenes {
    ranks: RedBlackTreeMapSync<Name, u64>,
    /// The rank of the last.
    latest: u64,
}

impl SeenScenes {
    pub(crate) fn is_empty(&self) -> bool {
        self.ranks.is_empty()
    }

    /// Higher for a scene that was seen later, and 0 for one that never was.
    pub(crate) fn rank(&self, id: &Name) -> u64 {
        self.ranks.get(id).copied().unwrap_or(0)
    }

    pub(crate) fn note(&mut self, id: Name) {
        self.latest += 1;
        self.ranks.insert_mut(id, self.latest);
    }

    /// The one seen longest ago first.
    pub(crate) fn in_order(&self) -> Vec<Name> {
        let mut ids: Vec<Name> = self.ranks.keys().cloned().collect();
        ids.sort_by_cached_key(|id| self.rank(id));
        ids
    }
}

/// Which scenes have played doesn't tell one story from another.
impl PartialEq for SeenScenes {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl From<Vec<Name>> for SeenScenes {
    fn from(ids: Vec<Name>) -> Self {
        let mut seen = Self::default();
        for id in ids {
            seen.note(id);
        }
        seen
    }
}

impl From<SeenScenes> for Vec<Name> {
    fn from(seen: SeenScenes) -> Self {
        seen.in_order()
    }
}
