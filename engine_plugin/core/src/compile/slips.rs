//! Warns of effects and conditions that compile, but are seldom what was meant.

use std::collections::BTreeMap;

use super::context::Context;
use crate::{
    diagnostic::Problem,
    rulebook::{
        effect::Effect,
        logic::Args,
        schema::{Direction, TypeId},
    },
    span::Span,
    syntax::{
        condition::{Fact, Quantity},
        operators::{Operation, Operator},
    },
};

/// The latest write to each fact in one list of effects, with its members as they were written.
pub(super) type Written = BTreeMap<(TypeId, Args), (Args, Operation)>;

impl Context<'_> {
    /// Looks at the operator and amount of a write to a number.
    pub(super) fn check_operator(&self, span: Span) {
        if self.at_run_time() {
            return;
        }
        let place = self.book.sources.place(span);
        let text = place.text();
        let amount = text.trim_start_matches(|c: char| "+-=".contains(c) || c.is_whitespace());
        let operator = &text[..text.len() - amount.len()];
        let signs: String = operator.split_whitespace().collect();

        let (message, help) = match signs.as_str() {
            "=+" => (
                format!("this sets the number to {amount}, and adds nothing"),
                format!("did you mean `+= {amount}`?"),
            ),
            "=-" if operator.starts_with("=-") => (
                format!("this sets the number to -{amount}, and takes nothing off"),
                format!("did you mean `-= {amount}`? If not, write `= -{amount}`"),
            ),
            "-=-" => (
                format!("this adds {amount}"),
                format!("write `-= {amount}` or `+= {amount}`"),
            ),
            _ => return,
        };
        self.problems
            .push(Problem::warning(span, message).help(help));
    }

    /// Looks for `x - 50 / 10`, where the shift was surely meant to come first.
    pub(super) fn check_precedence(&self, written: &Quantity) {
        if let Quantity::Arithmetic { rest, .. } = written
            && let [(_, Quantity::Arithmetic { first, rest, span })] = &rest[..]
            && let Quantity::Constant(shift) = **first
            && let [(Operator::Divide, Quantity::Constant(divisor))] = rest[..]
        {
            let message = format!("this divides only the {shift} by {divisor}");
            let help = format!("to divide the whole, use brackets: `(… - {shift}) / {divisor}`");
            self.problems
                .push(Problem::warning(*span, message).help(help));
        }
    }

    /// Looks for a fraction such as `1 / 3`, which comes to nothing.
    pub(super) fn check_fraction(
        &self,
        first: &Quantity,
        rest: &[(Operator, Quantity)],
        span: Span,
    ) {
        if let (
            &Quantity::Constant(above @ 1..),
            [(Operator::Divide, Quantity::Constant(below)), ..],
        ) = (first, rest)
            && above < *below
        {
            let message = format!("numbers are whole, so {above} / {below} is 0");
            self.problems
                .push(Problem::warning(span, message).help("multiply first, and then divide"));
        }
    }

    /// Looks at a comparison with `_` in it, where `not` turns the comparison round.
    pub(super) fn check_denied_wildcard(&self, span: Span) {
        if !self.at_run_time() && self.book.sources.place(span).text().starts_with("not ") {
            let message = "this holds if the comparison fails for somebody, not for everybody";
            let help = "for “nobody”, write `never` in place of `not`, and end with `within 0`";
            self.problems
                .push(Problem::warning(span, message).help(help));
        }
    }

    /// Compares a write with the last to the same fact.
    pub(super) fn check_repeat(&self, effect: &Effect, fact: &Fact, written: &mut Written) {
        let &Effect::Write {
            of,
            args,
            operation,
        } = effect
        else {
            return;
        };
        let kind = &self.book.schema[of];
        let mut members = args;
        if kind.direction == Direction::Reciprocal {
            members.sort_unstable();
        }
        let Some((earlier_args, earlier)) = written.insert((of, members), (args, operation)) else {
            return;
        };

        let id = &kind.id;
        let message = match (earlier, operation) {
            (Operation::Add(_), Operation::Add(_)) if earlier_args != args => {
                format!("`{id}` is the same both ways, so this moves it a second time")
            }
            (Operation::Add(one), Operation::Add(other)) if one.abs() == other.abs() => {
                let does = if one == other { "repeats" } else { "undoes" };
                format!("this {does} an earlier write to `{id}` in the same list")
            }
            // Clearing a group and then setting one of its flags is usual.
            (Operation::Set(0), Operation::Set(1)) if kind.flag => return,
            (_, Operation::Set(_)) if earlier != operation => {
                format!("this undoes an earlier write to `{id}` in the same list")
            }
            _ => return,
        };
        self.problems.push(Problem::warning(fact.span, message));
    }
}
