//! Worlds with external types and signals.

use cif_core::{Cause, Edit, Operation, Society, VolitionTable};

use crate::{
    dice::{Dice, seeds, turns},
    generate::{Shape, compile, text},
    replays::with_and_without_saves,
    twins::Twins,
};

const HOSTED: Shape = Shape {
    loops: 1,
    hosted: true,
    ..Shape::SMALL
};

#[test]
fn the_evaluators_agree_as_the_game_writes_and_types_change_hands() {
    for seed in seeds(150) {
        let shape = if seed.is_multiple_of(10) {
            HOSTED
        } else {
            Shape {
                hosted: true,
                ..Shape::tiny(seed)
            }
        };
        let text = text(seed, shape);
        let external = compile(&text);
        let internal = compile(&text.replace("external: true", "external: false"));

        let mut dice = Dice::new(seed);
        let mut twins = Twins::new(external.clone(), seed);
        let mut table = VolitionTable::default();
        for turn in turns(seed, 40) {
            match dice.below(30) {
                0 => twins.reload(&internal),
                1..4 => twins.reload(&external),
                _ => twins.step(turn),
            }
            twins.check_table(&mut table, turn);
            if dice.one_in(2) {
                twins.check_opinions(3, 9, turn);
            }
        }
    }
}

#[test]
fn a_hosted_story_goes_on_the_same_after_any_save() {
    let mut has_only_emitted = false;
    for seed in seeds(20) {
        let [unbroken, _] = with_and_without_saves(seed, HOSTED, 50);
        has_only_emitted |= unbroken.history().any(|it| {
            matches!(it.cause, Cause::Trigger(_)) && it.changes.is_empty() && !it.signals.is_empty()
        });
    }
    assert!(has_only_emitted, "no trigger did nothing but emit");
}

#[test]
fn memory_is_flat_however_often_the_game_writes() {
    let book = compile(
        r#"[
            World(format: 1),
            Numbers(name: "body", external: true, types: ["health"]),
            Character(id: "ada"),
            Trigger(when: ["health(x) > 99"], then: ["emit cheer"], edge: true),
            Signal(name: "cheer"),
        ]"#,
    );
    let mut society = Society::new(book, 0);
    let ada = society.member("ada").unwrap();
    let mut write = |times: i32| {
        for value in 0..times {
            let edit = Edit::new("health", ada, None, Operation::Set(value % 90));
            society.edit(&[edit]).unwrap();
            society.idle_turn().unwrap();
        }
    };

    write(100);
    let counted = allocation_counter::measure(|| write(1000));
    assert_eq!(counted.bytes_current, 0);
}
