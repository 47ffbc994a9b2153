//! Builds queries: conditions, with the roles that they are to fill.

use super::{
    chance::draw_for,
    context::{Context, Phase, local_role},
    record::Record,
};
use crate::{
    rulebook::logic::{Args, Argument, Atom, Quantity, Query, QueryId, Role, Roles, Sort},
    span::Span,
};

/// Atoms that must all hold, each with where it was written.
pub(super) type Conditions = Vec<(Atom, Span)>;

/// What is read for each binding of a query, besides its conditions.
#[derive(Default)]
pub(super) struct Reading {
    roles: Roles,
    characters: Roles,
    facts: Vec<Args>,
}

impl Context<'_> {
    /// A record's list of conditions, as a query over the roles that it adds.
    pub(super) fn when(&mut self, record: Record, field: &str) -> Query {
        let outer = self.roles.len();
        let conditions = self.conditions(&record.texts(field));
        self.query(outer, conditions, record.span())
    }

    /// A query that fills the roles declared since there were `outer` of them.
    /// They differ from the earlier roles, and stay in scope.
    pub(super) fn query(&mut self, outer: usize, mut conditions: Conditions, span: Span) -> Query {
        let mut free = Vec::with_capacity(self.roles.len() - outer);
        let mut apart: Roles = 0;
        for (at, role) in self.roles.iter_mut().enumerate() {
            if at >= outer {
                let sort = *role.sort.get_or_insert(Sort::Person);
                free.push((at as Role, sort));
            } else if !role.name.starts_with('@') {
                // An `@id` role stands for a named member, whom a free role may be.
                apart |= 1 << at;
            }
        }

        let in_scope: Roles = (1 << self.roles.len()) - 1;
        let in_doubt = in_scope >> self.characters << self.characters;
        let characters = self.characters_in(conditions.iter().map(|(atom, _)| atom));
        self.demand_characters(&mut conditions, characters & in_doubt, span);
        draw_for(&mut conditions, in_scope);
        keep_apart_from_members(&mut conditions, &free, Vec::new(), span);
        self.numbered(Query::new(conditions, free, apart, span))
    }

    /// Ends the local roles opened since there were `outer` of them, as a query
    /// that fills them. They differ from the roles that the conditions name, and
    /// from those of anything that is `also` read for each binding.
    pub(super) fn close_locals(
        &mut self,
        outer: usize,
        mut conditions: Conditions,
        also: Option<Reading>,
        span: Span,
    ) -> Box<Query> {
        let also = also.unwrap_or_default();
        let mut own: Roles = 0;
        let mut free = Vec::with_capacity(self.locals.len() - outer);
        for (at, local) in self.locals.iter().enumerate().skip(outer) {
            let role = local_role(at);
            free.push((role, local.sort.unwrap_or(Sort::Person)));
            own |= 1 << role;
        }
        self.locals.truncate(outer);
        let apart = (also.roles | roles_named(&conditions)) & !own;

        let characters = self.characters_in(conditions.iter().map(|(atom, _)| atom));
        self.demand_characters(&mut conditions, (characters | also.characters) & own, span);
        draw_for(&mut conditions, apart | own);
        keep_apart_from_members(&mut conditions, &free, also.facts, span);
        Box::new(self.numbered(Query::new(conditions, free, apart, span)))
    }

    pub(super) fn reading(&self, quantity: &Quantity) -> Reading {
        let mut facts = Vec::new();
        add_pairs_read(quantity, &mut facts);
        Reading {
            roles: quantity.roles(),
            characters: self.characters_in_quantity(quantity),
            facts,
        }
    }

    /// A condition as a speaker knows things or, with none, as the narrator does.
    pub(super) fn as_known_to(&self, speaker: Option<Argument>, atom: Atom, span: Span) -> Atom {
        if !atom.reads_secrets(self.book) {
            return atom;
        }
        let query = Box::new(self.numbered(Query::new(vec![(atom, span)], Vec::new(), 0, span)));
        Atom::Believed { speaker, query }
    }

    /// Gives a query of the world the next number. Its clones share that number,
    /// so its atoms and roles must not change afterwards.
    fn numbered(&self, mut query: Query) -> Query {
        if let Phase::World {
            numbered_queries, ..
        } = self.phase
        {
            let number = numbered_queries.get();
            numbered_queries.set(number + 1);
            query.id = Some(QueryId(number));
        }
        query
    }
}

/// The roles that some conditions name.
pub(super) fn roles_named(conditions: &[(Atom, Span)]) -> Roles {
    conditions
        .iter()
        .fold(0, |all, (atom, _)| all | atom.roles())
}

/// Adds that a free role which shares a fact or a named condition with a named
/// member is somebody else.
fn keep_apart_from_members(
    conditions: &mut Conditions,
    free: &[(Role, Sort)],
    also: Vec<Args>,
    span: Span,
) {
    let mut facts: Vec<Args> = Vec::new();
    for (atom, _) in conditions.iter() {
        add_unguarded_pairs(atom, &mut facts);
    }
    facts.extend(also);

    for args in facts {
        if let [Argument::Member(_), Argument::Role(role)]
        | [Argument::Role(role), Argument::Member(_)] = args
            && free.iter().any(|&(open, _)| open == role)
        {
            conditions.push((Atom::Is { args, same: false }, span));
        }
    }
}

/// Adds the pairs that an atom names and could hold of even if they were one
/// member. A test that only a written fact can pass has none, since nobody has a
/// fact with themself.
fn add_unguarded_pairs(atom: &Atom, pairs: &mut Vec<Args>) {
    match atom {
        Atom::Test { probe, holds } if probe.test.default == *holds => pairs.push(probe.args),
        Atom::Knows {
            probe,
            holds: false,
            ..
        } => pairs.push(probe.args),
        Atom::Ordered(groups) => {
            let unguarded = groups.iter().flatten().filter(|probe| probe.test.default);
            pairs.extend(unguarded.map(|probe| probe.args));
        }
        Atom::Compare { left, right, .. } => {
            for quantity in [left].into_iter().chain(right) {
                add_pairs_read(quantity, pairs);
            }
        }
        Atom::Named {
            args, holds: false, ..
        } => add_pairs_among(args, pairs),
        Atom::Storyline {
            probe,
            holds: false,
            ..
        } => add_pairs_among(&probe.args, pairs),
        Atom::Believed { query, .. } => {
            for atom in &query.atoms {
                add_unguarded_pairs(atom, pairs);
            }
        }
        _ => {}
    }
}

/// Adds the pairs that a quantity reads a number about, short of those inside a count.
fn add_pairs_read(quantity: &Quantity, pairs: &mut Vec<Args>) {
    match quantity {
        Quantity::Arithmetic(first, rest) => {
            add_pairs_read(first, pairs);
            for (_, operand) in rest {
                add_pairs_read(operand, pairs);
            }
        }
        Quantity::Abs(inner) => add_pairs_read(inner, pairs),
        _ => add_pairs_among(quantity.args(), pairs),
    }
}

fn add_pairs_among(args: &[Argument], pairs: &mut Vec<Args>) {
    for (at, &later) in args.iter().enumerate() {
        pairs.extend(args[..at].iter().map(|&earlier| [earlier, later]));
    }
}
