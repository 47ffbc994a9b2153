//! The types of fact, and the groups of them.

use super::Dice;

pub(super) const TRAITS: Family = Family::new("trait", 60);
pub(super) const MOODS: Family = Family::new("mood", 21);
pub(super) const FEELINGS: Family = Family::new("feeling", 13);
pub(super) const LABELS: Family = Family::new("label", 13);
pub(super) const REPUTATIONS: Family = Family::new("reputation", 10);

pub(super) const BONDS: [&str; 3] = ["friends", "dating", "enemies"];
pub(super) const NETWORKS: [&str; 3] = ["buddy", "romance", "cool"];
pub(super) const TASTES: [&str; 4] = ["likes", "dislikes", "wants", "has"];
pub(super) const LABEL_GROUPS: [&str; 2] = ["good", "bad"];

/// A category whose types are numbered: `mood0`, `mood1` and so on.
pub(super) struct Family {
    prefix: &'static str,
    size: usize,
}

impl Family {
    const fn new(prefix: &'static str, size: usize) -> Self {
        Self { prefix, size }
    }

    /// The id of one of its types.
    pub(super) fn any(&self, dice: &mut Dice) -> String {
        format!("{}{}", self.prefix, dice.below(self.size))
    }

    fn all(&self) -> Vec<String> {
        (0..self.size)
            .map(|at| format!("{}{at}", self.prefix))
            .collect()
    }
}

/// The manifest and the declarations.
pub(super) fn items() -> Vec<String> {
    let labels = LABELS.all();
    let flags = |name: &str, fields: &str, types: &[String]| {
        format!("Flags(name: {name:?}, {fields}, types: {types:?})")
    };
    vec![
        "World(format: 1, name: \"Mix\")".to_owned(),
        flags("trait", "direction: Undirected", &TRAITS.all()),
        flags("mood", "duration: 5", &MOODS.all()),
        flags(
            "feeling",
            "direction: Directed, duration: 8",
            &FEELINGS.all(),
        ),
        flags("label", "direction: Directed, duration: 0", &labels),
        flags("reputation", "of: Items", &REPUTATIONS.all()),
        flags(
            "taste",
            "direction: Directed, of: Items",
            &TASTES.map(String::from),
        ),
        flags(
            "bond",
            "direction: Reciprocal, intent: true",
            &BONDS.map(String::from),
        ),
        format!(
            "Numbers(name: \"network\", direction: Directed, default: 40, \
             intent: true, types: {NETWORKS:?})"
        ),
        format!("Group(id: \"good\", types: {:?})", &labels[..5]),
        format!("Group(id: \"bad\", types: {:?})", &labels[5..8]),
    ]
}

/// Something that a character can want, and the type that it is about.
#[derive(Clone, Copy)]
pub(super) enum Intent {
    Raise(&'static str),
    Lower(&'static str),
    Start(&'static str),
    Stop(&'static str),
}

impl Intent {
    /// All twelve, those about networks first.
    pub(super) fn all() -> Vec<Self> {
        [
            NETWORKS.map(Self::Raise),
            NETWORKS.map(Self::Lower),
            BONDS.map(Self::Start),
            BONDS.map(Self::Stop),
        ]
        .concat()
    }

    /// As a rule writes it.
    pub(super) fn text(self) -> String {
        match self {
            Self::Raise(network) => format!("raise {network}"),
            Self::Lower(network) => format!("lower {network}"),
            Self::Start(bond) => format!("start {bond}"),
            Self::Stop(bond) => format!("stop {bond}"),
        }
    }
}
