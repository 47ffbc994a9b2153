//! Edits, their checks and their undoing.

use std::fs;

use bevy_cif::cif::Verdict;
use bevy_cif_workbench::internals::Action;

use crate::fixture::{Fixture, RULES, WORLD, answer, open};

fn create(path: &str) -> Action {
    Action::Create {
        path: path.to_owned(),
        item: r#"Rule(wants: "start friends", weight: 9)"#.to_owned(),
    }
}

fn rename(key: &str, places: usize, to: &str) -> Action {
    Action::Rename {
        key: key.to_owned(),
        places,
        to: to.to_owned(),
    }
}

#[test]
fn a_draft_is_previewed_without_touching_the_game_or_the_disk() {
    let mut it = Fixture::new();
    it.edit("-3", "3");
    it.session.settle();
    assert_eq!(answer(it.session.preview()), Verdict::Accept);
    assert_eq!(answer(it.session.society()), Verdict::Reject);
    assert_eq!(it.on_disk("rules.ron"), RULES);
}

#[test]
fn formatting_is_one_edit_and_keeps_the_item_open() {
    let cramped = r#"[Rule(wants:"start friends",weight:1),Rule(wants:"stop friends",weight:2)]"#;
    let mut it = Fixture::with_rules(cramped.as_bytes());
    it.apply(Action::Open {
        path: "rules.ron".to_owned(),
        offset: cramped.find("stop").unwrap(),
    });

    it.apply(Action::Format);
    let first = r#"Rule(wants: "start friends", weight: 1)"#;
    let second = r#"Rule(wants: "stop friends", weight: 2)"#;
    assert_eq!(
        it.session.text("rules.ron"),
        format!("[\n    {first},\n    {second},\n]\n")
    );
    assert_eq!(it.session.open_text().unwrap(), second);

    // With nothing left to change, it adds no step to undo.
    it.apply(Action::Format);
    it.apply(Action::Undo);
    assert_eq!(it.session.text("rules.ron"), cramped);
}

#[test]
fn a_file_with_a_syntax_error_is_not_formatted() {
    let mut it = Fixture::new();
    it.edit("weight: 2", "weight: (");
    let broken = it.session.text("rules.ron").to_owned();

    assert!(it.session.apply(Action::Format).is_err());
    assert_eq!(it.session.text("rules.ron"), broken);
}

#[test]
fn an_item_stays_open_through_a_syntax_error() {
    let mut it = Fixture::new();
    it.edit("weight: 2", "weight: (");
    it.session.settle();
    assert!(it.session.problems().has_errors());
    it.apply(Action::Rewrite(
        it.session
            .open_text()
            .unwrap()
            .replace("weight: (", "weight: 4"),
    ));
    assert_eq!(
        it.session.text("rules.ron"),
        RULES.replace("weight: 2", "weight: 4")
    );
}

#[test]
fn an_item_can_be_added_to_a_file_of_any_shape() {
    let rule = r#"Rule(wants: "stop friends", weight: 1)"#;
    let shapes = [
        RULES,
        "",
        "// nothing",
        "[]",
        "[\n]",
        "[X]",
        "[\n    X // no comma\n]\n",
        "X",
        "X,\r\n",
    ];
    for shape in shapes {
        let before = shape.replace('X', rule);
        let mut it = Fixture::with_rules(before.as_bytes());
        it.apply(create("rules.ron"));
        it.session.settle();
        assert!(
            !it.session.problems().has_errors(),
            "{shape}: {}",
            it.session.problems()
        );
        assert_eq!(
            it.session.open_text(),
            Some(r#"Rule(wants: "start friends", weight: 9)"#),
            "{shape}"
        );
        it.apply(Action::Undo);
        assert_eq!(it.session.text("rules.ron"), before);
    }
}

#[test]
fn deleting_a_new_item_leaves_the_file_as_it_was() {
    let mut it = Fixture::new();
    it.apply(create("rules.ron"));
    it.apply(Action::Delete);
    assert_eq!(it.session.text("rules.ron"), RULES);
    assert!(it.session.unsaved().is_empty());
}

#[test]
fn a_new_file_must_be_one_that_the_world_would_load() {
    let mut it = Fixture::new();
    for path in [
        "",
        "../rules.ron",
        "/rules.ron",
        ".drafts/rules.ron",
        "rules.txt",
    ] {
        assert!(it.session.apply(create(path)).is_err(), "{path}");
    }
}

#[test]
fn a_new_file_is_saved_beside_a_manifest_with_a_name_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("porch.world.ron"), WORLD).unwrap();

    let mut session = open(folder.path());
    session.apply(create("rules.ron")).unwrap();
    session.apply(Action::Save).unwrap();
    assert!(folder.path().join("rules.ron").is_file());
}

#[test]
fn renaming_a_type_changes_its_uses_and_leaves_prose_alone() {
    let mut it = Fixture::new();
    it.apply(rename("shy", 1, "timid"));
    assert_eq!(
        it.session.text("rules.ron"),
        RULES.replace("shy(i)", "timid(i)")
    );
    assert!(
        it.session
            .text("world.ron")
            .contains("{if timid(r): Too shy.|")
    );
    it.apply(rename("friends", 2, "pals"));
    let world = it.session.text("world.ron");
    assert!(world.contains(r#"(id: "pals", formerly: ["friends"], title: "Friends")"#));
    assert_eq!(world.matches("friends").count(), 1);
    it.apply(Action::Undo);
    it.apply(Action::Undo);
    assert!(it.session.unsaved().is_empty());
    for to in ["loud", "count", "two words", ""] {
        assert!(it.session.apply(rename("shy", 1, to)).is_err(), "{to}");
    }
}

#[test]
fn renaming_a_type_leaves_a_signal_of_the_same_name_alone() {
    let text = r#"[
        Signal(name: "shy", roles: ["who"]),
        Trigger(when: ["shy(x)"], then: ["emit shy(x) and not shy(x)"]),
        Test(name: "Blush", steps: [Emitted("shy(@bo)")]),
    ]"#;
    let mut it = Fixture::with_rules(text.as_bytes());
    it.apply(rename("shy", 1, "timid"));

    let expected = text
        .replace(r#"["shy(x)"]"#, r#"["timid(x)"]"#)
        .replace("not shy", "not timid");
    assert_eq!(it.session.text("rules.ron"), expected);
}

#[test]
fn needs_groups_conditions_and_flags_with_status_rules_can_be_renamed() {
    let text = r#"[
        Needs(initiative: "tea", types: [(id: "tea", title: "tea"), "rest"]),
        Personality(id: "regular", needs: {"tea": 60}),
        Group(id: "odd", types: ["shy", "loud"]),
        Condition(id: "keen", roles: ["x"], any: [["tea(x) > 50", "tea_intensity(x) > 0", "not odd(x)"]]),
        StatusRule(flag: "friends", when: ["keen(i)"]),
    ]"#;
    let mut it = Fixture::with_rules(text.as_bytes());
    assert!(
        it.session
            .apply(rename("tea_intensity", 1, "thirst"))
            .unwrap_err()
            .contains("its need")
    );
    let mut expected = text.to_owned();
    for (key, places, to) in [
        ("tea", 1, "cake"),
        ("odd", 0, "quirky"),
        ("keen", 0, "eager"),
        ("friends", 2, "pals"),
    ] {
        it.apply(rename(key, places, to));
        expected = expected.replace(key, to);
    }
    assert_eq!(
        it.session.text("rules.ron"),
        expected.replace(r#"title: "cake""#, r#"formerly: ["tea"], title: "tea""#)
    );
}

#[test]
fn one_undo_spans_files_and_the_story() {
    let mut it = Fixture::new();
    it.edit("-3", "-4");
    it.apply(Action::Command("set not shy(@bo)".to_owned()));
    it.apply(Action::Command("cast".to_owned()));
    assert_eq!(answer(&it.session.take_society().unwrap()), Verdict::Accept);
    it.apply(Action::Undo);
    assert_eq!(answer(&it.session.take_society().unwrap()), Verdict::Reject);
    it.apply(Action::Undo);
    assert_eq!(it.session.text("rules.ron"), RULES);
    it.apply(Action::Redo);
    it.apply(Action::Redo);
    assert!(it.session.text("rules.ron").contains("-4"));
    assert_eq!(answer(it.session.society()), Verdict::Accept);
}

#[test]
fn rewinding_keeps_the_current_rules() {
    let mut it = Fixture::new();
    it.apply(Action::Command("play ada bo Wave".to_owned()));
    it.edit("-3", "3");
    it.apply(Action::Save);
    it.reload();
    it.apply(Action::Rewind(0));
    assert_eq!(
        (it.session.society().step(), answer(it.session.society())),
        (0, Verdict::Accept)
    );
    it.apply(Action::Undo);
    assert_eq!(it.session.society().step(), 1);
}
