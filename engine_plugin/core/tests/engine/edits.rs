//! Loading after an edit: what changes has a note, and time never runs backwards.

use cif_core::{Restored, Society};

use crate::harness::{holds, rulebook, run, society, through_ron};

/// Plays some commands in a world, and loads that save once `%` is filled another way.
fn load_after_edit(world: &str, [old, new]: [&str; 2], commands: &[&str]) -> Restored {
    let saved = through_ron(&played(&world.replace('%', old), commands));
    Society::restore(rulebook(&world.replace('%', new)), &saved).unwrap()
}

fn reload_after_edit(world: &str, [old, new]: [&str; 2], commands: &[&str]) -> Restored {
    let society = played(&world.replace('%', old), commands);
    society
        .reloaded(rulebook(&world.replace('%', new)))
        .unwrap()
}

fn played(items: &str, commands: &[&str]) -> Society {
    let mut society = society(items);
    for command in commands {
        let output = run(&mut society, command);
        assert!(!output.starts_with("error"), "{output}");
    }
    society
}

const PURSE: &str = r#"Numbers(name: "purse", %, types: ["gold"]),"#;

#[test]
fn each_value_that_a_new_range_cuts_has_a_note() {
    let commands = [
        "set gold(@ada) = 95",
        "set gold(@bo) = 3",
        "set gold(@cy) = 7",
    ];
    for carry in [load_after_edit, reload_after_edit] {
        let restored = carry(
            PURSE,
            ["default: 7", "default: 7, min: 5, max: 10"],
            &commands,
        );
        assert_eq!(
            restored.notes,
            [
                "`gold(@ada)` was 95, and is now 10, since it runs from 5 to 10",
                "`gold(@bo)` was 3, and is now 5, since it runs from 5 to 10",
            ]
        );
    }
}

#[test]
fn a_new_default_has_a_note() {
    let restored = load_after_edit(PURSE, ["default: 0", "default: 20"], &[]);
    assert_eq!(
        restored.notes,
        ["`gold` is now 20 wherever nothing has set it, and was 0"]
    );
}

#[test]
fn a_new_drift_starts_at_the_load() {
    let edits = [
        (["max: 100", "drift: (to: 0, by: 2)"], [80, 78]),
        (["drift: (to: 0, by: 1)", "drift: (to: 0, by: 5)"], [70, 65]),
        (["drift: (to: 0, by: 1)", "max: 100"], [70, 70]),
        (
            ["drift: (to: 0, by: 1)", "drift: (to: 100, by: 1)"],
            [70, 71],
        ),
        (
            ["drift: (to: 0, by: 1)", "max: 75, drift: (to: 0, by: 1)"],
            [70, 69],
        ),
    ];
    for (edit, [now, next]) in edits {
        for carry in [load_after_edit, reload_after_edit] {
            let Restored { society, notes, .. } =
                carry(PURSE, edit, &["set gold(@ada) = 80", "step 10"]);
            assert_eq!(notes, [""; 0]);
            let saved = through_ron(&society);
            let mut society = Society::restore(society.rulebook().clone(), &saved)
                .unwrap()
                .society;
            assert!(holds(&society, &format!("gold(@ada) == {now}")), "{edit:?}");
            assert!(
                holds(&society, &format!("never gold(@ada) < {now}")),
                "{edit:?}"
            );
            assert!(
                holds(&society, "never fell gold(@ada) and gold(@bo) == 0"),
                "{edit:?}"
            );
            society.advance();
            assert!(
                holds(&society, &format!("gold(@ada) == {next}")),
                "{edit:?}"
            );
        }
    }
}

#[test]
fn what_had_drifted_is_still_in_the_past() {
    let edit = ["drift: (to: 0, by: 1)", "max: 100"];
    let society = load_after_edit(PURSE, edit, &["set gold(@ada) = 80", "step 10"]).society;
    assert!(holds(&society, "gold(@ada) == 76 6 ago"));
}

#[test]
fn gained_content_starts_its_clock_at_the_load() {
    let gained = r#"Numbers(name: "body", drift: (to: 100, by: 1), types: ["hunger"]),
    Flags(name: "spell", duration: 3, types: ["dizzy"]), Start(["dizzy(@ada)"]),"#;
    for carry in [load_after_edit, reload_after_edit] {
        let mut society = carry("%", ["", gained], &["step 10"]).society;
        assert!(holds(&society, "hunger(@ada) == 0 and dizzy(@ada)"));
        run(&mut society, "step 3");
        assert!(holds(&society, "hunger(@ada) == 3 and not dizzy(@ada)"));
    }
}

#[test]
fn a_new_duration_starts_at_the_load() {
    let world = r#"Flags(name: "spell", % types: ["dizzy"]), Start(["dizzy(@ada)"]),"#;
    for carry in [load_after_edit, reload_after_edit] {
        let restored = carry(world, ["", "duration: 3,"], &["step 10"]);
        assert_eq!(
            restored.notes,
            ["`dizzy(@ada)` now has a duration, and will run out at step 13"]
        );
        assert!(holds(
            &restored.society,
            "dizzy(@ada) and never stopped dizzy(@ada)"
        ));
    }
}

#[test]
fn starting_content_that_a_save_leaves_out_has_a_note() {
    let edits = [
        (["", r#"Start(["shy(@ada)"]),"#], "shy(@ada)"),
        (
            [
                r#"Start(["cool(@ada, @bo) = 1"]),"#,
                r#"Start(["cool(@ada, @bo) = 9"]),"#,
            ],
            "cool(@ada, @bo)",
        ),
        (
            [
                r#"Character(id: "gus"),"#,
                r#"Character(id: "gus", traits: ["loyal"]),"#,
            ],
            "loyal(@gus)",
        ),
    ];
    for (edit, fact) in edits {
        let note =
            format!("`{fact}` starts otherwise in the world now, but this story keeps its own");
        assert_eq!(load_after_edit("%", edit, &["step"]).notes, [note]);
    }

    let backstory = r#"Backstory(ago: 2, then: ["nice(@ada, @bo)"]),"#;
    let notes = load_after_edit("%", ["", backstory], &[]).notes;
    let note = "this story keeps its own backstory, without what the world now has at `ago: 2` (“Ada was nice to Bo”)";
    assert_eq!(notes.last().unwrap(), note);
}

#[test]
fn a_reload_notes_a_new_start_that_the_story_has_written_over() {
    let edit = [
        "",
        r#"Start(["cool(@ada, @bo) = 9", "cool(@bo, @ada) = 9"]),"#,
    ];
    let restored = reload_after_edit("%", edit, &["set cool(@ada, @bo) += 1"]);
    let note = "`cool(@ada, @bo)` starts otherwise in the world now, but this story keeps its own";
    assert_eq!(restored.notes, [note]);
}

#[test]
fn a_shorter_memory_or_horizon_has_a_note() {
    let world = r#"World(format: 1, %),
    Exchange(name: "Wave", intent: "raise warmth", then: ["nice(i, r)"]),"#;
    let turns = ["play ada bo Wave"; 4];
    assert_eq!(
        load_after_edit(world, ["memory: 9", "memory: 3"], &turns).notes,
        ["characters now remember at most 3 happenings, so they forget 2 between them"]
    );
    assert_eq!(
        load_after_edit(world, ["lately: 1", "horizon: 1"], &turns).notes,
        ["history now reaches back only to step 3, and loses 3 of its happenings"]
    );
}

#[test]
fn a_namesake_that_comes_or_goes_takes_nobodys_facts_or_memories() {
    let world = r#"World(format: 1, memory: 9), Flags(name: "job", types: ["spy"]), %
    Backstory(ago: 1, then: ["job.spy(@ada)"], witnesses: ["bo"]),"#;
    let secret = r#"Flags(name: "secret", private: true, types: ["spy"]),"#;

    let gained = load_after_edit(world, ["", secret], &[]).society;
    assert!(holds(
        &gained,
        "knows(@bo, job.spy(@ada)) and not knows(@bo, secret.spy(@ada))"
    ));

    let lost = load_after_edit(world, [secret, ""], &["set secret.spy(@cy)"]).society;
    assert!(holds(&lost, "knows(@bo, spy(@ada)) and not spy(@cy)"));
}

#[test]
fn a_new_witness_or_lie_in_the_backstory_has_a_note() {
    let world = r#"World(format: 1, memory: 9), Backstory(ago: 2, then: ["shy(@ada)"]%),"#;
    for gained in [
        r#", witnesses: ["bo"]"#,
        r#"), Backstory(ago: 2, then: ["lie(@ada, @bo, sad(@cy))"]"#,
    ] {
        let notes = load_after_edit(world, ["", gained], &[]).notes;
        assert!(
            matches!(&notes[..], [note] if note.contains("`ago: 2`")),
            "{notes:?}"
        );
    }
}

#[test]
fn beliefs_keep_time_with_the_truth_through_an_edit() {
    let flag = r#"Flags(name: "secret", private: true, % types: ["spy"]),
    Backstory(ago: 1, then: ["spy(@ada)"], witnesses: ["bo"]),"#;
    let number = r#"Numbers(name: "secret", private: true, % types: ["debt"]),
    Backstory(ago: 1, then: ["debt(@ada) = 80"], witnesses: ["bo"]),"#;
    let edits = [
        (flag, ["", "duration: 2,"], "spy(@ada)"),
        (flag, ["duration: 2,", ""], "spy(@ada)"),
        (flag, ["duration: 13,", "duration: 2,"], "spy(@ada)"),
        (number, ["", "drift: (by: 5),"], "debt(@ada) > 70"),
        (
            number,
            ["drift: (by: 1),", "drift: (by: 5),"],
            "debt(@ada) > 60",
        ),
        (number, ["", "max: 10,"], "debt(@ada) == 10"),
    ];
    for (world, edit, fact) in edits {
        let mut society = load_after_edit(world, edit, &["step 10"]).society;
        for _ in 0..4 {
            let is_believed = holds(&society, &format!("knows(@bo, {fact})"));
            assert_eq!(
                is_believed,
                holds(&society, fact),
                "{edit:?} at {}",
                society.step()
            );
            society.advance();
            society = society
                .reloaded(society.rulebook().clone())
                .unwrap()
                .society;
        }
    }
}
