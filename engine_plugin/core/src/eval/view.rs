//! The one interface to both evaluators.

use std::sync::Arc;

use super::{
    Engine,
    binding::{Binding, Visit},
    fast::run::Runner,
    meter::Meter,
    motive, plain,
    reader::Reader,
    timeline,
};
use crate::{
    rulebook::{
        Book,
        logic::Query,
        rule::{Influence, Occasion, Weighted},
        schema::{IntentId, TypeId},
        storyline::StorylineProbe,
    },
    state::{
        State,
        cast::{Pair, Slot},
        storylines::StorylineMatch,
    },
};

/// A story as it truly is, or as one character knows it.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub state: &'a State,
    pub book: &'a Book,
    /// Whose beliefs stand in for private facts.
    pub viewer: Option<Slot>,
    /// What `intends(…)` asks about.
    pub intent: Option<IntentId>,
    pub meter: &'a Meter,
    engine: &'a Engine,
}

impl<'a> View<'a> {
    #[inline]
    pub(super) fn new(engine: &'a Engine, meter: &'a Meter) -> Self {
        Self {
            state: &engine.state,
            book: &engine.state.book,
            viewer: None,
            intent: None,
            meter,
            engine,
        }
    }

    #[inline]
    pub(crate) fn seen_by(self, viewer: Slot) -> Self {
        self.seen_by_or_true(Some(viewer))
    }

    /// The view of a character, or else the truth.
    #[inline]
    pub(crate) fn seen_by_or_true(self, viewer: Option<Slot>) -> Self {
        Self { viewer, ..self }
    }

    /// The view in which `intends(…)` asks about this intent.
    pub(crate) fn intending(self, intent: Option<IntentId>) -> Self {
        Self { intent, ..self }
    }

    /// Visits each way of filling the query's free roles, in no particular order.
    pub(crate) fn each(&self, query: &Query, binding: &Binding, visit: &mut Visit) {
        self.meter.charge_to(query.span, || match self.fast() {
            Some(fast) => fast.each_match(query, binding, self.viewer, visit),
            None => plain::search(self, query, binding, visit),
        });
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

    /// Whether there is any way to fill the query's free roles.
    pub(crate) fn any(&self, query: &Query, binding: &Binding) -> bool {
        let mut found = false;
        self.each(query, binding, &mut |_| {
            found = true;
            false
        });
        found
    }

    /// How many ways there are to fill the query's free roles.
    pub(crate) fn count(&self, query: &Query, binding: &Binding) -> i64 {
        match self.fast() {
            Some(fast) => self.meter.charge_to(query.span, || {
                fast.count_matches(query, binding, self.viewer)
            }),
            None => self.sum(query, binding, |_| 1),
        }
    }

    /// Adds up an amount over the ways of filling the query's free roles.
    pub(super) fn sum(
        &self,
        query: &Query,
        binding: &Binding,
        amount: impl Fn(&Binding) -> i64,
    ) -> i64 {
        let mut sum = 0;
        self.each(query, binding, &mut |binding| {
            sum += amount(binding);
            true
        });
        sum
    }

    /// Every match of a trigger whose first role `lead` fills, in cast order.
    pub(crate) fn matches_led_by(&self, trigger: usize, lead: Slot) -> Vec<Binding> {
        let when = &self.book.triggers[trigger].when;
        let binding = Binding::of([lead]);
        let mut matches = match self.fast() {
            Some(fast) => self
                .meter
                .charge_to(when.span, || fast.trigger_matches(trigger, &binding)),
            None if self.state.cast[lead].sort() == Some(when.free[0].1) => {
                self.all(&when.given(1), &binding)
            }
            None => Vec::new(),
        };
        matches.sort_unstable();
        matches
    }

    /// How many times a rule's weight counts for one binding, before its cap.
    pub(crate) fn amount(&self, rule: &Influence, binding: &Binding) -> i64 {
        let Some(per) = &rule.per else {
            return 1;
        };
        match self.quantity(&per.quantity, binding) {
            Some(value) => (value + i64::from(per.shift)) / i64::from(per.divisor),
            None => 0,
        }
    }

    /// How many times a rule's weight counts in all.
    pub(crate) fn times_counted(&self, rule: &Influence, binding: &Binding) -> i64 {
        let times = match rule.per {
            None => self.count(&rule.when, binding),
            Some(_) => self.sum(&rule.when, binding, |binding| self.amount(rule, binding)),
        };
        rule.capped(times)
    }

    /// What some rules add up to.
    pub(crate) fn total(&self, rules: &[Weighted], binding: &Binding) -> i64 {
        let weigh =
            |rule: &Weighted| i64::from(rule.weight) * self.times_counted(&rule.influence, binding);
        rules.iter().map(weigh).sum()
    }

    /// Writes the first member's volition for each intent toward the second, who is the same
    /// member for undirected intents.
    #[inline]
    pub(crate) fn volitions(&self, pair: Pair, occasion: Occasion, out: &mut [i64]) {
        let view = self.seen_by(pair[0]);
        match self.fast() {
            Some(fast) if pair[0] != pair[1] => fast.volitions(pair, occasion, out),
            Some(fast) => {
                let rules = fast.program.solo_rules.iter();
                plain::volitions(
                    &view,
                    rules.map(|&at| &self.book.rules[at]),
                    pair,
                    occasion,
                    out,
                );
            }
            None => plain::volitions(&view, self.book.rules.iter(), pair, occasion, out),
        }
        if self.book.motives.weighs_intents {
            motive::add_all(&view, pair, 1, out);
        }
    }

    /// The fast evaluator, if the story uses it.
    #[inline]
    pub(super) fn fast(&self) -> Option<Runner<'a>> {
        let index = self.engine.index.as_ref()?;
        Some(Runner::new(index, self.state, self.meter, self.intent))
    }

    /// One fact's present value, as this view knows it. A flag's are 0 and 1.
    pub(crate) fn value(&self, of: TypeId, pair: Pair) -> i64 {
        self.reader().number(of, pair)
    }

    /// The matches that fit a probe, as this view knows them.
    pub(crate) fn matches(
        &self,
        probe: &StorylineProbe,
        binding: &Binding,
    ) -> Vec<&'a Arc<StorylineMatch>> {
        let first = probe
            .args
            .iter()
            .map(|&term| binding.resolve(term, &self.state.cast));
        self.reader().matches(probe.reach, first, None).collect()
    }

    /// Reads single facts as this view knows them.
    pub(super) fn reader(&self) -> Reader<'a> {
        Reader {
            state: self.state,
            viewer: self.viewer,
            earliest: match self.engine.index {
                Some(_) => timeline::earliest,
                None => plain::earliest,
            },
        }
    }
}
