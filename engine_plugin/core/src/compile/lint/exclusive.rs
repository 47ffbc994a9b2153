//! Finds conditions that ask for two flags of which only one can be set.

use std::collections::BTreeMap;

use crate::{
    diagnostic::Problem,
    rulebook::{
        Book,
        logic::{Args, Argument, Asks, Atom, Query},
        schema::{Direction, FactType},
    },
    syntax::operators::Window,
};

/// A flag, and whom it is about.
type Fact<'a> = (&'a FactType, Args);

pub(super) fn check(book: &Book, found: &mut Vec<Problem>) {
    for query in book.queries() {
        let mut taken: BTreeMap<_, Fact> = BTreeMap::new();
        for (atom, &span) in query.atoms.iter().zip(&query.spans) {
            let Some(fact @ (kind, args)) = needed(book, atom) else {
                continue;
            };

            let mut is_clash = false;
            for seat in kind.seats(args) {
                let earlier = *taken.entry((&kind.category, seat)).or_insert(fact);
                is_clash |= are_different(query, earlier, fact);
            }
            if is_clash {
                let message = format!(
                    "this can never hold: `{}` is exclusive, and an earlier condition needs a rival fact",
                    kind.category
                );
                found.push(Problem::warning(span, message));
            }
        }
    }
}

/// The exclusive flag that has to be set now for a condition to hold. A private one doesn't count,
/// since someone may believe two rivals.
fn needed<'a>(book: &'a Book, atom: &Atom) -> Option<Fact<'a>> {
    let Atom::Test { probe, holds } = atom else {
        return None;
    };
    let (&[of], Asks::Held(comparison, constant)) = (probe.types(), probe.test.asks) else {
        return None;
    };

    let kind = &book.schema[of];
    let fails_unset = comparison.holds(0, constant.into()) != *holds;
    let counts = kind.exclusive.is_some() && !kind.private && probe.test.window == Window::NOW;
    (counts && fails_unset).then_some((kind, probe.args))
}

/// Whether they are two facts, whoever fills the roles.
fn are_different(query: &Query, (kind, [a, b]): Fact, (other_kind, [c, d]): Fact) -> bool {
    // Given roles may share a member, as `i` and `r` do in what is done alone.
    let differ = |one: Argument, other: Argument| match (one, other) {
        _ if one == other => false,
        (Argument::Member(_), Argument::Member(_)) => true,
        (Argument::Role(one), Argument::Role(other)) => {
            query.free_roles() & (1 << one | 1 << other) != 0
        }
        _ => false,
    };

    let as_written = differ(a, c) || differ(b, d);
    let reversed = kind.direction != Direction::Reciprocal || differ(a, d) || differ(b, c);
    kind.index != other_kind.index || (as_written && reversed)
}
