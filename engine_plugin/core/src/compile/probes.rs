//! Compiles probes: yes-or-no questions about one fact's timeline.

use std::sync::Arc;

use super::{
    context::{Context, NewRoles},
    names::Shape,
};
use crate::{
    diagnostic::Problem,
    limits,
    rulebook::{
        logic::{Args, Argument, Asks, Probe, Test},
        schema::FactType,
    },
    span::Span,
    symbols::SymbolKind,
    syntax::{
        condition as ast,
        operators::{Comparison, Window},
        verdict::Verdict,
    },
};

/// What a probe is for, which sets its window when none is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Usage {
    /// A plain condition.
    Present,
    /// A label is known ever after, but other facts only while they last.
    Knowledge,
    /// Part of an ordered chain, or something to recall.
    Past,
    /// What `times` counts, or a reaction answers.
    Counting,
    /// The opposite of what `throughout` asks.
    Throughout,
}

impl<'a> Context<'a> {
    /// Declares any new roles, and leaves wildcards for the caller to close.
    pub(super) fn probe(&mut self, probe: &ast::Probe, usage: Usage) -> Option<Probe> {
        let fact = &probe.fact;
        let (kinds, args) = match probe.asks {
            ast::Asks::Played(verdict) => self.played(fact, verdict)?,
            _ => self.fact(fact, NewRoles::Declare)?,
        };

        let is_label = kinds.iter().all(|kind| kind.is_label());
        let asks = self.asks(probe, usage, is_label)?;
        let shape = shape_of(probe.asks);
        self.check_shape(&kinds, shape, fact)?;

        let is_lasting = !is_label && matches!(asks, Asks::Held(..));
        let window = probe.window.unwrap_or(match usage {
            Usage::Present => Window::NOW,
            Usage::Knowledge if is_lasting => Window::NOW,
            _ => Window::EVER,
        });

        let is_about_now =
            usage != Usage::Past && window == Window::NOW && matches!(asks, Asks::Held(..));
        if !is_about_now {
            self.refuse_external_past(&kinds, fact.span)?;
        }

        let asks_unset = shape == Shape::Flag && asks == Asks::Held(Comparison::Equal, 0);
        self.check_horizon(window, asks_unset && kinds.len() > 1, fact.span)?;

        let is_one_step = window.oldest == Some(window.newest);
        let is_slip = asks_unset && is_label && !is_one_step && usage != Usage::Throughout;
        if is_slip && !self.at_run_time() {
            self.problems.push(absent_label(fact.span));
        }
        Some(probe_of(&kinds, args, asks, window))
    }

    /// What a probe asks of the timeline: a value that it held, or a change.
    fn asks(&self, probe: &ast::Probe, usage: Usage, is_label: bool) -> Option<Asks> {
        /// As far as one write can move a number.
        const FAR: i32 = 2 * limits::NUMBER;

        let asks = match probe.asks {
            ast::Asks::Played(_) => Asks::Changed(1, 1),
            ast::Asks::Flag(_) if usage == Usage::Counting => {
                // Setting a label again moves it by 0, and still counts.
                let least = if is_label { 0 } else { 1 };
                Asks::Changed(least, 1)
            }
            ast::Asks::Flag(value) => Asks::Held(Comparison::Equal, value.into()),
            ast::Asks::Number(..) if usage == Usage::Counting => {
                let message = "`times` counts labels, changes and exchanges; try `rose` or `fell`";
                return self.problems.error(probe.fact.span, message);
            }
            ast::Asks::Number(comparison, constant) => Asks::Held(comparison, constant),
            ast::Asks::Changed { verb, by } => {
                let least = by.unwrap_or(1).max(1);
                if verb.up {
                    Asks::Changed(least, FAR)
                } else {
                    Asks::Changed(-FAR, -least)
                }
            }
        };
        Some(asks)
    }

    /// Refuses a question whose answer a world with a horizon has forgotten.
    pub(super) fn check_horizon(
        &self,
        window: Window,
        asks_unset_group: bool,
        span: Span,
    ) -> Option<()> {
        let Some(horizon) = self.book.settings.horizon else {
            return Some(());
        };

        if window.oldest.unwrap_or(window.newest) > horizon {
            let message =
                format!("this window reaches past the world's horizon of {horizon} steps");
            return self.problems.error(span, message);
        }
        if window.oldest.is_none() && asks_unset_group {
            let message = "in a world with a horizon, `not` on a group needs a window with an end";
            return self.problems.error(span, message);
        }
        Some(())
    }

    /// The hidden types that record an exchange with this verdict, or with any,
    /// and who played it.
    fn played(
        &mut self,
        fact: &ast::Fact,
        verdict: Option<Verdict>,
    ) -> Option<(Vec<&'a FactType>, Args)> {
        let terms: Vec<Option<Argument>> = fact
            .args
            .iter()
            .map(|arg| self.person(arg, NewRoles::Declare))
            .collect();
        self.problems
            .recorder
            .read(&fact.of.id, SymbolKind::Exchange);
        let exchange = self.exchange(&fact.of.id.name, fact.of.id.span)?;

        let args = match terms[..] {
            [initiator] => [initiator?; 2],
            [initiator, responder] => [initiator?, responder?],
            _ => {
                let message = "an exchange is played by one, or by one on another";
                return self.problems.error(fact.span, message);
            }
        };

        if self.book.exchanges[exchange].private {
            self.problems.note_memory();
        }
        let schema = &self.book.schema;
        let kinds = Verdict::ALL
            .into_iter()
            .filter(|&each| verdict.is_none_or(|verdict| verdict == each))
            .map(|each| &schema[schema.played(exchange, each)])
            .collect();
        Some((kinds, args))
    }
}

/// A probe of one type, or of a group, which reads as the greatest of its flags.
pub(super) fn probe_of(kinds: &[&FactType], args: Args, asks: Asks, window: Window) -> Probe {
    let default = match asks {
        Asks::Held(comparison, constant) => {
            let unset = kinds.iter().map(|kind| kind.default).max().unwrap_or(0);
            comparison.holds(unset.into(), constant.into())
        }
        Asks::Changed(..) => false,
    };

    let test = Test {
        types: kinds.iter().map(|kind| kind.index).collect(),
        binary: args[0] != args[1],
        asks,
        window,
        default,
        private: kinds.iter().any(|kind| kind.private),
    };
    Probe {
        test: Arc::new(test),
        args,
    }
}

fn shape_of(asks: ast::Asks) -> Shape {
    match asks {
        ast::Asks::Played(_) | ast::Asks::Flag(_) => Shape::Flag,
        ast::Asks::Changed { verb, .. } if verb.flag => Shape::Flag,
        ast::Asks::Changed { .. } | ast::Asks::Number(..) => Shape::Number,
    }
}

/// The warning for `not` on a label over several steps.
fn absent_label(span: Span) -> Problem {
    let message =
        "this holds if the label was absent at any step of the window, which is nearly always";
    Problem::warning(span, message).help("for “not once”, write `never` in place of `not`")
}
