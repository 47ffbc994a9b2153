//! `cif console`, typed and as JSON.

use serde_json::json;

use crate::harness::{Desk, WORLD};

#[test]
fn typed_commands_play_explain_and_undo() {
    let script = "why ADA bo chat\nplay ada bo chat\nfacts bo\nundo\nquery warmth(@bo, @ada) == 50\nquit\nstep 7\n";
    let run = Desk::with_world(WORLD).feed("console w", script).exits(0);
    let run = run
        .prints("+2  It passes the time")
        .prints("Ada: Fine weather, Bo.")
        .prints("warmth(@bo, @ada) = 60");
    assert!(run.out.ends_with("back at step 0\ntrue\n"), "{run:?}");
}

#[test]
fn a_mistyped_command_is_reported_and_the_next_one_runs() {
    let run = Desk::with_world(WORLD).feed("console w", "ofers ada bo\noffers ada\nstep\n");
    run.exits(1)
        .complains("did you mean `offers`")
        .complains("usage: offers A B")
        .prints("now at step 1");
}

#[test]
fn the_protocol_drives_a_story() {
    let answers = Desk::with_world(WORLD).ask(
        r#"{"op":"set","category":"Network","type":"WARMTH","first":"Bo","second":"ada","value":15,"operator":"+"}
        {"op":"volitions"}
        {"op":"actions","category":"bond","type":"friends","intentType":true,"initiator":"ada","responder":"bo"}
        {"op":"do","action":"yes","roles":{"initiator":"ada","responder":"bo"}}
        {"op":"query","conditions":"shy(x)"}
        {"op":"triggers"}
        {"op":"next"}
        {"op":"facts"}"#,
    );
    assert_eq!(answers[0], json!({}));
    assert_eq!(
        answers[1]["volitions"],
        json!([
            ["bond", "friends", true, "ada", "bo", -3],
            ["network", "warmth", true, "ada", "bo", 2],
            ["network", "warmth", true, "bo", "ada", 2],
        ])
    );
    assert_eq!(answers[2]["accepted"], true);
    assert_eq!(
        answers[4]["bindings"],
        json!([{"x": "ada"}]),
        "`do` should run no trigger"
    );
    assert_eq!(
        answers[7]["facts"],
        json!([
            ["bond", "friends", "ada", "bo", true],
            ["bond", "friends", "bo", "ada", true],
            ["network", "warmth", "bo", "ada", 65],
        ])
    );
}

#[test]
fn a_bad_request_gets_an_error_and_changes_nothing() {
    let answers = Desk::with_world(WORLD).ask(
        r#"not json
        {"op":"dance"}
        {"op":"set","type":"shy"}
        {"op":"set","type":"shy","first":"nobody"}
        {"op":"set","type":"shy","first":"bo","value":7}
        {"op":"set","type":"warmth","first":"bo","value":7}
        {"op":"set","type":"warmth","first":"bo","second":"ada","value":0.5}
        {"op":"do","action":"yes","roles":{}}
        {"op":"query","conditions":"shy("}
        {"op":"load","save":{}}
        {"op":"actions","type":"warmth","intentType":true,"initiator":"ada"}
        {"op":"undo"}
        {"op":"facts"}"#,
    );
    assert_eq!(answers.len(), 13);
    assert!(
        answers[..12]
            .iter()
            .all(|answer| answer["error"].is_string()),
        "{answers:?}"
    );
    assert_eq!(
        answers[12]["facts"],
        json!([["trait", "shy", "ada", null, true]])
    );
}

#[test]
fn a_save_loads_in_another_process_with_odd_names_intact() {
    let desk = Desk::with_world(WORLD);
    let saved = desk.ask(
        r#"{"op":"join","id":"odd","name":"{r}, \"Jr\""}
        {"op":"play","initiator":"ada","responder":"odd","exchange":"Chat"}
        {"op":"save"}"#,
    );
    assert_eq!(
        saved[1]["played"][0]["lines"][0]["text"],
        "Fine weather, {r}, \"Jr\"."
    );
    let (load, facts) = (
        json!({"op": "load", "save": saved[2]["save"]}),
        json!({"op": "facts"}),
    );
    let loaded = desk.ask(&format!("{load}\n{facts}\n{}", json!({"op": "cast"})));
    assert_eq!(
        loaded[2]["cast"][2],
        json!({"id": "odd", "name": "{r}, \"Jr\"", "kind": "Character", "on_stage": true})
    );
    assert_eq!(
        loaded[1]["facts"][1],
        json!(["network", "warmth", "odd", "ada", 60])
    );
}

#[test]
fn a_save_from_a_newer_version_says_so_whatever_else_it_holds() {
    let answers =
        Desk::with_world(WORLD).ask(r#"{"op":"load","save":{"conversations":7,"format":2}}"#);
    assert!(
        answers[0]["error"]
            .as_str()
            .unwrap()
            .contains("newer version"),
        "{answers:?}"
    );
}

#[test]
fn a_performance_has_the_documented_shape() {
    let answers = Desk::with_world(WORLD)
        .ask(r#"{"op":"play","initiator":"bo","responder":"ada","exchange":"Chat"}"#);
    let played = &answers[0]["played"][0];
    assert_eq!(
        played["cause"],
        json!({"kind": "Exchange", "name": "Chat", "outcome": "chats", "verdict": "Accept"})
    );
    assert_eq!(
        played["changes"],
        json!([{"key": "warmth", "first": "ada", "second": "bo", "from": 50, "to": 60}])
    );
    assert_eq!(
        played["response"]["reasons"],
        json!([{"weight": 2, "text": "It passes the time"}])
    );
    assert_eq!(played["roles"], json!({"i": "bo", "r": "ada"}));
}

#[test]
fn a_happening_lists_its_signals() {
    let world = r#"[
        World(format: 1),
        Character(id: "ada"),
        Signal(name: "cheer", roles: ["hero"], numbers: ["volume"]),
        Trigger(when: ["anyone(x)"], then: ["emit cheer(x, -2)"]),
    ]"#;
    let answers = Desk::with_world(world).ask(r#"{"op":"triggers"}"#);
    assert_eq!(
        answers[0]["triggered"][0]["signals"],
        json!([{"name": "cheer", "roles": {"hero": "ada"}, "numbers": {"volume": -2}}])
    );
}
