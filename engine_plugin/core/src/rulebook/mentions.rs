//! What a condition mentions: its roles, the types that it reads and the members that it names.

use std::collections::BTreeSet;

use crate::rulebook::{
    Book,
    logic::{Argument, Atom, NamedCondition, Probe, Quantity, Query, Roles, roles_of},
    schema::TypeId,
};

impl Query {
    /// Adds the types that it reads, itself or through the `named` conditions, to `types`.
    pub(crate) fn reads(&self, named: &[NamedCondition], types: &mut BTreeSet<TypeId>) {
        for atom in &self.atoms {
            atom.reads(named, types);
        }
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
            Self::Intends { .. } => 0,
        }
    }

    /// Whether it reads anything that not everyone knows.
    pub(crate) fn reads_secrets(&self, book: &Book) -> bool {
        let mut types = BTreeSet::new();
        self.reads(&book.conditions, &mut types);
        types.iter().any(|&of| book.schema[of].private)
    }

    fn reads(&self, named: &[NamedCondition], types: &mut BTreeSet<TypeId>) {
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
            Self::Is { .. } | Self::Intends { .. } => {}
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
            Self::Intends { .. } => Vec::new(),
        }
    }
}

impl Quantity {
    /// The roles that must be bound before it has a value.
    pub(crate) fn roles(&self) -> Roles {
        match self {
            Self::Number(_, args) => roles_of(args),
            Self::Count(query) => query.outer_roles(0),
            Self::Average(query, _, args) | Self::Times(query, Probe { args, .. }) => {
                query.outer_roles(roles_of(args))
            }
        }
    }

    /// Adds the types that it reads, itself or through the `named` conditions, to `types`.
    pub(crate) fn reads(&self, named: &[NamedCondition], types: &mut BTreeSet<TypeId>) {
        match self {
            Self::Number(of, _) => {
                types.insert(*of);
            }
            Self::Count(query) => query.reads(named, types),
            Self::Average(query, of, _) => {
                query.reads(named, types);
                types.insert(*of);
            }
            Self::Times(_, probe) => types.extend(probe.types()),
        }
    }

    fn members(&self) -> Vec<u16> {
        match self {
            Self::Number(_, args) => members_of(args),
            Self::Count(query) => query.members(),
            Self::Average(query, _, args) | Self::Times(query, Probe { args, .. }) => {
                let mut members = query.members();
                members.extend(members_of(args));
                members
            }
        }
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
