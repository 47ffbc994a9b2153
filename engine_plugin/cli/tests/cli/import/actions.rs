//! Salience, unfilled roles and stubs in action trees.

use serde_json::{Value, json};

use super::source::{Import, actions, flag, history, outcome, root, rule_set, trust, wish, with};

fn weighing(weight: i32, conditions: &[Value]) -> Value {
    json!({"influenceRules": [{"weight": weight, "conditions": conditions}]})
}

/// What plays, turn after turn, of two outcomes with these fields.
fn contest(one: Value, other: Value) -> Vec<String> {
    let all = [
        root(&["one", "other"]),
        outcome("one", one),
        outcome("other", other),
    ];
    Import::of(&[actions(&all)]).outcomes()
}

#[test]
fn the_most_salient_outcome_plays_every_time() {
    let not_bold = with(flag("bold", "initiator"), json!({"value": false}));
    let demanding = json!({"conditions": [not_bold]});
    assert_eq!(contest(json!({"salience": 1}), demanding), ["one"; 3]);
    assert_eq!(contest(json!({"salience": -1}), json!({})), ["other"; 3]);
}

#[test]
fn salience_is_weighed_against_influence_rules() {
    assert_eq!(
        contest(json!({"salience": 9}), weighing(4, &[])),
        ["one"; 3]
    );
    assert_eq!(
        contest(json!({"salience": 3}), weighing(4, &[])),
        ["other"; 3]
    );

    let dull = with(weighing(4, &[]), json!({"salience": -9}));
    assert_eq!(contest(dull, json!({})), ["other"; 3]);
}

#[test]
fn salience_alone_leaves_an_unwanted_exchange_off_the_table() {
    let all = [
        root(&["one", "other"]),
        outcome("one", json!({"salience": 50})),
        outcome("other", json!({})),
    ];
    let only_ann = wish(-1, &[flag("bold", "x")]);
    let import = Import::of(&[
        actions(&all),
        ("rules.json", rule_set("volition", only_ann)),
        history(&[(0, flag("bold", "ann"))], 0),
    ]);
    assert!(import.offers().is_empty());
}

#[test]
fn a_role_that_only_a_rule_names_is_anybody_and_counts_once() {
    let chat = with(root(&["fine"]), weighing(3, &[flag("bold", "witness")]));
    let all = [chat, outcome("fine", json!({}))];
    let cases: [(&[&str], i64); 3] = [(&[], 0), (&["ann"], 3), (&["ann", "ben"], 3)];
    for (bold, score) in cases {
        let facts: Vec<_> = bold.iter().map(|who| (0, flag("bold", who))).collect();
        let import = Import::of(&[
            actions(&all),
            ("cast.json", json!({"cast": ["ann", "ben"]}).to_string()),
            history(&facts, 0),
        ]);
        assert_eq!(import.offers(), [score], "{bold:?}");
        import.says(&["`witness`", "anybody"]);
    }
}

#[test]
fn a_role_that_a_condition_above_fills_stays_that_person() {
    let all = [
        with(
            root(&["Tease"]),
            json!({"conditions": [flag("tidy", "butt")]}),
        ),
        with(
            json!({"name": "Tease", "leadsTo": ["fine"]}),
            weighing(3, &[flag("bold", "butt")]),
        ),
        outcome("fine", json!({})),
    ];
    for (bold, score) in [("cal", 3_i64), ("ann", 0)] {
        let facts = [(0, flag("tidy", "cal")), (0, flag("bold", bold))];
        let import = Import::of(&[actions(&all), history(&facts, 0)]);
        assert_eq!(import.offers(), [score], "{bold}");
    }
}

#[test]
fn an_effect_on_an_unfilled_role_needs_no_third_person() {
    let effect = with(trust("initiator", "stranger"), json!({"value": 5}));
    let import = Import::of(&[
        actions(&[
            root(&["fine"]),
            outcome("fine", json!({"effects": [effect]})),
        ]),
        ("cast.json", json!({"cast": ["ann", "ben"]}).to_string()),
    ]);
    assert_eq!(import.outcomes(), ["fine"; 3]);
    import.says(&["left out the effects on `stranger`"]);
}

#[test]
fn a_root_that_reaches_no_outcome_is_left_out() {
    let trees = [
        vec![root(&[])],
        vec![with(root(&[]), json!({"leadsTo": null}))],
        vec![with(root(&[]), json!({"effects": []}))],
        vec![root(&["gone"])],
        vec![root(&["stub"]), json!({"name": "stub", "leadsTo": []})],
        vec![root(&["off"]), outcome("off", json!({"isActive": false}))],
    ];
    for tree in trees {
        let import = Import::of(&[actions(&tree)]);
        assert!(import.offers().is_empty(), "{tree:?}");
        import.says(&["`Chat`", "no outcome"]);
    }
}

#[test]
fn a_roots_own_verdict_and_effects_are_ignored_with_a_note() {
    let more = json!({"isAccept": false, "effects": [flag("bold", "initiator")]});
    let all = [with(root(&["fine"]), more), outcome("fine", json!({}))];
    let import = Import::of(&[actions(&all)]);
    assert_eq!(import.outcomes(), ["fine"; 3]);
    import.says(&["left out `isAccept`"]);
    import.says(&["left out `effects`"]);
}

#[test]
fn an_outcome_may_be_an_exchange_and_be_reached_twice_within_another() {
    let all = [
        root(&["nod", "talk"]),
        json!({"name": "talk", "leadsTo": ["nod", "aside"]}),
        json!({"name": "aside", "leadsTo": ["nod"]}),
        outcome("nod", json!({})),
    ];
    let import = Import::of(&[actions(&all)]);
    assert_eq!(import.offers().len(), 2);
    import.says(&["`nod` has two places"]);
}
