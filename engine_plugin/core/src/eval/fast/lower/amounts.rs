//! Lowers numbers: expressions, counts, `times`, and how often a rule's weight counts.

use std::collections::BTreeSet;

use super::{Catalogue, Conjunction, Lowerer, Scope, probes::lookup};
use crate::{
    eval::fast::{
        growth::Growth,
        plan::{Amount, Plan, Who},
        questions::KeptAmount,
        reach::Reads,
    },
    limits,
    rulebook::{
        logic::{Args, Probe, Quantity, Query, Role, Scale},
        rule::Influence,
        schema::TypeId,
    },
};

impl Lowerer<'_> {
    /// A rule's conditions, and the amount that it counts for each match if that is not 1.
    pub(in crate::eval::fast) fn influence(
        &mut self,
        rule: &Influence,
        scope: Scope,
    ) -> (Plan, Option<Amount>) {
        let each = rule.per.as_ref().map(|per| self.scale(per, scope));
        (self.query_for(&rule.when, each.as_ref(), scope), each)
    }

    /// How many times a rule's weight counts.
    pub(in crate::eval::fast) fn times_counted(
        &mut self,
        rule: &Influence,
        scope: Scope,
    ) -> Amount {
        let (plan, each) = self.influence(rule, scope);
        Amount::times_counted(plan, each, rule.cap)
    }

    /// Puts an amount about the first role, or about nobody, in the memos. `about` is whom it is
    /// wanted for. It comes back as it was if it can't be kept.
    pub(in crate::eval::fast) fn keep(
        &mut self,
        amount: Amount,
        about: Option<Who>,
    ) -> Result<Amount, Amount> {
        let at = match (self.questions.find_kept(&amount), &mut self.questions) {
            (Some(at), _) => at,
            (None, Catalogue::Closed(_)) => return Err(amount),
            (None, Catalogue::Open(questions)) => {
                let mut reads = Reads::new(self.book, questions);
                reads.amount(&amount);
                let reads = reads.finish();
                let growth = Growth::of_amount(questions, &amount);
                questions.add_kept(KeptAmount {
                    amount,
                    reads,
                    growth,
                })
            }
        };
        Ok(Amount::Kept { at, about })
    }

    /// An amount that takes a join is kept if it is about at most one member, viewer included.
    pub(super) fn quantity(&mut self, quantity: &Quantity, scope: Scope) -> Amount {
        let takes_join = match quantity {
            Quantity::Count(query) | Quantity::Folded(_, query, _) | Quantity::Times(query, _) => {
                !query.free.is_empty()
            }
            _ => false,
        };
        if takes_join
            && !scope.is_fleeting
            && let Some((about, own_scope)) = self.sole_subject(quantity, scope)
        {
            let amount = self.work_out(quantity, own_scope);
            if let Ok(kept) = self.keep(amount, about) {
                return kept;
            }
        }
        self.work_out(quantity, scope)
    }

    /// If a quantity is about at most one member: who, and the scope in which they are the first
    /// role.
    fn sole_subject(&self, quantity: &Quantity, scope: Scope) -> Option<(Option<Who>, Scope)> {
        let roles = quantity.roles();
        let role = (roles != 0).then(|| roles.trailing_zeros() as Role);
        let subject = role.map(|role| scope.role(role));

        let mut types = BTreeSet::new();
        quantity.reads(&self.book.definitions, &mut types);
        let viewer = self.viewer_of(
            &types,
            quantity.asks_storylines(&self.book.definitions),
            scope,
        );

        let is_two = subject
            .zip(viewer)
            .is_some_and(|(subject, viewer)| subject != viewer);
        let own_scope = Scope {
            viewer: viewer.map(|_| Who::Role(0)),
            renamed: role.map(|role| (role, 0)),
            is_fleeting: false,
        };
        (roles.count_ones() <= 1 && !is_two).then_some((subject.or(viewer), own_scope))
    }

    fn work_out(&mut self, quantity: &Quantity, scope: Scope) -> Amount {
        match quantity {
            Quantity::Number(of, args) => self.number(*of, *args, scope),
            Quantity::Count(query) => Amount::Count(Box::new(self.query(query, scope))),
            Quantity::Folded(fold, query, each) => {
                let each = self.quantity(each, scope);
                let plan = self.query_for(query, Some(&each), scope);
                Amount::Folded(*fold, Box::new(plan), Box::new(each))
            }
            Quantity::Constant(value) => Amount::Constant(*value),
            Quantity::Step => Amount::Step,
            Quantity::Age(probe) => Amount::Age(lookup(probe, scope)),
            Quantity::Arithmetic(first, rest) => {
                let first = Box::new(self.quantity(first, scope));
                let rest = rest
                    .iter()
                    .map(|(operator, operand)| (*operator, self.quantity(operand, scope)));
                Amount::Arithmetic(first, rest.collect())
            }
            Quantity::Abs(inner) => Amount::Abs(Box::new(self.quantity(inner, scope))),
            Quantity::Named(definition, args) => {
                let (routine, args, viewer) = self.callee(*definition, args, scope);
                Amount::Call {
                    routine,
                    args,
                    viewer,
                }
            }
            Quantity::Times(wildcards, probe) => self.times(wildcards, probe, scope),
        }
    }

    fn number(&mut self, of: TypeId, args: Args, scope: Scope) -> Amount {
        let viewer = scope.viewer.filter(|_| self.book.schema[of].private);
        let unusual = match viewer {
            Some(_) => None,
            None => self.unusual_row(of),
        };
        if let Catalogue::Open(questions) = &mut self.questions
            && unusual.is_some()
            && self.book.schema[of].drift.is_none()
        {
            questions.add_number(of);
        }
        let kept = unusual.and(self.questions.by_type[of.index()].number);
        Amount::Number {
            of,
            about: scope.pair(args),
            viewer,
            unusual,
            kept,
        }
    }

    /// Only the facts for which the test holds at all need counting, and the index knows which.
    fn times(&mut self, wildcards: &Query, probe: &Probe, scope: Scope) -> Amount {
        let lookup = lookup(probe, scope);
        let mut conjunction: Conjunction = self.conjunction(&wildcards.atoms, scope);
        self.kept_test(&lookup, true, &mut conjunction);
        self.note_counted(&lookup);

        let times = Amount::Times(lookup);
        let apart = scope.roles(wildcards.apart);
        let plan = self.order(conjunction, &wildcards.free, apart, Some(&times));
        Amount::Sum(Box::new(plan), Box::new(times))
    }

    pub(in crate::eval::fast) fn scale(&mut self, per: &Scale, scope: Scope) -> Amount {
        Amount::Scaled {
            amount: Box::new(self.quantity(&per.quantity, scope)),
            shift: per.shift,
            divisor: per.divisor,
        }
    }
}

impl Amount {
    /// The sum of `each`, or else of 1, over a plan's matches, within a rule's cap.
    pub(in crate::eval::fast) fn times_counted(
        plan: Plan,
        each: Option<Amount>,
        cap: Option<i32>,
    ) -> Self {
        let is_at_most_once = plan.joins.is_empty() && each.is_none();
        let amount = match each {
            Some(each) if plan.is_empty() => each,
            Some(each) => Self::Sum(Box::new(plan), Box::new(each)),
            None => Self::Count(Box::new(plan)),
        };
        if is_at_most_once {
            return amount;
        }
        Self::Capped {
            amount: Box::new(amount),
            cap: cap.unwrap_or(limits::WEIGHT),
        }
    }
}
