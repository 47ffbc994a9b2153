//! Triggers and steps done a little at a time tell the same story as those done at once.

use cif_core::{Evaluator, Profile, Society};

use crate::harness::{holds, set, society};

/// Each character fires both triggers, and has a flag that runs out at the next step.
const YAWNS: &str = r#"Flags(name: "passing", duration: 1, types: ["yawning"]),
Trigger(name: "Yawn", when: ["not shy(x)"], then: ["yawning(x)"]),
Trigger(name: "Blush", when: ["yawning(x)"], then: ["shy(x)"]),"#;

/// The town's six and the extras: many times the work done between two looks at the clock.
const CAST: usize = 100;

/// A crowd whose triggers have yet to run, under each evaluator.
fn crowds() -> [Society; 2] {
    [Evaluator::Fast, Evaluator::Plain].map(|evaluator| {
        let mut crowd = society(YAWNS).with_evaluator(evaluator);
        for n in crowd.on_stage().count()..CAST {
            crowd
                .join(Profile::new(format!("extra{n}"), "Extra"))
                .expect("there should be room in the cast");
        }
        crowd
    })
}

/// A crowd in which everyone is yawning, under each evaluator.
fn yawning_crowds() -> [Society; 2] {
    crowds().map(|mut crowd| {
        crowd.run_triggers().expect("the triggers should run");
        crowd
    })
}

/// Repeats `work` until it is done, and expects it to pause on the way.
#[track_caller]
fn in_pieces<T>(mut work: impl FnMut() -> Option<T>) -> T {
    assert!(work().is_none(), "the work should pause");
    (0..10_000)
        .find_map(|_| work())
        .expect("the work should come to an end")
}

#[test]
fn triggers_run_in_pieces_do_what_they_do_at_once() {
    for mut paced in crowds() {
        let mut whole = paced.clone();
        let expected = whole.run_triggers().unwrap();
        assert_eq!(expected.len(), 2 * CAST);

        let fired = in_pieces(|| paced.run_triggers_until(|| true)).unwrap();
        assert_eq!(fired.triggered, expected);
        assert_eq!(paced.snapshot(), whole.snapshot());
    }
}

#[test]
fn a_step_taken_in_pieces_does_what_it_does_at_once() {
    for mut paced in yawning_crowds() {
        let mut whole = paced.clone();
        let expected = whole.advance().expired.unwrap();
        assert_eq!(expected.changes.len(), CAST);

        let advanced = in_pieces(|| paced.advance_until(|| true));
        assert_eq!(advanced.expired, Some(expected));
        assert_eq!(paced.snapshot(), whole.snapshot());
    }
}

#[test]
fn a_change_finishes_paused_triggers_first() {
    for mut paced in crowds() {
        let mut whole = paced.clone();
        whole.run_triggers().unwrap();
        set(&mut whole, "not shy(@extra99)");

        assert!(paced.run_triggers_until(|| true).is_none());
        set(&mut paced, "not shy(@extra99)");
        assert!(holds(&paced, "shy(@extra98) and not shy(@extra99)"));
        assert_eq!(paced.snapshot(), whole.snapshot());
    }
}

#[test]
fn a_change_finishes_a_paused_step_first() {
    for mut paced in yawning_crowds() {
        let mut whole = paced.clone();
        whole.advance();
        set(&mut whole, "yawning(@extra99)");

        assert!(paced.advance_until(|| true).is_none());
        set(&mut paced, "yawning(@extra99)");
        assert!(holds(&paced, "yawning(@extra99) and not yawning(@extra98)"));
        assert_eq!(paced.snapshot(), whole.snapshot());
    }
}

#[test]
fn a_snapshot_of_paused_triggers_has_them_finished() {
    for mut paced in crowds() {
        let mut whole = paced.clone();
        let expected = whole.run_triggers().unwrap();

        assert!(paced.run_triggers_until(|| true).is_none());
        assert_eq!(paced.snapshot(), whole.snapshot());

        // Saving takes nothing from the host, which still hears of every firing.
        let fired = paced.run_triggers_until(|| false).unwrap().unwrap();
        assert_eq!(fired.triggered, expected);
    }
}

#[test]
fn a_snapshot_of_a_paused_step_has_it_finished() {
    for mut paced in yawning_crowds() {
        let mut whole = paced.clone();
        let expected = whole.advance();

        assert!(paced.advance_until(|| true).is_none());
        assert_eq!(paced.snapshot(), whole.snapshot());

        let advanced = paced.advance_until(|| false).unwrap();
        assert_eq!(advanced.expired, expected.expired);
        assert_eq!(paced.step(), whole.step());
    }
}
