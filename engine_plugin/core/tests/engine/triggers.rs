//! The order in which triggers fire, and when they stop.

use crate::harness::check;

#[test]
fn one_pass_runs_in_authored_order() {
    check(
        r#"Trigger(name: "Early", when: ["sad(x)"], then: ["shy(x)"]),
        Trigger(name: "Middle", when: ["embarrassed(x)"], then: ["sad(x)"]),
        Trigger(name: "Late", when: ["sad(x)"], then: ["loyal(x)"]),"#,
        "set embarrassed(@ada)
        triggers
        yes sad(@ada) and loyal(@ada) and not shy(@ada)
        triggers
        yes shy(@ada)",
    );
}

#[test]
fn a_cascade_repeats_until_nothing_fires() {
    check(
        r#"World(format: 1, cascade: true),
        Trigger(name: "Third", when: ["shy(x)"], then: ["loyal(x)"]),
        Trigger(name: "Second", when: ["sad(x)"], then: ["shy(x)"]),
        Trigger(name: "First", when: ["embarrassed(x)"], then: ["sad(x)"]),"#,
        "set embarrassed(@ada)
        triggers
        yes loyal(@ada)",
    );
}

#[test]
fn triggers_that_feed_each_other_fire_once_a_step() {
    check(
        r#"World(format: 1, cascade: true),
        Trigger(name: "On", when: ["loyal(x)", "not shy(x)"], then: ["shy(x)"]),
        Trigger(name: "Off", when: ["shy(x)"], then: ["not shy(x)"]),
        Trigger(name: "More", when: ["warmth(x, y) > 50"], then: ["warmth(x, y) += 1"]),"#,
        "set loyal(@ada) and warmth(@ada, @bo) = 51
        triggers
        save
        triggers => nothing
        yes warmth(@ada, @bo) == 52 and times(started shy(@ada) ever) == 1
        step
        triggers
        yes warmth(@ada, @bo) == 53",
    );
}

#[test]
fn an_edge_trigger_fires_when_its_condition_becomes_true() {
    check(
        r#"Trigger(name: "Grudge", when: ["angry_at(x, y)"], then: ["warmth(x, y) -= 10"], edge: true),"#,
        "set angry_at(@ada, @bo)
        triggers
        step
        save
        triggers => nothing
        set not angry_at(@ada, @bo)
        triggers
        step
        set angry_at(@ada, @bo)
        triggers
        yes warmth(@ada, @bo) == 30",
    );
}

#[test]
fn one_firing_blocks_a_later_binding() {
    check(
        r#"Trigger(name: "Pair off", when: ["crush_on(x, y)", "not dating(y, _)"], then: ["dating(x, y)"]),"#,
        "set crush_on(@cy, @di) and crush_on(@bo, @di)
        triggers
        query dating(@di, x) => true x=bo",
    );
}

#[test]
fn one_firing_enables_a_later_binding_but_not_an_earlier_one() {
    check(
        r#"Trigger(name: "Gloom", when: ["sad(x)", "friends(x, y)"], then: ["sad(y)"]),
        Start(["friends(@cy, @di)", "friends(@di, @ed)", "friends(@cy, @bo)", "friends(@bo, @ada)"]),"#,
        "set sad(@cy)
        triggers
        query sad(x) => true x=bo | true x=cy | true x=di | true x=ed",
    );
}

#[test]
fn a_firing_that_changes_nothing_is_not_logged() {
    check(
        r#"Trigger(name: "Steady", when: ["shy(x)"], then: ["loyal(x)"], retold: "{x} settled down"),
        Start(["shy(@ada)"]),"#,
        "triggers
        triggers => nothing
        history => 0 Ada settled down",
    );
}
