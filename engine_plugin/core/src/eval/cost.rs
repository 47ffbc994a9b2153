//! Finds the rules whose cost grows with the cast.

use super::fast::program::Program;
use crate::{
    diagnostic::Problem,
    rulebook::{Book, exchange::NodeId},
    span::Span,
};

/// A rule that costs more for each pair, or each run, as the cast grows.
pub(crate) struct Costly {
    pub span: Span,
    /// The power of the cast that its cost grows with.
    pub power: u32,
}

/// A power from which a rule is a mistake in any but a tiny cast.
const BAD_POWER: u32 = 2;

/// Warns of the rules that grow badly.
pub(crate) fn lint(book: &Book, program: &Program) -> Vec<Problem> {
    let warn = |Costly { span, power }| {
        let message = format!(
            "this will grow badly with the cast: nothing ties {power} of its roles to the others, so ten \
             times the cast can cost {} times as much",
            10_u128.saturating_pow(power)
        );
        Problem::warning(span, message).help(
            "tie each role to an earlier one with a fact that few have, such as `friends(i, x)`",
        )
    };
    let bad = costly(book, program)
        .into_iter()
        .filter(|rule| rule.power >= BAD_POWER);
    bad.map(warn).collect()
}

/// The rules, exchanges and triggers that grow with the cast, in authored order.
///
/// One untied role costs nothing if its candidates can be counted a block at a time, or if strangers
/// are all alike to it. More than one multiply. A trigger may have one, since it is not
/// asked for each pair.
pub(crate) fn costly(book: &Book, program: &Program) -> Vec<Costly> {
    let mut all = Vec::new();
    let mut note = |span: Span, untied: u32, is_pass: bool| {
        if untied >= BAD_POWER || (untied > 0 && is_pass) {
            all.push(Costly {
                span,
                power: untied,
            });
        }
    };
    for rule in book.influences() {
        let growth = program.rule_growth(rule);
        note(rule.span, growth.untied, growth.passes > 0);
    }
    for (at, node) in book.nodes.iter().enumerate() {
        let growth = program.query_growth(&node.when, true);
        note(node.span, growth.untied, program.tries_everyone(NodeId(at)));
    }
    for trigger in &book.triggers {
        note(
            trigger.span,
            program.query_growth(&trigger.when, false).untied,
            false,
        );
    }
    all.sort_by_key(|rule| (rule.span.file, rule.span.start));
    all.dedup_by_key(|rule| rule.span);
    all
}
