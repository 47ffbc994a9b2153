//! Stops a rule that would explore bindings for minutes.

use std::cell::Cell;

use crate::{limits, span::Span};

/// Counts the bindings that the outermost rule has explored.
#[derive(Default)]
pub(crate) struct Meter {
    spent: Cell<u32>,
    /// The rule being evaluated, or the one that ran out.
    rule: Cell<Option<Span>>,
}

impl Meter {
    /// Runs a search on one rule's account, unless it is part of another's.
    #[inline]
    pub(crate) fn charge_to<T>(&self, rule: Span, search: impl FnOnce() -> T) -> T {
        let is_outermost = self.rule.get().is_none();
        if is_outermost {
            self.rule.set(Some(rule));
            self.spent.set(0);
        }
        let found = search();
        if is_outermost && !self.is_exhausted() {
            self.rule.set(None);
        }
        found
    }

    /// Charges for some bindings. False once the limit is passed, after which every search ends.
    #[inline]
    pub(crate) fn spend(&self, bindings: u32) -> bool {
        self.spent.set(self.spent.get().saturating_add(bindings));
        !self.is_exhausted()
    }

    #[inline]
    pub(crate) fn is_exhausted(&self) -> bool {
        self.spent.get() > limits::BINDINGS
    }

    /// The rule that passed the limit, if one has.
    #[inline]
    pub(crate) fn exhausted_by(&self) -> Option<Span> {
        self.rule.get().filter(|_| self.is_exhausted())
    }

    /// Records that a rule passed the limit on another meter.
    pub(crate) fn exhaust(&self, rule: Span) {
        self.charge_to(rule, || self.spend(u32::MAX));
    }
}
