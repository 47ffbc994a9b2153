//! Ensemble's action trees.

mod nodes;
mod read;
mod roles;
mod salience;
mod trees;

use std::collections::BTreeSet;

use self::trees::Trees;
use super::{
    Output,
    json::Item,
    predicate::{self, Phrase},
    schema::Schema,
};

/// The roles that every action has.
const PAIR: [&str; 2] = ["initiator", "responder"];
/// Ensemble itself reads none of these texts: they are the custom of its examples.
const TITLES: [&str; 2] = ["displayName", "description"];
const MESSAGES: [&str; 2] = ["successMessage", "failMessage"];

struct Action<'a> {
    item: Item<'a>,
    name: String,
    conditions: Vec<Phrase>,
    rules: Vec<Influence<'a>>,
    /// Present on outcomes, which have no children.
    effects: Option<Vec<Phrase>>,
    accept: Option<bool>,
    salience: Option<i32>,
    children: Vec<usize>,
    parents: Vec<usize>,
}

/// One of an action's `influenceRules`.
struct Influence<'a> {
    item: Item<'a>,
    conditions: Vec<Phrase>,
    weight: i32,
}

pub(super) fn convert(roots: &[Item], schema: &Schema, output: &mut Output) {
    let mut actions = read::read(roots, schema);
    roles::settle(&mut actions);
    salience::fill_defaults(&mut actions);

    let mut trees = Trees::new(&actions, output);
    let mut intents = BTreeSet::new();
    for (at, action) in actions.iter().enumerate() {
        let Some(item) = action.item.get("intent") else {
            continue;
        };
        note_unused_parts(&item);
        match predicate::intent(schema, &item) {
            Ok((intent, _)) if intents.insert(intent.clone()) => _ = trees.root(at, &intent),
            Ok((intent, _)) => item.note(format!(
                "an earlier action already has the intent `{intent}`; as in Ensemble, the first \
                 wins"
            )),
            Err(cause) => item.note(format!("left out an intent: {cause}")),
        }
    }

    for (at, action) in actions.iter().enumerate() {
        if !trees.has_reached(at) {
            let note = format!("left out `{}`: no intent leads to it", action.name);
            action.item.note(note);
        }
    }
}

pub(super) fn use_salience(roots: &[Item]) -> bool {
    roots
        .iter()
        .flat_map(|root| root.list("actions"))
        .any(|action| action.get("salience").is_some())
}

fn note_unused_parts(intent: &Item) {
    predicate::note_other_keys(intent, "an intent", &predicate::DIRECTION);
    for (key, role) in ["first", "second"].into_iter().zip(PAIR) {
        if intent.text_at(key).is_some_and(|given| given != role) {
            intent.leave_out(&[key], &format!("as in Ensemble, it is always `{role}`"));
        }
    }
}

impl Action<'_> {
    fn is_outcome(&self) -> bool {
        self.effects.is_some()
    }

    fn rejects(&self) -> bool {
        self.accept == Some(false)
    }

    /// Whether its own conditions name a role.
    fn fills(&self, role: &str) -> bool {
        self.conditions.iter().any(|it| it.names(role))
    }

    fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        self.conditions
            .iter()
            .chain(self.rules.iter().flat_map(|rule| &rule.conditions))
            .chain(self.effects.iter().flatten())
    }

    fn skip_as_dead_end<T>(&self) -> Option<T> {
        let what = format!("`{}`", self.name);
        self.item.skip(&what, "it leads to no outcome")
    }
}
