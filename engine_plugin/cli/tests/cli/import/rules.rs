//! Rule sets, ordered conditions and triggers. The numbers are those of Ensemble 1.1.1.

use serde_json::{Value, json};

use super::source::{Import, flag, history, rule_set, wish, with};

#[test]
fn only_the_sets_that_ensemble_runs_are_in_play() {
    let import = Import::of(&[
        ("a.json", rule_set("volitionRules", wish(2, &[]))),
        ("b.json", rule_set("drafts", wish(30, &[]))),
        (
            "c.json",
            rule_set("endings", json!({"effects": [flag("bold", "x")]})),
        ),
    ]);
    assert_eq!(import.volition(), 2);
    assert_eq!(import.desk.cif("check w --json").json()["triggers"], 0);
    import.says(&["b.json", "`drafts`"]);
    import.says(&["c.json", "`endings`"]);
}

#[test]
fn a_triggers_message_is_how_history_tells_it() {
    let trigger =
        json!({"name": "Nerve", "msg": "I feel {brave}.", "effects": [flag("bold", "x")]});
    let import = Import::of(&[("triggers.json", rule_set("trigger", trigger))]);
    let answers = import.desk.ask(r#"{"op": "triggers"}"#);
    assert_eq!(answers[0]["triggered"][0]["text"], "I feel {brave}.");
}

/// Ann's volition at step 4, from a rule worth 5 that wants `first` and then tidiness.
fn ordered(first: Value, facts: &[(i32, Value)]) -> i64 {
    let conditions = [
        with(flag("tidy", "x"), json!({"order": 2})),
        with(first, json!({"order": 1})),
    ];
    let rules = rule_set("volition", wish(5, &conditions));
    Import::of(&[("rules.json", rules), history(facts, 4)]).volition()
}

#[test]
fn order_without_a_window_wants_facts_that_still_hold() {
    let bold = |at: i32| (at, flag("bold", "ann"));
    let tidy = |at: i32| (at, flag("tidy", "ann"));
    assert_eq!(ordered(flag("bold", "x"), &[bold(1), tidy(2)]), 5);
    assert_eq!(ordered(flag("bold", "x"), &[bold(3), tidy(4)]), 5);
    assert_eq!(ordered(flag("bold", "x"), &[bold(4), tidy(4)]), 0);

    let passing_mood = (1, flag("glum", "ann"));
    assert_eq!(ordered(flag("glum", "x"), &[passing_mood, tidy(3)]), 0);
}

#[test]
fn order_mixes_conditions_with_and_without_a_window() {
    let lately = with(flag("glum", "x"), json!({"turnsAgoBetween": [0, 9]}));
    let glum = |at: i32| (at, flag("glum", "ann"));
    let tidy = |at: i32| (at, flag("tidy", "ann"));
    assert_eq!(ordered(lately.clone(), &[glum(1), tidy(3)]), 5);
    assert_eq!(ordered(lately, &[tidy(3), glum(4)]), 0);
}
