//! Runs plans against an index.

pub(super) mod joins;
mod sift;

use super::{
    index::Index,
    memo::{Memo, Metered},
    plan::{Amount, Check, Compare, Literal, Lookup, Plan, Who},
    program::Program,
};
use crate::{
    eval::{
        binding::{Binding, Visit},
        meter::Meter,
        reader::Reader,
        timeline,
    },
    rulebook::{logic::Query, rule::Occasion, schema::IntentId},
    state::{
        State,
        cast::{NOBODY, Pair, Slot},
        draw::percentile,
    },
};

/// All that running a plan takes, apart from who fills its roles.
#[derive(Clone, Copy)]
pub(in crate::eval) struct Runner<'a> {
    pub program: &'a Program,
    pub(super) index: &'a Index,
    pub(super) state: &'a State,
    pub(super) meter: &'a Meter,
    intent: Option<IntentId>,
}

/// Who fills a plan's roles. A join leaves it as it found it.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub binding: Binding,
    viewer: Slot,
}

impl Frame {
    /// For a plan in which the viewer, if there is one, fills a role.
    #[inline]
    pub(super) fn new(binding: Binding) -> Self {
        Self::seen_by(binding, None)
    }

    #[inline]
    fn seen_by(binding: Binding, viewer: Option<Slot>) -> Self {
        Self {
            binding,
            viewer: viewer.unwrap_or(NOBODY),
        }
    }
}

/// What a view asks for.
impl<'a> Runner<'a> {
    #[inline]
    pub(in crate::eval) fn new(
        index: &'a Index,
        state: &'a State,
        meter: &'a Meter,
        intent: Option<IntentId>,
    ) -> Self {
        Self {
            program: &index.program,
            index,
            state,
            meter,
            intent,
        }
    }

    pub(in crate::eval) fn each_match(
        &self,
        query: &Query,
        binding: &Binding,
        viewer: Option<Slot>,
        visit: &mut Visit,
    ) {
        let plan = self.program.plan(query, viewer.is_some());
        self.each(&plan, &mut Frame::seen_by(*binding, viewer), visit);
    }

    pub(in crate::eval) fn count_matches(
        &self,
        query: &Query,
        binding: &Binding,
        viewer: Option<Slot>,
    ) -> i64 {
        let plan = self.program.plan(query, viewer.is_some());
        self.count(&plan, &mut Frame::seen_by(*binding, viewer))
    }

    /// The matches of a trigger, given its first role.
    pub(in crate::eval) fn trigger_matches(&self, trigger: usize, lead: &Binding) -> Vec<Binding> {
        let mut matches = Vec::new();
        self.each(
            &self.program.triggers[trigger],
            &mut Frame::new(*lead),
            &mut |binding| {
                matches.push(*binding);
                true
            },
        );
        matches
    }

    /// Writes what the influence rules add up to for each intent, between two different members.
    #[inline]
    pub(in crate::eval) fn volitions(&self, pair: Pair, occasion: Occasion, out: &mut [i64]) {
        self.program.sieve_for(occasion).sum(self, pair, out);
    }
}

/// Conditions and amounts.
impl<'a> Runner<'a> {
    /// Whether a plan's conditions on those already known hold.
    #[inline]
    pub(super) fn admits(&self, plan: &Plan, frame: &mut Frame) -> bool {
        plan.literals
            .iter()
            .all(|literal| self.literal(literal, frame))
            && self.all_hold(&plan.checks, frame)
    }

    #[inline]
    pub(super) fn all_hold(&self, checks: &[Check], frame: &mut Frame) -> bool {
        checks.iter().all(|check| self.check(check, frame))
    }

    pub(super) fn check(&self, check: &Check, frame: &mut Frame) -> bool {
        match check {
            Check::Bit(literal) => self.literal(literal, frame),
            Check::Compare(compare) => self.compare(compare, frame),
            Check::Exists { plan, holds } => self.any(plan, frame) == *holds,
            &Check::Believes {
                question,
                believer,
                source,
                about,
                set,
            } => {
                let believer = self.slot(believer, frame);
                let source = source.map(|source| self.slot(source, frame));
                self.index
                    .believes(believer, question, self.pair(about, frame), source)
                    == set
            }
            &Check::Same { pair, same } => {
                let [one, other] = self.pair(pair, frame);
                (one == other && one != NOBODY) == same
            }
            Check::Call {
                routine,
                args,
                viewer,
                holds,
            } => self.call(*routine, args, *viewer, frame) == *holds,
            Check::Ordered(groups) => {
                let mut lookups = groups.iter().flatten();
                let reader = self.reader(lookups.find_map(|lookup| lookup.viewer), frame);
                reader.are_in_order(groups, |lookup| {
                    (&lookup.test, self.pair(lookup.about, frame))
                })
            }
            Check::Reads {
                lookup:
                    Lookup {
                        test,
                        about,
                        viewer,
                    },
                holds,
            } => {
                self.reader(*viewer, frame)
                    .answer(test, self.pair(*about, frame))
                    == *holds
            }
            Check::Knows {
                knower,
                source,
                lookup,
                holds,
            } => {
                let knower = self.slot(*knower, frame);
                let source = source.map(|source| self.slot(source, frame));
                let about = self.pair(lookup.about, frame);
                self.reader(lookup.viewer, frame)
                    .knows(knower, source, &lookup.test, about)
                    == *holds
            }
            Check::Storyline(check) => {
                let first = check.args.iter().map(|&who| self.slot(who, frame));
                let knower = check.knower.map(|knower| self.slot(knower, frame));
                self.reader(check.viewer, frame)
                    .matches(check.reach, first, knower)
                    .next()
                    .is_some()
                    == check.holds
            }
            Check::Intends { intent, holds } => (self.intent == Some(*intent)) == *holds,
        }
    }

    /// None if it has no value.
    pub(super) fn amount(&self, amount: &Amount, frame: &mut Frame) -> Option<i64> {
        Some(match amount {
            &Amount::Kept { at, about } => {
                return self.kept(at, about.map(|about| self.slot(about, frame)));
            }
            &Amount::Number {
                of,
                about,
                kept: Some(number),
                ..
            } => {
                let [first, second] = self.pair(about, frame);
                let offset = self.index.ties(first).number(number, second);
                (self.state.book.schema[of].default + offset).into()
            }
            &Amount::Number {
                of, about, viewer, ..
            } => self
                .reader(viewer, frame)
                .number(of, self.pair(about, frame)),
            Amount::Times(Lookup {
                test,
                about,
                viewer,
            }) => self
                .reader(*viewer, frame)
                .times(test, self.pair(*about, frame)),
            Amount::Count(plan) => self.count(plan, frame),
            Amount::Sum(plan, each) => self.total(plan, each, frame).sum,
            Amount::Folded(fold, plan, each) => self.total(plan, each, frame).folded(*fold)?,
            Amount::Constant(value) => (*value).into(),
            Amount::Step => self.state.now.into(),
            Amount::Age(Lookup {
                test,
                about,
                viewer,
            }) => self
                .reader(*viewer, frame)
                .age(test, self.pair(*about, frame))?,
            Amount::Draw { salt, members } => percentile(
                self.state,
                *salt,
                members.iter().map(|&who| self.slot(who, frame)),
            ),
            Amount::Arithmetic(first, rest) => {
                let first = self.amount(first, frame)?;
                rest.iter().try_fold(first, |left, (operator, right)| {
                    operator.apply(left, self.amount(right, frame)?)
                })?
            }
            Amount::Abs(inner) => self.amount(inner, frame)?.abs(),
            Amount::Call {
                routine,
                args,
                viewer,
            } => {
                let value = self.program.questions.routines[*routine].value.as_ref()?;
                self.amount(value, &mut self.inner_frame(args, *viewer, frame))?
            }
            Amount::Scaled {
                amount,
                shift,
                divisor,
            } => match self.amount(amount, frame) {
                Some(value) => (value + i64::from(*shift)) / i64::from(*divisor),
                None => 0,
            },
            Amount::Capped { amount, cap } => {
                let cap = i64::from(*cap);
                self.amount(amount, frame)?.clamp(-cap, cap)
            }
        })
    }

    #[inline]
    pub(super) fn slot(&self, who: Who, frame: &Frame) -> Slot {
        match who {
            Who::Role(role) => frame.binding.get(role),
            Who::Viewer => frame.viewer,
            Who::Member(member) => self.state.cast.authored(member),
        }
    }

    /// The memo of a member, or else of the world.
    #[inline]
    pub(super) fn memo(&self, member: Option<Slot>) -> &'a Memo {
        self.index.memos.of(member, || self.state.cast.slots())
    }

    /// Works something out for a memo. It has a meter of its own, since it will outlast this call.
    pub(super) fn apart<T>(&self, work: impl FnOnce(&Runner) -> T) -> Metered<T> {
        let meter = Meter::default();
        let value = work(&Runner {
            meter: &meter,
            ..*self
        });
        Metered {
            value,
            exhausted_by: meter.exhausted_by(),
        }
    }

    /// Uses something from a memo, and takes on its failure.
    #[inline]
    pub(super) fn adopt<'m, T>(&self, metered: &'m Metered<T>) -> &'m T {
        if let Some(rule) = metered.exhausted_by {
            self.meter.exhaust(rule);
        }
        &metered.value
    }

    #[inline]
    fn literal(&self, literal: &Literal, frame: &Frame) -> bool {
        match *literal {
            Literal::Column { column, who, set } => {
                self.index.has(self.slot(who, frame), column) == set
            }
            Literal::Tie { tie, to } => {
                let ties = self.index.ties(self.slot(tie.from, frame));
                ties.has(tie.row, self.slot(to, frame)) == tie.set
            }
        }
    }

    fn compare(&self, compare: &Compare, frame: &mut Frame) -> bool {
        let Some(left) = self.amount(&compare.left, frame) else {
            return false;
        };
        let right = match &compare.right {
            Some(right) => self.amount(right, frame),
            None => Some(0),
        };
        right.is_some_and(|right| {
            compare
                .comparison
                .holds(left, right + i64::from(compare.constant))
        })
    }

    fn call(&self, routine: usize, args: &[Who], viewer: Option<Who>, frame: &Frame) -> bool {
        let mut inner = self.inner_frame(args, viewer, frame);
        let mut bodies = self.program.questions.routines[routine].bodies.iter();
        inner.binding.has_different_members(args.len())
            && bodies.any(|body| self.any(body, &mut inner))
    }

    /// The frame in which a routine runs.
    #[inline]
    fn inner_frame(&self, args: &[Who], viewer: Option<Who>, frame: &Frame) -> Frame {
        let binding = Binding::of(args.iter().map(|&arg| self.slot(arg, frame)));
        Frame::seen_by(binding, viewer.map(|viewer| self.slot(viewer, frame)))
    }

    #[inline]
    fn kept(&self, at: usize, about: Option<Slot>) -> Option<i64> {
        let kept = &self.program.questions.kept;
        let work_out = || self.amount(&kept[at].amount, &mut Frame::new(Binding::of(about)));
        if about == Some(NOBODY) {
            return work_out();
        }
        let cell = self.memo(about).amount(at, kept.len());
        cell.get().unwrap_or_else(|| {
            let value = work_out();
            if !self.meter.is_exhausted() {
                cell.set(value);
            }
            value
        })
    }

    #[inline]
    fn pair(&self, [first, second]: [Who; 2], frame: &Frame) -> Pair {
        [self.slot(first, frame), self.slot(second, frame)]
    }

    #[inline]
    fn reader(&self, viewer: Option<Who>, frame: &Frame) -> Reader<'a> {
        Reader {
            state: self.state,
            viewer: viewer.map(|viewer| self.slot(viewer, frame)),
            earliest: timeline::earliest,
        }
    }
}
