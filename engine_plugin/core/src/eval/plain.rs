//! The plain evaluator: nested loops that anyone can check against the language reference.

use smallvec::SmallVec;

use super::{
    binding::{Binding, Visit},
    timeline::holds_at,
    view::View,
};
use crate::{
    ids::Step,
    rulebook::{
        logic::{Query, Role, Roles, Test},
        rule::{Occasion, Rule},
    },
    state::{
        cast::{Pair, Slot},
        track::Reading,
    },
};

/// Writes what some rules add up to for each intent.
pub(super) fn volitions<'a>(
    view: &View,
    rules: impl Iterator<Item = &'a Rule>,
    pair: Pair,
    occasion: Occasion,
    out: &mut [i64],
) {
    out.fill(0);
    let binding = Binding::of(pair);
    let is_alone = pair[0] == pair[1];
    for rule in rules.filter(|rule| rule.counts_for(occasion) && rule.solo == is_alone) {
        let times = view.times_counted(&rule.influence, &binding);
        for &(intent, weight) in &rule.wants {
            out[intent.0] += times * i64::from(weight);
        }
    }
}

/// Tries every member in each free role, and visits the bindings for which all conditions hold.
pub(super) fn search(view: &View, query: &Query, binding: &Binding, visit: &mut Visit) {
    fill(view, query, 0, query.apart, *binding, visit);
}

/// Fills the free roles from the `depth`th on, with members who fill none of the `taken` roles.
/// Returns whether to go on.
fn fill(
    view: &View,
    query: &Query,
    depth: usize,
    taken: Roles,
    binding: Binding,
    visit: &mut Visit,
) -> bool {
    if !view.meter.spend(1) {
        return false;
    }
    let Some(&(role, sort)) = query.free.get(depth) else {
        let is_match = query.atoms.iter().all(|atom| view.holds(atom, &binding));
        return !is_match || visit(&binding);
    };
    let taken_roles = (0..Roles::BITS as Role).filter(|other| taken & 1 << other != 0);
    let others: SmallVec<[Slot; 8]> = taken_roles.map(|other| binding.get(other)).collect();
    for candidate in view
        .state
        .cast
        .of_sort(sort)
        .filter(|candidate| !others.contains(candidate))
    {
        let next = binding.with(role, candidate);
        if !fill(view, query, depth + 1, taken | 1 << role, next, visit) {
            return false;
        }
    }
    true
}

/// Tries every step in turn.
pub(super) fn earliest(test: &Test, readings: &[Reading], first: Step, last: Step) -> Option<Step> {
    (first..=last).find(|&step| holds_at(test, readings, step))
}
