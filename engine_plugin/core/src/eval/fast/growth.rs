//! How the cost of a plan grows with the cast.

use super::{
    plan::{Amount, Check, Join, Plan},
    questions::Questions,
};

/// The joins along the deepest path through a plan. Each multiplies the work of those within it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Growth {
    pub joins: u32,
    /// Those that no tie leads to, whose matches can be as many as the cast.
    pub untied: u32,
    /// Those of them that must try each member in turn.
    pub passes: u32,
}

impl Growth {
    /// For a plan whose matches are counted, or have an amount added up over them.
    pub(super) fn of_plan(questions: &Questions, plan: &Plan, each: Option<&Amount>) -> Self {
        let mut growth = each.map_or_else(Self::default, |each| Self::of_amount(questions, each));
        for (depth, join) in plan.joins.iter().rev().enumerate() {
            let is_at_once = join.strangers.is_some() || (join.checks.is_empty() && each.is_none());
            growth = growth
                .max(Self::of_checks(questions, &join.checks))
                .within(is_untied(questions, join), depth == 0 && is_at_once);
        }
        growth.max(Self::of_checks(questions, &plan.checks))
    }

    /// For a plan within another, which needs only its total. One stranger then answers for all who
    /// could fill its one role.
    fn of_tally(questions: &Questions, plan: &Plan, each: Option<&Amount>) -> Self {
        let mut growth = Self::of_plan(questions, plan, each);
        if let [join] = &plan.joins[..]
            && is_untied(questions, join)
            && join.strangers.is_some()
        {
            growth.untied -= 1;
        }
        growth
    }

    pub(super) fn of_check(questions: &Questions, check: &Check) -> Self {
        match check {
            Check::Compare(compare) => {
                let sides = compare.sides().map(|side| Self::of_amount(questions, side));
                sides.fold(Self::default(), Self::max)
            }
            Check::Exists { plan, .. } => Self::of_tally(questions, plan, None),
            Check::Call { routine, .. } => questions.routines[*routine].growth,
            _ => Self::default(),
        }
    }

    pub(super) fn of_amount(questions: &Questions, amount: &Amount) -> Self {
        match amount {
            Amount::Number { .. }
            | Amount::Times(_)
            | Amount::Constant(_)
            | Amount::Step
            | Amount::Age(_)
            | Amount::Draw { .. } => Self::default(),
            Amount::Arithmetic(..) | Amount::Abs(_) => {
                let each = amount
                    .operands()
                    .map(|operand| Self::of_amount(questions, operand));
                each.fold(Self::default(), Self::max)
            }
            Amount::Call { routine, .. } => questions.routines[*routine].growth,
            Amount::Count(plan) => Self::of_tally(questions, plan, None),
            Amount::Sum(plan, each) | Amount::Folded(_, plan, each) => {
                Self::of_tally(questions, plan, Some(each))
            }
            Amount::Scaled { amount, .. } | Amount::Capped { amount, .. } => {
                Self::of_amount(questions, amount)
            }
            Amount::Kept { at, .. } => questions.kept[*at].growth,
        }
    }

    pub(super) fn max(self, other: Self) -> Self {
        Self {
            joins: self.joins.max(other.joins),
            untied: self.untied.max(other.untied),
            passes: self.passes.max(other.passes),
        }
    }

    /// Whether it costs so little that it can be worked out before anyone needs it.
    pub(super) fn is_slight(self) -> bool {
        self.passes == 0 && self.joins <= 3
    }

    fn of_checks(questions: &Questions, checks: &[Check]) -> Self {
        let each = checks.iter().map(|check| Self::of_check(questions, check));
        each.fold(Self::default(), Self::max)
    }

    fn within(self, is_untied: bool, is_at_once: bool) -> Self {
        Self {
            joins: self.joins + 1,
            untied: self.untied + u32::from(is_untied),
            passes: self.passes + u32::from(is_untied && !is_at_once),
        }
    }
}

/// Whether a join's candidates can be as many as the cast.
fn is_untied(questions: &Questions, join: &Join) -> bool {
    let mut set = join.columns.iter().filter(|&&(_, set)| set);
    join.anchor().is_none() && !set.any(|(column, _)| questions.sole_columns.contains(column))
}
