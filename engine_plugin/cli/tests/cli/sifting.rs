//! `cif sift`, and the protocol's causes, storylines and plans.

use serde_json::json;

use crate::harness::{Desk, WORLD, world_with};

const TALES: &str = r#"
    Storyline(id: "small_talk", stages: [(id: "chat", on: "played Chat(a, b) accepted")]),
    Storyline(id: "thaw", title: "The Thaw", retold: "{a} won {b} over", stages: [
        (id: "chat", on: "played Chat(a, b) accepted"),
        (id: "bond", on: "played Invite(a, b) accepted and started friends(a, b)", says: "it paid off"),
    ]),
    Trigger(name: "Swells", edge: true, when: ["friends(@bo, _)"], then: ["proud(@bo)"], retold: "{@bo} swelled"),
    Storyline(id: "pride", stages: [
        (id: "bond", on: "played Invite(_, b) accepted"),
        (id: "swell", on: "started proud(b)", because: "bond"),
    ]),
    Ambition(id: "a_friend", when: ["shy(i)"], wants: ["friends(i, @bo)"], why: "{i} wants a friend"),
"#;

const TRACE: &str = r#"(format: 1, story: None, seed: 0, cast: ["ada", "bo"], moves: [
    Play((initiator: "ada", responder: "bo", exchange: "Chat")),
    Play((initiator: "ada", responder: "bo", exchange: "Chat")),
    Play((initiator: "ada", responder: "bo", exchange: "Invite")),
])"#;

fn desk() -> Desk {
    let desk = Desk::with_world(&world_with([TALES.to_owned()]));
    desk.write("trace.ron", TRACE);
    desk
}

#[test]
fn a_trace_is_told_as_prose_with_the_rarest_first() {
    let run = desk().cif("sift w --trace trace.ron").exits(0);
    let place = |text: &str| run.out.find(text).unwrap_or_else(|| panic!("{run:?}"));
    assert!(place("The Thaw (seed 0, steps 1 to 2)") < place("Small"));
    run.prints("Ada won Bo over")
        .prints("3 of 3 storylines turned up in 1 run, 4 times in all");
}

#[test]
fn the_json_has_each_match_with_its_roles_and_happenings() {
    let run = desk().cif("sift w --trace trace.ron --storyline thaw --json");
    let report = run.exits(0).json();
    assert_eq!(report["counts"], json!({"thaw": 1}));

    let found = &report["found"][0];
    assert_eq!(found["storyline"], "thaw");
    assert_eq!(found["roles"], json!({"a": "ada", "b": "bo"}));
    assert_eq!(found["happenings"][1]["cause"]["name"], "Invite");
    assert!(found["text"].as_str().unwrap().contains("t paid off"));
}

#[test]
fn runs_take_the_options_of_simulate_and_can_be_told_in_part() {
    let run = desk().cif("sift w --runs 3 --steps 8 --seed 5 --autonomous --most 1 --json");
    let report = run.exits(0).json();
    assert_eq!(report["runs"], 3);
    assert_eq!(report["counts"]["thaw"], 3);
    assert_eq!(report["found"].as_array().unwrap().len(), 3);
}

#[test]
fn what_cannot_be_sifted_is_named() {
    desk()
        .cif("sift w --storyline thaww")
        .exits(1)
        .complains("thaw`");
    desk().cif("sift w --trace trace.ron --runs 2").exits(2);
    Desk::with_world(WORLD)
        .cif("sift w")
        .exits(0)
        .prints("no `Storyline`");
}

#[test]
fn the_protocol_follows_a_plan_into_a_storyline_and_back_to_its_causes() {
    let answers = desk().ask(
        r#"{"op":"plan","member":"ada"}
        {"op":"why_no_storyline","storyline":"thaw","members":["ada"]}
        {"op":"play","initiator":"ada","responder":"bo","exchange":"Chat"}
        {"op":"play","initiator":"ada","responder":"bo","exchange":"Invite"}
        {"op":"triggers"}
        {"op":"origins","type":"proud","first":"bo"}
        {"op":"causes","happening":2,"depth":1}
        {"op":"consequences","happening":1}
        {"op":"storylines"}
        {"op":"causes","happening":77}"#,
    );
    let [
        plan,
        why_not,
        _,
        _,
        triggers,
        origins,
        causes,
        consequences,
        storylines,
        unknown,
    ] = &answers[..]
    else {
        panic!("{answers:#?}");
    };
    let moves = plan["plan"]["moves"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(moves.iter().map(|it| &it["exchange"])),
        ["Chat", "Invite"]
    );
    assert!(why_not["why"].as_str().unwrap().contains("played Chat"));

    let developments = triggers["storylines"].as_array().unwrap();
    let completed = developments
        .iter()
        .filter(|it| it["milestone"] == "completed");
    assert_eq!(
        Vec::from_iter(completed.map(|it| &it["storyline"])),
        ["small_talk", "thaw", "pride"]
    );
    assert_eq!(storylines["storylines"].as_array().unwrap().len(), 3);

    assert_eq!(origins["origins"][0]["id"], 2);
    assert_eq!(causes["links"][0]["cause"]["cause"]["name"], "Invite");
    assert_eq!(causes["links"][0]["basis"], "condition");
    assert_eq!(consequences["links"][0]["effect"]["text"], "Bo swelled");
    assert!(
        unknown["error"]
            .as_str()
            .unwrap()
            .contains("no happening 77")
    );
}
