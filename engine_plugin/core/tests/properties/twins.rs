//! One story under both evaluators.

use std::{sync::Arc, thread};

use cif_core::{Evaluator, MemberId, Rulebook, Society, VolitionTable};

use crate::{
    dice::{Dice, turns},
    generate::{Shape, spotlight, world},
    opinions::{opinions, opinions_among},
    play::{EVERYDAY, Mix, step_from},
};

#[derive(Clone)]
pub(crate) struct Twins {
    pub plain: Society,
    pub fast: Society,
}

impl Twins {
    pub(crate) fn new(rulebook: Arc<Rulebook>, seed: u64) -> Self {
        let fast = Society::new(rulebook, seed);
        let plain = fast.clone().with_evaluator(Evaluator::Plain);
        Self { plain, fast }
    }

    pub(crate) fn step(&mut self, turn: u64) {
        self.step_from(EVERYDAY, turn);
    }

    pub(crate) fn step_from(&mut self, mix: &Mix, turn: u64) {
        let plain = step_from(mix, &mut self.plain, turn);
        let fast = step_from(mix, &mut self.fast, turn);
        assert_eq!(plain, fast, "move {turn}");
    }

    pub(crate) fn reload(&mut self, rulebook: &Arc<Rulebook>) {
        for society in [&mut self.plain, &mut self.fast] {
            *society = society.reloaded(rulebook.clone()).unwrap().society;
        }
    }

    pub(crate) fn check_opinions(&self, deciders: usize, others: usize, turn: u64) {
        let plain = opinions(&self.plain, deciders, others);
        let fast = opinions(&self.fast, deciders, others);
        assert_same(&plain, &fast, turn);
    }

    pub(crate) fn check_among(&self, deciders: &[MemberId], others: &[MemberId], turn: u64) {
        let plain = opinions_among(&self.plain, deciders, others);
        let fast = opinions_among(&self.fast, deciders, others);
        assert_same(&plain, &fast, turn);
    }

    /// Brings a table up to date with the fast society, checks it, and says
    /// how many pairs it scored. In a wide cast, only pairs among those in the
    /// spotlight and a few others are checked.
    pub(crate) fn check_table(&self, table: &mut VolitionTable, turn: u64) -> usize {
        let rescored = table.update(&self.fast).unwrap();
        let stage: Vec<MemberId> = self.plain.on_stage().collect();
        let mut checked = spotlight(&stage);
        if checked.len() < stage.len() {
            checked.extend(Dice::new(turn).several(&stage, 8));
        }
        for &decider in &checked {
            for &other in &checked {
                assert_eq!(
                    self.plain.volitions(decider, other).unwrap(),
                    table.get(decider, other).unwrap(),
                    "move {turn}: {decider} toward {other}"
                );
            }
        }
        rescored
    }
}

/// Fails at the first difference, which is easier to read than both lists.
fn assert_same(plain: &[String], fast: &[String], turn: u64) {
    for (plain, fast) in plain.iter().zip(fast) {
        assert_eq!(plain, fast, "move {turn}");
    }
    assert_eq!(plain.len(), fast.len(), "move {turn}");
}

/// A failure is hard to follow without its world, so this prints it.
impl Drop for Twins {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("seed {}:", self.fast.seed());
            for (_, text) in self.fast.rulebook().sources().iter() {
                let lines: Vec<&str> = text.lines().take(300).collect();
                eprintln!("{}", lines.join("\n"));
            }
        }
    }
}

/// Plays a world under both evaluators, going back and reloading now and then.
pub(crate) fn agree_through_rollback_and_reloads(seed: u64, shape: Shape) {
    let mut dice = Dice::new(seed);
    let mut twins = Twins::new(world(seed, shape), seed);
    let mut earlier = twins.clone();
    let mut table = VolitionTable::default();
    for turn in turns(seed, 40) {
        match dice.below(30) {
            0 => earlier = twins.clone(),
            1 => twins = earlier.clone(),
            2 => twins.reload(&world(turn, shape)),
            _ => twins.step(turn),
        }
        twins.check_table(&mut table, turn);
        if dice.one_in(2) {
            twins.check_opinions(3, 9, turn);
        }
    }
}
