//! Comparisons, arithmetic, windows and writes. They hold no names, so they mean the same before and
//! after compiling.

use crate::{ids::Step, limits};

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

    /// Whether it wants a higher value, a lower one or neither: 1, -1 or 0.
    pub(crate) fn lean(self) -> i64 {
        match self {
            Self::Less | Self::AtMost => -1,
            Self::Equal | Self::Unequal => 0,
            Self::AtLeast | Self::Greater => 1,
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

/// A way to make one number of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
}

impl Operator {
    /// None for a division by zero.
    #[inline]
    pub(crate) fn apply(self, left: i64, right: i64) -> Option<i64> {
        let result = match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide => left.checked_div(right)?,
            Self::Remainder => left.checked_rem(right)?,
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        };
        Some(saturated(result))
    }
}

/// The nearest value that an expression can have.
#[inline]
pub(crate) fn saturated(value: i64) -> i64 {
    let most = i64::from(limits::AMOUNT);
    value.clamp(-most, most)
}

/// A way to make one number of many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fold {
    Sum,
    Average,
    Highest,
    Lowest,
}

impl Fold {
    pub(crate) const ALL: [Self; 4] = [Self::Sum, Self::Average, Self::Highest, Self::Lowest];

    /// How it is written.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Sum => "sum",
            Self::Average => "average",
            Self::Highest => "highest",
            Self::Lowest => "lowest",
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
