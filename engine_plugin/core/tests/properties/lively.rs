//! Worlds with expressions, timers, chances, exclusive facts, comings and goings, and reactions.

use std::collections::BTreeSet;

use cif_core::{Cause, Society};

use crate::{
    dice::{seeds, turns},
    generate::{Shape, world},
    play::step,
    replays::{with_and_without_horizon, with_and_without_saves},
    twins::agree_through_rollback_and_reloads,
};

fn tiny(seed: u64) -> Shape {
    Shape {
        lively: true,
        loops: 2,
        ..Shape::tiny(seed)
    }
}

fn small(seed: u64) -> Shape {
    Shape {
        lively: true,
        hosted: seed.is_multiple_of(4),
        horizon: seed.is_multiple_of(2).then_some(4),
        rules: 8,
        triggers: 4,
        loops: 1,
        ..Shape::SMALL
    }
}

#[test]
fn the_evaluators_agree_through_play_rollback_and_reloads() {
    for seed in seeds(240) {
        let shape = if seed.is_multiple_of(8) {
            small(seed / 8)
        } else {
            tiny(seed)
        };
        agree_through_rollback_and_reloads(seed, shape);
    }
}

#[test]
fn a_story_saved_at_any_point_goes_on_the_same() {
    let mut reactions = 0;
    for seed in seeds(40) {
        let [_, saved] = with_and_without_saves(seed, small(seed), 60);
        reactions += saved
            .history()
            .filter(|it| matches!(it.cause, Cause::Reaction(_)))
            .count();
    }
    assert!(reactions > 50, "only {reactions} reactions fired");
}

#[test]
fn a_horizon_changes_no_answer() {
    for seed in seeds(15) {
        with_and_without_horizon(seed, small(2 * seed));
    }
}

#[test]
fn which_scenes_play_never_changes_the_story() {
    for seed in seeds(20) {
        let mut read = Society::new(world(seed, small(seed)), seed);
        let mut unread = read.clone();
        for turn in turns(seed, 20) {
            let Some(the_move) = read.draw_move().unwrap() else {
                break;
            };
            read.take_turn(&the_move).unwrap();
            unread.take_turn_quietly(&the_move).unwrap();
            assert_eq!(read.snapshot(), unread.snapshot(), "move {turn}");
        }
    }
}

#[test]
fn exclusive_facts_are_never_so_together() {
    for seed in seeds(40) {
        let mut society = Society::new(world(seed, small(seed)), seed);
        for turn in turns(seed, 60) {
            step(&mut society, turn);
            let mut seats = BTreeSet::new();
            for fact in society.facts() {
                let seat = match fact.kind.category.as_str() {
                    "office" | "keeping" => (&fact.kind.id, fact.second),
                    "errand" | "vow" => (&fact.kind.category, Some(fact.first)),
                    _ => continue,
                };
                assert!(seats.insert(seat), "move {turn}: {fact:?}");
            }
        }
    }
}
