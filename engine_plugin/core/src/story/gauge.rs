//! How far a check's number has to go.

use crate::{
    eval::{binding::Binding, view::View},
    rulebook::logic::{Asks, Atom, Quantity, Query},
    syntax::operators::{Comparison, Window},
};

/// Where the number in a [`Check`](crate::Check) stands, as in "54 of 60".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gauge {
    /// The number now.
    pub value: i64,
    /// The least that will do, or for a ceiling the most.
    pub target: i64,
    /// Whether the number must stay down.
    pub is_ceiling: bool,
}

impl Gauge {
    /// How far the number has to go. It is 0 or less once it will do.
    pub fn shortfall(self) -> i64 {
        if self.is_ceiling {
            self.value - self.target
        } else {
            self.target - self.value
        }
    }

    fn new(value: i64, comparison: Comparison, bound: i64) -> Self {
        let lean = comparison.lean();
        let is_strict = !comparison.holds(bound, bound);
        Self {
            value,
            target: if is_strict { bound + lean } else { bound },
            is_ceiling: lean < 0,
        }
    }
}

/// The gauge of a query's last `<`, `<=`, `>=` or `>`, for whoever meets its other conditions and is nearest.
pub(super) fn of(view: View, query: &Query) -> Option<Gauge> {
    let at = query.atoms.iter().rposition(|atom| is_bound(view, atom))?;
    let mut others = Vec::from_iter(query.conditions());
    others.remove(at);

    let others = Query::new(others, query.free.clone(), query.apart, query.span);
    let all = view.all(&others, &Binding::EMPTY).into_iter();
    all.filter_map(|binding| read(view, &query.atoms[at], &binding))
        .min_by_key(|gauge| gauge.shortfall())
}

fn is_bound(view: View, atom: &Atom) -> bool {
    match atom {
        Atom::Compare { comparison, .. } => comparison.lean() != 0,
        Atom::Test { probe, holds: true } => {
            matches!(probe.test.asks, Asks::Held(comparison, _) if comparison.lean() != 0)
                && probe.test.window == Window::NOW
                && !view.book.schema[probe.types()[0]].flag
        }
        _ => false,
    }
}

fn read(view: View, atom: &Atom, binding: &Binding) -> Option<Gauge> {
    match atom {
        Atom::Compare {
            left,
            comparison,
            right,
            constant,
        } => {
            let right = right
                .as_ref()
                .map_or(Some(0), |it| view.quantity(it, binding))?;
            Some(Gauge::new(
                view.quantity(left, binding)?,
                *comparison,
                right + i64::from(*constant),
            ))
        }
        Atom::Test { probe, .. } => {
            let Asks::Held(comparison, constant) = probe.test.asks else {
                return None;
            };
            let value = view.quantity(&Quantity::Number(probe.types()[0], probe.args), binding)?;
            Some(Gauge::new(value, comparison, constant.into()))
        }
        _ => None,
    }
}
