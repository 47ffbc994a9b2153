//! Evaluates conditions and sums rules. A [`View`] is the one interface to both evaluators.

mod atom;
pub(crate) mod fast;
mod plain;

use std::cell::Cell;

use crate::{
    Error, MemberId, Name, Rulebook, Society, limits,
    rulebook::{
        logic::{BINDING_WIDTH, Query, Role, Term},
        rule::{Influence, Side, Weighted},
        schema::IntentId,
    },
    society::cast::{Cast, NOBODY, Slot},
    syntax::Span,
};

/// Who fills each role. Bindings sort in cast order, first role first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Binding(pub [Slot; BINDING_WIDTH]);

impl Binding {
    pub(crate) const EMPTY: Self = Self([NOBODY; BINDING_WIDTH]);

    pub(crate) fn of(slots: impl IntoIterator<Item = Slot>) -> Self {
        let mut binding = Self::EMPTY;
        binding
            .0
            .iter_mut()
            .zip(slots)
            .for_each(|(role, slot)| *role = slot);
        binding
    }

    #[inline]
    pub(crate) fn get(&self, role: Role) -> Slot {
        self.0[usize::from(role) % BINDING_WIDTH]
    }

    #[inline]
    pub(crate) fn set(&mut self, role: Role, slot: Slot) {
        self.0[usize::from(role) % BINDING_WIDTH] = slot;
    }

    #[inline]
    pub(crate) fn resolve(&self, term: Term, cast: &Cast) -> Slot {
        match term {
            Term::Role(role) => self.get(role),
            Term::Member(member) => cast.authored[usize::from(member)],
        }
    }

    /// Pairs each role's name with its member.
    pub(crate) fn named(&self, roles: &[Name], cast: &Cast) -> Vec<(Name, MemberId)> {
        roles
            .iter()
            .zip(self.0)
            .filter_map(|(role, slot)| Some((role.clone(), cast.id(slot)?)))
            .collect()
    }
}

/// Told of each binding that satisfies a query. Returns whether to go on.
pub(crate) type Visit<'v> = dyn FnMut(&Binding) -> bool + 'v;

/// A society as one character knows it, or as it truly is.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub society: &'a Society,
    pub book: &'a Rulebook,
    pub viewer: Option<Slot>,
    /// What `intends(…)` asks about.
    pub intent: Option<IntentId>,
    budget: &'a Budget,
}

/// Stops a rule that would explore bindings for minutes.
#[derive(Default)]
struct Budget {
    spent: Cell<u32>,
    /// The outermost query being evaluated.
    rule: Cell<Option<Span>>,
}

impl Society {
    /// Asks something of the truth. Fails if a rule runs out of budget on the way.
    pub(crate) fn look<T>(&self, ask: impl FnOnce(View) -> T) -> Result<T, Error> {
        let budget = Budget::default();
        let answer = ask(View {
            society: self,
            book: &self.book,
            viewer: None,
            intent: None,
            budget: &budget,
        });
        match budget.rule.get() {
            Some(span) => Err(Error::TooManyBindings(self.book.sources.place(span))),
            None => Ok(answer),
        }
    }
}

impl View<'_> {
    pub(crate) fn seen_by(self, viewer: Slot) -> Self {
        Self {
            viewer: Some(viewer),
            ..self
        }
    }

    /// Charges for exploring bindings. False once the budget is gone, after which every search ends.
    #[inline]
    pub(crate) fn spend(&self, bindings: u32) -> bool {
        self.budget
            .spent
            .set(self.budget.spent.get().saturating_add(bindings));
        self.budget.spent.get() <= limits::BINDINGS
    }

    #[inline]
    pub(crate) fn metered<T>(&self, query: &Query, search: impl FnOnce() -> T) -> T {
        let outermost = self.budget.rule.get().is_none();
        if outermost {
            self.budget.rule.set(Some(query.span));
            self.budget.spent.set(0);
        }
        let found = search();
        if outermost && self.spend(0) {
            self.budget.rule.set(None);
        }
        found
    }

    /// Visits each way of filling the query's free roles, in no particular order.
    #[inline]
    pub(crate) fn each(&self, query: &Query, binding: &Binding, visit: &mut Visit) {
        match &self.society.index {
            Some(index) if !index.passes(&query.plan.ground, binding) => {}
            Some(_) if query.plan.is_ground() => _ = visit(binding),
            Some(index) => {
                _ = self.metered(query, || index.search(self, query, binding, Some(visit)))
            }
            None => {
                _ = self.metered(query, || {
                    plain::search(self, query, 0, &mut binding.clone(), visit)
                })
            }
        }
    }

    /// How many ways there are to fill the query's free roles.
    #[inline]
    pub(crate) fn count(&self, query: &Query, binding: &Binding) -> i64 {
        match &self.society.index {
            Some(index) if query.plan.is_ground() => {
                index.passes(&query.plan.ground, binding).into()
            }
            Some(index) if !index.passes(&query.plan.ground, binding) => 0,
            Some(index) => self.metered(query, || index.search(self, query, binding, None)),
            None => self.sum(query, binding, |_| 1),
        }
    }

    fn sum(&self, query: &Query, binding: &Binding, amount: impl Fn(&Binding) -> i64) -> i64 {
        let mut sum = 0;
        self.each(query, binding, &mut |binding| {
            sum += amount(binding);
            true
        });
        sum
    }

    pub(crate) fn any(&self, query: &Query, binding: &Binding) -> bool {
        let mut found = false;
        self.each(query, binding, &mut |_| {
            found = true;
            false
        });
        found
    }

    /// Every way of filling the query's free roles, in cast order.
    pub(crate) fn all(&self, query: &Query, binding: &Binding) -> Vec<Binding> {
        let mut all = Vec::new();
        self.each(query, binding, &mut |binding| {
            all.push(*binding);
            true
        });
        all.sort_unstable();
        all
    }

    /// How many times a rule's weight counts for one binding, before its cap.
    pub(crate) fn amount(&self, rule: &Influence, binding: &Binding) -> i64 {
        let Some(per) = &rule.per else { return 1 };
        self.quantity(&per.quantity, binding).map_or(0, |value| {
            (value + i64::from(per.shift)) / i64::from(per.divisor)
        })
    }

    /// How many times a rule's weight counts in all.
    #[inline]
    pub(crate) fn times_counted(&self, rule: &Influence, binding: &Binding) -> i64 {
        rule.capped(match rule.per {
            None => self.count(&rule.when, binding),
            Some(_) => self.sum(&rule.when, binding, |binding| self.amount(rule, binding)),
        })
    }

    #[inline]
    pub(crate) fn total(&self, rules: &[Weighted], binding: &Binding) -> i64 {
        rules
            .iter()
            .map(|rule| i64::from(rule.weight) * self.times_counted(&rule.influence, binding))
            .sum()
    }

    /// Writes the decider's volition for each intent toward the other, who is the decider for
    /// undirected intents.
    pub(crate) fn volitions(&self, decider: Slot, other: Slot, side: Side, out: &mut [i64]) {
        let view = self.seen_by(decider);
        match &self.society.index {
            Some(index) if decider != other => {
                self.book
                    .scorer
                    .score(&view, index, [decider, other], side, out)
            }
            Some(_) => plain::volitions(
                &view,
                self.book
                    .scorer
                    .solo
                    .iter()
                    .map(|&rule| &self.book.rules[rule]),
                [decider; 2],
                side,
                out,
            ),
            None => plain::volitions(&view, self.book.rules.iter(), [decider, other], side, out),
        }
        if self.book.scorer.has_motives {
            view.motives(decider, other)
                .iter()
                .for_each(|motive| out[motive.intent.0] += motive.weight);
        }
    }
}

impl Influence {
    #[inline]
    pub(crate) fn capped(&self, times: i64) -> i64 {
        let cap = i64::from(self.cap.unwrap_or(limits::WEIGHT));
        times.min(cap).max(-cap)
    }
}
