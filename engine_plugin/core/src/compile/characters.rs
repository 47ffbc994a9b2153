//! Keeps things out of the places of types that are for characters only.
//!
//! No fact of such a type is ever written about a thing, but a condition can hold of a fact that
//! never was. So a query asks for a character wherever nothing else makes sure of one.

use super::{context::Context, queries::Conditions};
use crate::{
    diagnostic::Problem,
    rulebook::{
        logic::{Argument, Atom, Probe, Quantity, Query, Role, Roles, Standing, roles_of},
        profile::MemberKind,
        schema::TypeId,
    },
    span::Span,
};

impl Context<'_> {
    /// Adds that each of these roles is a character, unless the conditions already see to it.
    pub(super) fn demand_characters(
        &self,
        conditions: &mut Conditions,
        mut roles: Roles,
        span: Span,
    ) {
        for (atom, _) in conditions.iter() {
            if let Atom::Test { probe, holds: true } = atom
                && !probe.test.default
            {
                roles &= !self.characters_in_probe(probe);
            }
        }
        for role in (0..Roles::BITS as Role).filter(|role| roles & (1 << role) != 0) {
            let who = Argument::Role(role);
            conditions.push((
                Atom::Stands {
                    who,
                    standing: Standing::Character,
                    holds: true,
                },
                span,
            ));
        }
    }

    /// The roles that these atoms put in a place for characters.
    pub(super) fn characters_in<'q>(&self, atoms: impl IntoIterator<Item = &'q Atom>) -> Roles {
        atoms
            .into_iter()
            .fold(0, |all, atom| all | self.characters_in_atom(atom))
    }

    fn characters_in_atom(&self, atom: &Atom) -> Roles {
        match atom {
            Atom::Test { probe, .. } | Atom::Knows { probe, .. } => self.characters_in_probe(probe),
            Atom::Compare { left, right, .. } => {
                let right = right
                    .as_ref()
                    .map(|right| self.characters_in_quantity(right));
                self.characters_in_quantity(left) | right.unwrap_or(0)
            }
            Atom::Exists { query, .. } | Atom::Believed { query, .. } => {
                self.characters_outside(query)
            }
            Atom::Named {
                condition, args, ..
            } => self.characters_in_call(*condition, args),
            Atom::Ordered(groups) => {
                let probes = groups.iter().flatten();
                probes.fold(0, |all, probe| all | self.characters_in_probe(probe))
            }
            Atom::Chance { percent, .. } => self.characters_in_quantity(percent),
            Atom::Is { .. }
            | Atom::Storyline { .. }
            | Atom::Intends { .. }
            | Atom::Stands { .. } => 0,
        }
    }

    pub(super) fn characters_in_quantity(&self, quantity: &Quantity) -> Roles {
        let mut roles = 0;
        for part in quantity.parts() {
            roles |= match part {
                Quantity::Number(of, args) => self.characters_in_fact(*of, args),
                Quantity::Named(definition, args) => self.characters_in_call(*definition, args),
                Quantity::Times(_, probe) | Quantity::Age(probe) => self.characters_in_probe(probe),
                Quantity::Count(query) | Quantity::Folded(_, query, _) => {
                    self.characters_outside(query)
                }
                _ => 0,
            };
        }
        roles & quantity.roles()
    }

    fn characters_outside(&self, query: &Query) -> Roles {
        self.characters_in(&query.atoms) & !query.free_roles()
    }

    fn characters_in_call(&self, definition: usize, args: &[Argument]) -> Roles {
        let places = self.book.definitions[definition].characters;
        let args = args.iter().enumerate();
        roles_of(args.filter_map(|(at, arg)| (places & (1 << at) != 0).then_some(arg)))
    }

    fn characters_in_probe(&self, probe: &Probe) -> Roles {
        let each = probe
            .types()
            .iter()
            .map(|&of| self.characters_in_fact(of, &probe.args));
        each.fold(Roles::MAX, |all, roles| all & roles)
    }

    fn characters_in_fact(&self, of: TypeId, args: &[Argument]) -> Roles {
        if self.book.schema[of].for_characters {
            roles_of(args)
        } else {
            0
        }
    }

    /// Refuses a thing that is named in a place for characters.
    pub(super) fn require_character(&self, term: Argument, span: Span) -> Option<()> {
        let Argument::Member(member) = term else {
            return Some(());
        };
        let profile = &self.book.cast[usize::from(member)];
        if profile.kind == MemberKind::Character {
            return Some(());
        }
        let message = format!(
            "`{}` is not a character, and this place takes one",
            profile.id
        );
        self.problems.fail(Problem::error(span, message))
    }
}
