//! `Pace` says when steps pass.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_cif::prelude::*;

use crate::harness::Game;

#[test]
fn by_default_each_exchange_takes_a_step() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.play(ada, bo, "Praise");
    game.play(bo, ada, "Praise");
    assert_eq!(
        game.take_log(),
        ["played Praise", "step 1", "played Praise", "step 2"]
    );
}

#[test]
fn at_a_manual_pace_exchanges_share_a_step() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.insert(game.society, Pace::Manual);
    game.play(ada, bo, "Befriend");
    game.play(bo, ada, "Praise");
    assert_eq!(
        game.take_log(),
        [
            "played Befriend",
            "fired Company",
            "fired Company",
            "played Praise"
        ]
    );
    game.advance(1);
    assert_eq!(game.take_log(), ["step 1"]);
}

#[test]
fn in_real_time_steps_follow_the_virtual_clock() {
    let mut game = Game::start();
    // The clock is simulated, so that a step is three frames on any machine.
    let tick = Duration::from_millis(100);
    game.app
        .insert_resource(TimeUpdateStrategy::ManualDuration(tick));
    game.insert(game.society, Pace::RealTime(3 * tick));
    let steps = [(); 6].map(|()| {
        game.frame();
        game.live().step()
    });
    assert_eq!(steps, [0, 0, 1, 1, 1, 2]);

    game.app.world_mut().resource_mut::<Time<Virtual>>().pause();
    for _ in 0..6 {
        game.frame();
    }
    assert_eq!(game.live().step(), 2);
}
