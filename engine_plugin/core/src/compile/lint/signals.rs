//! Finds signals that nothing emits, and triggers that emit one over and over.

use std::collections::BTreeSet;

use super::lasting::Lasting;
use crate::{
    diagnostic::Problem,
    rulebook::{Book, effect::Effect},
};

pub(super) fn check(book: &Book, found: &mut Vec<Problem>) {
    if !book.signals.is_empty() {
        check_emitted(book, found);
        check_repeats(book, found);
    }
}

fn check_emitted(book: &Book, found: &mut Vec<Problem>) {
    let effects = book.acts().flat_map(|act| &act.effects);
    let emitted: BTreeSet<usize> = effects.filter_map(Effect::signal).collect();

    for (at, signal) in book.signals.iter().enumerate() {
        if !emitted.contains(&at) {
            let message = format!("nothing in the world emits `{}`", signal.name);
            found.push(Problem::warning(signal.span, message));
        }
    }
}

/// A trigger that is no edge emits at each step while its conditions hold. That
/// is reported only if neither a trigger nor the end of the step may end them.
fn check_repeats(book: &Book, found: &mut Vec<Problem>) {
    let lasting = Lasting::new(book);

    for trigger in book.triggers.iter().filter(|trigger| !trigger.edge) {
        let Some(signal) = trigger.act.effects.iter().find_map(Effect::signal) else {
            continue;
        };
        let name = &book.signals[signal].name;

        if trigger.when.atoms.is_empty() {
            // As an edge it would hold from the start, and so never fire.
            let message = format!("this emits `{name}` at every step, since it has no conditions");
            let help = "give it a `when`, or emit the signal from a day's `start`";
            found.push(Problem::warning(trigger.span, message).help(help));
        } else if lasting.lasts(&trigger.when) {
            let message =
                format!("this emits `{name}` at every step for as long as its conditions hold");
            let help = "to emit it once, when they become true, add `edge: true`";
            found.push(Problem::warning(trigger.span, message).help(help));
        }
    }
}
