//! The plain evaluator: nested loops that anyone can check against the language reference.

use super::{Binding, View, Visit};
use crate::{
    Step,
    rulebook::{
        logic::{Query, Test},
        rule::{Rule, Side},
    },
    society::{cast::Slot, track::Reading},
};

pub(super) fn volitions<'a>(
    view: &View,
    rules: impl Iterator<Item = &'a Rule>,
    pair: [Slot; 2],
    side: Side,
    out: &mut [i64],
) {
    out.fill(0);
    let binding = Binding::of(pair);
    for rule in rules {
        if rule.counts_for(side) && rule.solo == (pair[0] == pair[1]) {
            let times = view.times_counted(&rule.influence, &binding);
            for &(intent, weight) in &rule.wants {
                out[intent.0] += times * i64::from(weight);
            }
        }
    }
}

/// Tries every member in each free role from the `depth`th on. Returns whether to go on.
pub(super) fn search(
    view: &View,
    query: &Query,
    depth: usize,
    binding: &mut Binding,
    visit: &mut Visit,
) -> bool {
    if !view.spend(1) {
        return false;
    }
    let Some(&(role, sort)) = query.free.get(depth) else {
        return !query.atoms.iter().all(|atom| view.holds(atom, binding)) || visit(binding);
    };
    let earlier = query.free[..depth]
        .iter()
        .fold(query.apart, |roles, (role, _)| roles | 1 << role);
    view.society.cast.of_sort(sort).all(|candidate| {
        let taken = (0..)
            .zip(binding.0)
            .any(|(other, slot)| earlier & 1 << other != 0 && slot == candidate);
        binding.set(role, candidate);
        taken || search(view, query, depth + 1, binding, visit)
    })
}

pub(super) fn earliest(test: &Test, readings: &[Reading], first: Step, last: Step) -> Option<Step> {
    (first..=last).find(|&step| test.holds_at(readings, step))
}
