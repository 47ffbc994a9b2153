//! One story played twice, in ways that must make no difference.

use cif_core::Society;

use crate::{
    dice::{Dice, turns},
    generate::{Shape, compile, text, world},
    opinions::opinions,
    play::step,
};

/// Plays a story straight through, and again with a save and a load now and then. Checks that the
/// two agree, and returns them in that order.
pub(crate) fn with_and_without_saves(seed: u64, shape: Shape, moves: u64) -> [Society; 2] {
    let mut dice = Dice::new(seed);
    let mut unbroken = Society::new(world(seed, shape), seed);
    let mut saved = unbroken.clone();

    for turn in turns(seed, moves) {
        if dice.one_in(4) {
            let text = ron::to_string(&saved.snapshot()).unwrap();
            let snapshot = ron::from_str(&text).unwrap();
            let restored = Society::restore(saved.rulebook().clone(), &snapshot).unwrap();
            assert_eq!(restored.notes, [""; 0], "move {turn}");
            saved = restored.society;
        }
        assert_eq!(
            step(&mut unbroken, turn),
            step(&mut saved, turn),
            "move {turn}"
        );
    }
    assert_eq!(unbroken.snapshot(), saved.snapshot(), "world {seed}");
    [unbroken, saved]
}

/// Plays a story with all its history, and again with the shape's horizon of 4. Checks that the two
/// agree, and returns them in that order.
pub(crate) fn with_and_without_horizon(seed: u64, shape: Shape) -> [Society; 2] {
    // Reasons give their places in the text, so its length must not change.
    let text = text(seed, shape);
    let endless = text.replace("horizon: Some(4)", "horizon: None   ");
    let mut whole = Society::new(compile(&endless), seed);
    let mut bounded = Society::new(compile(&text), seed);

    for turn in turns(seed, 80) {
        assert_eq!(
            step(&mut whole, turn),
            step(&mut bounded, turn),
            "move {turn}"
        );
    }
    assert_eq!(
        opinions(&whole, 9, 9),
        opinions(&bounded, 9, 9),
        "world {seed}"
    );
    [whole, bounded]
}
