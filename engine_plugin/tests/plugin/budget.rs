//! A `Budget` spreads triggers and steps over frames, and no event is lost on the way.

use std::time::Duration;

use bevy::prelude::*;
use bevy_cif::prelude::*;

use crate::harness::Game;

/// Everyone fires the trigger once, and the flag runs out at the next step.
const YAWNS: &str = r#"[
    Flags(name: "passing", duration: 1, types: ["yawning"]),
    Flags(name: "lasting", types: ["sleepy"]),
    Numbers(name: "body", external: true, types: ["health"]),
    Trigger(name: "Yawn", when: ["not sleepy(x)"], then: ["yawning(x)", "sleepy(x)"]),
]"#;

/// Many times the work that is done between two looks at the clock.
const EXTRAS: usize = 100;

/// A crowd with no time to spare, one frame after the game has asked for a step.
fn begun() -> Game {
    let mut game = Game::new(None);
    game.save("porch/yawns.ron", YAWNS);
    game.open(game.load("porch"));
    for n in 0..EXTRAS {
        game.spawn(Character::new(format!("extra{n}"), "Extra"));
    }
    game.insert(game.society, Budget(Duration::ZERO));
    game.advance(1);
    game
}

/// How many have a flag.
fn count(game: &Game, flag: &str) -> usize {
    let facts = game.live().facts();
    facts
        .into_iter()
        .filter(|fact| fact.kind.key == flag)
        .count()
}

/// Runs until the step has been announced, and expects one event for each firing.
#[track_caller]
fn assert_all_is_told(mut game: Game) {
    let mut log = Vec::new();
    game.until(|game| {
        log.extend(game.take_log());
        log.last().is_some_and(|line| line == "step 1")
    });
    let yawns = log.iter().filter(|line| *line == "fired Yawn").count();
    assert!(yawns >= EXTRAS);
    assert_eq!(yawns, count(&game, "sleepy"));
    assert_eq!(count(&game, "yawning"), 0);
}

#[test]
fn triggers_take_several_frames() {
    let game = begun();
    assert!((1..EXTRAS).contains(&count(&game, "sleepy")));
    assert_all_is_told(game);
}

#[test]
fn a_change_finishes_the_triggers_first() {
    let mut game = begun();
    game.edit::<LiveSociety>(game.society).society_mut();
    assert!(count(&game, "sleepy") >= EXTRAS);
    assert_all_is_told(game);
}

#[test]
fn a_change_finishes_the_step_first() {
    let mut game = begun();
    game.until(|game| game.live().step() == 1);
    assert!(count(&game, "yawning") > 0, "the step should have paused");
    game.edit::<LiveSociety>(game.society).society_mut();
    assert_eq!(count(&game, "yawning"), 0);
    assert_all_is_told(game);
}

#[test]
fn a_request_waits_for_the_step() {
    let mut game = begun();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.play(ada, bo, "Praise");

    let mut log = Vec::new();
    game.until(|game| {
        log.extend(game.take_log());
        log.last().is_some_and(|line| line == "step 2")
    });
    log.retain(|line| !line.starts_with("fired"));
    assert_eq!(log, ["step 1", "played Praise", "step 2"]);
}

#[test]
fn mirrored_data_waits_for_the_step_and_does_not_hurry_it() {
    #[derive(Component)]
    struct Health(i32);

    let mut game = begun();
    let [ada] = game.cast(["ada"]);
    game.app
        .mirror_component("health", |health: &Health| health.0);
    for health in [10, 20] {
        game.insert(ada, Health(health));
        game.frame();
    }
    assert!(count(&game, "sleepy") < EXTRAS);
    assert_eq!(count(&game, "health"), 0);

    game.until_logged("step 1");
    game.frame();
    assert!(game.holds("health(@ada) == 20"));
}
