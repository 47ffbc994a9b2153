//! What the commands show of a world that is written for a host game.

use serde_json::{Value, json};

use crate::harness::{Desk, WORLD, world_with};

/// The second day's `start` does nothing, and the trace ends before the third.
const FAIR: &str = r#"
    Signal(name: "dawn", numbers: ["day"]),
    Signal(name: "blush", roles: ["who"]),
    Trigger(name: "Blush", edge: true, when: ["warmth(x, _) > 50"], then: ["emit blush(x)"]),
    Backstory(ago: 1, then: ["proud(@bo)"]),
    Story(id: "fair", endings: [(id: "home")], days: [
        (cast: ["ada", "bo"], turns: 1, start: ["emit dawn(1)"]),
        (cast: ["ada", "bo"], turns: 1),
        (cast: ["ada", "bo"], turns: 1, start: ["emit dawn(3)"]),
    ]),
"#;

const TRACE: &str = r#"(story: Some("fair"), seed: 0, moves: [
    EndDay, Play((initiator: "ada", responder: "bo", exchange: "Chat")),
])"#;

fn fair() -> Desk {
    let desk = Desk::with_world(&world_with([FAIR.to_owned()]));
    desk.write("trace.ron", TRACE);
    desk
}

/// The signals of each happening in a list.
fn signals(happenings: &Value) -> Value {
    let all = happenings.as_array().unwrap().iter();
    all.map(|happening| happening["signals"].clone()).collect()
}

#[test]
fn a_replay_prints_each_signal_once() {
    let run = fair()
        .cif("replay w trace.ron")
        .exits(0)
        .prints("Start of day 1\n  -> dawn(day: 1)\n")
        .prints("Trigger: Blush\n  -> blush(who: Bo)\n")
        .prints("Start of day 3\n  -> dawn(day: 3)\n");
    assert_eq!(run.out.matches("->").count(), 3, "{run:?}");
}

#[test]
fn a_replays_json_holds_the_signals_of_days_and_triggers() {
    let replayed = fair().cif("replay w trace.ron --json").exits(0).json();

    let dawn = |day: i32| json!({"name": "dawn", "roles": {}, "numbers": {"day": day}});
    assert_eq!(
        signals(&replayed["openings"]),
        json!([[dawn(1)], [dawn(3)]])
    );

    let blush = json!({"name": "blush", "roles": {"who": "bo"}, "numbers": {}});
    assert_eq!(signals(&replayed["triggered"]), json!([[blush]]));
    assert_eq!(signals(&replayed["played"]), json!([[]]));
}

#[test]
fn the_backstory_is_no_days_opening() {
    let desk = fair();
    desk.write(
        "trace.ron",
        r#"(story: Some("picnic"), seed: 0, moves: [])"#,
    );

    let replayed = desk.cif("replay w trace.ron --json").exits(0).json();
    assert_eq!(replayed["openings"], json!([]));
}

#[test]
fn an_autonomous_simulation_heads_each_beat_and_completion() {
    let toast = r#"Conversation(
        name: "Toast", roles: [(id: "host", rules: [(weight: 5)]), "guest"],
        in_turn: ["raise", "drink"], completion: (then: ["proud(host)"]),
    ),"#;
    Desk::with_world(&world_with([toast.to_owned()]))
        .cif("simulate w --autonomous --turns 2")
        .exits(0)
        .prints("1. Toast (raise): Ada\n")
        .prints("2. Toast (drink): Bo\nToast (completed): Ada, Bo\n  * ");
}

#[test]
fn a_named_manifest_beside_world_ron_is_told_which_is_the_manifest() {
    Desk::with(&[("m/world.ron", WORLD), ("m/a.world.ron", "[]")])
        .cif("check m/a.world.ron")
        .exits(1)
        .complains("the world.ron beside it is the manifest");
}
