//! What a condition mentions: its roles, the types that it reads and the members that it names.

use std::collections::BTreeSet;

use crate::rulebook::{
    Book,
    logic::{Argument, Atom, Definition, Probe, Quantity, Query, Roles, roles_of},
    schema::TypeId,
};

impl Query {
    /// Adds the types that it reads, itself or through the `named` conditions, to `types`.
    pub(crate) fn reads(&self, named: &[Definition], types: &mut BTreeSet<TypeId>) {
        for atom in &self.atoms {
            atom.reads(named, types);
        }
    }

    /// Whether it asks about a storyline, itself or through the `named` conditions.
    pub(crate) fn asks_storylines(&self, named: &[Definition]) -> bool {
        self.atoms.iter().any(|atom| atom.asks_storylines(named))
    }

    /// The members of the rulebook's cast that it names, once for each mention.
    pub(crate) fn members(&self) -> Vec<u16> {
        self.atoms.iter().flat_map(Atom::members).collect()
    }

    /// Of the roles in its atoms and in `more`, those that it does not fill itself.
    fn outer_roles(&self, more: Roles) -> Roles {
        let mut roles = more;
        for atom in &self.atoms {
            roles |= atom.roles();
        }
        roles & !self.free_roles()
    }
}

impl Atom {
    /// The roles that must be bound before it can be checked.
    pub(crate) fn roles(&self) -> Roles {
        match self {
            Self::Test { probe, .. } => roles_of(&probe.args),
            Self::Is { args, .. } => roles_of(args),
            Self::Compare { left, right, .. } => {
                left.roles() | right.as_ref().map_or(0, Quantity::roles)
            }
            Self::Exists { query, .. } => query.outer_roles(0),
            Self::Believed { speaker, query } => query.outer_roles(roles_of(speaker)),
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
            Self::Storyline { probe, knower, .. } => roles_of(probe.args.iter().chain(knower)),
            Self::Intends { .. } => 0,
            Self::Stands { who, .. } => roles_of([who]),
            Self::Chance { percent, roles, .. } => percent.roles() | roles,
        }
    }

    /// Whether it reads anything that not everyone knows.
    pub(crate) fn reads_secrets(&self, book: &Book) -> bool {
        let mut types = BTreeSet::new();
        self.reads(&book.definitions, &mut types);
        types.iter().any(|&of| book.schema[of].private) || self.asks_storylines(&book.definitions)
    }

    fn asks_storylines(&self, named: &[Definition]) -> bool {
        match self {
            Self::Storyline { .. } => true,
            Self::Compare { left, right, .. } => [left]
                .into_iter()
                .chain(right)
                .any(|side| side.asks_storylines(named)),
            Self::Exists { query, .. } | Self::Believed { query, .. } => {
                query.asks_storylines(named)
            }
            Self::Named { condition, .. } => named[*condition].asks_storylines,
            Self::Chance { percent, .. } => percent.asks_storylines(named),
            _ => false,
        }
    }

    fn reads(&self, named: &[Definition], types: &mut BTreeSet<TypeId>) {
        match self {
            Self::Test { probe, .. } | Self::Knows { probe, .. } => types.extend(probe.types()),
            Self::Compare { left, right, .. } => {
                left.reads(named, types);
                if let Some(right) = right {
                    right.reads(named, types);
                }
            }
            Self::Exists { query, .. } | Self::Believed { query, .. } => query.reads(named, types),
            Self::Named { condition, .. } => types.extend(&named[*condition].reads),
            Self::Ordered(groups) => {
                for probe in groups.iter().flatten() {
                    types.extend(probe.types());
                }
            }
            Self::Chance { percent, .. } => percent.reads(named, types),
            Self::Is { .. }
            | Self::Storyline { .. }
            | Self::Intends { .. }
            | Self::Stands { .. } => {}
        }
    }

    /// The members of the rulebook's cast that it names, once for each mention.
    pub(crate) fn members(&self) -> Vec<u16> {
        match self {
            Self::Test { probe, .. } => members_of(&probe.args),
            Self::Is { args, .. } => members_of(args),
            Self::Compare { left, right, .. } => {
                let mut members = right.as_ref().map(Quantity::members).unwrap_or_default();
                members.extend(left.members());
                members
            }
            Self::Exists { query, .. } | Self::Believed { query, .. } => query.members(),
            Self::Named { args, .. } => members_of(args),
            Self::Ordered(groups) => {
                members_of(groups.iter().flatten().flat_map(|probe| &probe.args))
            }
            Self::Knows {
                knower,
                source,
                probe,
                ..
            } => members_of([knower].into_iter().chain(&probe.args).chain(source)),
            Self::Storyline { probe, knower, .. } => members_of(probe.args.iter().chain(knower)),
            Self::Intends { .. } => Vec::new(),
            Self::Stands { who, .. } => members_of([who]),
            Self::Chance { percent, .. } => percent.members(),
        }
    }
}

impl Quantity {
    /// The roles that must be bound before it has a value.
    pub(crate) fn roles(&self) -> Roles {
        match self {
            Self::Constant(_) | Self::Step => 0,
            Self::Number(_, args) | Self::Age(Probe { args, .. }) => roles_of(args),
            Self::Named(_, args) => roles_of(args),
            Self::Count(query) => query.outer_roles(0),
            Self::Folded(_, query, each) => query.outer_roles(each.roles()),
            Self::Times(query, probe) => query.outer_roles(roles_of(&probe.args)),
            Self::Abs(inner) => inner.roles(),
            Self::Arithmetic(first, rest) => {
                let operands = rest.iter().map(|(_, operand)| operand.roles());
                operands.fold(first.roles(), |all, roles| all | roles)
            }
        }
    }

    /// Adds the types that it reads, itself or through what is `named`, to `types`.
    pub(crate) fn reads(&self, named: &[Definition], types: &mut BTreeSet<TypeId>) {
        for part in self.parts() {
            match part {
                Self::Number(of, _) => types.extend([of]),
                Self::Count(query) | Self::Folded(_, query, _) => query.reads(named, types),
                Self::Times(_, probe) | Self::Age(probe) => types.extend(probe.types()),
                Self::Named(definition, _) => types.extend(&named[*definition].reads),
                Self::Constant(_) | Self::Step | Self::Arithmetic(..) | Self::Abs(_) => {}
            }
        }
    }

    /// Whether it asks about a storyline, itself or through what is `named`.
    pub(crate) fn asks_storylines(&self, named: &[Definition]) -> bool {
        self.parts().into_iter().any(|part| match part {
            Self::Count(query) | Self::Folded(_, query, _) => query.asks_storylines(named),
            Self::Named(definition, _) => named[*definition].asks_storylines,
            _ => false,
        })
    }

    /// Whom it is about, if it is a single fact or a named quantity.
    pub(crate) fn args(&self) -> &[Argument] {
        match self {
            Self::Number(_, args) => args,
            Self::Times(_, probe) | Self::Age(probe) => &probe.args,
            Self::Named(_, args) => args,
            _ => &[],
        }
    }

    fn members(&self) -> Vec<u16> {
        let mut members = Vec::new();
        for part in self.parts() {
            if let Self::Count(query) | Self::Folded(_, query, _) | Self::Times(query, _) = part {
                members.extend(query.members());
            }
            members.extend(members_of(part.args()));
        }
        members
    }
}

/// The members among some terms.
fn members_of<'a>(terms: impl IntoIterator<Item = &'a Argument>) -> Vec<u16> {
    let mut members = Vec::new();
    for term in terms {
        if let Argument::Member(member) = *term {
            members.push(member);
        }
    }
    members
}
