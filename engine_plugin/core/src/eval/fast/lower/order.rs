//! Orders a query's joins, so that sparse ties cost what their matches cost.

use super::{Conjunction, Lowerer};
use crate::{
    eval::fast::{
        plan::{Amount, Check, Join, Literal, Mentions, Plan, Who},
        questions::Column,
        strangers::Strangers,
    },
    rulebook::logic::{Role, Sort},
};

impl Lowerer<'_> {
    /// A plan that fills the `free` roles with members who are none of those `apart`.
    ///
    /// It is greedy: the role with the fewest likely candidates is filled next, and each condition
    /// is checked as soon as all its roles are known. `each` will be added up over the matches.
    pub(in crate::eval::fast) fn order(
        &self,
        mut left: Conjunction,
        free: &[(Role, Sort)],
        mut apart: Vec<Who>,
        each: Option<&Amount>,
    ) -> Plan {
        left.literals.sort_unstable();
        left.literals.dedup();
        let mut open = free.to_vec();
        let mut ready = left.take_ready(&open);
        self.demand_onward_ties(&mut ready, &left, &open, |who| !is_open(who, &open));
        let mut plan = Plan {
            literals: ready.literals,
            checks: ready.checks,
            joins: Vec::new(),
        };

        while let Some(at) = most_promising(&open, &left.literals) {
            let (role, sort) = open.remove(at);
            let mut ready = left.take_ready(&open);
            self.demand_onward_ties(&mut ready, &left, &open, |who| who == Who::Role(role));
            let mut join = join(role, sort, ready, apart.clone());

            let each = each.filter(|_| open.is_empty());
            if join.anchor().is_none() && (each.is_some() || !join.checks.is_empty()) {
                let strangers = Strangers::find(&self.questions, role, |finder| {
                    join.checks.iter().all(|check| finder.check(check))
                        && each.is_none_or(|each| finder.amount(each))
                });
                join.strangers = strangers.filter(|strangers| strangers.columns.is_empty());
            }
            plan.joins.push(join);
            apart.push(Who::Role(role));
        }
        plan
    }

    /// Whoever has just become known needs ties for the open roles to follow.
    fn demand_onward_ties(
        &self,
        ready: &mut Conjunction,
        left: &Conjunction,
        open: &[(Role, Sort)],
        is_new: impl Fn(Who) -> bool,
    ) {
        for literal in &left.literals {
            let ties = open.iter().filter_map(|&(role, _)| literal.tie_to(role));
            for tie in ties.filter(|tie| tie.set && is_new(tie.from)) {
                let column = self.questions.occupied(tie.row);
                ready.literals.push(Literal::Column {
                    column,
                    who: tie.from,
                    set: true,
                });
            }
        }
        ready.literals.sort_unstable();
        ready.literals.dedup();
    }
}

impl Conjunction {
    /// Takes the conditions that name none of the open roles.
    fn take_ready(&mut self, open: &[(Role, Sort)]) -> Self {
        let open: Mentions = open.iter().map(|&(role, _)| Mentions::role(role)).collect();
        let literals = self
            .literals
            .extract_if(.., |literal| !literal.mentions().overlaps(open));
        let checks = self
            .checks
            .extract_if(.., |check| !check.mentions().overlaps(open));
        Self {
            literals: literals.collect(),
            checks: checks.collect(),
        }
    }
}

/// Sorts the conditions on a role into those that rows and columns answer, and the rest.
fn join(role: Role, sort: Sort, ready: Conjunction, apart: Vec<Who>) -> Join {
    let mut join = Join {
        role,
        ties: Vec::new(),
        columns: Vec::new(),
        apart,
        checks: Vec::new(),
        strangers: None,
    };
    for literal in ready.literals {
        match (literal, literal.tie_to(role)) {
            (_, Some(tie)) => join.ties.push(tie),
            (Literal::Column { column, set, .. }, _) => join.columns.push((column, set)),
            (tie_to_itself, None) => join.checks.push(Check::Bit(tie_to_itself)),
        }
    }
    join.ties.sort_by_key(|tie| !tie.set);
    join.columns.push((Column::of_sort(sort), true));

    for check in ready.checks {
        match check {
            Check::Same {
                pair: [one, other],
                same: false,
            } if one != other => {
                join.apart
                    .push(if one == Who::Role(role) { other } else { one });
            }
            check => join.checks.push(check),
        }
    }
    join
}

/// The position of the open role that is likely to have the fewest candidates. Set ties from those
/// already known count most, then its own set bits, then ties onward.
fn most_promising(open: &[(Role, Sort)], literals: &[Literal]) -> Option<usize> {
    let promise = |role: Role| {
        let ties = || {
            literals
                .iter()
                .filter_map(|literal| literal.tie_to(role))
                .filter(|tie| tie.set)
        };
        let is_own = |literal: &&Literal| matches!(literal, Literal::Column { who, set: true, .. } if *who == Who::Role(role));
        [
            ties().filter(|tie| !is_open(tie.from, open)).count(),
            literals.iter().filter(is_own).count(),
            ties().count(),
        ]
    };
    (0..open.len()).rev().max_by_key(|&at| promise(open[at].0))
}

fn is_open(who: Who, open: &[(Role, Sort)]) -> bool {
    open.iter().any(|&(role, _)| who == Who::Role(role))
}
