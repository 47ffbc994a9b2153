//! Finds conditions that can never hold, or never fail.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    diagnostic::Problem,
    rulebook::{
        Book,
        logic::{Args, Argument, Asks, Atom, Probe, Quantity, Query},
        schema::{Direction, TypeId},
    },
    span::Span,
    syntax::operators::{Comparison, Window},
};

/// That a value compares so with a constant.
type Demand = (Comparison, i32);

pub(super) fn check(book: &Book, written: &BTreeSet<TypeId>, found: &mut Vec<Problem>) {
    // A flag that nothing sets is reported once, where it is first needed.
    let mut unset: BTreeMap<TypeId, Span> = BTreeMap::new();
    for query in book.queries() {
        if let Some(problem) = check_query(book, query, written, &mut unset) {
            found.push(problem);
        }
        for (atom, &span) in query.atoms.iter().zip(&query.spans) {
            let message = foregone(book, query, atom);
            found.extend(message.map(|message| Problem::warning(span, message)));
        }
    }

    for (of, span) in unset {
        let message = format!(
            "this can never hold unless the game sets `{}`, because nothing in the world does",
            book.schema[of].id
        );
        found.push(Problem::warning(span, message));
    }
}

/// The first test of a query that no value can pass, given those before it. On
/// the way there, notes the flags that it needs and nothing sets.
fn check_query(
    book: &Book,
    query: &Query,
    written: &BTreeSet<TypeId>,
    unset: &mut BTreeMap<TypeId, Span>,
) -> Option<Problem> {
    let mut present: BTreeMap<(&[TypeId], Args), Vec<Demand>> = BTreeMap::new();
    for (atom, &span) in query.atoms.iter().zip(&query.spans) {
        let Atom::Test { probe, holds } = atom else {
            continue;
        };
        let kind = &book.schema[probe.types()[0]];

        let needs_write = kind.flag && kind.played.is_none() && probe.test.default != *holds;
        if needs_write && !probe.types().iter().any(|of| written.contains(of)) {
            unset.entry(kind.index).or_insert(span);
        }

        let Some(demand) = demand_of(probe, *holds) else {
            continue;
        };

        // Only demands on the present can contradict each other.
        let mut alone = Vec::new();
        let demands = if probe.test.window == Window::NOW {
            let mut args = probe.args;
            if kind.direction == Direction::Reciprocal {
                args.sort_unstable();
            }
            present.entry((probe.types(), args)).or_default()
        } else {
            &mut alone
        };
        demands.push(demand);

        if !is_satisfiable(demands, kind.min, kind.max) {
            let why = if demands.len() == 1 {
                format!("`{}` runs from {} to {}", kind.id, kind.min, kind.max)
            } else {
                "it contradicts an earlier condition".to_owned()
            };
            return Some(Problem::warning(
                span,
                format!("this can never hold: {why}"),
            ));
        }
    }
    None
}

/// Why a condition has the same answer in every story, if it does.
fn foregone(book: &Book, query: &Query, atom: &Atom) -> Option<String> {
    let verdict = |holds: bool| {
        if holds {
            "always holds"
        } else {
            "can never hold"
        }
    };
    match *atom {
        Atom::Is {
            args: [Argument::Role(one), Argument::Role(other)],
            same: true,
        } if one != other && query.free_roles() & (1 << one | 1 << other) != 0 => {
            Some("this can never hold: two roles are always two different members".to_owned())
        }
        Atom::Compare {
            left: Quantity::Count(_) | Quantity::Times(..),
            comparison,
            right: None,
            constant,
        } => {
            let is_possible = |comparison| is_satisfiable(&[(comparison, constant)], 0, i32::MAX);
            let holds = is_possible(comparison);
            (holds != is_possible(comparison.negated()))
                .then(|| format!("this {}: a count is 0 or more", verdict(holds)))
        }
        Atom::Test { ref probe, holds } => {
            let kind = &book.schema[probe.types()[0]];
            let is_foregone = match probe.test.asks {
                _ if kind.flag => false,
                Asks::Held(comparison, constant) => {
                    holds
                        && !is_satisfiable(&[(comparison.negated(), constant)], kind.min, kind.max)
                }
                Asks::Changed(least, most) => least.max(-most) > kind.max - kind.min,
            };
            let holds = holds == matches!(probe.test.asks, Asks::Held(..));
            let (id, min, max) = (&kind.id, kind.min, kind.max);
            is_foregone.then(|| format!("this {}: `{id}` runs from {min} to {max}", verdict(holds)))
        }
        _ => None,
    }
}

/// What a test demands of a value. `None` if it asks about a change.
fn demand_of(probe: &Probe, holds: bool) -> Option<Demand> {
    match probe.test.asks {
        Asks::Held(comparison, constant) if holds => Some((comparison, constant)),
        Asks::Held(comparison, constant) => Some((comparison.negated(), constant)),
        Asks::Changed(..) => None,
    }
}

/// Whether some value in the range meets every demand. If any does, one lies
/// next to a constant or at an end.
fn is_satisfiable(demands: &[Demand], min: i32, max: i32) -> bool {
    let meets_all = |value: i32| {
        demands
            .iter()
            .all(|&(comparison, constant)| comparison.holds(value.into(), constant.into()))
    };

    let near_constants = demands
        .iter()
        .flat_map(|&(_, constant)| constant - 1..=constant + 1);
    near_constants
        .chain([min, max])
        .filter(|value| (min..=max).contains(value))
        .any(meets_all)
}
