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

/// Steps fall due at one interval, and frames last for another, both in milliseconds.
fn in_real_time(step: u64, frame: u64) -> Game {
    let mut game = Game::start();
    game.insert(game.society, Pace::RealTime(Duration::from_millis(step)));
    let frame = Duration::from_millis(frame);
    game.app
        .insert_resource(TimeUpdateStrategy::ManualDuration(frame));
    game
}

#[test]
fn in_real_time_a_long_frame_takes_several_steps_and_keeps_the_remainder() {
    let mut game = in_real_time(30, 100);
    let steps = [(); 3].map(|()| {
        game.frame();
        game.live().step()
    });
    assert_eq!(steps, [3, 6, 10]);
}

#[test]
fn it_catches_up_by_eight_steps_at_most_and_drops_the_rest() {
    let mut game = in_real_time(10, 200);
    game.frame();
    assert_eq!(game.live().step(), 8);

    game.app
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    game.frames(3);
    assert_eq!(game.live().step(), 8);
}

#[test]
fn an_interval_of_nothing_is_a_step_a_frame() {
    let mut game = in_real_time(0, 100);
    game.frames(3);
    assert_eq!(game.live().step(), 3);
}

#[test]
fn a_request_does_not_wait_for_all_the_catching_up() {
    let mut game = in_real_time(30, 100);
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.play(ada, bo, "Praise");
    assert_eq!(
        game.take_log(),
        ["step 1", "played Praise", "step 2", "step 3"]
    );
}
