//! Writes a list of conditions, with Ensemble's `order` among them.

use std::collections::BTreeMap;

use super::predicate::{Phrase, RoleNames};

/// A `when` list: plain conditions, then the ordered ones, then `anyone` for each role in `unbound`.
pub(super) fn when(conditions: &[Phrase], unbound: &[&str], names: &RoleNames) -> Vec<String> {
    let mut all = Vec::new();
    let mut groups = BTreeMap::<i32, Vec<&Phrase>>::new();
    for condition in conditions {
        match condition.order {
            Some(order) => groups.entry(order).or_default().push(condition),
            None => all.push(condition.write(names)),
        }
    }

    let groups: Vec<Vec<&Phrase>> = groups.into_values().collect();
    all.extend(in_order(&groups, names));
    all.extend(
        unbound
            .iter()
            .map(|&role| format!("anyone({})", names.0[role])),
    );
    all
}

pub(super) fn is_ordered(conditions: &[Phrase]) -> bool {
    conditions.iter().any(|condition| condition.order.is_some())
}

/// Ensemble looks for each group at a step after the one before it was set. A condition with no
/// window must hold now, but may have been set at any time.
fn in_order(groups: &[Vec<&Phrase>], names: &RoleNames) -> Vec<String> {
    let Some((last, earlier)) = groups.split_last() else {
        return Vec::new();
    };

    let mut all = Vec::new();
    if groups.iter().flatten().all(|it| it.is_about_now()) {
        // Every group is found at this step, so the earlier ones need only be older than it.
        for condition in earlier.iter().flatten() {
            let now = condition.write(names);
            all.push(format!("{now} and {now} 1 ago"));
        }
        all.extend(last.iter().map(|condition| condition.write(names)));
        return all;
    }

    let lasting = earlier.iter().flatten().filter(|it| it.is_about_now());
    all.extend(lasting.map(|condition| condition.write(names)));

    let mut steps = Vec::new();
    for group in earlier {
        steps.push(write_group(group, "ever", names));
    }
    steps.push(write_group(last, "within 0", names));
    all.push(format!("first {}", steps.join(" then ")));
    all
}

/// `window` goes to the members that have none.
fn write_group(group: &[&Phrase], window: &str, names: &RoleNames) -> String {
    let mut members = Vec::new();
    for condition in group {
        let text = condition.write(names);
        members.push(if condition.is_about_now() {
            format!("{text} {window}")
        } else {
            text
        });
    }
    members.join(" and ")
}
