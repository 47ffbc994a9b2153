//! Ways of telling the same story that must agree.

use cif_core::{MemberId, VolitionTable};

use crate::{
    dice::{Dice, seeds, turns},
    generate::{Density, Shape, Variety, compile, spotlight, text, world},
    opinions::opinions,
    play::CHURN,
    replays::{with_and_without_horizon, with_and_without_saves},
    twins::Twins,
};

fn simple_or_full(seed: u64) -> Variety {
    if seed.is_multiple_of(2) {
        Variety::Simple
    } else {
        Variety::Full
    }
}

#[test]
fn the_evaluators_agree_through_play_joins_leaves_rollback_and_reloads() {
    for seed in seeds(60) {
        let shape = Shape {
            horizon: seed.is_multiple_of(3).then_some(4),
            variety: simple_or_full(seed),
            // Two loops in every rule of a full world are too slow for them all.
            loops: if seed % 10 > 1 && seed % 2 == 1 { 1 } else { 2 },
            ..Shape::SMALL
        };
        let mut dice = Dice::new(seed);
        let mut twins = Twins::new(world(seed, shape), seed);
        let mut earlier = twins.clone();
        let mut table = VolitionTable::default();
        let mut lagging_table = VolitionTable::default();

        for turn in turns(seed, 40) {
            match dice.below(20) {
                0 => earlier = twins.clone(),
                1 => twins = earlier.clone(),
                2 => twins.reload(&world(turn, shape)),
                _ => twins.step(turn),
            }
            twins.check_opinions(3, 9, turn);
            twins.check_table(&mut table, turn);
            if dice.one_in(5) {
                twins.check_table(&mut lagging_table, turn);
            }
        }
    }
}

/// Asking refreshes whatever is cached, so some stories are asked after every
/// move, and others let changes pile up.
#[test]
fn the_evaluators_agree_in_tiny_worlds() {
    for seed in seeds(400) {
        let mut dice = Dice::new(seed);
        let mut twins = Twins::new(world(seed, Shape::tiny(seed)), seed);
        let mut earlier = twins.clone();
        let mut table = VolitionTable::default();
        let mut lagging_table = VolitionTable::default();
        let odds_of_asking = dice.pick(&[1, 1, 1, 4]);

        for turn in turns(seed, 40) {
            match dice.below(30) {
                0 => earlier = twins.clone(),
                1 => twins = earlier.clone(),
                _ => twins.step(turn),
            }
            if dice.one_in(odds_of_asking) {
                twins.check_table(&mut table, turn);
                if dice.one_in(2) {
                    twins.check_opinions(3, 9, turn);
                }
            }
            if dice.one_in(6) {
                twins.check_table(&mut lagging_table, turn);
            }
        }
    }
}

/// Only simple worlds are sure to leave most pairs out of a change's reach.
#[test]
fn a_table_stays_right_when_it_can_skip_pairs() {
    let shape = Shape {
        cast: 9,
        rules: 12,
        extra_roles: 1,
        variety: Variety::Simple,
        ..Shape::SMALL
    };
    let mut skipped = 0;
    for seed in seeds(100) {
        let mut twins = Twins::new(world(seed, shape), seed);
        let mut table = VolitionTable::default();
        for turn in turns(seed, 12) {
            twins.step(turn);
            let pairs = twins.fast.on_stage().count().pow(2);
            skipped += pairs - twins.check_table(&mut table, turn);
        }
    }
    assert!(skipped > 10_000, "only {skipped} pairs were skipped");
}

#[test]
fn the_evaluators_agree_on_a_cast_wider_than_a_word() {
    for seed in seeds(4) {
        let shape = Shape {
            cast: 70,
            rules: if seed.is_multiple_of(2) { 40 } else { 10 },
            extra_roles: 1,
            loops: 1,
            variety: simple_or_full(seed),
            ..Shape::SMALL
        };
        let mut twins = Twins::new(world(seed, shape), seed);
        for turn in turns(seed, 6) {
            twins.step(turn);
            twins.check_opinions(4, 12, turn);
        }
    }
}

#[test]
fn the_evaluators_agree_on_a_sparse_cast_wider_than_one_word() {
    seeds(12).for_each(|seed| check_sparse_cast(70, seed));
}

#[test]
fn the_evaluators_agree_on_a_sparse_cast_wider_than_two_words() {
    seeds(4).for_each(|seed| check_sparse_cast(140, seed + 500));
}

fn check_sparse_cast(cast: usize, seed: u64) {
    // A table scores every pair, and a second loop multiplies the work by the
    // size of the cast, so only some stories can afford either.
    let with_table = seed.is_multiple_of(3);
    let two_loops = cast < 100 && seed % 6 == 1;
    let shape = Shape {
        cast,
        rules: if with_table { 2 } else { 4 },
        triggers: 2,
        extra_roles: 1,
        loops: if two_loops { 2 } else { 1 },
        density: Density::Sparse,
        ..Shape::tiny(seed)
    };
    let mut dice = Dice::new(seed);
    let mut twins = Twins::new(world(seed, shape), seed);
    let mut table = VolitionTable::default();
    let stage: Vec<MemberId> = twins.plain.on_stage().collect();
    let mut deciders = dice.several(&spotlight(&stage), 3);

    for turn in turns(seed, 16) {
        twins.step(turn);

        // The same people are asked each time, so that stale answers show.
        let stage: Vec<MemberId> = twins.plain.on_stage().collect();
        for decider in &mut deciders {
            if !stage.contains(decider) {
                *decider = dice.pick(&stage);
            }
        }
        let mut others = spotlight(&stage);
        if two_loops {
            others = others.into_iter().step_by(4).collect();
        }
        others.push(dice.pick(&stage));
        twins.check_among(&deciders, &others, turn);
        if with_table && turn.is_multiple_of(5) {
            twins.check_table(&mut table, turn);
        }
    }
}

/// Those who leave keep their places until there are none to spare, so a
/// story needs over 64 joins before its cast is packed.
#[test]
fn the_evaluators_agree_through_heavy_churn() {
    for seed in seeds(12) {
        let shape = Shape {
            rules: 5,
            triggers: 2,
            loops: 1 + usize::from(seed.is_multiple_of(4)),
            ..Shape::tiny(seed)
        };
        let mut dice = Dice::new(seed);
        let mut twins = Twins::new(world(seed, shape), seed);
        let mut table = VolitionTable::default();
        for turn in turns(seed, 320) {
            twins.step_from(CHURN, turn);
            if dice.one_in(2) {
                twins.check_table(&mut table, turn);
            }
            if dice.one_in(4) {
                twins.check_opinions(2, 4, turn);
            }
        }
    }
}

/// Clones may share what they have cached. One table also serves both.
#[test]
fn clones_that_diverge_keep_their_own_answers() {
    for seed in seeds(40) {
        let shape = Shape {
            rules: 3,
            ..Shape::tiny(seed)
        };
        let mut dice = Dice::new(seed);
        let original = Twins::new(world(seed, shape), seed);
        let mut shared_table = VolitionTable::default();
        original.check_opinions(9, 9, seed * 1000);
        original.check_table(&mut shared_table, seed * 1000);

        let mut tables = [shared_table.clone(), shared_table.clone()];
        let mut clones = [original.clone(), original];
        for turn in turns(seed, 30) {
            let moving = dice.below(2);
            if dice.one_in(10) {
                clones[moving] = clones[1 - moving].clone();
            }
            clones[moving].step(turn);

            for asked in dice.several(&[0, 1], 2) {
                clones[asked].check_opinions(2, 9, turn);
                clones[asked].check_table(&mut tables[asked], turn);
                clones[asked].check_table(&mut shared_table, turn);
            }
        }
    }
}

/// Enough rules to fill many pages of a sieve, with weights too large for its
/// narrow sums and quick ranking.
#[test]
fn the_evaluators_agree_on_thousands_of_heavy_rules() {
    let shape = Shape {
        rules: 4000,
        extra_roles: 1,
        variety: Variety::Simple,
        ..Shape::SMALL
    };
    for seed in seeds(3) {
        let zeros = ["", "000", "0000"][seed as usize % 3];
        let text = text(seed, shape).replace("weight: 6", &format!("weight: 9{zeros}"));
        let mut twins = Twins::new(compile(&text), seed);
        for turn in turns(seed, 3) {
            twins.step(turn);
            twins.check_opinions(2, 3, turn);
        }
    }
}

#[test]
fn a_horizon_changes_no_answer() {
    let shape = Shape {
        horizon: Some(4),
        loops: 2,
        ..Shape::SMALL
    };
    for seed in seeds(30) {
        let [whole, bounded] = with_and_without_horizon(seed, shape);
        assert!(bounded.history().count() < whole.history().count());
    }
}

#[test]
fn a_story_saved_at_any_point_goes_on_the_same() {
    for seed in seeds(30) {
        let shape = Shape {
            horizon: seed.is_multiple_of(2).then_some(4),
            loops: 2,
            ..Shape::SMALL
        };
        let [unbroken, saved] = with_and_without_saves(seed, shape, 50);
        assert_eq!(
            opinions(&unbroken, 9, 9),
            opinions(&saved, 9, 9),
            "world {seed}"
        );
    }
}
