//! Says what is so, where a condition needs something else.

use super::{
    English,
    counts::{counted, shifted},
    probes::compared,
    worth_saying,
};
use crate::{
    rulebook::logic::{Argument, Asks, Atom, Quantity, Query},
    syntax::operators::{Comparison, Window},
    wording::english::listed,
};

/// The present values of the one or two quantities that a condition compares.
pub(crate) type Actual = [Option<i64>; 2];

impl English<'_> {
    /// Says why a query has no binding, when it would have one but for its last condition.
    pub(in crate::wording) fn failure(&self, query: &Query, actual: Actual) -> String {
        let Some(last) = query.atoms.last() else {
            return "nobody fits its roles".to_owned();
        };
        let open = query.free_roles();
        if last.roles() & open == 0 {
            return self.unmet(last, actual);
        }

        let mut atoms = worth_saying(&query.atoms);
        atoms.retain(|atom| atom.roles() & open != 0);
        if let [role] = query.free[..] {
            return self.nobody(role, &atoms);
        }
        let roles = query.free.iter();
        let roles = listed(roles.map(|&(role, _)| self.noun(Argument::Role(role)).subject));
        format!("there are no {roles} such that {}", self.all(&atoms))
    }

    fn unmet(&self, atom: &Atom, actual: Actual) -> String {
        let [Some(value), other] = actual else {
            return match atom {
                Atom::Compare { left, .. } => format!("{} has no value", self.quantity(left)),
                _ => self.atom(atom, false),
            };
        };
        match atom {
            Atom::Test { probe, holds } => match probe.test.asks {
                Asks::Held(comparison, constant) if *holds && probe.test.window == Window::NOW => {
                    let number = Quantity::Number(probe.types()[0], probe.args);
                    self.missed(&number, value, comparison, &constant.to_string())
                }
                _ => format!("{}, and is {value} now", self.atom(atom, false)),
            },
            Atom::Compare {
                left,
                comparison,
                right,
                constant,
            } => {
                let wanted = match (right, other) {
                    (None, _) => constant.to_string(),
                    (Some(right), Some(other)) => {
                        format!("{} ({other}){}", self.quantity(right), shifted(*constant))
                    }
                    (Some(right), None) => return format!("{} has no value", self.quantity(right)),
                };
                self.missed(left, value, *comparison, &wanted)
            }
            _ => self.atom(atom, false),
        }
    }

    /// "Ann's warmth toward Bob is 50, and needs to be above 60".
    fn missed(&self, left: &Quantity, value: i64, comparison: Comparison, wanted: &str) -> String {
        let needs = match (left, comparison) {
            (_, Comparison::Equal) => String::new(),
            (Quantity::Count(_) | Quantity::Times(..), _) | (_, Comparison::Unequal) => {
                format!("{} ", counted(comparison))
            }
            _ => compared(comparison).to_owned(),
        };
        let left = self.quantity(left);
        format!("{left} is {value}, and needs to be {needs}{wanted}")
    }
}
