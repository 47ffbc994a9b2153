//! Damaged content and saves are refused or run, and never panic. `engine_plugin/fuzz` searches harder.

use std::sync::Arc;

use cif_authoring::console::Console;
use cif_core::{Rulebook, Snapshot, Society, Sources};

use crate::{
    dice::{Dice, seeds},
    generate::{Shape, text, world},
    play::step,
};

const SHAPE: Shape = Shape {
    cast: 3,
    rules: 6,
    extra_roles: 1,
    horizon: Some(4),
    loops: 2,
    ..Shape::SMALL
};
const SCRAPS: [&str; 24] = [
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "\"",
    ",",
    "_",
    "@",
    "é",
    "\\",
    "|",
    ":",
    "'",
    " not ",
    " then ",
    "-",
    "0",
    "999999",
    "4294967295",
    "2147483647",
    "/*",
    "\r",
];

const SEEDS: u64 = 1500;

/// Inserts, deletes or copies a little, or swaps one word for another.
fn mutate(text: &str, dice: &mut Dice) -> String {
    let mut text = text.to_owned();
    for _ in 0..=dice.below(2) {
        let [at, from] = [(); 2].map(|()| text.floor_char_boundary(dice.below(text.len().max(1))));
        let [end, until] = [at, from].map(|start| text.floor_char_boundary(start + dice.below(12)));
        let word = |at: usize| {
            text[..at].trim_end_matches(char::is_alphanumeric).len()
                ..text.len() - text[at..].trim_start_matches(char::is_alphanumeric).len()
        };
        let (range, scrap) = match dice.below(6) {
            0 => (at..at, dice.pick(&SCRAPS)),
            1 => (at..end, ""),
            2 => (at..at, &text[from..until]),
            3 => (word(at), dice.pick(&SCRAPS)),
            _ => (word(at), &text[word(from)]),
        };
        text = [&text[..range.start], scrap, &text[range.end..]].concat();
    }
    text
}

fn exercise(mut society: Society) {
    for _ in 0..2 {
        if let Ok(Some(the_move)) = society.draw_move() {
            _ = society.take_turn(&the_move);
        }
    }
    _ = society.reloaded(society.rulebook().clone());
}

#[test]
fn damaged_worlds() {
    let mut loaded = 0;
    for seed in seeds(SEEDS) {
        match Rulebook::compile(Sources::default().with(
            "world.ron",
            mutate(&text(seed % 50, SHAPE), &mut Dice::new(seed)),
        )) {
            Ok(book) => {
                loaded += 1;
                _ = book.lint().to_string();
                exercise(Society::new(Arc::new(book), seed));
            }
            Err(mistakes) => assert!(mistakes.to_string().contains("world.ron"), "seed {seed}"),
        }
    }
    assert!(loaded > 0);
}

#[test]
fn damaged_saves() {
    let mut society = Society::new(world(3, SHAPE), 3);
    let mut restored = 0;
    (0..40).for_each(|turn| drop(step(&mut society, turn)));
    let save = ron::to_string(&society.snapshot()).unwrap();
    for seed in seeds(SEEDS) {
        let Ok(snapshot) = ron::from_str::<Snapshot>(&mutate(&save, &mut Dice::new(seed))) else {
            continue;
        };
        if let Ok(it) = Society::restore(society.rulebook().clone(), &snapshot) {
            restored += 1;
            exercise(it.society);
        }
    }
    assert!(restored > 0);
}

#[test]
fn damaged_commands() {
    let society = Society::new(world(3, SHAPE), 3);
    let mut refused = 0;
    let lines = [
        "query count(n: friends(x, n) and not sad(n) within 2) >= 1 then nice(x, _)",
        "set warmth(@p0, @p1) += 10 and tell(@p0, @p1, stole(@p0, @p2))",
        "play p0 p1 E0 o=p2",
        "why p0 p1 raise warmth",
        "whynot p1 p1 Work",
    ];
    for seed in seeds(SEEDS) {
        let dice = &mut Dice::new(seed);
        let line = mutate(dice.pick(&lines), dice);
        Console::complete(&society, &line);
        refused += usize::from(
            Console::default()
                .run(&mut society.clone(), &line)
                .is_err_and(|error| !error.to_string().is_empty()),
        );
    }
    assert!(refused > 0);
}
