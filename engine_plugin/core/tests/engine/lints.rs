//! Content that loads, but probably doesn't do what was meant.

use cif_core::Sources;

use crate::harness::{check_warning, compile, rulebook};

#[test]
fn a_sound_world_draws_no_warning() {
    let world = r#"[
        World(format: 1),
        Flags(name: "bond", direction: Reciprocal, intent: true, types: ["friends"]),
        Rule(when: ["not friends(i, r)"], wants: "start friends", weight: 1),
        Exchange(name: "Wave", intent: "start friends", then: ["friends(i, r)"]),
    ]"#;
    let found = compile(Sources::default().with("world.ron", world)).lint();
    assert!(found.is_empty(), "{found}");
}

#[test]
fn a_threshold_outside_the_range() {
    check_warning(
        r#"Rule(when: ["§warmth(i, r) > 100"], wants: "raise cool", weight: 1),"#,
        "runs from 0 to 100",
    );
}

#[test]
fn conditions_that_contradict_each_other() {
    check_warning(
        r#"Rule(when: ["friends(i, r)", "§not friends(r, i)"], wants: "raise cool", weight: 1),"#,
        "contradicts",
    );
    check_warning(
        r#"Rule(when: ["warmth(i, r) > 60", "§warmth(i, r) < 61"], wants: "raise cool", weight: 1),"#,
        "contradicts",
    );
}

#[test]
fn a_flag_that_nothing_sets() {
    check_warning(
        r#"Rule(when: ["§shy(i)"], wants: "raise cool", weight: 1),"#,
        "unless the game sets `shy`",
    );
}

#[test]
fn a_repeated_rule_or_trigger() {
    check_warning(
        r#"Rule(when: ["shy(i)", "loyal(r)"], wants: "raise cool", weight: 1),
        §Rule(when: ["loyal(r)", "shy(i)"], wants: "raise cool", weight: 1),"#,
        "repeats the rule at world.ron:2",
    );
    check_warning(
        r#"Trigger(name: "One", when: ["shy(x)"], then: ["sad(x)"]),
        §Trigger(name: "Two", when: ["shy(x)"], then: ["sad(x)"]),"#,
        "repeats",
    );
}

#[test]
fn an_unused_type() {
    check_warning(
        r#"Flags(name: "spare", types: [§"tall"]),"#,
        "nothing uses `tall`",
    );
}

#[test]
fn an_intent_with_no_exchange() {
    check_warning(
        r#"§Rule(wants: "raise cool", weight: 1),"#,
        "no exchange has that intent",
    );
}

#[test]
fn an_exchange_that_can_be_left_with_no_outcome() {
    check_warning(
        r#"Rule(when: ["shy(i)"], wants: "raise cool", weight: -1),
        §Exchange(name: "Brag", intent: "raise cool", outcomes: [Accept(name: "wow")]),"#,
        "no outcome when it is rejected",
    );
}

#[test]
fn a_tag_that_no_reason_carries() {
    check_warning(
        r#"Exchange(name: "Brag", intent: "raise cool", responder: [(weight: 1, tag: "gift")], outcomes: [
            §Accept(name: "wow", because: "gifts"),
        ]),"#,
        "`gift`",
    );
}

#[test]
fn a_value_that_will_be_clamped() {
    check_warning(r#"Start(["§warmth(@ada, @bo) = 101"]),"#, "clamped");
}

#[test]
fn a_beat_that_nothing_leads_to() {
    check_warning(
        r#"Conversation(name: "Chat", beats: [(name: "hello", by: i), §(name: "aside", by: r)]),"#,
        "no beat leads here",
    );
}

#[test]
fn roles_that_nothing_ties_to_the_pair() {
    check_warning(
        r#"§Rule(when: ["shy(x)", "loyal(y)", "not dating(x, y)"], wants: "raise cool", weight: 1),"#,
        "grow badly with the cast: nothing ties 2 of its roles",
    );
    check_warning(
        r#"§Rule(when: ["shy(_x)", "loyal(_y)", "sad(_z)"], wants: "raise cool", weight: 1),"#,
        "grow badly with the cast: nothing ties 3 of its roles",
    );
}

#[test]
fn roles_that_are_tied_to_the_pair_do_not_grow_badly() {
    let found = rulebook(
        r#"Rule(
            when: ["shy(x)", "loyal(y)", "not dating(x, y)", "friends(i, x)", "friends(r, y)"],
            wants: "raise cool", weight: 1,
        ),"#,
    )
    .lint();
    assert!(
        !found.iter().any(|it| it.message.contains("grow badly")),
        "{found}"
    );
}
