//! Builds Ensemble's JSON, and asks what its import does.

use serde_json::{Value, json};

use super::{CAST, SCHEMA};
use crate::harness::Desk;

/// A world that has been imported and passes `cif check`.
pub(super) struct Import {
    pub(super) desk: Desk,
    /// Each as `place: note`.
    pub(super) notes: Vec<String>,
}

impl Import {
    /// Imports `files` beside the default schema and cast, which they may replace.
    #[track_caller]
    pub(super) fn of(files: &[(&str, String)]) -> Self {
        let desk = Desk::with(&[("in/schema.json", SCHEMA), ("in/cast.json", CAST)]);
        for (path, text) in files {
            desk.write(&format!("in/{path}"), text);
        }
        let report = desk
            .cif("import ensemble in --out w --json")
            .exits(0)
            .json();
        desk.cif("check w").exits(0);

        let mut notes = Vec::new();
        for entry in list(&report["notes"]) {
            let place = text(&entry["place"]);
            notes.push(format!("{place}: {}", text(&entry["note"])));
        }
        Self { desk, notes }
    }

    /// Expects one note to hold all of `parts`.
    #[track_caller]
    pub(super) fn says(&self, parts: &[&str]) {
        let fits = |note: &String| parts.iter().all(|&part| note.contains(part));
        let notes = &self.notes;
        assert!(notes.iter().any(fits), "expected {parts:?} in {notes:#?}");
    }

    /// The sum of Ann's volitions toward Ben.
    pub(super) fn volition(&self) -> i64 {
        let answers = self.desk.ask(r#"{"op": "volitions"}"#);
        list(&answers[0]["volitions"])
            .iter()
            .filter(|row| row[3] == "ann" && row[4] == "ben")
            .filter_map(|row| row[5].as_i64())
            .sum()
    }

    /// The score of each exchange that Ann can offer Ben.
    pub(super) fn offers(&self) -> Vec<i64> {
        let request = r#"{"op": "offers", "initiator": "ann", "responder": "ben"}"#;
        let answers = self.desk.ask(request);
        list(&answers[0]["offers"])
            .iter()
            .filter_map(|offer| offer["score"].as_i64())
            .collect()
    }

    /// The outcomes when Ann plays `Chat` with Ben at each of three steps.
    pub(super) fn outcomes(&self) -> Vec<String> {
        let play = r#"{"op": "play", "initiator": "ann", "responder": "ben", "exchange": "Chat"}"#;
        let turn = [play, r#"{"op": "next"}"#, ""].join("\n");
        let answers = self.desk.ask(&turn.repeat(3));
        answers
            .iter()
            .filter_map(|answer| answer["played"][0]["cause"]["outcome"].as_str())
            .map(str::to_owned)
            .collect()
    }
}

/// `object` with the fields of `more` added or replaced.
pub(super) fn with(mut object: Value, more: Value) -> Value {
    for (key, value) in more.as_object().expect("there should be fields to add") {
        object[key.as_str()] = value.clone();
    }
    object
}

pub(super) fn flag(kind: &str, who: &str) -> Value {
    let category = if kind == "glum" { "mood" } else { "trait" };
    json!({"category": category, "type": kind, "first": who, "value": true})
}

pub(super) fn trust(first: &str, second: &str) -> Value {
    json!({"category": "feeling", "type": "trust", "first": first, "second": second})
}

/// A rule that makes `x` want to raise their trust in `y`.
pub(super) fn wish(weight: i32, conditions: &[Value]) -> Value {
    let effect = with(
        trust("x", "y"),
        json!({"weight": weight, "intentType": true}),
    );
    json!({"name": "Wish", "conditions": conditions, "effects": [effect]})
}

pub(super) fn rule_set(kind: &str, rule: Value) -> String {
    json!({"type": kind, "rules": [rule]}).to_string()
}

/// The action `Chat`, with the intent to raise trust.
pub(super) fn root(leads_to: &[&str]) -> Value {
    let intent = with(trust("initiator", "responder"), json!({"intentType": true}));
    json!({"name": "Chat", "intent": intent, "leadsTo": leads_to})
}

pub(super) fn outcome(name: &str, more: Value) -> Value {
    with(json!({"name": name, "effects": []}), more)
}

pub(super) fn actions(all: &[Value]) -> (&'static str, String) {
    ("actions.json", json!({"actions": all}).to_string())
}

/// One fact at each of these positions, in a story that starts at `now`.
pub(super) fn history(facts: &[(i32, Value)], now: i32) -> (&'static str, String) {
    let mut steps = Vec::new();
    for position in 0..=now {
        let here = facts.iter().filter(|(at, _)| *at == position);
        let data: Vec<&Value> = here.map(|(_, fact)| fact).collect();
        steps.push(json!({"pos": position, "data": data}));
    }
    ("history.json", json!({"history": steps}).to_string())
}

fn list(value: &Value) -> &[Value] {
    value.as_array().expect("the answer should hold a list")
}

fn text(value: &Value) -> &str {
    value.as_str().expect("the answer should hold text")
}
