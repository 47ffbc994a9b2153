//! Timers, slow drift, `throughout`, fading rules and chance.

use cif_core::{Question, Society};

use crate::harness::{check, check_errors, holds, members, rulebook, set, society};

#[test]
fn a_write_may_set_its_own_duration() {
    check(
        "",
        "set sad(@ada) for 5 and shy(@ada) for 2 and loyal(@ada) for step
        no loyal(@ada)
        save
        step 2
        yes sad(@ada) and not shy(@ada)
        step 2
        yes sad(@ada)
        step 1
        no sad(@ada)",
    );
}

#[test]
fn unless_set_leaves_a_running_timer_alone_and_a_plain_write_replaces_it() {
    check(
        "",
        "set sad(@ada) and shy(@ada) for 3
        step 2
        set sad(@ada) for 9 unless set and sad(@bo) unless set and shy(@ada)
        step 1
        yes not sad(@ada) and sad(@bo)
        step 20
        yes shy(@ada)",
    );
}

#[test]
fn a_witness_expects_a_secret_to_last_as_long_as_its_write_said() {
    check(
        r#"Flags(name: "vice", private: true, duration: 2, types: ["tipsy"]),"#,
        "report party: tipsy(x) for 6; by x=ada; seen by bo
        step 5
        save
        yes knows(@bo, tipsy(@ada))
        step 1
        no knows(@bo, tipsy(@ada))",
    );
}

#[test]
fn slow_drift_keeps_its_beat_however_often_the_number_is_written() {
    check(
        r#"Numbers(name: "years", types: [(id: "age", drift: (to: 100, by: 1, every: 4))]),
        Trigger(when: ["age(@ada) >= 12"], then: ["loyal(@ada)"]),"#,
        "step 3
        set age(@ada) += 10
        step 1
        yes age(@ada) == 11 and age(@bo) == 1
        step 3
        save
        triggers
        no loyal(@ada)
        step 1
        triggers
        yes loyal(@ada)",
    );
}

#[test]
fn throughout_asks_of_every_step_of_its_window() {
    check(
        "",
        "step 5
        set friends(@ada, @bo) and warmth(@ada, @bo) = 80
        step 2
        yes friends(@ada, _) throughout 2 and warmth(@ada, @bo) > 70 throughout 2
        no friends(@ada, @bo) throughout 3
        no warmth(@ada, @bo) > 70 throughout 3
        yes not friends(@cy, _) throughout 5
        no not friends(@ada, _) throughout 5",
    );
}

#[test]
fn a_fading_rule_falls_in_a_line_from_the_newest_thing_that_it_found() {
    let mut society = society(
        r#"Rule(when: ["mean(r, _) within 3"], wants: {"lower warmth": 8, "start enemies": -4}, fade: true),"#,
    );
    let [ada, bo] = members(&society, ["ada", "bo"]);
    let mut seen = Vec::new();
    for step in 0..7 {
        match step {
            0 => set(&mut society, "mean(@bo, @cy)"),
            2 => set(&mut society, "mean(@bo, @di)"),
            _ => {}
        }
        let volitions = society.volitions(ada, bo).unwrap();
        seen.push((
            volitions.iter().max().copied(),
            volitions.iter().min().copied(),
        ));
        society.advance();
    }
    let expected = [8, 6, 8, 6, 4, 2, 0].map(|weight| (Some(weight), Some(-weight / 2)));
    assert_eq!(seen, expected);
}

#[test]
fn a_chance_has_one_answer_for_a_step_and_comes_up_as_often_as_it_says() {
    let mut society = society("");
    let mut lucky = 0;
    for _ in 0..200 {
        let question = Question::new("anyone(x) and chance(30)");
        let drawn = society.bindings(&question).unwrap();
        set(&mut society, "nice(@ada, @bo)");
        assert_eq!(society.bindings(&question).unwrap(), drawn);
        lucky += drawn.len();
        assert!(holds(&society, "chance(100) and not chance(0)"));
        society.advance();
    }
    assert!((300..420).contains(&lucky), "{lucky} of 1,200");
}

#[test]
fn two_chances_draw_apart_and_an_edit_elsewhere_changes_neither() {
    let story = |more: &str| {
        let mut society = Society::new(
            rulebook(&format!(
                r#"{more}
                Trigger(name: "Rain", when: ["chance(50)"], then: ["nice(@ada, @bo)"]),
                Trigger(name: "Wind", when: ["chance(50)"], then: ["mean(@ada, @bo)"]),"#
            )),
            0,
        );
        let turns = (0..40).map(|_| society.idle_turn().unwrap().triggered);
        let keys =
            turns.map(|fired| Vec::from_iter(fired.iter().map(|it| it.changes[0].key.clone())));
        keys.collect::<Vec<_>>()
    };
    let plain = story("");
    assert!((0..=2).all(|count| plain.iter().any(|fired| fired.len() == count)));
    assert_eq!(
        plain,
        story(r#"Rule(when: ["chance(5)"], wants: "raise warmth", weight: 1),"#)
    );
}

#[test]
fn mistakes_with_time_are_placed_and_named() {
    for (effect, expected) in [
        ("§nice(x, @bo) for 2", "is a label"),
        ("not §sad(x) for 2", "back to its default"),
        ("§sad(x) for 0", "from 1 to"),
        ("warmth(x, @bo) += 5 §for 2", "only flags have a duration"),
        ("sad(x) unless §shy(x)", "put them in `when`"),
    ] {
        check_errors(
            &format!(r#"Trigger(when: ["shy(x)"], then: ["{effect}"]),"#),
            &[expected],
        );
    }
    for (when, expected) in [
        (r#""mean(r, i) ever""#, "a window with an end"),
        (
            r#""mean(r, i) within 3", "nice(i, r) within 5""#,
            "which of this rule's windows",
        ),
    ] {
        check_errors(
            &format!(r#"Rule(when: [{when}], wants: "raise warmth", weight: 1, fade: §true),"#),
            &[expected],
        );
    }
}
