//! What an author is told of the likeliest slips.

use crate::harness::check_errors;

const SIGNALS: &str = r#"
    Signal(name: "fight", roles: ["attacker", "defender"], numbers: ["ferocity"]),
    Signal(name: "dawn"),
"#;

fn trigger(condition: &str, effect: &str) -> String {
    format!(r#"Trigger(when: ["friends(x, y)", "{condition}"], then: ["{effect}"]),"#)
}

#[test]
fn a_slip_in_writing_an_emit_is_named() {
    for (effect, expected) in [
        ("not §emit dawn", "can't be tested or negated"),
        ("§fight(x, y, 3)", "with `emit` before its name"),
        ("sad(x) and §dawn", "with `emit` before its name"),
        ("§emit", "needs a signal's name"),
        ("§emit(dawn)", "no brackets round the signal"),
        ("§emit(fight(x, y, 3))", "no brackets round the signal"),
        ("emit fight(x, y, §shy(x))", "is a flag, not a number"),
        ("emit fight(§attacker: x, y, 3)", "go by position"),
        ("§emitt dawn", "did you mean `emit`"),
    ] {
        let items = format!("{SIGNALS}{}", trigger("shy(x)", effect));
        check_errors(&items, &[expected]);
    }
}

#[test]
fn an_emit_is_no_condition() {
    for condition in ["§emit dawn", "not §emit dawn", "§emit fight(x, y, 3)"] {
        let items = format!("{SIGNALS}{}", trigger(condition, "sad(x)"));
        check_errors(&items, &["`emit` is an effect"]);
    }
}

#[test]
fn a_test_names_a_signal_without_emit() {
    let test = r#"Test(name: "Early", steps: [Emitted("§emit dawn")]),"#;
    check_errors(&format!("{SIGNALS}{test}"), &["leave out `emit`"]);
}

#[test]
fn a_type_that_looks_like_emit_is_asked_for_its_roles() {
    for id in ["exit", "edit", "omit", "emit"] {
        let flag = format!(r#"Flags(name: "deed", types: ["{id}"]),"#);
        let expected = format!("a fact names who it is about, as in `{id}(i)`");

        for item in [
            trigger("shy(x)", &format!("{id}§")),
            trigger("shy(x)", &format!("{id} §and sad(x)")),
            trigger(&format!("{id}§"), "sad(x)"),
        ] {
            check_errors(&format!("{flag}{item}"), &[expected.as_str()]);
        }
    }
}

#[test]
fn a_condition_is_never_taken_for_a_misspelt_emit() {
    check_errors(&trigger("exit §x", "sad(x)"), &["as in `exit(i)`"]);
}

#[test]
fn a_named_condition_cannot_be_put_in_order() {
    let named = r#"Condition(id: "meek", roles: ["a"], any: [["shy(a)"]]),"#;
    let items = format!("{named}{}", trigger("§meek(x) then sad(x)", "sad(y)"));
    check_errors(&items, &["`meek` is a named condition, not a type"]);
}
