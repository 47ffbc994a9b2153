//! Storylines are announced as they grow, and a `Budget` spreads a plan's search without changing it.

use std::time::Duration;

use bevy_cif::{
    cif::{Happening, Setback},
    prelude::*,
};

use crate::harness::Game;

const COURTSHIP: &str = r#"[
    Storyline(id: "courtship", stages: [
        (id: "praise", on: "played Praise(suitor, prize)", when: ["suitor is @ada"]),
        (id: "return", on: "played Praise(prize, suitor)", within: 3),
        (id: "bond", on: "started friends(suitor, prize)"),
    ]),
]"#;

const CLIMBER: &str = r#"[
    Ambition(id: "adored", when: ["i is @ada"], wants: ["warmth(@cy, i) >= 90"], why: "{i} wants to be adored"),
]"#;

#[test]
fn a_match_keeps_its_id_from_its_beginning_to_its_end() {
    let mut game = Game::start_with(COURTSHIP);
    game.listen::<StorylineBegan>();
    game.listen::<StorylineAdvanced>();
    game.listen::<StorylineCompleted>();
    let [ada, bo] = game.cast(["ada", "bo"]);

    game.play(ada, bo, "Praise");
    let began = game.heard_once::<StorylineBegan>();
    assert_eq!(
        began.entities,
        [("suitor".into(), ada), ("prize".into(), bo)]
    );

    game.play(bo, ada, "Praise");
    assert_eq!(
        game.heard_once::<StorylineAdvanced>().found.id,
        began.found.id
    );
    assert!(game.heard::<StorylineCompleted>().is_empty());

    game.play(ada, bo, "Befriend");
    let found = game.heard_once::<StorylineCompleted>().found;
    assert_eq!((found.id, found.happenings.len()), (began.found.id, 3));
}

#[test]
fn a_match_breaks_off_when_its_time_is_up_or_a_member_goes() {
    let mut game = Game::start_with(COURTSHIP);
    game.listen::<StorylineBrokeOff>();
    let [ada, bo] = game.cast(["ada", "bo"]);

    game.play(ada, bo, "Praise");
    game.advance(4);
    assert_eq!(
        game.heard_once::<StorylineBrokeOff>().setback,
        Setback::Lapsed
    );

    game.play(ada, bo, "Praise");
    game.despawn(bo);
    game.advance(1);
    let broken = game.heard_once::<StorylineBrokeOff>();
    assert_eq!(broken.setback, Setback::Departed);
    assert_eq!(broken.entities, [("suitor".into(), ada)]);
}

/// The history of four steps, and how many frames they took.
fn scheme(budget: Option<Budget>) -> (Vec<Happening>, usize) {
    let mut game = Game::start_with(CLIMBER);
    let [ada] = game.cast(["ada"]);
    game.insert(ada, Autonomous);
    if let Some(budget) = budget {
        game.insert(game.society, budget);
    }
    for _ in 0..4 {
        game.queue(AdvanceStep(game.society));
    }

    let mut frames = 0;
    game.until(|game| {
        frames += 1;
        game.live().step() == 4
    });
    assert!(game.holds("warmth(@cy, @ada) == 90"));
    let history = game.live().history().map(|it| Happening::clone(it));
    (history.collect(), frames)
}

#[test]
fn a_plan_is_the_same_however_many_frames_it_takes() {
    let (unhurried, _) = scheme(None);
    let (hurried, frames) = scheme(Some(Budget(Duration::ZERO)));
    assert_eq!(hurried, unhurried);
    assert!(
        frames > 40,
        "each move that is tried should have a frame, not {frames} in all"
    );
}
