//! Reports, reactions, conversations and newcomers, in each command that shows them.

use serde_json::json;

use crate::harness::{Desk, world_with};

const MARKET: &str = r#"
    Flags(name: "deed", direction: Directed, duration: 0, types: ["stole"]),
    Character(id: "cy", name: "Cy", traits: ["proud"]),
    Cue(name: "point", roles: ["at"]),
    Template(id: "child", names: {"Mira": She}),
    Reaction(
        name: "Objects", to: "stole(thief, victim)", by: "friend", when: ["proud(friend)"],
        then: ["warmth(friend, thief) -= 10"], retold: "{friend} objected",
        scenes: [(name: "scolding", lines: [Say(friend, "{!point(thief)}Put that back.")])],
    ),
    Trigger(name: "Cools", edge: true, when: ["warmth(x, _) < 50"], then: ["shy(x)"]),
"#;

const TOAST: &str = r#"Conversation(
    name: "Toast", roles: [(id: "host", rules: [(weight: 5)]), "guest"],
    in_turn: [
        (name: "raise", scene: [Say(host, "To absent friends.")]),
        (name: "drink", scene: [Say(guest, "Cheers.")]),
    ],
),"#;

const THEFT: &str = "report theft: stole(a, b); by a=ada; about b=bo; seen by cy; private";

fn with(items: &str) -> Desk {
    Desk::with_world(&world_with([items.to_owned()]))
}

/// A world with a toast and no exchange.
fn party(guest: &str) -> Desk {
    Desk::with_world(&format!(
        r#"[World(format: 1), Character(id: "ada", name: "Ada"), {guest}, {TOAST}]"#
    ))
}

#[test]
fn a_reaction_shows_its_scene_before_the_trigger_that_it_sets_off() {
    with(MARKET)
        .feed("console w", &format!("{THEFT}\ntriggers"))
        .exits(0)
        .prints("Report: theft\n  * ")
        .prints("Reaction: Objects\n  Cy objected\n  Cy: Put that back. [point(at: Ada)]\n")
        .prints("fell by 10\nTrigger: Cools\n");
}

#[test]
fn a_private_report_reaches_only_its_witnesses() {
    let script = format!("{}\ntriggers", THEFT.replace("seen by cy; ", ""));
    let run = with(MARKET).feed("console w", &script).exits(0);
    assert!(!run.out.contains("Reaction"), "{run:?}");
}

#[test]
fn a_report_that_is_badly_written_says_how_to_write_one() {
    for line in [
        "report",
        "report stole(@ada, @bo)",
        "report theft; by ada",
        "report theft; loudly",
    ] {
        with(MARKET)
            .feed("console w", line)
            .exits(1)
            .complains("usage: report NAME");
    }
}

#[test]
fn value_prints_just_the_number() {
    let run = with("").feed("console w", "value warmth(@ada, @bo) - 60\nvalue 1 / step");
    assert_eq!(run.exits(0).out, "-10\nno value\n");
}

#[test]
fn those_who_come_and_go_are_shown() {
    let desk = with(MARKET);
    desk.feed("console w", "spawn CHILD")
        .exits(0)
        .prints("Mira (@")
        .prints(") joins");
    desk.feed("console w", "spawn chlid")
        .exits(1)
        .complains("did you mean `child`");
    desk.feed(
        "console w",
        "set spawn child as baby\nset not on_stage(@bo)",
    )
    .exits(0)
    .prints("* Mira joins")
    .prints("* Bo leaves the stage");
}

#[test]
fn an_effect_with_no_value_is_shown_as_skipped() {
    let effect = "warmth(@ada, @bo) += 1 / step";
    let desk = with("");
    desk.feed("console w", &format!("report windfall: {effect}"))
        .exits(0)
        .prints("\n  skipped: ");

    let request = json!({"op": "report", "name": "windfall", "effects": [effect]});
    assert!(desk.ask(&request.to_string())[0]["skipped"][0].is_string());
}

#[test]
fn the_protocol_reports_and_gives_reactions_with_their_cues() {
    let report = json!({
        "op": "report", "name": "theft", "effects": ["stole(a, b)"],
        "by": {"a": "ada"}, "about": {"b": "bo"}, "witnesses": ["cy"], "private": true,
    });
    let answers = with(MARKET).ask(&format!("{report}\n{}", json!({"op": "triggers"})));
    assert_eq!(
        answers[0]["cause"],
        json!({"kind": "Report", "name": "theft"})
    );

    let reaction = &answers[1]["reactions"][0];
    assert_eq!(
        reaction["cause"],
        json!({"kind": "Reaction", "name": "Objects"})
    );
    assert_eq!(reaction["scene"], "scolding");
    assert_eq!(
        reaction["lines"][0]["cues"],
        json!([{"name": "point", "roles": {"at": "ada"}, "numbers": {}}])
    );
    assert!(reaction["id"].as_i64() < answers[1]["triggered"][0]["id"].as_i64());
}

#[test]
fn the_protocol_spawns_and_works_out_values() {
    let answers = with(MARKET).ask(
        r#"{"op":"spawn","template":"child"}
        {"op":"value","expression":"warmth(x, @bo) + 1","roles":{"x":"mira"}}
        {"op":"value","expression":"1 / step"}
        {"op":"report","name":"exit","effects":["not on_stage(@bo)"]}
        {"op":"report","name":"dawn","witneses":["cy"]}"#,
    );
    assert_eq!(answers[0]["name"], "Mira");
    assert_eq!(answers[1], json!({"value": 51}));
    assert_eq!(answers[2], json!({"value": null}));
    assert_eq!(
        answers[3]["cast_changes"],
        json!([{"kind": "Exited", "member": "bo"}])
    );
    assert!(
        answers[4]["error"]
            .as_str()
            .unwrap()
            .contains("`witnesses`")
    );
}

#[test]
fn the_protocol_holds_a_conversation() {
    let answers = with(TOAST).ask(
        r#"{"op":"begin","conversation":"toast","participants":["ada","bo"]}
        {"op":"choices","member":"bo"}
        {"op":"speak","member":"ada","beat":"drink"}
        {"op":"speak","member":"ada","beat":"RAISE"}
        {"op":"interrupt","member":"bo"}
        {"op":"choices","member":"bo"}
        {"op":"undo"}
        {"op":"speak","member":"bo"}"#,
    );
    assert_eq!(answers[1]["chooser"], "ada");
    assert_eq!(answers[1]["choices"][0]["beat"], "raise");
    assert!(answers[2]["error"].is_string());
    assert_eq!(
        answers[3]["played"][0]["lines"][0]["text"],
        "To absent friends."
    );
    assert_eq!(answers[4], json!({"conversation": "Toast"}));
    assert_eq!(answers[5]["choices"], json!([]));
    assert_eq!(answers[7]["ended"], true);
}

#[test]
fn a_simulation_and_a_replay_show_reactions() {
    let desk = with(
        r#"Reaction(name: "Agrees", to: "played Chat(a, b)", by: "b", scene: [Say(b, "So it is.")]),
        Reaction(name: "Wakes", to: "reported dawn", then: ["proud(@bo)"]),"#,
    );
    desk.write(
        "trace.ron",
        r#"(story: Some("picnic"), seed: 0, moves: [Play((initiator: "ada", responder: "bo", exchange: "Chat"))])"#,
    );
    for command in ["simulate w --turns 1", "replay w trace.ron"] {
        desk.cif(command)
            .exits(0)
            .prints("Reaction: Agrees\n")
            .prints(": So it is.");
    }

    let story = desk.cif("simulate w --turns 1 --json").exits(0).json();
    assert_eq!(
        story["turns"][0]["reactions"][0]["lines"][0]["text"],
        "So it is."
    );
    let replayed = desk.cif("replay w trace.ron --json").exits(0).json();
    assert_eq!(replayed["reactions"][0]["lines"][0]["speaker"], "bo");

    desk.cif("simulate w --runs 2")
        .exits(0)
        .prints("never fired  reaction: Wakes")
        .prints("50% of 2 reactions fired");
}

#[test]
fn a_world_of_conversations_alone_plays_without_being_told_how() {
    party(r#"Character(id: "bo", name: "Bo")"#)
        .cif("simulate w --turns 2")
        .exits(0)
        .prints("Bo: Cheers.");
}

#[test]
fn a_conversation_that_waits_for_the_player_is_interrupted() {
    let run = party(r#"Character(id: "bo", name: "Bo", player: true)"#)
        .cif("simulate w --turns 4")
        .exits(0);
    assert!(
        run.out.matches("Ada: To absent friends.").count() > 1,
        "{run:?}"
    );
    assert!(!run.out.contains("Cheers"), "{run:?}");
}
