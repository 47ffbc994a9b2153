//! Conditions and effects, with every name resolved.

use std::{collections::BTreeSet, ops::Range, sync::Arc};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::schema::{IntentId, TypeId};
use crate::{Name, Step, eval::fast::Plan, syntax::Span};

/// A position in a binding. Named roles count up from 0, and counted ones down from the top.
pub(crate) type Role = u8;
pub(crate) const INITIATOR: Role = 0;
pub(crate) const RESPONDER: Role = 1;
pub(crate) const BINDING_WIDTH: usize = 32;

/// A set of roles, one bit each.
pub(crate) type Roles = u32;

/// What a role can bind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Person,
    Item,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Term {
    Role(Role),
    /// A position in the rulebook's cast.
    Member(u16),
}

/// Whom a fact is about. An undirected fact repeats its one member.
pub(crate) type Args = [Term; 2];

/// Conditions that must all hold, and the roles that they leave open.
#[derive(Clone, Debug, Default)]
pub(crate) struct Query {
    pub atoms: Vec<Atom>,
    /// Where each atom was written.
    pub spans: Vec<Span>,
    pub free: Vec<(Role, Sort)>,
    /// The roles, already bound, that free ones must differ from.
    pub apart: Roles,
    pub plan: Plan,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Atom {
    Test {
        probe: Probe,
        holds: bool,
    },
    /// `left` compared with `right + constant`.
    Compare {
        left: Quantity,
        comparison: Comparison,
        right: Option<Quantity>,
        constant: i32,
    },
    Exists {
        query: Box<Query>,
        holds: bool,
    },
    Is {
        args: Args,
        same: bool,
    },
    Named {
        condition: usize,
        args: Vec<Term>,
        holds: bool,
    },
    Ordered(Vec<Vec<Probe>>),
    Knows {
        knower: Term,
        source: Option<Term>,
        probe: Probe,
        holds: bool,
    },
    Intends {
        intent: IntentId,
        holds: bool,
    },
}

/// A test put to one fact.
#[derive(Clone, Debug)]
pub(crate) struct Probe {
    pub test: Arc<Test>,
    pub args: Args,
}

/// A yes-or-no question that one fact's timeline can answer.
#[derive(Debug)]
pub(crate) struct Test {
    pub key: TestKey,
    /// The answer for a fact that has never been set.
    pub default: bool,
    pub private: bool,
    /// Where the fast evaluator keeps its answers, if it does.
    pub bits: Option<TestBits>,
    /// The values that pass, if it asks only whether one fact now lies in a range.
    pub passing: Option<Range<i32>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TestKey {
    /// Several for a group, which reads as the greatest of its flags.
    pub types: SmallVec<[TypeId; 2]>,
    pub binary: bool,
    pub asks: Asks,
    pub window: Window,
}

impl TestKey {
    pub(crate) fn passing(&self) -> Option<Range<i32>> {
        let ([_], Asks::Held(comparison, constant), Window::NOW) =
            (&self.types[..], self.asks, self.window)
        else {
            return None;
        };
        let above = constant.checked_add(1)?;
        match comparison {
            Comparison::Less => Some(i32::MIN..constant),
            Comparison::AtMost => Some(i32::MIN..above),
            Comparison::Equal => Some(constant..above),
            Comparison::Unequal => None,
            Comparison::AtLeast => Some(constant..i32::MAX),
            Comparison::Greater => Some(above..i32::MAX),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Asks {
    Held(Comparison, i32),
    /// One write moved it by an amount in this range. Setting a label again moves it by 0.
    Changed(i32, i32),
}

/// A test on one member has a column. A test on two has a row for each direction, `row` and
/// `row + 1`, and two columns that say whose rows are not empty.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TestBits {
    pub column: u32,
    pub row: u32,
}

/// The tests whose answers the fast evaluator keeps.
#[derive(Debug, Default)]
pub(crate) struct Tests {
    pub by_key: FxHashMap<TestKey, Arc<Test>>,
    pub by_type: Vec<Vec<Arc<Test>>>,
    pub columns: u32,
    pub rows: u32,
}

/// Steps back from now, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Window {
    pub newest: Step,
    pub oldest: Option<Step>,
}

impl Window {
    pub(crate) const NOW: Self = Self {
        newest: 0,
        oldest: Some(0),
    };
    pub(crate) const EVER: Self = Self {
        newest: 0,
        oldest: None,
    };
}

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

    pub(crate) fn symbol(self) -> &'static str {
        ["<", "<=", "==", "!=", ">=", ">"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Quantity {
    Number(TypeId, Args),
    Count(Box<Query>),
    Average(Box<Query>, TypeId, Args),
    /// Summed over the bindings of the query, which holds the wildcards.
    Times(Box<Query>, Probe),
}

/// `(quantity + shift) / divisor`.
#[derive(Clone, Debug)]
pub(crate) struct Scale {
    pub quantity: Quantity,
    pub shift: i32,
    pub divisor: i32,
}

#[derive(Debug, Default)]
pub(crate) struct NamedCondition {
    pub id: Name,
    pub roles: Vec<(Name, Sort)>,
    pub bodies: Vec<Query>,
    pub says: Option<Name>,
    pub reads: BTreeSet<TypeId>,
    /// How many named conditions deep it goes.
    pub depth: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Effect {
    Write {
        of: TypeId,
        args: Args,
        operation: Operation,
    },
    /// Sets a flag between one member and everyone else; `outward` if the member comes first.
    WriteAll {
        of: TypeId,
        member: Term,
        outward: bool,
        value: i32,
    },
    Tell {
        teller: Term,
        hearer: Term,
        types: Vec<TypeId>,
        args: Args,
        truthful: bool,
    },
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

impl Effect {
    pub(crate) fn roles(&self) -> Roles {
        match self {
            Self::Write { args, .. } => roles_of(args),
            Self::WriteAll { member, .. } => roles_of([member]),
            Self::Tell {
                teller,
                hearer,
                args,
                ..
            } => roles_of(args.iter().chain([teller, hearer])),
        }
    }

    pub(crate) fn types(&self) -> &[TypeId] {
        match self {
            Self::Write { of, .. } | Self::WriteAll { of, .. } => std::slice::from_ref(of),
            Self::Tell { types, .. } => types,
        }
    }
}

pub(crate) fn roles_of<'a>(terms: impl IntoIterator<Item = &'a Term>) -> Roles {
    terms
        .into_iter()
        .map(|term| {
            if let Term::Role(role) = term {
                1 << role
            } else {
                0
            }
        })
        .fold(0, |all, one| all | one)
}

impl Query {
    pub(crate) fn new(
        conditions: Vec<(Atom, Span)>,
        free: Vec<(Role, Sort)>,
        apart: Roles,
        span: Span,
    ) -> Self {
        // `unzip` would leave spare room in every query of the rulebook.
        let mut parts = (
            Vec::with_capacity(conditions.len()),
            Vec::with_capacity(conditions.len()),
        );
        parts.extend(conditions);
        let (atoms, spans): (Vec<Atom>, Vec<Span>) = parts;
        Self {
            plan: Plan::new(&atoms, &free),
            atoms,
            spans,
            free,
            apart,
            span,
        }
    }

    pub(crate) fn conditions(&self) -> impl Iterator<Item = (Atom, Span)> {
        self.atoms.iter().cloned().zip(self.spans.iter().copied())
    }

    pub(crate) fn free_roles(&self) -> Roles {
        self.free.iter().fold(0, |all, (role, _)| all | 1 << role)
    }

    /// The same conditions with `given` roles bound beforehand.
    pub(crate) fn given(&self, given: Roles) -> Self {
        let free = self
            .free
            .iter()
            .copied()
            .filter(|(role, _)| given & 1 << role == 0)
            .collect();
        Self::new(
            self.conditions().collect(),
            free,
            self.apart | given,
            self.span,
        )
    }

    fn outer_roles(&self, more: Roles) -> Roles {
        self.atoms.iter().fold(more, |all, atom| all | atom.roles()) & !self.free_roles()
    }

    pub(crate) fn reads(&self, named: &[NamedCondition], types: &mut BTreeSet<TypeId>) {
        self.atoms.iter().for_each(|atom| atom.reads(named, types));
    }
}

impl Atom {
    /// The roles that must be bound before it can be checked.
    pub(crate) fn roles(&self) -> Roles {
        match self {
            Self::Test {
                probe: Probe { args, .. },
                ..
            }
            | Self::Is { args, .. } => roles_of(args),
            Self::Compare { left, right, .. } => {
                left.roles() | right.as_ref().map_or(0, Quantity::roles)
            }
            Self::Exists { query, .. } => query.outer_roles(0),
            Self::Named { args, .. } => roles_of(args),
            Self::Ordered(groups) => {
                roles_of(groups.iter().flatten().flat_map(|probe| &probe.args))
            }
            Self::Knows {
                knower,
                source,
                probe,
                ..
            } => roles_of(probe.args.iter().chain([knower]).chain(source)),
            Self::Intends { .. } => 0,
        }
    }

    fn reads(&self, named: &[NamedCondition], types: &mut BTreeSet<TypeId>) {
        match self {
            Self::Test { probe, .. } | Self::Knows { probe, .. } => types.extend(probe.types()),
            Self::Compare { left, right, .. } => right
                .iter()
                .chain([left])
                .for_each(|side| side.reads(named, types)),
            Self::Exists { query, .. } => query.reads(named, types),
            Self::Named { condition, .. } => types.extend(&named[*condition].reads),
            Self::Ordered(groups) => types.extend(groups.iter().flatten().flat_map(Probe::types)),
            Self::Is { .. } | Self::Intends { .. } => {}
        }
    }
}

impl Probe {
    pub(crate) fn types(&self) -> &[TypeId] {
        &self.test.key.types
    }
}

impl Quantity {
    pub(crate) fn roles(&self) -> Roles {
        match self {
            Self::Number(_, args) => roles_of(args),
            Self::Count(query) => query.outer_roles(0),
            Self::Average(query, _, args) | Self::Times(query, Probe { args, .. }) => {
                query.outer_roles(roles_of(args))
            }
        }
    }

    pub(crate) fn reads(&self, named: &[NamedCondition], types: &mut BTreeSet<TypeId>) {
        if let Self::Count(query) | Self::Average(query, ..) = self {
            query.reads(named, types);
        }
        match self {
            Self::Number(of, _) | Self::Average(_, of, _) => types.extend([of]),
            Self::Times(_, probe) => types.extend(probe.types()),
            Self::Count(_) => {}
        }
    }
}
