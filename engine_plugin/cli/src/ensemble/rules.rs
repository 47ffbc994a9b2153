//! Ensemble's volition and trigger rules.

use std::collections::{BTreeMap, BTreeSet};

use cif_core::{limits, syntax::Node};

use super::{
    Output,
    json::Item,
    literal, map,
    predicate::{self, Phrase, RoleNames, distinct},
    schema::Schema,
};

pub(super) fn convert(roots: &[Item], schema: &Schema, output: &mut Output) {
    let mut names = BTreeSet::new();
    for (at, root) in roots.iter().enumerate() {
        if let Some(inactive) = root.get("inactiveRules") {
            inactive.note("left out: these rules are switched off");
        }
        let kind = root.text_at("type").map(|kind| kind.to_lowercase());
        for rule in root.list("rules") {
            let weighs = rule.list("effects").iter().any(|effect| {
                effect
                    .any(&["weight", "intentType", "intentDirection"])
                    .is_some()
            });
            if kind.as_deref() == Some("volition") || (kind.as_deref() != Some("trigger") && weighs)
            {
                volition(schema, &rule)
                    .into_iter()
                    .flatten()
                    .for_each(|node| output.push("rules", root, node));
            } else if let Some(node) = trigger(schema, &rule, &mut names) {
                // Triggers run in order of path, so the folder's files keep the order of their sources.
                output
                    .0
                    .entry(format!("triggers/{at:03}_{}.ron", root.file_stem()))
                    .or_default()
                    .push(node);
            }
        }
    }
}

/// Names the roles that have no name yet, marking those that the rule mentions once as "anyone".
fn name_roles(rule: &Item, mentions: &[&str], names: &mut RoleNames) -> Option<()> {
    for role in distinct(mentions.iter().copied()) {
        names.add(
            role,
            if mentions.iter().filter(|&&other| other == role).count() == 1 {
                "_"
            } else {
                ""
            },
        );
    }
    if names.0.len() < limits::ROLES {
        Some(())
    } else {
        rule.skip("a rule", "it has too many roles")
    }
}

/// One rule for each pair of decider and other that the effects name.
fn volition(schema: &Schema, rule: &Item) -> Option<Vec<Node>> {
    let conditions = predicate::conditions(schema, rule, "a rule")?;
    let effects = rule.list("effects");
    let mut wishes: BTreeMap<(String, Option<String>), BTreeMap<String, i32>> = BTreeMap::new();
    for effect in &effects {
        let wish = predicate::intent(schema, effect).and_then(|(intent, solo)| {
            let first = effect
                .text_at("first")
                .ok_or("it doesn't say whose wish it is")?;
            let second = (!solo).then(|| {
                effect
                    .text_at("second")
                    .filter(|second| *second != first)
                    .ok_or("it doesn't say toward whom")
            });
            Ok((
                (first, second.transpose()?),
                intent,
                predicate::weight(effect)?,
            ))
        });
        if let Some((pair, intent, weight)) =
            wish.map_or_else(|cause| effect.skip("an effect", cause), Some)
        {
            let sum = wishes.entry(pair).or_default().entry(intent).or_default();
            *sum = (*sum + weight).clamp(-limits::WEIGHT, limits::WEIGHT);
        }
    }
    if wishes.is_empty() {
        return rule.skip("a rule", "it has no effects to carry over");
    }
    let wishers: Vec<String> = effects
        .iter()
        .flat_map(|effect| [effect.text_at("first"), effect.text_at("second")])
        .flatten()
        .collect();
    let tested: Vec<&str> = conditions.iter().flat_map(Phrase::roles).collect();
    let node = |((first, second), wants): ((String, Option<String>), BTreeMap<String, i32>)| {
        let mut names = RoleNames(
            [(first, "i".to_owned())]
                .into_iter()
                .chain(second.map(|second| (second, "r".to_owned())))
                .collect(),
        );
        let unbound = distinct(
            wishers
                .iter()
                .map(String::as_str)
                .filter(|role| !tested.contains(role) && !names.0.contains_key(*role)),
        );
        name_roles(rule, &[&tested[..], &unbound].concat(), &mut names)?;
        let node = Node::record("Rule").with(
            "when",
            Node::texts(predicate::when(&conditions, &unbound, &names)),
        );
        let node = match wants.first_key_value().filter(|_| wants.len() == 1) {
            Some((intent, &weight)) => node
                .with("wants", Node::text(intent))
                .with("weight", Node::number(weight)),
            None => node.with("wants", map(wants)),
        };
        Some(node.with("why", rule.text_at("name").as_deref().map(literal)))
    };
    wishes.into_iter().map(node).collect()
}

fn trigger(schema: &Schema, rule: &Item, taken: &mut BTreeSet<String>) -> Option<Node> {
    let (conditions, effects) = (
        predicate::conditions(schema, rule, "a trigger")?,
        predicate::effects(schema, &rule.list("effects")),
    );
    if effects.is_empty() {
        return rule.skip("a trigger", "it has no effects to carry over");
    }
    let tested: Vec<&str> = conditions.iter().flat_map(Phrase::roles).collect();
    let unbound = distinct(
        effects
            .iter()
            .flat_map(Phrase::roles)
            .filter(|role| !tested.contains(role)),
    );
    let (mentions, mut names) = (
        tested
            .iter()
            .copied()
            .chain(effects.iter().flat_map(Phrase::roles))
            .chain(unbound.iter().copied())
            .collect::<Vec<&str>>(),
        RoleNames::default(),
    );
    name_roles(rule, &mentions, &mut names)?;
    let given = rule.text_at("name").unwrap_or_else(|| "Trigger".to_owned());
    let name = (1..)
        .map(|copy| {
            if copy == 1 {
                given.clone()
            } else {
                format!("{given} ({copy})")
            }
        })
        .find(|name| taken.insert(cif_core::Name::from(name.as_str()).to_string()))?;
    // Ordered conditions move to the end of the list, which would change the order of firing.
    let order = predicate::is_ordered(&conditions)
        .then(|| Node::texts(distinct(mentions).into_iter().map(|role| &names.0[role])));
    let node = Node::record("Trigger")
        .with("name", Node::text(name))
        .with("roles", order);
    Some(
        node.with(
            "when",
            Node::texts(predicate::when(&conditions, &unbound, &names)),
        )
        .with(
            "then",
            Node::texts(effects.iter().map(|effect| effect.write(&names))),
        ),
    )
}
