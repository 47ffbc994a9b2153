//! Orders a query's joins, so that sparse ties cost what their matches cost.

use smallvec::SmallVec;

use crate::rulebook::logic::{Atom, Probe, Role, Roles, Sort, Term};

#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    /// Bits to check before any role is filled.
    pub ground: SmallVec<[Literal; 2]>,
    /// Other atoms to check then, by position.
    pub(super) filters: Vec<usize>,
    pub(super) joins: Vec<Join>,
    only_ground: bool,
}

/// One bit of the index: a column of `first`, or a tie from `first` to `second`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal {
    pub(super) first: Role,
    pub(super) second: Role,
    pub(super) bit: u32,
    pub(super) differs: bool,
    /// For a tie, the column that says whether `first` has any such tie.
    pub(super) tied_column: u32,
}

/// Fills one role with the members left by ANDing rows.
#[derive(Clone, Debug)]
pub(super) struct Join {
    pub role: Role,
    /// Ties from a filled role to this one, the sparse ones first.
    pub ties: Vec<Literal>,
    /// Columns of this role, and whether each must differ from its default.
    pub columns: Vec<(u32, bool)>,
    pub filters: Vec<usize>,
}

impl Literal {
    /// The bit that answers an atom, if one does.
    pub(super) fn of(atom: &Atom) -> Option<Self> {
        let Atom::Test { probe, holds } = atom else {
            return None;
        };
        Self::of_probe(probe, *holds)
    }

    fn of_probe(Probe { test, args }: &Probe, holds: bool) -> Option<Self> {
        let (Some(bits), [Term::Role(first), Term::Role(second)]) = (test.bits, *args) else {
            return None;
        };
        let bit = if test.key.binary {
            bits.row
        } else {
            bits.column
        };
        let literal = Self {
            first,
            second,
            bit,
            differs: holds != test.default,
            tied_column: bits.column,
        };
        (literal.is_tie() == test.key.binary).then_some(literal)
    }

    /// The bit that answers an atom, or bits that it can't hold without.
    pub(super) fn implied_by(atom: &Atom) -> Vec<Self> {
        match atom {
            Atom::Ordered(groups) => groups
                .iter()
                .flatten()
                .filter_map(|probe| Self::of_probe(probe, true))
                .filter(|literal| literal.differs)
                .collect(),
            Atom::Exists { query, holds: true } => {
                let ties = query
                    .atoms
                    .iter()
                    .filter_map(Self::of)
                    .filter(|tie| tie.is_sparse_tie());
                ties.flat_map(|tie| [tie, tie.reversed()])
                    .filter(|tie| query.free_roles() & 1 << tie.first == 0)
                    .map(Self::has_any)
                    .collect()
            }
            _ => Self::of(atom).into_iter().collect(),
        }
    }

    #[inline]
    pub(super) fn is_tie(&self) -> bool {
        self.first != self.second
    }

    pub(super) fn is_sparse_tie(&self) -> bool {
        self.is_tie() && self.differs
    }

    pub(super) fn roles(&self) -> Roles {
        1 << self.first | 1 << self.second
    }

    /// The same tie, read from its other end.
    pub(super) fn reversed(self) -> Self {
        let tied_column = if self.bit.is_multiple_of(2) {
            self.tied_column + 1
        } else {
            self.tied_column - 1
        };
        Self {
            first: self.second,
            second: self.first,
            bit: self.bit ^ 1,
            tied_column,
            ..self
        }
    }

    /// This tie, read from the end that `role` fills.
    pub(super) fn read_from(self, role: Role) -> Self {
        if self.first == role {
            self
        } else {
            self.reversed()
        }
    }

    /// That the first member has such a tie to anyone.
    pub(super) fn has_any(self) -> Self {
        Self {
            second: self.first,
            bit: self.tied_column,
            ..self
        }
    }
}

impl Join {
    /// The role that it hangs on, if it is tied to no other and one of those ties is sparse.
    pub(super) fn anchor(&self) -> Option<Role> {
        let anchor = self.ties.first().filter(|tie| tie.differs)?.first;
        self.ties
            .iter()
            .all(|tie| tie.first == anchor)
            .then_some(anchor)
    }
}

impl Plan {
    pub(crate) fn new(atoms: &[Atom], free: &[(Role, Sort)]) -> Self {
        let mut literals: Vec<Literal> = atoms.iter().flat_map(Literal::implied_by).collect();
        let mut filters: Vec<usize> = (0..atoms.len())
            .filter(|&at| Literal::of(&atoms[at]).is_none())
            .collect();
        let mut open = free.to_vec();
        let unfilled =
            |open: &[(Role, Sort)]| open.iter().fold(0, |all: Roles, (role, _)| all | 1 << role);
        let mut ready_filters = |later: Roles| {
            filters
                .extract_if(.., |at| atoms[*at].roles() & later == 0)
                .collect::<Vec<usize>>()
        };

        let later = unfilled(&open);
        let mut plan = Self {
            ground: literals
                .extract_if(.., |literal| literal.roles() & later == 0)
                .collect(),
            filters: ready_filters(later),
            ..Self::default()
        };
        while let Some(best) = (0..open.len())
            .rev()
            .max_by_key(|&at| promise(open[at].0, &literals, unfilled(&open)))
        {
            let (role, sort) = open.remove(best);
            let later = unfilled(&open);
            let mut join = Join {
                role,
                ties: Vec::new(),
                columns: vec![(sort as u32, true)],
                filters: ready_filters(later),
            };
            for literal in literals.extract_if(.., |literal| literal.roles() & later == 0) {
                match literal.is_tie() {
                    true => join.ties.push(literal.read_from(role).reversed()),
                    false => join.columns.push((literal.bit, literal.differs)),
                }
            }
            join.ties.sort_by_key(|tie| !tie.differs);
            // Whoever fills the role needs ties for the later roles to follow.
            let onward = literals
                .iter()
                .filter(|tie| tie.is_sparse_tie() && tie.roles() & 1 << role != 0);
            join.columns
                .extend(onward.map(|tie| (tie.read_from(role).has_any().bit, true)));
            plan.joins.push(join);
        }
        plan.only_ground = plan.filters.is_empty() && plan.joins.is_empty();
        plan
    }

    /// Whether [`ground`](Self::ground) is all there is to check.
    #[inline]
    pub(crate) fn is_ground(&self) -> bool {
        self.only_ground
    }
}

/// How few candidates a role is likely to have: sparse ties to filled roles count most, then its
/// own rare bits, then ties onward.
fn promise(role: Role, literals: &[Literal], unfilled: Roles) -> [usize; 3] {
    let own = || {
        literals
            .iter()
            .filter(move |literal| literal.differs && literal.roles() & 1 << role != 0)
    };
    let anchored = own()
        .filter(|literal| literal.is_tie() && literal.roles() & !unfilled != 0)
        .count();
    [
        anchored,
        own().filter(|literal| !literal.is_tie()).count(),
        own().count(),
    ]
}
