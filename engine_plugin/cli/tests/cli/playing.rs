//! `cif simulate`, `cif solve`, `cif replay` and `cif bench`.

use serde_json::json;

use crate::harness::{Desk, WORLD, crowd, world_with};

#[test]
fn a_simulation_follows_its_seed() {
    let desk = Desk::with_world(WORLD);
    let story = |seed: u32| {
        desk.cif(&format!("simulate w --turns 30 --seed {seed} --json"))
            .exits(0)
            .json()
    };
    assert_eq!(story(1)["turns"].as_array().map(Vec::len), Some(30));
    assert_eq!(story(1), story(1));
    assert_ne!(story(1), story(2));
}

#[test]
fn many_runs_report_what_never_happened() {
    let desk = Desk::with_world(WORLD);
    let report = desk
        .cif("simulate w --turns 5 --runs 4 --json")
        .exits(0)
        .json();
    assert_eq!(
        json!([report["runs"], report["played"], report["accepted"]]),
        json!([4, 20, 20])
    );
    assert_eq!(report["rules_never_fired"][0]["file"], "world.ron");
    assert_eq!(report["rules_never_fired"][0]["line"], 9);
    assert!(
        report["outcomes_never_seen"]
            .as_array()
            .unwrap()
            .contains(&json!({"exchange": "Chat", "outcome": "snubs"}))
    );
    let quiet = desk
        .cif("simulate w --turns 5 --runs 4 --quiet")
        .exits(0)
        .prints("of 4 runs differ");
    assert!(
        !quiet.out.contains("never") && quiet.err.is_empty(),
        "{quiet:?}"
    );
}

#[test]
fn a_solved_line_replays_to_its_ending() {
    let desk = Desk::with_world(WORLD);
    desk.cif("solve w --runs 5 --save lines")
        .exits(0)
        .prints("picnic, goal friend: 2 turns");
    desk.cif("replay w lines/picnic/goal-friend.ron")
        .exits(0)
        .prints("Fine weather")
        .prints("Goals met: friend");
    for ending in ["shared", "alone"] {
        let replayed = desk
            .cif(&format!("replay w lines/picnic/ending-{ending}.ron --json"))
            .exits(0)
            .json();
        assert_eq!(replayed["ending"], ending);
    }
}

#[test]
fn a_goal_out_of_reach_fails() {
    let desk = Desk::with_world(&WORLD.replace("turns: 2", "turns: 1"));
    desk.cif("solve w --runs 5")
        .exits(1)
        .prints("goal friend: UNSOLVED");
    assert_eq!(
        desk.cif("solve w --runs 5 --json").exits(1).json()["solved"],
        false
    );
    desk.cif("solve w --story picnik")
        .exits(1)
        .complains("`picnic`");
}

#[test]
fn a_trace_that_does_not_fit_names_its_move() {
    let desk = Desk::with_world(WORLD);
    desk.write(
        "old.ron",
        r#"(story: Some("picnic"), seed: 0, moves: [Play((initiator: "ada", responder: "bo", exchange: "Duel"))])"#,
    );
    desk.cif("replay w old.ron")
        .exits(1)
        .complains("move 1 of old.ron")
        .complains("`Duel`");
    desk.write("cut.ron", "(story:");
    desk.cif("replay w cut.ron")
        .exits(1)
        .complains("cut.ron:1:");
    desk.cif("replay w missing.ron")
        .exits(1)
        .complains("can't read missing.ron");
}

#[test]
fn bench_reports_each_figure_and_a_checksum() {
    let report = Desk::with_world(WORLD)
        .cif("bench w --json")
        .exits(0)
        .json();
    for figure in [
        "scratch",
        "plain",
        "turn",
        "one_initiator",
        "clone",
        "round",
        "round_two_threads",
        "compile",
    ] {
        assert!(
            report[format!("{figure}_us")].is_number(),
            "{figure} in {report}"
        );
    }
    assert_eq!(report["total"], 2 * (2 - 3));
    assert_eq!(report["characters"], 2);
    assert_eq!(report["costliest_rules"].as_array().map(Vec::len), Some(3));
    assert_eq!(report["growing_rules"], json!([]));
}

#[test]
fn bench_lists_the_rules_that_grow_with_the_cast_worst_first() {
    let rule =
        |when: &str| format!("Rule(when: [{when:?}], wants: \"raise warmth\", weight: 1),\n");
    let squares = rule("shy(_x) and shy(_y)").repeat(11);
    let cube = rule("shy(_x) and shy(_y) and shy(_z)");
    let desk = Desk::with_world(WORLD);
    desk.write("w/crowd.ron", &format!("[\n{squares}{cube}]"));

    let entry =
        |line: u32, degree: u32| json!({"file": "crowd.ron", "line": line, "degree": degree});
    let mut expected = vec![entry(13, 3)];
    expected.extend((2..=12).map(|line| entry(line, 2)));
    let report = desk.cif("bench w --json").exits(0).json();
    assert_eq!(report["growing_rules"], json!(expected));

    let run = desk.cif("bench w").exits(0);
    let listed: Vec<&str> = run
        .out
        .lines()
        .skip_while(|line| !line.contains("grows with the cast"))
        .skip(1)
        .map(str::trim)
        .collect();
    assert_eq!(listed.len(), 11, "{run:?}");
    assert_eq!(listed[0], "cast^3  crowd.ron:13:1");
    assert_eq!(listed[9], "cast^2  crowd.ron:10:1");
    assert_eq!(listed[10], "and 2 more");
}

#[test]
fn bench_says_nothing_of_growth_where_there_is_none() {
    let run = Desk::with_world(WORLD)
        .cif("bench w")
        .exits(0)
        .prints("The costliest rules");
    assert!(!run.out.contains("grows with the cast"), "{run:?}");
}

#[test]
fn a_seed_draws_the_cast_that_it_always_has() {
    let desk = Desk::with_world(&crowd(200));
    for (seed, pair) in [(0, "p104 → p81"), (1, "p71 → p191"), (2, "p83 → p186")] {
        desk.cif(&format!("simulate w --cast 2 --turns 1 --seed {seed}"))
            .exits(0)
            .prints(pair);
    }
}

#[test]
fn an_autonomous_simulation_lets_everyone_act_in_each_turn_by_its_seed() {
    let desk = Desk::with_world(&crowd(4));
    let story = |seed: u32| {
        let command = format!("simulate w --autonomous --turns 5 --seed {seed} --json");
        desk.cif(&command).exits(0).json()
    };

    let first = story(1);
    let turns = first["turns"].as_array().unwrap().iter();
    let played: Vec<usize> = turns
        .map(|turn| turn["played"].as_array().unwrap().len())
        .collect();
    assert_eq!(played, [3; 5], "six make three pairs");
    assert_eq!(story(1), first);
    assert_ne!(story(2), first);
}

#[test]
fn only_an_autonomous_simulation_holds_conversations() {
    let toast = r#"Conversation(
        name: "Toast", roles: [(id: "host", rules: [(weight: 5)]), "guest"],
        in_turn: [(name: "raise", scene: [Say(host, "To absent friends.")]), "drink"],
    ),"#;
    let desk = Desk::with_world(&world_with([toast.to_owned()]));
    desk.cif("simulate w --autonomous --turns 1")
        .exits(0)
        .prints("Ada: To absent friends.");

    let drawn = desk.cif("simulate w --turns 5").exits(0);
    assert!(!drawn.out.contains("absent friends"), "{drawn:?}");
}

#[test]
fn an_autonomous_turn_in_which_nobody_wants_anything_says_so() {
    let desk = Desk::with_world(&WORLD.replace("weight: 2", "weight: -2"));
    desk.cif("simulate w --autonomous --turns 1")
        .exits(0)
        .prints("1. Nobody does anything.");
}

#[test]
fn many_autonomous_runs_count_every_exchange_and_the_rules_behind_them() {
    let report = Desk::with_world(&crowd(4))
        .cif("simulate w --autonomous --turns 5 --runs 4 --json")
        .exits(0)
        .json();
    assert_eq!(report["played"], 3 * 5 * 4);
    assert_eq!(report["idle_turns"], 0);

    let idle = report["rules_never_fired"].as_array().unwrap();
    let lines = idle.iter().map(|rule| rule["line"].as_u64().unwrap());
    assert_eq!(
        Vec::from_iter(lines),
        [9, 19],
        "nobody is proud or makes a friend"
    );
}
