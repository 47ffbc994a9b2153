//! Triggers that would emit at every step, or never.

use crate::harness::{check, check_warning, rulebook, words};

const DAWN: &str = r#"Signal(name: "dawn"),"#;

/// Whether a trigger that emits and has one more effect is warned of, beside these items.
fn repeats(condition: &str, effect: &str, items: &str) -> bool {
    let world = format!(
        r#"{DAWN}{items}
        Condition(id: "calm", roles: ["a"], any: [["not angry_at(a, _)"]]),
        Trigger(when: ["friends(x, y)", "{condition}"], then: ["emit dawn", "{effect}"]),"#
    );
    let found = rulebook(&world).lint();
    found.iter().any(|it| it.message.contains("at every step"))
}

#[test]
fn a_trigger_whose_conditions_last_is_advised_to_be_an_edge() {
    let trigger = r#"§Trigger(when: ["shy(x)"], then: ["emit dawn"]),"#;
    check_warning(&format!("{DAWN}{trigger}"), "add `edge: true`");

    let edge = trigger.replace("then", "edge: true, then");
    let found = rulebook(&format!("{DAWN}{edge}")).lint();
    assert!(
        found.iter().all(|it| !words(it).contains("edge")),
        "{found}"
    );
}

#[test]
fn only_a_write_that_could_end_its_conditions_excuses_it() {
    for (condition, keeps, ends) in [
        ("shy(x)", "shy(y)", "not shy(x)"),
        ("not shy(x)", "not shy(y)", "shy(x)"),
        ("feeling_bad(x)", "sad(x)", "not sad(x)"),
        (
            "warmth(x, y) > 60",
            "warmth(x, y) += 1",
            "warmth(x, y) -= 1",
        ),
        (
            "warmth(x, y) < 60",
            "warmth(x, y) = 10",
            "warmth(x, y) = 60",
        ),
        (
            "cool(x, y) > warmth(x, y)",
            "warmth(x, y) -= 1",
            "warmth(x, y) += 1",
        ),
        (
            "count(z: dating(x, z)) < 2",
            "not dating(x, y)",
            "dating(x, y)",
        ),
        ("calm(x)", "not angry_at(x, _)", "angry_at(x, y)"),
        ("not calm(x)", "angry_at(x, y)", "not angry_at(x, _)"),
        ("never shy(x)", "not shy(x)", "shy(x)"),
    ] {
        assert!(repeats(condition, keeps, ""), "{condition}: {keeps}");
        assert!(!repeats(condition, ends, ""), "{condition}: {ends}");
    }

    let other = r#"Trigger(when: ["shy(x)"], then: ["not shy(x)"]),"#;
    assert!(!repeats("shy(x)", "loyal(x)", other));
}

#[test]
fn what_has_ever_been_so_lasts() {
    for condition in [
        "shy(x) ever",
        "mean(x, y) ever",
        "started shy(x) ever",
        "times(mean(x, y)) >= 2",
        "shy(x) then sad(x)",
    ] {
        assert!(repeats(condition, "not shy(x)", ""), "{condition}");
    }
}

#[test]
fn what_passes_with_time_does_not_last() {
    for condition in ["mean(x, y)", "started shy(x)", "shy(x) within 3"] {
        assert!(!repeats(condition, "loyal(x)", ""), "{condition}");
    }
}

#[test]
fn a_trigger_with_no_conditions_is_not_advised_to_be_an_edge() {
    let world = format!(r#"{DAWN}§Trigger(then: ["emit dawn"]),"#);
    check_warning(&world, "at every step");

    let found = rulebook(&world).lint();
    assert!(
        found.iter().all(|it| !words(it).contains("edge")),
        "{found}"
    );
}

#[test]
fn an_edge_trigger_with_no_conditions_never_fires_and_draws_a_warning() {
    let world = format!(r#"{DAWN}§Trigger(edge: true, then: ["emit dawn"]),"#);
    check_warning(&world, "holds from the start");
    check(&world, "triggers => nothing");
}
