//! Worlds with causes, storylines, rules that ask for those, and ambitions.

use cif_core::Society;

use crate::{
    dice::{seeds, turns},
    generate::{Shape, compile, text},
    play::step,
    replays::{with_and_without_horizon, with_and_without_saves},
    twins::agree_through_rollback_and_reloads,
};

fn small(seed: u64) -> Shape {
    Shape {
        storied: true,
        causal: true,
        lively: seed.is_multiple_of(3),
        horizon: seed.is_multiple_of(2).then_some(4),
        rules: 6,
        triggers: 3,
        loops: 1,
        ..Shape::SMALL
    }
}

#[test]
fn the_evaluators_agree_through_play_rollback_and_reloads() {
    for seed in seeds(160) {
        let tiny = Shape {
            storied: true,
            causal: seed.is_multiple_of(3),
            loops: 2,
            ..Shape::tiny(seed)
        };
        let shape = if seed.is_multiple_of(8) {
            small(seed / 8)
        } else {
            tiny
        };
        agree_through_rollback_and_reloads(seed, shape);
    }
}

#[test]
fn a_story_saved_at_any_point_goes_on_the_same() {
    let [mut complete, mut links, mut plans] = [0; 3];
    for seed in seeds(40) {
        let [unbroken, saved] = with_and_without_saves(seed, small(seed), 60);
        complete += saved.storylines().filter(|found| found.is_complete).count();
        links += saved.history().map(|it| it.links.len()).sum::<usize>();
        for member in saved.on_stage() {
            let plan = saved.plan(member).unwrap();
            plans += usize::from(plan.is_some());
            assert_eq!(plan, unbroken.plan(member).unwrap(), "world {seed}");
        }
    }
    assert!(
        complete > 50 && links > 200 && plans > 0,
        "{complete}, {links}, {plans}"
    );
}

#[test]
fn a_horizon_changes_no_answer_that_needs_no_cause() {
    for seed in seeds(15) {
        with_and_without_horizon(
            seed,
            Shape {
                causal: false,
                ..small(2 * seed)
            },
        );
    }
}

#[test]
fn keeping_causes_changes_nothing_else() {
    for seed in seeds(20) {
        let text = text(
            seed,
            Shape {
                causal: false,
                ..small(seed)
            },
        );
        let mut plain = Society::new(compile(&text), seed);
        let mut kept = Society::new(
            compile(&text.replacen("format: 1,", "format: 1, causes: true,", 1)),
            seed,
        );
        for turn in turns(seed, 40) {
            step(&mut plain, turn);
            step(&mut kept, turn);
        }
        let story = |society: &Society| {
            Vec::from_iter(
                society
                    .history()
                    .map(|it| (it.id, it.cause.clone(), it.changes.clone())),
            )
        };
        assert_eq!(story(&plain), story(&kept), "world {seed}");
        for happening in kept.history() {
            assert!(
                happening
                    .links
                    .iter()
                    .all(|link| link.happening < happening.id),
                "{happening:?}"
            );
        }
    }
}
