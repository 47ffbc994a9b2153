//! Roles that an action uses but no condition fills.
//!
//! Ensemble fills a role only for the conditions of an action or of one above it. An unfilled role
//! matches anybody in an influence rule, and is nobody in an effect.

use std::collections::BTreeSet;

use super::{
    super::predicate::{Phrase, distinct},
    Action, PAIR,
};

/// On how many of the paths from a root to an action a role is filled.
enum Filled {
    Always,
    Sometimes,
    Never,
}

pub(super) fn settle(actions: &mut [Action]) {
    for at in 0..actions.len() {
        let roles: Vec<String> = distinct(actions[at].phrases().flat_map(Phrase::roles))
            .into_iter()
            .filter(|role| !PAIR.contains(role))
            .map(str::to_owned)
            .collect();
        for role in roles {
            match how_filled(actions, at, &role) {
                Filled::Always => {}
                Filled::Sometimes => actions[at].item.note(format!(
                    "only some paths to this action fill `{role}`; on the others, took it as any \
                     third person"
                )),
                Filled::Never => release(&mut actions[at], &role),
            }
        }
    }
}

/// Climbs from an action until each path meets a condition that names the role, or a root.
fn how_filled(actions: &[Action], at: usize, role: &str) -> Filled {
    let mut meets_condition = false;
    let mut meets_root = false;
    let mut seen = BTreeSet::from([at]);
    let mut pending = vec![at];
    while let Some(next) = pending.pop() {
        let action = &actions[next];
        if action.fills(role) {
            meets_condition = true;
            continue;
        }
        meets_root |= action.item.get("intent").is_some();
        for &parent in &action.parents {
            if seen.insert(parent) {
                pending.push(parent);
            }
        }
    }

    match (meets_condition, meets_root) {
        (_, false) => Filled::Always,
        (true, true) => Filled::Sometimes,
        (false, true) => Filled::Never,
    }
}

/// Frees an action of the need for someone to fill a role.
fn release(action: &mut Action, role: &str) {
    action.rules.retain_mut(|rule| {
        for condition in &mut rule.conditions {
            if !condition.names(role) {
                continue;
            }
            if let Err(cause) = condition.open_to_anybody(role) {
                rule.item.note(format!(
                    "left out a rule: nothing fills `{role}`, and {cause}"
                ));
                return false;
            }
            rule.item.note(format!(
                "no condition of this action or one above it fills `{role}`; as in Ensemble, it \
                 is anybody, in each of the rule's conditions separately"
            ));
        }
        true
    });

    if let Some(effects) = &mut action.effects
        && effects.iter().any(|effect| effect.names(role))
    {
        effects.retain(|effect| !effect.names(role));
        action.item.note(format!(
            "left out the effects on `{role}`: no condition of this action or one above it fills \
             that role, so in Ensemble it is nobody"
        ));
    }
}
