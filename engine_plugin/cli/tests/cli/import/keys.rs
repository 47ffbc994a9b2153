//! Whatever is not carried over has a note.

use serde_json::json;

use super::source::{Import, actions, flag, outcome, root, rule_set, wish, with};

#[test]
fn an_unknown_key_is_reported_at_every_level() {
    let schema = json!({"inFile": 1, "schema": [
        {"category": "trait", "isBoolean": true, "directionType": "undirected",
         "types": ["bold"], "inCategory": 1},
    ]});
    let cast = json!({"inWrapper": 1, "data": {"cast": {"ann": {"inCharacter": 1}, "ben": {}}}});
    let fact = with(flag("bold", "ann"), json!({"inFact": 1}));
    let history = json!({"history": [{"pos": 0, "inStep": 1, "data": [fact]}]});

    let mut rule = wish(1, &[with(flag("bold", "x"), json!({"inCondition": 1}))]);
    rule["inRule"] = json!(1);
    rule["effects"][0]["inWish"] = json!(1);
    let effect = with(flag("bold", "x"), json!({"inEffect": 1}));
    let trigger = json!({"effects": [effect], "inTrigger": 1});

    let mut chat = root(&["fine"]);
    chat["intent"]["inIntent"] = json!(1);
    let more = json!({"inAction": 1, "influenceRules": [{"weight": 1, "inInfluence": 1}]});

    let import = Import::of(&[
        ("schema.json", schema.to_string()),
        ("cast.json", cast.to_string()),
        ("history.json", history.to_string()),
        ("rules.json", rule_set("volition", rule)),
        ("triggers.json", rule_set("trigger", trigger)),
        actions(&[chat, outcome("fine", more)]),
    ]);
    let levels = "File Category Wrapper Character Fact Step Condition Rule Wish Effect Trigger \
                  Intent Action Influence";
    for level in levels.split(' ') {
        import.says(&[format!("`in{level}`").as_str()]);
    }
}

#[test]
fn a_key_that_recurs_is_reported_once_with_a_count() {
    let cast = json!({"cast": {"ann": {"hat": 1}, "ben": {"hat": 2}, "cal": {"hat": 3}}});
    let import = Import::of(&[("cast.json", cast.to_string())]);
    assert_eq!(import.notes.len(), 1, "{:?}", import.notes);
    import.says(&["cast.json at cast.ann", "`hat`", "2 more"]);
}

#[test]
fn the_editors_bookkeeping_draws_no_note() {
    let rule = with(
        wish(2, &[]),
        json!({"id": "volitionRules_1", "origin": "rules"}),
    );
    let rules = json!({"fileName": "rules", "type": "volition", "rules": [rule]});
    let import = Import::of(&[("rules.json", rules.to_string())]);
    assert!(import.notes.is_empty(), "{:?}", import.notes);
}

#[test]
fn the_last_of_a_repeated_key_counts() {
    let rules = rule_set("volition", wish(2, &[]));
    let rules = rules.replace(r#""weight":2"#, r#""weight":30,"weight":2"#);
    let import = Import::of(&[("rules.json", rules)]);
    assert_eq!(import.volition(), 2);
    import.says(&["rules[0].effects[0]", "`weight` is given more than once"]);
}

#[test]
fn a_value_of_the_wrong_kind_is_reported() {
    let condition = with(flag("bold", "initiator"), json!({"operator": "!="}));
    let more = json!({"isAccept": "no", "salience": "high", "conditions": [condition]});
    let import = Import::of(&[actions(&[root(&["fine"]), outcome("fine", more)])]);
    import.says(&["isAccept", "true or false"]);
    import.says(&["`salience`", "a number"]);
    import.says(&["`operator` (!=)"]);
}

#[test]
fn texts_with_no_home_are_quoted() {
    let texts = json!({"displayName": "A snub", "isAccept": false,
                       "successMessage": "Hooray", "failMessage": "Alas"});
    let chat = with(root(&["snub"]), json!({"description": "Small talk"}));
    let import = Import::of(&[actions(&[chat, outcome("snub", texts)])]);
    import.says(&["`displayName` (A snub)"]);
    import.says(&["`successMessage` (Hooray)"]);

    let written = import.desk.read("w/exchanges/actions.ron");
    assert!(written.contains(r#"about: "Small talk""#), "{written}");
    assert!(written.contains(r#"Narrate("Alas")"#), "{written}");
}
