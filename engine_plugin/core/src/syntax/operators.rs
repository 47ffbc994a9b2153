//! Comparisons, windows and writes. They hold no names, so they mean the same before and after
//! compiling.

use crate::ids::Step;

/// How one number must stand to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Comparison {
    pub(crate) const ALL: [Self; 6] = [
        Self::Less,
        Self::AtMost,
        Self::Equal,
        Self::Unequal,
        Self::Greater,
        Self::AtLeast,
    ];

    pub(crate) fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }

    /// The comparison that holds exactly when this one does not.
    pub(crate) fn negated(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::AtLeast => Self::Less,
            Self::Greater => Self::AtMost,
        }
    }

    /// How it is written.
    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::AtLeast => ">=",
            Self::Greater => ">",
        }
    }
}

/// Steps back from now, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Window {
    pub newest: Step,
    /// `None` reaches back to the beginning.
    pub oldest: Option<Step>,
}

impl Window {
    /// The present step alone.
    pub(crate) const NOW: Self = Self {
        newest: 0,
        oldest: Some(0),
    };

    /// All of history, the present included.
    pub(crate) const EVER: Self = Self {
        newest: 0,
        oldest: None,
    };
}

/// A write to one fact. A flag's values are 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operation {
    /// Replaces the value.
    Set(i32),
    /// Adds to it.
    Add(i32),
}
