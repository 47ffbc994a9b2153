//! Ways of telling the same story that must agree.

use cif_core::{Evaluator, Society, VolitionTable};

use crate::{
    generate::{Dice, Shape, world},
    play::{opinions, step},
};

const SMALL: Shape = Shape {
    cast: 5,
    rules: 30,
    extra_roles: 2,
    horizon: None,
    simple: false,
};

fn twins(seed: u64, shape: Shape) -> [Society; 2] {
    let fast = Society::new(world(seed, shape), seed);
    [fast.clone().with_evaluator(Evaluator::Plain), fast]
}

fn step_both([one, other]: &mut [Society; 2], seed: u64) {
    assert_eq!(step(one, seed), step(other, seed), "move {seed}");
}

#[test]
fn the_evaluators_agree_through_play_joins_leaves_rollback_and_reloads() {
    for seed in 0..60 {
        let shape = Shape {
            horizon: (seed % 3 == 0).then_some(4),
            simple: seed % 2 == 0,
            ..SMALL
        };
        let (mut pair, mut table, dice) = (
            twins(seed, shape),
            VolitionTable::default(),
            &mut Dice::new(seed),
        );
        let mut earlier = pair.clone();
        for turn in seed * 1000..seed * 1000 + 40 {
            match dice.below(20) {
                0 => earlier = pair.clone(),
                1 => pair = earlier.clone(),
                2 => {
                    let book = world(turn, shape);
                    pair = pair.map(|society| society.reloaded(book.clone()).unwrap().society);
                }
                _ => step_both(&mut pair, turn),
            }
            let [plain, fast] = &pair;
            assert_eq!(opinions(plain, 3, 9), opinions(fast, 3, 9), "move {turn}");
            table.update(fast).unwrap();
            for (a, b) in plain
                .on_stage()
                .flat_map(|a| plain.on_stage().map(move |b| (a, b)))
            {
                assert_eq!(
                    table.get(a, b).unwrap(),
                    plain.volitions(a, b).unwrap(),
                    "move {turn}: {a} toward {b}"
                );
            }
        }
    }
}

/// Random worlds nearly always hold a rule of far reach, which makes a table start afresh.
#[test]
fn a_table_stays_right_when_it_can_skip_pairs() {
    let mut skipped = 0;
    for seed in 0..100 {
        let text = crate::generate::text(
            seed,
            Shape {
                cast: 9,
                rules: 12,
                extra_roles: 1,
                simple: true,
                ..SMALL
            },
        );
        let text: String = text
            .lines()
            .filter(|line| !line.starts_with("Rule(wants: \"raise wealth"))
            .collect::<Vec<&str>>()
            .join("\n");
        let book =
            cif_core::Rulebook::compile(cif_core::Sources::default().with("world.ron", text))
                .unwrap();
        let (mut society, mut table) = (Society::new(book.into(), seed), VolitionTable::default());
        for turn in seed * 100..seed * 100 + 12 {
            step(&mut society, turn);
            skipped += society.on_stage().count().pow(2) - table.update(&society).unwrap();
            let plain = society.clone().with_evaluator(Evaluator::Plain);
            for (a, b) in plain
                .on_stage()
                .flat_map(|a| plain.on_stage().map(move |b| (a, b)))
            {
                assert_eq!(
                    table.get(a, b).unwrap(),
                    plain.volitions(a, b).unwrap(),
                    "move {turn}: {a} toward {b}"
                );
            }
        }
    }
    assert!(skipped > 10_000, "only {skipped} pairs were skipped");
}

#[test]
fn the_evaluators_agree_on_a_cast_wider_than_a_word() {
    for seed in 0..4 {
        let mut pair = twins(
            seed,
            Shape {
                cast: 70,
                rules: 40,
                extra_roles: 1,
                horizon: None,
                simple: seed % 2 == 0,
            },
        );
        for turn in seed * 1000..seed * 1000 + 6 {
            step_both(&mut pair, turn);
            assert_eq!(
                opinions(&pair[0], 4, 12),
                opinions(&pair[1], 4, 12),
                "move {turn}"
            );
        }
    }
}

/// Enough rules to fill many pages of a sieve, with weights too large for its narrow sums and quick ranking.
#[test]
fn the_evaluators_agree_on_thousands_of_heavy_rules() {
    for (seed, zeros) in [(0, ""), (1, "000"), (2, "0000")] {
        let text = crate::generate::text(
            seed,
            Shape {
                rules: 4000,
                extra_roles: 1,
                simple: true,
                ..SMALL
            },
        );
        let text = text.replace("weight: 6", &format!("weight: 9{zeros}"));
        let book =
            cif_core::Rulebook::compile(cif_core::Sources::default().with("world.ron", text))
                .unwrap();
        let fast = Society::new(book.into(), seed);
        let mut pair = [fast.clone().with_evaluator(Evaluator::Plain), fast];
        for turn in seed * 1000..seed * 1000 + 3 {
            step_both(&mut pair, turn);
            assert_eq!(
                opinions(&pair[0], 2, 3),
                opinions(&pair[1], 2, 3),
                "move {turn}"
            );
        }
    }
}

#[test]
fn a_horizon_changes_no_answer() {
    for seed in 0..30 {
        let mut pair = [None, Some(4)]
            .map(|horizon| Society::new(world(seed, Shape { horizon, ..SMALL }), seed));
        for turn in seed * 1000..seed * 1000 + 80 {
            step_both(&mut pair, turn);
        }
        assert_eq!(
            opinions(&pair[0], 9, 9),
            opinions(&pair[1], 9, 9),
            "world {seed}"
        );
        assert!(pair[1].history().count() < pair[0].history().count());
    }
}

#[test]
fn a_story_saved_at_any_point_goes_on_the_same() {
    for seed in 0..30 {
        let society = Society::new(
            world(
                seed,
                Shape {
                    horizon: (seed % 2 == 0).then_some(4),
                    ..SMALL
                },
            ),
            seed,
        );
        let (mut pair, dice) = ([society.clone(), society], &mut Dice::new(seed));
        for turn in seed * 1000..seed * 1000 + 50 {
            if dice.below(4) == 0 {
                let text = ron::to_string(&pair[1].snapshot()).unwrap();
                let restored =
                    Society::restore(pair[1].rulebook().clone(), &ron::from_str(&text).unwrap())
                        .unwrap();
                assert_eq!(restored.notes, [""; 0]);
                pair[1] = restored.society;
            }
            step_both(&mut pair, turn);
        }
        assert_eq!(
            opinions(&pair[0], 9, 9),
            opinions(&pair[1], 9, 9),
            "world {seed}"
        );
        assert_eq!(pair[0].snapshot(), pair[1].snapshot(), "world {seed}");
    }
}
