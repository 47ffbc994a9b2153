//! In `FixedUpdate`, the story depends on the ticks and not on the frames.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_cif::{cif::Society, prelude::*};

use crate::harness::Game;

const TICK: Duration = Duration::from_millis(20);
const SECONDS: u32 = 4;
/// The length of the street, which walkers leave at one end and enter at the other.
const STREET: f32 = 40.0;

#[derive(Component)]
struct Walker {
    speed: f32,
}

/// An app whose plugin is in `FixedUpdate`, in which the porch has loaded and no tick has passed.
fn at_tick_zero() -> (Game, SocialWorld) {
    let mut game = Game::custom(|app, assets| {
        app.add_plugins((assets, TransformPlugin, CifPlugin.in_schedule(FixedUpdate)))
            .insert_resource(Time::<Fixed>::from_duration(TICK))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    });
    let world = game.load("porch").with_seed(7);
    game.until(|game| game.server().is_loaded(world.handle()));
    (game, world)
}

fn run_frames(game: &mut Game, count: u32, length: Duration) {
    game.app
        .insert_resource(TimeUpdateStrategy::ManualDuration(length));
    game.frames(count as usize);
}

fn walk(mut walkers: Query<(&Walker, &mut Transform)>) {
    for (walker, mut transform) in &mut walkers {
        transform.translation.x = (transform.translation.x + walker.speed) % STREET;
    }
}

/// Six people pass each other in a street, and one is despawned on the way.
fn story_at(frames_a_second: u32) -> Society {
    let (mut game, world) = at_tick_zero();
    game.society = game.spawn((world, Pace::RealTime(3 * TICK)));
    let walkers = [0_u8, 1, 2, 3, 4, 5].map(|n| {
        game.spawn((
            Character::new(format!("walker{n}"), "Walker"),
            Autonomous,
            Reach::Within(4.0),
            Walker {
                speed: 0.3 * f32::from(n),
            },
            Transform::from_xyz(7.0 * f32::from(n), 0.0, 0.0),
        ))
    });

    // After the plugin, so that at a high frame rate several frames pass before it can notice.
    let doomed = walkers[2];
    let despawn = move |mut ticks: Local<u32>, mut commands: Commands| {
        *ticks += 1;
        if *ticks == 72 {
            commands.entity(doomed).despawn();
        }
    };
    game.app.add_systems(
        FixedUpdate,
        (
            walk.before(CifSystems::Gather),
            despawn.after(CifSystems::Publish),
        ),
    );

    let length = Duration::from_secs(1) / frames_a_second;
    run_frames(&mut game, SECONDS * frames_a_second, length);
    Society::clone(game.live())
}

#[test]
fn the_same_ticks_give_the_same_story_at_any_frame_rate() {
    let story = story_at(50);
    assert_eq!(story.step(), 66, "200 ticks, at three to a step");
    assert!(story.history().count() > 20);
    assert!(story.member("walker2").is_err());

    assert_eq!(story_at(10).snapshot(), story.snapshot());
    assert_eq!(story_at(250).snapshot(), story.snapshot());
}

#[test]
fn a_request_waits_for_the_next_tick() {
    let (mut game, world) = at_tick_zero();
    game.society = game.spawn(world);
    run_frames(&mut game, 1, TICK);
    assert_eq!(game.take_log(), ["loaded"]);

    let [ada, bo] = game.cast(["ada", "bo"]);
    game.queue(PlayExchange::new(ada, bo, "Praise"));
    run_frames(&mut game, 9, TICK / 10);
    assert!(game.take_log().is_empty());

    game.frame();
    assert_eq!(game.take_log(), ["played Praise", "step 1"]);
}
