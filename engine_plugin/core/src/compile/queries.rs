//! Builds queries: conditions, with the roles that they are to fill.

use super::{
    context::{Context, Phase, local_role},
    record::Record,
};
use crate::{
    rulebook::logic::{Args, Argument, Atom, Query, QueryId, Role, Roles, Sort, roles_of},
    span::Span,
};

/// Atoms that must all hold, each with where it was written.
pub(super) type Conditions = Vec<(Atom, Span)>;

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

        keep_apart_from_members(&mut conditions, &free, None, span);
        self.numbered(Query::new(conditions, free, apart, span))
    }

    /// Ends the local roles opened since there were `outer` of them, as a query
    /// that fills them. They differ from the roles that the conditions name, and
    /// from those of `also`: a fact that is read for each binding.
    pub(super) fn close_locals(
        &mut self,
        outer: usize,
        mut conditions: Conditions,
        also: Option<Args>,
        span: Span,
    ) -> Box<Query> {
        let mut apart = roles_of(also.iter().flatten()) | roles_named(&conditions);
        let mut free = Vec::with_capacity(self.locals.len() - outer);
        for (at, local) in self.locals.iter().enumerate().skip(outer) {
            let role = local_role(at);
            free.push((role, local.sort.unwrap_or(Sort::Person)));
            apart &= !(1 << role);
        }
        self.locals.truncate(outer);

        keep_apart_from_members(&mut conditions, &free, also, span);
        Box::new(self.numbered(Query::new(conditions, free, apart, span)))
    }

    /// Gives a query of the world the next number. Its clones share that number,
    /// so its atoms and roles must not change afterwards.
    fn numbered(&self, mut query: Query) -> Query {
        if let Phase::World { numbered_queries } = self.phase {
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

/// Adds that a free role which shares a fact with a named member is somebody
/// else. A test that only a written fact can pass needs no such help, since
/// nobody has a fact with themself.
fn keep_apart_from_members(
    conditions: &mut Conditions,
    free: &[(Role, Sort)],
    also: Option<Args>,
    span: Span,
) {
    let mut facts: Vec<Args> = Vec::new();
    for (atom, _) in conditions.iter() {
        if let Atom::Test { probe, holds } = atom
            && probe.test.default == *holds
        {
            facts.push(probe.args);
        }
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
