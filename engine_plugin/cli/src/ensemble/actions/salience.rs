//! Ensemble's `salience`, which it adds to an outcome's score only to choose among siblings.
//!
//! Here salience just breaks ties. That is enough among outcomes that always score alike; where
//! influence rules tell them apart, the more salient need a head start in their scores.

use std::collections::HashMap;

use cif_core::limits;

use super::Action;

/// Gives Ensemble's default of 0 to the siblings of each action that has a salience. Left to
/// itself, the engine would count their conditions.
pub(super) fn fill_defaults(actions: &mut [Action]) {
    let mut siblings = Vec::new();
    for parent in &*actions {
        let children = &parent.children;
        if children.iter().any(|&at| actions[at].salience.is_some()) {
            siblings.extend_from_slice(children);
        }
    }
    for at in siblings {
        actions[at].salience.get_or_insert(0);
    }
}

/// The weight to add to each outcome of `parent` that needs one, so that they rank as in Ensemble.
pub(super) fn head_starts(actions: &[Action], parent: usize) -> HashMap<usize, i32> {
    let mut starts = HashMap::new();
    for rejects in [false, true] {
        let mut rivals: Vec<(i64, usize)> = Vec::new();
        for &at in &actions[parent].children {
            let action = &actions[at];
            if action.is_outcome() && action.rejects() == rejects {
                rivals.push((i64::from(action.salience.unwrap_or(0)), at));
            }
        }
        rivals.sort_unstable();

        let spread = spread(rivals.iter().map(|&(_, at)| &actions[at]));
        if spread == 0 {
            continue;
        }

        // A head start also lifts an outcome over the floor of 0, so it is kept small: one point
        // more than the rules can make up is as good as any number.
        let mut start = 0_i64;
        for pair in rivals.windows(2) {
            let (lower, _) = pair[0];
            let (salience, at) = pair[1];
            start += (salience - lower).min(spread + 1);
            if start > 0 {
                starts.insert(at, start.min(i64::from(limits::WEIGHT)) as i32);
            }
        }
    }
    starts
}

/// The most that influence rules can put between two of these outcomes.
fn spread<'r, 'a: 'r>(outcomes: impl Iterator<Item = &'r Action<'a>>) -> i64 {
    let mut highest = 0_i64;
    let mut lowest = 0_i64;
    for outcome in outcomes {
        let weights = outcome.rules.iter().map(|rule| i64::from(rule.weight));
        let gain: i64 = weights.clone().filter(|&weight| weight > 0).sum();
        let loss: i64 = weights.filter(|&weight| weight < 0).sum();
        highest = highest.max(gain);
        lowest = lowest.min(loss);
    }
    highest - lowest
}
