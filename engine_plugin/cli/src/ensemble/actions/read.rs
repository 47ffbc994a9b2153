//! Reads the actions, and links each to those that it leads to.

use std::collections::HashMap;

use cif_core::{Name, limits};

use super::{
    super::{
        json::Item,
        predicate::{self, Phrase, distinct},
        schema::Schema,
    },
    Action, Influence, MESSAGES, PAIR, TITLES,
};

/// With `TITLES` and `MESSAGES`. Ensemble's editor adds the last three for its own use.
const KEYS: [&str; 11] = [
    "name",
    "intent",
    "conditions",
    "influenceRules",
    "leadsTo",
    "effects",
    "isAccept",
    "salience",
    "id",
    "origin",
    "fileName",
];

/// Where each action stands in the list, or `None` if it was left out.
type Positions = HashMap<Name, Option<usize>>;

pub(super) fn read<'a>(roots: &[Item<'a>], schema: &Schema) -> Vec<Action<'a>> {
    let mut actions = Vec::new();
    let mut positions = Positions::new();
    for item in roots.iter().flat_map(|root| root.list("actions")) {
        item.note_other_keys(
            "an action",
            &[&KEYS[..], &TITLES[..], &MESSAGES[..]].concat(),
        );
        let Some(name) = item.text_at("name").map(Name::from) else {
            item.note("left out an action: it has no name");
            continue;
        };
        if positions.contains_key(&name) {
            item.note(format!(
                "left out an action: there is already one called `{name}`, and the first wins"
            ));
            continue;
        }

        let action = read_action(item, name.to_string(), schema);
        positions.insert(name, action.is_some().then_some(actions.len()));
        actions.extend(action);
    }

    link(&mut actions, &positions);
    actions
}

fn read_action<'a>(item: Item<'a>, name: String, schema: &Schema) -> Option<Action<'a>> {
    let what = format!("`{name}`");
    let conditions = predicate::conditions(schema, &item, &what)?;
    let rules = item
        .list("influenceRules")
        .into_iter()
        .filter_map(|rule| read_influence(rule, schema))
        .collect();
    let salience = item.get("salience").and_then(|salience| {
        salience
            .whole(limits::WEIGHT)
            .or_else(|| salience.skip("`salience`", "it should be a number"))
    });
    let action = Action {
        name,
        conditions,
        rules,
        effects: read_effects(&item, schema),
        accept: item.flag_at("isAccept"),
        salience,
        children: Vec::new(),
        parents: Vec::new(),
        item,
    };

    let roles = distinct(action.phrases().flat_map(Phrase::roles));
    if roles.len() + PAIR.len() > limits::ROLES {
        return action.item.skip(&what, "it has too many roles");
    }
    for role in roles {
        if let Some(near) = Name::nearest(role, PAIR).filter(|&near| near != role) {
            action.item.note(format!(
                "took `{role}` as a third role, as Ensemble does; did you mean `{near}`?"
            ));
        }
    }
    Some(action)
}

fn read_influence<'a>(item: Item<'a>, schema: &Schema) -> Option<Influence<'a>> {
    item.note_other_keys("an influence rule", &["name", "conditions", "weight"]);
    let weight = match predicate::weight(&item) {
        Ok(weight) => weight,
        Err(cause) => return item.skip("a rule", cause),
    };
    Some(Influence {
        conditions: predicate::conditions(schema, &item, "a rule")?,
        weight,
        item,
    })
}

/// Given both `effects` and `leadsTo`, Ensemble follows a root's links, and ends at any other.
fn read_effects(item: &Item, schema: &Schema) -> Option<Vec<Phrase>> {
    item.get("effects")?;
    let effects = item.list("effects");
    let is_root = item.get("intent").is_some();

    if is_root && !item.list("leadsTo").is_empty() {
        if !effects.is_empty() {
            let cause = "as in Ensemble, an action with an intent only leads to others";
            item.leave_out(&["effects"], cause);
        }
        return None;
    }
    if !is_root && item.get("leadsTo").is_some() {
        let cause = "as in Ensemble, an action with `effects` is an outcome";
        item.leave_out(&["leadsTo"], cause);
        if item.get("isAccept").is_none() {
            item.note(
                "took this as an acceptance; with `leadsTo` and no `isAccept`, Ensemble plays it \
                 on a rejection too",
            );
        }
    }
    Some(predicate::effects(schema, &effects))
}

fn link(actions: &mut [Action], positions: &Positions) {
    for at in 0..actions.len() {
        if actions[at].is_outcome() {
            continue;
        }
        for link in actions[at].item.list("leadsTo") {
            let name = Name::from(link.text().unwrap_or_default());
            match positions.get(&name) {
                Some(&Some(child)) if !actions[at].children.contains(&child) => {
                    actions[at].children.push(child);
                    actions[child].parents.push(at);
                }
                Some(_) => {}
                None => link.note(format!(
                    "left out a link: {}",
                    cif_core::Error::unknown("action", &name, positions.keys().map(Name::as_str))
                )),
            }
        }
    }
}
