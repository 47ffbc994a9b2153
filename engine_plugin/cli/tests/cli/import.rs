//! `cif import ensemble`, on small worlds with the kinds of mess that real ones have.

mod actions;
mod files;
mod keys;
mod rules;
mod source;

use cif_core::limits;

use crate::harness::Desk;

const SCHEMA: &str = r#"{"schema": [
    {"category": "trait", "isBoolean": true, "directionType": "undirected", "types": ["bold", "tidy"]},
    {"category": "mood", "isBoolean": true, "directionType": "undirected", "duration": 1, "types": ["glum"]},
    {"category": "feeling", "isBoolean": false, "directionType": "directed", "actionable": true,
     "defaultValue": 10, "minValue": 0, "maxValue": 20, "types": ["trust"]}
]}"#;
const CAST: &str =
    r#"{"cast": {"ann": {"name": "Ann"}, "ben": {"name": "Ben"}, "cal": {"name": "Cal"}}}"#;

/// Imports `files` beside the default schema and cast, which they may replace. Expects a world that
/// passes `cif check`, a warning with each of `notes`, and this output from a console script.
#[track_caller]
fn check(files: &[(&str, &str)], notes: &[&str], script: &str, expected: &str) {
    let desk = Desk::with(&[("in/schema.json", SCHEMA), ("in/cast.json", CAST)]);
    for (path, text) in files {
        desk.write(&format!("in/{path}"), text);
    }
    let import = desk.cif("import ensemble in --out w").exits(0);
    for note in notes {
        assert!(
            import.err.contains(note) && desk.read("w/IMPORT.md").contains(note),
            "`{note}` in {import:?}"
        );
    }
    desk.cif("check w").exits(0);
    let output = desk.feed("console w", script).exits(0).out;
    assert_eq!(
        output.split_whitespace().collect::<Vec<_>>().join(" "),
        expected
    );
}

#[test]
fn older_keys_and_worded_intents() {
    check(
        &[
            (
                "schema.json",
                r#"{"schema": [
                {"class": "bond", "isBoolean": true, "directionType": "reciprocal", "allowIntent": true, "types": ["pals"]},
                {"class": "feeling", "isBoolean": false, "directionType": "directed", "allowIntent": true, "types": ["trust"]}
            ]}"#,
            ),
            (
                "rules.json",
                r#"{"type": "volition", "rules": [{"name": "Always", "conditions": [], "effects": [
                {"class": "bond", "type": "pals", "first": "x", "second": "y", "weight": 4, "intentDirection": true},
                {"class": "bond", "type": "pals", "first": "x", "second": "y", "weight": 3, "intentType": "stop"},
                {"class": "feeling", "type": "trust", "first": "x", "second": "y", "weight": 2, "intentType": "increase"},
                {"class": "feeling", "type": "trust", "first": "x", "second": "y", "weight": 1, "intentType": "decrease"}
            ]}]}"#,
            ),
        ],
        &[],
        "volitions ann ben",
        "+4 start pals +3 stop pals +2 raise trust +1 lower trust",
    );
}

#[test]
fn files_are_known_by_their_keys_wherever_they_are() {
    check(
        &[
            ("cast.json", ""),
            (
                "deep/er/x.json",
                r#"{"data": {"cast": ["Zoë O'Neil, Jr.", "ben"]}}"#,
            ),
            (
                "deep/y.json",
                r#"{"editor": 3, "history": [{"pos": 0, "data": [
                {"category": "trait", "type": "Bold ", "first": "Zoë O'Neil, Jr.", "value": true, "colour": "red"}
            ]}]}"#,
            ),
            ("package.json", r#"{"version": "1"}"#),
            ("cut.json", r#"{"rules": ["#),
        ],
        &["package.json", "cut.json"],
        "query bold(x)",
        "true x=Zoë_O_Neil_Jr",
    );
}

#[test]
fn an_empty_cast_is_filled_from_history_and_undeclared_names_are_declared() {
    check(
        &[
            ("cast.json", r#"{"cast": {}}"#),
            (
                "history.json",
                r#"{"history": [{"pos": 0, "data": [
                {"category": "trait", "type": "loud/brash", "first": "ann", "value": true},
                {"category": "debt", "type": "owes", "first": "ann", "second": "ben", "value": true},
                {"category": "mood", "type": "bold", "first": "ben", "value": true}
            ]}]}"#,
            ),
        ],
        &[
            "added `ann`",
            "`loud/brash` is not in the schema",
            "`debt` is not in the schema",
        ],
        "query loud_brash(x) and owes(x, y) and mood.bold(y) and not trait.bold(y)",
        "true x=ann y=ben",
    );
}

#[test]
fn history_windows_and_order_carry_over() {
    check(
        &[
            (
                "history.json",
                r#"{"history": [
                {"pos": 0, "data": [{"category": "mood", "type": "glum", "first": "ann", "value": true}]},
                {"pos": 2, "data": [{"category": "mood", "type": "glum", "first": "ben", "value": true}]},
                {"pos": 4, "data": [{"category": "trait", "type": "tidy", "first": "cal", "value": true}]}
            ]}"#,
            ),
            (
                "rules.json",
                r#"{"type": "volition", "rules": [
                {"name": "Same", "conditions": [
                    {"category": "mood", "type": "glum", "first": "x", "value": true, "turnsAgoBetween": [3, "now"]}
                ], "effects": [
                    {"category": "feeling", "type": "trust", "first": "x", "second": "y", "weight": 1, "intentType": true}
                ]},
                {"name": "Same", "conditions": [
                    {"category": "mood", "type": "glum", "first": "y", "value": true, "turnsAgoBetween": ["NOW", "Start"], "order": 7},
                    {"category": "mood", "type": "glum", "first": "x", "value": true, "turnsAgoBetween": ["NOW", "START"], "order": 1}
                ], "effects": [
                    {"category": "feeling", "type": "trust", "first": "x", "second": "y", "weight": 5, "intentType": true}
                ]}
            ]}"#,
            ),
        ],
        &[],
        "volitions ann ben\nvolitions ben ann\nvolitions ann cal",
        "+5 raise trust +1 raise trust nothing",
    );
}

#[test]
fn odd_operators_stray_values_and_inactive_rules() {
    check(
        &[(
            "rules.json",
            r#"{"type": "volition", "rules": [
                {"name": "At least", "conditions": [
                    {"category": "feeling", "type": "trust", "first": "x", "second": "y", "operator": ">=", "value": 10},
                    {"category": "feeling", "type": "trust", "first": "x", "second": "y", "operator": "<", "value": 500},
                    {"category": "trait", "type": "bold", "first": "x", "value": true}
                ], "effects": [
                    {"category": "feeling", "type": "trust", "first": "x", "second": "y", "weight": 3, "intentType": true, "value": 9},
                    {"category": "feeling", "type": "trust", "first": "y", "second": "x", "weight": 2, "intentType": false}
                ]},
                {"name": "Off", "isActive": false, "conditions": [], "effects": [
                    {"category": "feeling", "type": "trust", "first": "x", "second": "y", "weight": 50, "intentType": true}
                ]}
            ]}"#,
        )],
        &[],
        "volitions ann ben\nset bold(@ann)\nvolitions ann ben\nvolitions ben ann",
        "nothing * Ann is bold +3 raise trust +2 lower trust",
    );
}

#[test]
fn a_role_that_only_an_effect_names_is_anyone() {
    check(
        &[
            (
                "triggers.json",
                r#"{"type": "trigger", "rules": [{"name": "Awe", "conditions": [
                {"category": "trait", "type": "bold", "first": "x", "value": true}
            ], "effects": [
                {"category": "feeling", "type": "trust", "first": "y", "second": "x", "operator": "+", "value": 5}
            ]}]}"#,
            ),
            (
                "history.json",
                r#"{"history": [{"pos": 0, "data": [
                {"category": "trait", "type": "bold", "first": "ann", "value": true},
                {"category": "trait", "type": "bold", "first": "ghost", "value": true}
            ]}]}"#,
            ),
        ],
        &["history.json", "`ghost` is not in the cast"],
        "triggers",
        "Trigger: Awe * Ben's trust toward Ann rose by 5 Trigger: Awe * Cal's trust toward Ann rose by 5",
    );
}

#[test]
fn a_broken_action_tree_keeps_what_it_can() {
    check(
        &[(
            "actions.json",
            r#"{"actions": [
                {"name": "root", "leadsTo": ["Confide", "Sulk", "Gone"], "intent":
                    {"category": "feeling", "type": "trust", "intentType": true, "first": "initiator", "second": "responder"}},
                {"name": "Confide", "leadsTo": ["heard", "Confide"]},
                {"name": "heard", "effects": [{"category": "trait", "type": "bold", "first": "initiator", "value": true}]},
                {"name": "heard", "effects": [{"category": "trait", "type": "tidy", "first": "initiator", "value": true}]},
                {"name": "Sulk", "leadsTo": ["ignored"]},
                {"name": "ignored", "influenceRules": [{"conditions": [], "weight": -1}], "effects": []}
            ]}"#,
        )],
        &["the first wins", "`Gone`", "circle"],
        "offers ann ben\nplay ann ben Confide",
        "+0 Confide (raise trust) Ann → Ben: Confide (accepted) * Ann is bold",
    );
}

#[test]
fn it_overwrites_only_when_told_to() {
    let desk = Desk::with(&[
        ("in/schema.json", SCHEMA),
        ("in/cast.json", CAST),
        ("w/world.ron", "mine"),
    ]);
    desk.cif("import ensemble in --out w")
        .exits(1)
        .complains("--force");
    assert_eq!(desk.read("w/world.ron"), "mine");
    assert!(!desk.path("w/cast.ron").exists());
    let report = desk
        .cif("import ensemble in --out w --force --json")
        .exits(0)
        .json();
    assert_eq!(report["world"]["characters"], 3);
    assert_eq!(report["notes"], serde_json::json!([]));
}

#[test]
fn a_folder_with_no_ensemble_files_writes_nothing() {
    let desk = Desk::with(&[("in/package.json", "{}")]);
    desk.cif("import ensemble in --out w")
        .exits(1)
        .complains("no Ensemble files");
    assert!(!desk.path("w").exists());
}

#[test]
fn a_slip_for_a_key_that_matters_is_reported() {
    let actions = r#"{"actions": [
        {"name": "warm", "intent": {"category": "feeling", "type": "trust", "intentType": true}, "leadsTo": ["no"]},
        {"name": "no", "isAccepted": false, "effects": []}
    ]}"#;
    check(
        &[("actions.json", actions)],
        &["`isAccepted`", "did you mean `isAccept`"],
        "facts",
        "nothing",
    );
}

#[test]
fn a_world_past_a_limit_is_refused_before_anything_is_written() {
    let cast: Vec<String> = (0..=limits::CAST).map(|n| format!("extra{n}")).collect();
    let desk = Desk::with(&[(
        "in/cast.json",
        &serde_json::json!({"cast": cast}).to_string(),
    )]);
    assert!(
        desk.cif("import ensemble in --out w")
            .exits(1)
            .err
            .contains(&limits::CAST.to_string())
    );
    desk.cif("new w").exits(0);
}

#[test]
fn a_comment_ends_at_any_line_end_and_an_accent_is_the_same_in_either_form() {
    let rules = r#"{"rules": [{"name": "Bold", "conditions": [{"category": "trait", "type": "bold", "first": "Zoe\u0308"}],
        "effects": [{"category": "feeling", "type": "trust", "first": "Zo\u00eb", "second": "y", "intentType": true, "weight": 2}]}]}"#;
    let cast = format!("// Old Mac line ends.\r{CAST}");
    let script = "set bold(@ben)\nvolitions ann cal\nvolitions ben cal";
    check(
        &[("rules.json", rules), ("cast.json", &cast)],
        &[],
        script,
        "* Ben is bold nothing +2 raise trust",
    );
}

#[test]
fn an_imported_world_prefers_specific_outcomes() {
    let desk = Desk::with(&[("in/schema.json", SCHEMA), ("in/cast.json", CAST)]);
    desk.cif("import ensemble in --out w").exits(0);
    assert!(desk.read("w/world.ron").contains("prefer: Specific"));
}
