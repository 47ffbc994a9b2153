//! Turns rules into the terms of a sieve.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    factor::{Factor, Shortcut},
    members::MemberBits,
};
use crate::{
    eval::fast::{
        bits::Demands,
        growth::Growth,
        lower::{Conjunction, Lowerer, Scope},
        plan::{Amount, Check, Compare, Literal, Mentions, Plan, Who},
        reach::{Input, Read, Reads},
    },
    rulebook::{
        logic::{Atom, INITIATOR, RESPONDER, Role},
        rule::Influence,
    },
    span::Span,
    syntax::operators::Comparison,
};

/// Gathers the terms of one sieve. All that it is given is about the first two roles.
pub(in crate::eval::fast) struct Builder<'b, 'l> {
    pub lower: &'b mut Lowerer<'l>,
    pub(super) member_bits: &'b mut MemberBits,
    pub(super) terms: BTreeMap<Requirements, Weights>,
    pub(super) factors: Vec<Factor>,
    factor_positions: FxHashMap<(u32, Option<(Comparison, i32)>), u32>,
    amount_ids: FxHashMap<Amount, u32>,
}

/// When a term counts, and how often.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Requirements {
    /// Demands on the bits of the decider, and of the other.
    pub own: [Demands; 2],
    /// Demands on the decider's profile of the other.
    pub ties: Demands,
    pub factors: SmallVec<[u32; 2]>,
}

/// Weights by lane.
pub(super) type Weights = BTreeMap<usize, i64>;

impl<'b, 'l> Builder<'b, 'l> {
    pub(in crate::eval::fast) fn new(
        lower: &'b mut Lowerer<'l>,
        member_bits: &'b mut MemberBits,
    ) -> Self {
        Self {
            lower,
            member_bits,
            terms: BTreeMap::new(),
            factors: Vec::new(),
            factor_positions: FxHashMap::default(),
            amount_ids: FxHashMap::default(),
        }
    }

    /// Adds a rule, with its weight for each lane.
    pub(in crate::eval::fast) fn add_rule(
        &mut self,
        rule: &Influence,
        scope: Scope,
        weights: &[(usize, i64)],
    ) {
        let (plan, each) = self.lower.influence(rule, scope);
        let span = rule.when.span;
        let mut conditions = self.conditions(&plan.literals, &plan.checks, span);

        if let Some((side, tally)) = self.tally(rule, &plan, scope) {
            self.take_back_other(rule, &conditions, 1 - side, scope, weights);
            conditions.factors.push(self.factor(tally, None, span));
        } else if !plan.joins.is_empty() || each.is_some() {
            let joins = Plan {
                joins: plan.joins,
                ..Plan::default()
            };
            let times = Amount::times_counted(joins, each, rule.cap);
            conditions.factors.push(self.factor(times, None, span));
        }
        self.add(conditions, weights, 1);
    }

    /// Makes a lane 1 where some conditions hold.
    pub(in crate::eval::fast) fn add_gate(&mut self, gate: &Conjunction, span: Span, lane: usize) {
        let conditions = self.conditions(&gate.literals, &gate.checks, span);
        self.add(conditions, &[(lane, 1)], 1);
    }

    /// The side whose share can hold an amount or a check: the only one that it is about, if it is
    /// cheap and time alone can't change it.
    pub(super) fn own_side(mentions: Mentions, growth: Growth, reads: &[Read]) -> Option<usize> {
        let is_timeless = reads.iter().all(|read| read.source != Input::Clock);
        sole_side(mentions).filter(|_| is_timeless && growth.is_slight())
    }

    fn conditions(&mut self, literals: &[Literal], checks: &[Check], span: Span) -> Requirements {
        let mut conditions = Requirements::default();
        for &literal in literals {
            match (literal, literal.tie_to(RESPONDER)) {
                (_, Some(tie)) if tie.from == Who::Role(INITIATOR) => {
                    conditions.ties.push((tie.row.0, tie.set))
                }
                (
                    Literal::Column {
                        column,
                        who: Who::Role(side),
                        set,
                    },
                    _,
                ) => {
                    let bit = self.member_bits.column(&self.lower.questions, column);
                    conditions.own[usize::from(side)].push((bit, set));
                }
                _ => self.demand(&Check::Bit(literal), span, &mut conditions),
            }
        }
        for check in checks {
            self.demand(check, span, &mut conditions);
        }
        conditions
    }

    /// Adds a check as a bit of one member if it can be, and otherwise as a factor.
    fn demand(&mut self, check: &Check, span: Span, conditions: &mut Requirements) {
        if let Some((side, bit)) = self.member_bit(check, span) {
            return conditions.own[side].push((bit, true));
        }
        let factor = match check {
            Check::Compare(compare) if compare.right.is_none() => {
                let Compare {
                    left,
                    comparison,
                    constant,
                    ..
                } = &**compare;
                self.factor(left.clone(), Some((*comparison, *constant)), span)
            }
            _ => {
                let holds = Amount::Count(Box::new(Plan::checking(vec![check.clone()])));
                self.factor(holds, None, span)
            }
        };
        conditions.factors.push(factor);
    }

    fn member_bit(&mut self, check: &Check, span: Span) -> Option<(usize, u32)> {
        let side = sole_side(check.mentions())?;
        if let Some(bit) = self.member_bits.find_check(check) {
            return Some((side, bit));
        }
        let mut reads = Reads::new(self.lower.book, &self.lower.questions);
        reads.check(check);
        let reads = reads.finish();
        Self::own_side(
            check.mentions(),
            Growth::of_check(&self.lower.questions, check),
            &reads,
        )?;
        Some((side, self.member_bits.add_check(check, reads, span)))
    }

    fn factor(&mut self, amount: Amount, test: Option<(Comparison, i32)>, span: Span) -> u32 {
        let next_id = self.amount_ids.len() as u32;
        let amount_id = *self.amount_ids.entry(amount.clone()).or_insert(next_id);
        *self
            .factor_positions
            .entry((amount_id, test))
            .or_insert_with(|| {
                let mut reads = Reads::new(self.lower.book, &self.lower.questions);
                reads.amount(&amount);
                let reads = reads.finish();
                let shortcut =
                    Shortcut::to(&amount, &self.lower.questions, &self.lower.book.schema);
                self.factors.push(Factor {
                    amount_id,
                    amount,
                    shortcut,
                    test,
                    reads,
                    span,
                });
                self.factors.len() as u32 - 1
            })
    }

    /// A third role that has to do with one side only is counted once for that member, and not for
    /// each pair. This gives the side and the count.
    fn tally(&mut self, rule: &Influence, plan: &Plan, scope: Scope) -> Option<(Role, Amount)> {
        let [join] = &plan.joins[..] else {
            return None;
        };
        if rule.per.is_some() || rule.cap.is_some() {
            return None;
        }
        let mentions = self.lower.conjunction(about_third(rule), scope).mentions();
        let side = sole_side(mentions.without(Mentions::role(join.role)))? as Role;
        let own = Who::Role(side);
        // If anything here is private, then that side is the viewer.
        let own_scope = Scope {
            viewer: scope.viewer.map(|_| Who::Role(0)),
            renamed: Some((side, 0)),
            ..scope
        };
        let conjunction = self.lower.conjunction(about_third(rule), own_scope);
        let count = self
            .lower
            .order(conjunction, &rule.when.free, vec![Who::Role(0)], None);
        Some((
            side,
            self.lower
                .keep(Amount::Count(Box::new(count)), Some(own))
                .ok()?,
        ))
    }

    /// A tally counts the other side too, who can't fill the third role, so a second term takes
    /// that back.
    fn take_back_other(
        &mut self,
        rule: &Influence,
        conditions: &Requirements,
        other: Role,
        scope: Scope,
        weights: &[(usize, i64)],
    ) {
        let (third, sort) = rule.when.free[0];
        let mut fits = self.lower.conjunction(
            about_third(rule),
            Scope {
                renamed: Some((third, other)),
                ..scope
            },
        );
        fits.literals.push(Who::Role(other).is_of(sort));

        let mut overlap = self.conditions(&fits.literals, &fits.checks, rule.when.span);
        for (own, more) in overlap.own.iter_mut().zip(&conditions.own) {
            own.extend(more);
        }
        overlap.ties.extend(&conditions.ties);
        overlap.factors.extend_from_slice(&conditions.factors);
        self.add(overlap, weights, -1);
    }

    fn add(&mut self, mut conditions: Requirements, weights: &[(usize, i64)], sign: i64) {
        for demands in conditions.own.iter_mut().chain([&mut conditions.ties]) {
            demands.sort_unstable();
            demands.dedup();
            let is_contradiction = demands.windows(2).any(|next| next[0].0 == next[1].0);
            if is_contradiction {
                return;
            }
        }
        // Most pairs lack a tie, so its absence counts for everyone and is taken back from the few
        // who have it.
        if conditions.factors.is_empty() && conditions.ties.iter().all(|&(_, set)| !set) {
            while let Some((tie, _)) = conditions.ties.pop() {
                let mut present = conditions.clone();
                present.ties.push((tie, true));
                self.merge(present, weights, -sign);
            }
        }
        self.merge(conditions, weights, sign);
    }

    fn merge(&mut self, conditions: Requirements, weights: &[(usize, i64)], sign: i64) {
        let merged = self.terms.entry(conditions).or_default();
        for &(lane, weight) in weights {
            *merged.entry(lane).or_default() += sign * weight;
        }
    }
}

/// The conditions that name any of a rule's own roles.
fn about_third(rule: &Influence) -> impl Iterator<Item = &Atom> {
    let atoms = rule.when.atoms.iter();
    atoms.filter(|atom| atom.roles() & rule.when.free_roles() != 0)
}

/// The one side that something is about. What is about neither counts as the decider's.
fn sole_side(mentions: Mentions) -> Option<usize> {
    let is_only = |side: Role| mentions.without(Mentions::role(side)).is_empty();
    [INITIATOR, RESPONDER].into_iter().position(is_only)
}
