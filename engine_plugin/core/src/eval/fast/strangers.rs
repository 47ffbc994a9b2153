//! Finds when most candidates for a role are interchangeable.
//!
//! Some roles have no tie to follow: `average(y: cool(y, i))`, or an exchange about `anyone(o)`.
//! Trying the whole cast would make each pair cost as much as the cast is large. But conditions
//! usually see a candidate only through their ties to those already known, and most candidates have
//! none. One such stranger then answers for them all.

use super::{
    plan::{Amount, Check, Join, Literal, Mentions, Plan, Tie, Who},
    questions::{Column, Questions, Row},
};
use crate::rulebook::logic::Role;

/// All that can tell the candidates for a role apart. Those who are in none of the rows, are none
/// of the members and agree in the columns give the same answers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Strangers {
    pub rows: Vec<(Who, Row)>,
    pub members: Vec<Who>,
    pub columns: Vec<Column>,
}

/// Gathers [`Strangers`]. Each method says whether it could account for all that it was shown.
pub(super) struct Finder<'a> {
    questions: &'a Questions,
    role: Role,
    found: Strangers,
}

impl Strangers {
    /// What tells the candidates for a role apart, in whatever `show` shows the finder.
    pub(super) fn find(
        questions: &Questions,
        role: Role,
        show: impl FnOnce(&mut Finder) -> bool,
    ) -> Option<Self> {
        let mut finder = Finder {
            questions,
            role,
            found: Self::default(),
        };
        if !show(&mut finder) {
            return None;
        }
        let mut found = finder.found;
        tidy(&mut found.rows);
        tidy(&mut found.members);
        tidy(&mut found.columns);
        Some(found)
    }
}

impl Finder<'_> {
    /// Shows a plan, and an amount that is added up over its matches.
    pub(super) fn plan(&mut self, plan: &Plan, each: Option<&Amount>) -> bool {
        if !plan.mentions(each).has(self.role) {
            return true;
        }
        // A plan that demands a tie to the role has no match for any stranger, whatever else it asks.
        let mut ties = plan
            .literals
            .iter()
            .filter_map(|literal| literal.tie_to(self.role));
        if let Some(tie) = ties.find(|tie| tie.set) {
            return self.row(tie.from, tie.row);
        }

        let inner: Mentions = plan
            .joins
            .iter()
            .map(|join| Mentions::role(join.role))
            .collect();
        let each_is_known = each.is_none_or(|each| match inner.is_empty() {
            true => self.amount(each),
            false => !each.mentions().has(self.role),
        });
        each_is_known
            && plan.literals.iter().all(|&literal| self.literal(literal))
            && plan.checks.iter().all(|check| self.check(check))
            && plan.joins.iter().all(|join| self.join(join, inner))
    }

    pub(super) fn check(&mut self, check: &Check) -> bool {
        let candidate = Who::Role(self.role);
        match check {
            _ if !check.mentions().has(self.role) => true,
            Check::Bit(literal) => self.literal(*literal),
            Check::Exists { plan, .. } => self.plan(plan, None),
            Check::Compare(compare) => compare.sides().all(|side| self.amount(side)),
            Check::Same { pair, .. } => {
                self.found
                    .members
                    .extend(pair.iter().filter(|&&who| who != candidate));
                true
            }
            &Check::Believes {
                question,
                believer,
                source,
                about: [first, second],
                ..
            } => {
                let question = &self.questions.beliefs[question as usize];
                let named = [
                    (question.about_first, first),
                    (question.about_second, second),
                ];
                let named = named.into_iter().chain(question.heard_from.zip(source));
                let mut ties = named.map(|(row, who)| Literal::tie(believer, row, who, true));
                let tie = ties.find_map(|literal| literal.tie_to(self.role));
                tie.is_some_and(|tie| self.row(tie.from, tie.row))
            }
            Check::Call {
                routine,
                args,
                viewer,
                ..
            } => self.call(*routine, args, *viewer),
            Check::Ordered(_)
            | Check::Reads { .. }
            | Check::Knows { .. }
            | Check::Storyline(_)
            | Check::Intends { .. } => false,
        }
    }

    pub(super) fn amount(&mut self, amount: &Amount) -> bool {
        match amount {
            _ if !amount.mentions().has(self.role) => true,
            &Amount::Number {
                about: [first, second],
                unusual: Some(row),
                ..
            } => self.literal(Literal::tie(first, row, second, true)),
            Amount::Count(plan) => self.plan(plan, None),
            Amount::Sum(plan, each) | Amount::Folded(_, plan, each) => self.plan(plan, Some(each)),
            Amount::Scaled { amount, .. } | Amount::Capped { amount, .. } => self.amount(amount),
            Amount::Constant(_) | Amount::Step => true,
            Amount::Arithmetic(..) | Amount::Abs(_) => {
                amount.operands().all(|operand| self.amount(operand))
            }
            Amount::Call {
                routine,
                args,
                viewer,
            } => self.call(*routine, args, *viewer),
            Amount::Number { .. }
            | Amount::Times(_)
            | Amount::Age(_)
            | Amount::Draw { .. }
            | Amount::Kept { .. } => false,
        }
    }

    fn literal(&mut self, literal: Literal) -> bool {
        match (literal, literal.tie_to(self.role)) {
            _ if !literal.mentions().has(self.role) => true,
            (_, Some(tie)) => self.row(tie.from, tie.row),
            (Literal::Column { column, .. }, _) => {
                self.found.columns.push(column);
                true
            }
            (Literal::Tie { .. }, None) => false,
        }
    }

    /// A join that must only avoid the candidate is the same for all whom it could never pick.
    fn join(&mut self, join: &Join, inner: Mentions) -> bool {
        if join.conditions_mention().has(self.role) {
            return false;
        }
        if !join.apart.contains(&Who::Role(self.role)) {
            return true;
        }
        match join.anchor() {
            Some(Tie { from, row, .. }) if !Mentions::of([from]).overlaps(inner) => {
                self.row(from, row)
            }
            _ => false,
        }
    }

    fn call(&mut self, routine: usize, args: &[Who], viewer: Option<Who>) -> bool {
        let candidate = Who::Role(self.role);
        let mut places = (0..args.len()).filter(|&at| args[at] == candidate);
        let (Some(place), None) = (places.next(), places.next()) else {
            return false;
        };
        let Some(inner) = &self.questions.routines[routine].strangers[place] else {
            return false;
        };
        let outer = |who: Who| who.passed(args, viewer);
        let found = &mut self.found;
        found
            .rows
            .extend(inner.rows.iter().map(|&(who, row)| (outer(who), row)));
        found
            .members
            .extend(inner.members.iter().copied().map(outer));
        // It holds of none who is one of its other members.
        found
            .members
            .extend(args.iter().filter(|&&arg| arg != candidate));
        found.columns.extend(&inner.columns);
        viewer != Some(candidate)
    }

    fn row(&mut self, from: Who, row: Row) -> bool {
        self.found.rows.push((from, row));
        true
    }
}

fn tidy<T: Ord>(items: &mut Vec<T>) {
    items.sort_unstable();
    items.dedup();
}
