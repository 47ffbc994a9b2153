//! `cif new`, `cif check` and `cif test`, and the exit codes.

use serde_json::json;

use crate::harness::{Desk, WORLD};

#[test]
fn a_new_world_is_clean_and_plays_at_once() {
    let desk = Desk::with(&[]);
    desk.cif("new tea").exits(0);
    desk.cif("check tea --strict")
        .exits(0)
        .prints("0 errors, 0 warnings");
    desk.cif("test tea/world.ron").exits(0).prints("0 failed");
    desk.cif("simulate tea --turns 3")
        .exits(0)
        .prints("3. ")
        .prints("→");
}

#[test]
fn a_manifest_may_have_a_name_of_its_own() {
    let desk = Desk::with(&[("w/tea.world.ron", WORLD)]);
    desk.cif("check w").exits(0);
    desk.cif("check w/tea.world.ron").exits(0);
}

#[test]
fn new_leaves_an_occupied_folder_alone() {
    let desk = Desk::with_world("mine");
    desk.cif("new w").exits(1).complains("not empty");
    assert_eq!(desk.read("w/world.ron"), "mine");
}

#[test]
fn check_counts_what_the_world_holds() {
    let report = Desk::with_world(WORLD)
        .cif("check w --json")
        .exits(0)
        .json();
    for (key, count) in [
        ("characters", 2),
        ("exchanges", 2),
        ("influence_rules", 3),
        ("triggers", 1),
        ("scenes", 1),
        ("dialogue_words", 3),
    ] {
        assert_eq!(report[key], count, "{key}");
    }
    assert_eq!(report["ok"], true);
}

#[test]
fn warnings_fail_only_a_strict_check() {
    let desk = Desk::with_world(WORLD);
    desk.cif("check w")
        .exits(0)
        .prints("`proud`")
        .prints("0 errors, 1 warning");
    desk.cif("check w --strict").exits(1);
}

#[test]
fn bad_content_exits_with_1_and_gives_its_place() {
    let desk = Desk::with_world(WORLD);
    desk.write("w/more.ron", "[\n  Start([\"prowd(@bo)\"]),\n]");
    desk.cif("check w")
        .exits(1)
        .prints("more.ron:2:11")
        .prints("`proud`");
    let report = desk.cif("check w --json").exits(1).json();
    let error = &report["errors"][0];
    assert_eq!(
        json!([report["ok"], error["file"], error["line"], error["column"]]),
        json!([false, "more.ron", 2, 11])
    );
    for command in ["test", "console", "simulate", "solve", "bench"] {
        desk.cif(&format!("{command} w"))
            .exits(1)
            .complains("more.ron:2:11");
    }
    desk.cif("check nowhere").exits(1).complains("not a world");
}

#[test]
fn bad_usage_exits_with_2() {
    let desk = Desk::with_world(WORLD);
    for arguments in [
        "",
        "chek w",
        "check",
        "check w --loud",
        "simulate w --turns many",
        "simulate w --runs 0",
    ] {
        desk.cif(arguments).exits(2).complains("--help");
    }
}

#[test]
fn a_failing_scenario_names_its_step() {
    let desk = Desk::with_world(WORLD);
    desk.cif("test w").exits(0).prints("1 passed, 0 failed");
    desk.write(
        "w/tests.ron",
        r#"[
        Test(name: "Warmed up", steps: [
            Ranking("ada", "bo", ["Chat", "Invite"]), Given(["warmth(@bo, @ada) = 60"]),
            Play("ada", "bo", "Invite"), Wait(2), Expect(["friends(@ada, @bo)", "not shy(@ada)"]),
        ]),
        Test(name: "Wishful", steps: [
            Offered("ada", "bo", "Invite"),
            Verdict("ada", "bo", "Invite", Accept),
        ]),
    ]"#,
    );
    desk.cif("test w")
        .exits(1)
        .prints("FAILED  Wishful")
        .prints("2 passed, 1 failed");
    let report = desk.cif("test w --json").exits(1).json();
    assert_eq!(report["tests"][1]["failure"]["line"], 8);
}
