//! Ensemble's volition and trigger rules.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use cif_core::{limits, syntax::Node};

use super::{
    Output,
    json::Item,
    literal, map,
    predicate::{self, Phrase, RoleNames, distinct},
    rule_set::{self, Kind},
    schema::Schema,
    when::{is_ordered, when},
};

/// Ensemble's editor adds the last two for its own use.
const KEYS: [&str; 5] = ["name", "conditions", "effects", "id", "origin"];

pub(super) fn convert(roots: &[Item], schema: &Schema, output: &mut Output) {
    let mut trigger_names = BTreeSet::new();
    let mut first_files = HashMap::new();
    // Triggers run in order of path, so their files are numbered in the order of their sources.
    let digits = roots.len().to_string().len().max(3);

    for (at, root) in roots.iter().enumerate() {
        if let Some(inactive) = root.get("inactiveRules") {
            inactive.note("left out: these rules are switched off");
        }
        for (kind, rule) in rule_set::rules(root) {
            match kind {
                Kind::Volition => {
                    for node in volition(schema, &rule).unwrap_or_default() {
                        note_if_copied(&rule, &node, &mut first_files);
                        output.push("rules", root, node);
                    }
                }
                Kind::Trigger => {
                    if let Some(node) = trigger(schema, &rule, &mut trigger_names) {
                        let path = format!("triggers/{at:0digits$}_{}.ron", root.file_stem());
                        output.0.entry(path).or_default().push(node);
                    }
                }
            }
        }
    }
}

/// A rule that another file has too is the sign of a backup whose name doesn't give it away.
fn note_if_copied(rule: &Item, node: &Node, first_files: &mut HashMap<String, String>) {
    let first: &str = first_files
        .entry(node.to_string())
        .or_insert_with(|| rule.file().to_owned());
    if first != rule.file() {
        rule.tally(format!(
            "{first} has this rule too, so it counts twice; is one file a copy of the other?"
        ));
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
    rule.note_other_keys("a volition rule", &KEYS);
    let conditions = predicate::conditions(schema, rule, "a rule")?;
    let effects = rule.list("effects");
    let mut wishes: BTreeMap<(String, Option<String>), BTreeMap<String, i32>> = BTreeMap::new();
    for effect in &effects {
        let keys = ["weight", "intentType", "intentDirection"];
        predicate::note_other_keys(effect, "a volition effect", &keys);
        let wish = predicate::intent(schema, effect).and_then(|(intent, solo)| {
            let first = effect
                .text_at("first")
                .ok_or("it doesn't say whose wish it is")?;
            if solo && effect.text_at("second").is_some_and(|it| it != first) {
                effect.note("this intent is about one person; took `second` as a third role");
            }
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
        let node =
            Node::record("Rule").with("when", Node::texts(when(&conditions, &unbound, &names)));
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
    rule.note_other_keys("a trigger", &[&KEYS[..], &["msg"][..]].concat());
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
    if name != given && rule.get("name").is_some() {
        rule.note(format!(
            "there is already a trigger called `{given}`; both fire, and this one is `{name}`"
        ));
    }
    // Ordered conditions move to the end of the list, which would change the order of firing.
    let order = is_ordered(&conditions)
        .then(|| Node::texts(distinct(mentions).into_iter().map(|role| &names.0[role])));
    let node = Node::record("Trigger")
        .with("name", Node::text(name))
        .with("roles", order);
    Some(
        node.with("when", Node::texts(when(&conditions, &unbound, &names)))
            .with(
                "then",
                Node::texts(effects.iter().map(|effect| effect.write(&names))),
            )
            .with("retold", rule.text_at("msg").as_deref().map(literal)),
    )
}
