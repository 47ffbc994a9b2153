//! Conditions in the form that the fast evaluator runs.

use std::sync::Arc;

use super::{
    questions::{Column, Number, Row},
    strangers::Strangers,
};
use crate::{
    rulebook::{
        logic::{Role, Test},
        schema::{IntentId, TypeId},
        storyline::Reach,
    },
    syntax::operators::{Comparison, Fold, Operator},
};

/// A query: what to check of those already known, then how to fill each free role.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Plan {
    pub literals: Vec<Literal>,
    pub checks: Vec<Check>,
    pub joins: Vec<Join>,
}

/// Fills one role with the members that are left by ANDing rows and columns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Join {
    pub role: Role,
    /// Ties from those already known to this role, the set ones first.
    pub ties: Vec<Tie>,
    /// Columns of this role, and whether each must be set.
    pub columns: Vec<(Column, bool)>,
    /// Those whom it can't be.
    pub apart: Vec<Who>,
    /// What is left to check of each candidate.
    pub checks: Vec<Check>,
    /// If no tie leads to the role, what can tell its candidates apart.
    pub strangers: Option<Strangers>,
}

/// Whom part of a plan is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Who {
    Role(Role),
    /// The viewer, where they need not fill any role.
    Viewer,
    /// A position in the rulebook's cast.
    Member(u16),
}

/// One bit of the index, and the value that it must have. A set bit is not the default answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Literal {
    Column { column: Column, who: Who, set: bool },
    Tie { tie: Tie, to: Who },
}

/// One member's row, and whether another must be in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Tie {
    pub from: Who,
    pub row: Row,
    pub set: bool,
}

/// A condition on members who are all known.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Check {
    Bit(Literal),
    /// Whether someone's answer to a belief question is not the default.
    Believes {
        question: u32,
        believer: Who,
        source: Option<Who>,
        about: [Who; 2],
        set: bool,
    },
    Compare(Box<Compare>),
    Exists {
        plan: Box<Plan>,
        holds: bool,
    },
    Same {
        pair: [Who; 2],
        same: bool,
    },
    /// A named condition, by the position of its [`Routine`](super::questions::Routine).
    Call {
        routine: usize,
        args: Vec<Who>,
        viewer: Option<Who>,
        holds: bool,
    },
    Ordered(Vec<Vec<Lookup>>),
    /// A test whose answers are not kept.
    Reads {
        lookup: Lookup,
        holds: bool,
    },
    /// A `knows` whose answers are not kept.
    Knows {
        knower: Who,
        source: Option<Who>,
        lookup: Lookup,
        holds: bool,
    },
    /// Whether a storyline has got so far.
    Storyline(Box<StorylineCheck>),
    Intends {
        intent: IntentId,
        holds: bool,
    },
}

/// A question to put to the matches of a storyline.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct StorylineCheck {
    pub reach: Reach,
    pub args: Vec<Who>,
    pub viewer: Option<Who>,
    pub knower: Option<Who>,
    pub holds: bool,
}

/// `left` compared with `right + constant`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Compare {
    pub left: Amount,
    pub comparison: Comparison,
    pub right: Option<Amount>,
    pub constant: i32,
}

/// A test to put to the timelines themselves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Lookup {
    pub test: Arc<Test>,
    pub about: [Who; 2],
    /// Whose beliefs count, if it reads private facts.
    pub viewer: Option<Who>,
}

/// A number about members who are all known.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Amount {
    Number {
        of: TypeId,
        about: [Who; 2],
        viewer: Option<Who>,
        /// The row of those toward whom the first member's number is not the default.
        unusual: Option<Row>,
        /// Where the index keeps it, if it does.
        kept: Option<Number>,
    },
    /// How many writes to one fact fit a test.
    Times(Lookup),
    Count(Box<Plan>),
    Sum(Box<Plan>, Box<Amount>),
    Folded(Fold, Box<Plan>, Box<Amount>),
    Constant(i32),
    Step,
    /// How many steps ago a test last held.
    Age(Lookup),
    /// What a `chance` draws for some members, from 0 to 99.
    Draw {
        salt: u64,
        members: Vec<Who>,
    },
    Arithmetic(Box<Amount>, Vec<(Operator, Amount)>),
    Abs(Box<Amount>),
    /// A named quantity, by the position of its [`Routine`](super::questions::Routine).
    Call {
        routine: usize,
        args: Vec<Who>,
        viewer: Option<Who>,
    },
    /// `(amount + shift) / divisor`, or 0 if the amount has no value.
    Scaled {
        amount: Box<Amount>,
        shift: i32,
        divisor: i32,
    },
    /// An amount, kept between `-cap` and `cap`.
    Capped {
        amount: Box<Amount>,
        cap: i32,
    },
    /// An amount that is in a member's memo, or the world's, by its position.
    Kept {
        at: usize,
        about: Option<Who>,
    },
}

/// A set of roles, and perhaps the viewer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Mentions(u64);

impl Mentions {
    pub(super) fn of(all: impl IntoIterator<Item = Who>) -> Self {
        let bit = |who| match who {
            Who::Role(role) => 1 << role,
            Who::Viewer => 1 << 63,
            Who::Member(_) => 0,
        };
        Self(all.into_iter().map(bit).fold(0, |all, bit| all | bit))
    }

    pub(super) fn role(role: Role) -> Self {
        Self(1 << role)
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn has(self, role: Role) -> bool {
        self.overlaps(Self::role(role))
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Mentions> for Mentions {
    fn from_iter<I: IntoIterator<Item = Self>>(all: I) -> Self {
        all.into_iter().fold(Self::default(), Self::and)
    }
}

impl Plan {
    /// A plan with no free roles.
    pub(super) fn checking(checks: Vec<Check>) -> Self {
        Self {
            checks,
            ..Self::default()
        }
    }

    /// Whether it asks nothing.
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.literals.is_empty() && self.checks.is_empty() && self.joins.is_empty()
    }

    /// Those who must be known before it can run, and before `each` can for its matches.
    pub(super) fn mentions(&self, each: Option<&Amount>) -> Mentions {
        let mut mentions = each.map(Amount::mentions).unwrap_or_default();
        for join in self.joins.iter().rev() {
            mentions = mentions
                .and(join.mentions())
                .without(Mentions::role(join.role));
        }
        let literals = self.literals.iter().map(Literal::mentions);
        let checks = self.checks.iter().map(Check::mentions);
        literals.chain(checks).chain([mentions]).collect()
    }
}

impl Join {
    /// The tie that leads to its candidates, if one does.
    #[inline]
    pub(super) fn anchor(&self) -> Option<Tie> {
        self.ties.first().copied().filter(|tie| tie.set)
    }

    /// Those whom its conditions are about, which leaves out those whom it only can't be.
    pub(super) fn conditions_mention(&self) -> Mentions {
        let ties = Mentions::of(self.ties.iter().map(|tie| tie.from));
        self.checks
            .iter()
            .map(Check::mentions)
            .chain([ties])
            .collect()
    }

    fn mentions(&self) -> Mentions {
        let apart = Mentions::of(self.apart.iter().copied());
        self.conditions_mention().and(apart)
    }
}

impl Literal {
    pub(super) fn tie(from: Who, row: Row, to: Who, set: bool) -> Self {
        let literal = Self::Tie {
            tie: Tie { from, row, set },
            to,
        };
        // One spelling for each literal, so that equal plans compare equal.
        if to < from {
            literal.reversed()
        } else {
            literal
        }
    }

    pub(super) fn mentions(&self) -> Mentions {
        match *self {
            Self::Column { who, .. } => Mentions::of([who]),
            Self::Tie { tie, to } => Mentions::of([tie.from, to]),
        }
    }

    /// The tie that leads to `role`, if this is a tie between that role and someone else.
    pub(super) fn tie_to(self, role: Role) -> Option<Tie> {
        let role = Who::Role(role);
        [self, self.reversed()]
            .into_iter()
            .find_map(|literal| match literal {
                Self::Tie { tie, to } if to == role && tie.from != role => Some(tie),
                _ => None,
            })
    }

    pub(super) fn negated(mut self) -> Self {
        let (Self::Column { set, .. }
        | Self::Tie {
            tie: Tie { set, .. },
            ..
        }) = &mut self;
        *set = !*set;
        self
    }

    /// The same literal about others.
    pub(super) fn renamed(self, rename: impl Fn(Who) -> Who) -> Self {
        match self {
            Self::Column { column, who, set } => Self::Column {
                column,
                who: rename(who),
                set,
            },
            Self::Tie { tie, to } => Self::tie(rename(tie.from), tie.row, rename(to), tie.set),
        }
    }

    /// The same literal, read from its other end.
    fn reversed(self) -> Self {
        match self {
            Self::Column { .. } => self,
            Self::Tie { tie, to } => Self::Tie {
                tie: Tie {
                    from: to,
                    row: tie.row.reversed(),
                    set: tie.set,
                },
                to: tie.from,
            },
        }
    }
}

impl Check {
    pub(super) fn mentions(&self) -> Mentions {
        match self {
            Self::Bit(literal) => literal.mentions(),
            Self::Believes {
                believer,
                source,
                about,
                ..
            } => Mentions::of(about.iter().chain([believer]).chain(source).copied()),
            Self::Compare(compare) => compare.sides().map(Amount::mentions).collect(),
            Self::Exists { plan, .. } => plan.mentions(None),
            Self::Same { pair, .. } => Mentions::of(*pair),
            Self::Call { args, viewer, .. } => Mentions::of(args.iter().chain(viewer).copied()),
            Self::Ordered(groups) => groups.iter().flatten().map(Lookup::mentions).collect(),
            Self::Reads { lookup, .. } => lookup.mentions(),
            Self::Knows {
                knower,
                source,
                lookup,
                ..
            } => Mentions::of(source.iter().chain([knower]).copied()).and(lookup.mentions()),
            Self::Storyline(check) => Mentions::of(
                check
                    .args
                    .iter()
                    .chain(&check.viewer)
                    .chain(&check.knower)
                    .copied(),
            ),
            Self::Intends { .. } => Mentions::default(),
        }
    }
}

impl Compare {
    pub(super) fn sides(&self) -> impl Iterator<Item = &Amount> {
        [&self.left].into_iter().chain(&self.right)
    }
}

impl Lookup {
    fn mentions(&self) -> Mentions {
        Mentions::of(self.about.into_iter().chain(self.viewer))
    }
}

impl Amount {
    /// What arithmetic works on.
    pub(super) fn operands(&self) -> impl Iterator<Item = &Self> {
        let (first, rest) = match self {
            Self::Arithmetic(first, rest) => (Some(&**first), &rest[..]),
            Self::Abs(inner) => (Some(&**inner), &[][..]),
            _ => (None, &[][..]),
        };
        first
            .into_iter()
            .chain(rest.iter().map(|(_, operand)| operand))
    }

    pub(super) fn mentions(&self) -> Mentions {
        match self {
            Self::Number { about, viewer, .. } => Mentions::of(about.iter().chain(viewer).copied()),
            Self::Times(lookup) | Self::Age(lookup) => lookup.mentions(),
            Self::Constant(_) | Self::Step => Mentions::default(),
            Self::Draw { members, .. } => Mentions::of(members.iter().copied()),
            Self::Arithmetic(..) | Self::Abs(_) => self.operands().map(Self::mentions).collect(),
            Self::Call { args, viewer, .. } => Mentions::of(args.iter().chain(viewer).copied()),
            Self::Count(plan) => plan.mentions(None),
            Self::Sum(plan, each) | Self::Folded(_, plan, each) => plan.mentions(Some(each)),
            Self::Scaled { amount, .. } | Self::Capped { amount, .. } => amount.mentions(),
            Self::Kept { about, .. } => Mentions::of(*about),
        }
    }
}
