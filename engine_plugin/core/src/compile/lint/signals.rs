//! Finds signals that nothing emits, and triggers that emit one over and over.

use std::collections::BTreeSet;

use crate::{
    diagnostic::Problem,
    rulebook::{
        Book,
        effect::Effect,
        logic::{Asks, Atom, Quantity, Query},
        schema::TypeId,
    },
    syntax::operators::Window,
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
/// is reported only if nothing may end them within the step: they ask how things
/// are, of types that outlast a step and that no trigger writes.
fn check_repeats(book: &Book, found: &mut Vec<Problem>) {
    let effects = book.triggers.iter().flat_map(|it| &it.act.effects);
    let written: BTreeSet<TypeId> = effects.flat_map(Effect::types).copied().collect();
    let lasts = |&of: &TypeId| {
        !written.contains(&of) && book.schema[of].duration.is_none_or(|steps| steps > 1)
    };
    let present = Present::new(book);

    for trigger in book.triggers.iter().filter(|trigger| !trigger.edge) {
        let Some(signal) = trigger.act.effects.iter().find_map(Effect::signal) else {
            continue;
        };

        let mut reads = BTreeSet::new();
        trigger.when.reads(&book.conditions, &mut reads);
        if present.query(&trigger.when) && reads.iter().all(lasts) {
            let message = format!(
                "this emits `{}` at every step for as long as its conditions hold",
                book.signals[signal].name
            );
            let help = "to emit it once, when they become true, add `edge: true`";
            found.push(Problem::warning(trigger.span, message).help(help));
        }
    }
}

/// Says whether a condition asks only how things are now.
struct Present {
    /// The answer for each named condition. Each comes after those that it uses.
    named: Vec<bool>,
}

impl Present {
    fn new(book: &Book) -> Self {
        let mut present = Self { named: Vec::new() };
        for condition in &book.conditions {
            let answer = condition.bodies.iter().all(|body| present.query(body));
            present.named.push(answer);
        }
        present
    }

    fn query(&self, query: &Query) -> bool {
        query.atoms.iter().all(|atom| self.atom(atom))
    }

    fn atom(&self, atom: &Atom) -> bool {
        match atom {
            Atom::Test { probe, .. } => {
                probe.test.window == Window::NOW && matches!(probe.test.asks, Asks::Held(..))
            }
            Atom::Compare { left, right, .. } => {
                self.quantity(left) && right.as_ref().is_none_or(|right| self.quantity(right))
            }
            Atom::Exists { query, .. } => self.query(query),
            Atom::Named { condition, .. } => self.named[*condition],
            Atom::Is { .. } => true,
            _ => false,
        }
    }

    fn quantity(&self, quantity: &Quantity) -> bool {
        match quantity {
            Quantity::Number(..) => true,
            Quantity::Count(query) | Quantity::Average(query, ..) => self.query(query),
            Quantity::Times(..) => false,
        }
    }
}
