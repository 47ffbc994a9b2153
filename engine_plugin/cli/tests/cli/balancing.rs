//! `cif simulate --until` and `--track`.

use serde_json::json;

use crate::harness::{Desk, Run, WORLD};

/// Each step's chat adds 10 to one of the two.
const ALL_WARMTH: &str = "warmth(@ada, @bo) + warmth(@bo, @ada)";

fn simulate(options: &str, measures: &[&str]) -> Run {
    let desk = Desk::with_world(WORLD);
    Run::of(
        desk.command(&format!("simulate w {options}"))
            .args(measures),
    )
}

#[test]
fn until_says_how_many_steps_it_took() {
    simulate("--runs 4", &["--until", "step >= 3"])
        .exits(0)
        .prints("4 runs got there, 0 never did")
        .prints("min 3, q1 3, median 3, q3 3, max 3, mean 3.0")
        .prints("  3 |####");
}

#[test]
fn runs_that_never_get_there_are_counted() {
    let run = simulate("--runs 4 --steps 2 --json", &["--until", "proud(x)"]);
    assert_eq!(
        run.exits(0).json()["until"],
        json!({"conditions": "proud(x)", "reached": 0, "never": 4, "spread": null, "histogram": []})
    );
}

#[test]
fn each_run_takes_the_next_seed() {
    let total = |options: &str| {
        let run = simulate(options, &["--json", "--until", "warmth(@ada, @bo) >= 80"]);
        let until = run.exits(0).json()["until"].clone();
        until["spread"]["mean"].as_f64().unwrap() * until["reached"].as_f64().unwrap()
    };
    let apart = total("--turns 60 --seed 5") + total("--turns 60 --seed 6");
    assert_eq!(total("--turns 60 --seed 5 --runs 2"), apart);
}

#[test]
fn tracks_go_on_to_the_last_step_and_count_runs_with_no_value() {
    let measures = [
        "--until",
        "step >= 1",
        "--track",
        ALL_WARMTH,
        "--track",
        "10 / (step - 2)",
    ];
    let found = simulate("--runs 3 --turns 4 --json", &measures)
        .exits(0)
        .json();

    let warmth = &found["tracks"][0];
    assert_eq!(warmth["steps"][0]["spread"]["median"], 100);
    assert_eq!(
        warmth["histogram"],
        json!([{"from": 140, "to": 140, "runs": 3}])
    );
    assert_eq!(
        found["tracks"][1]["steps"][2],
        json!({"step": 2, "no_value": 3, "spread": null})
    );
}

#[test]
fn a_long_run_gets_a_short_table() {
    let run = simulate("--runs 2 --turns 95", &["--track", "step"])
        .exits(0)
        .prints("no value")
        .prints("At step 95:");
    assert!(run.out.lines().count() < 20, "{run:?}");
}

#[test]
fn csv_guards_text_and_leaves_numbers_alone() {
    let measures = ["--until", "friends(x, y)", "--track", "-5 + step"];
    assert_eq!(
        simulate("--runs 2 --turns 1 --csv", &measures).exits(0).out,
        "measure,text,step,runs,missing,min,q1,median,q3,max,mean\n\
         until,\"friends(x, y)\",,0,2,,,,,,\n\
         track,'-5 + step,0,2,0,-5,-5,-5,-5,-5,-5.00\n\
         track,'-5 + step,1,2,0,-4,-4,-4,-4,-4,-4.00\n"
    );
}

#[test]
fn csv_needs_something_to_measure_and_no_json() {
    simulate("--csv", &[]).exits(2);
    simulate("--csv --json", &["--track", "step"]).exits(2);
}

#[test]
fn a_mistake_is_reported_before_any_run() {
    for measures in [["--until", "prowd(x)"], ["--track", "count(x: prowd(x))"]] {
        let run = simulate("--runs 100000 --turns 100", &measures)
            .exits(1)
            .complains("`proud`");
        assert!(
            run.out.is_empty() && !run.err.contains("error: error"),
            "{run:?}"
        );
    }
}

#[test]
fn too_much_work_is_refused() {
    simulate("--runs 1000000 --turns 11", &["--track", "step"])
        .exits(1)
        .complains("at most 10000000");
    simulate("--turns 100001", &["--until", "proud(x)"])
        .exits(1)
        .complains("at most 100000 steps");
    simulate("", &["--track=step"; 9])
        .exits(1)
        .complains("at most 8");
}

#[test]
fn a_run_goes_on_while_nothing_is_on_offer() {
    Desk::with_world(r#"[World(format: 1), Character(id: "ada")]"#)
        .cif("simulate w --until step>=5")
        .exits(0)
        .prints("1 run got there");
}
