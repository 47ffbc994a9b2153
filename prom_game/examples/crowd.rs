//! A thousand characters wander, meet and pass their moods on, with the plugin's cost on screen.
//!
//! Run it with `cargo run --example crowd`. Edits to `assets/worlds/crowd` apply as it runs.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use bevy::{
    asset::AssetEventSystems,
    camera::{ScalingMode, visibility::VisibilitySystems},
    prelude::*,
    sprite::Anchor,
};
use bevy_cif::prelude::*;

const PEOPLE: u32 = 1000;
const PERSONALITIES: [&str; 5] = ["joker", "softie", "grouch", "joker", "softie"];
const STEP: Duration = Duration::from_secs(1);
const BUDGET: Duration = Duration::from_millis(2);

/// The size of the ground that people's homes are spread over.
const GROUND: Vec2 = Vec2::new(1180.0, 560.0);
/// The side of the square that each wanders in, around their home.
const RANGE: f32 = 70.0;
const EARSHOT: f32 = 26.0;
const SPEED: f32 = 16.0;

const CALM: Color = Color::srgb(0.45, 0.47, 0.52);
const MOODS: [(&str, Color); 3] = [
    ("cheerful", Color::srgb(1.0, 0.82, 0.25)),
    ("cross", Color::srgb(0.95, 0.28, 0.25)),
    ("glum", Color::srgb(0.3, 0.55, 1.0)),
];

/// How many frames the cost on screen is taken over.
const FRAMES: usize = 120;

fn main() -> AppExit {
    // Other systems can run between the two timers. Starting after the busiest keeps most of them out.
    let start_timer = start_timer
        .after(AssetEventSystems)
        .after(TransformSystems::Propagate)
        .after(VisibilitySystems::CheckVisibility)
        .before(CifSystems::Gather);
    App::new()
        .add_plugins((DefaultPlugins, CifPlugin))
        .insert_resource(ClearColor(Color::srgb(0.08, 0.09, 0.12)))
        .init_resource::<Tally>()
        .add_systems(Startup, (set_the_scene, spawn_crowd))
        .add_systems(Update, (wander, tint, show_tally))
        .add_systems(
            PostUpdate,
            (start_timer, stop_timer.after(CifSystems::Publish)),
        )
        .add_observer(meet)
        .run()
}

#[derive(Component)]
struct Wanderer {
    home: Vec2,
    goal: Vec2,
}

#[derive(Component)]
struct Readout;

#[derive(Resource, Default)]
struct Tally {
    exchanges: u64,
    started: Option<Instant>,
    /// What the plugin took in each of the latest frames.
    costs: VecDeque<Duration>,
}

fn set_the_scene(mut commands: Commands) {
    let scaling_mode = ScalingMode::AutoMin {
        min_width: 1280.0,
        min_height: 720.0,
    };
    let projection = OrthographicProjection {
        scaling_mode,
        ..OrthographicProjection::default_2d()
    };
    commands.spawn((
        Camera2d,
        Projection::Orthographic(projection),
        Transform::from_xyz(0.0, 32.0, 0.0),
    ));

    let caption = |x, y| {
        (
            TextFont::from_font_size(18.0_f32),
            Anchor::TOP_LEFT,
            Transform::from_xyz(x, y, 1.0),
        )
    };
    commands.spawn((Readout, Text2d::new("Loading"), caption(-625.0, 382.0)));
    for ((mood, colour), x) in MOODS.into_iter().zip([380.0, 490.0, 570.0]) {
        commands.spawn((Text2d::new(mood), TextColor(colour), caption(x, 382.0)));
    }
}

fn spawn_crowd(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((
        SocialWorld::new(assets.load("worlds/crowd/world.ron")),
        Pace::RealTime(STEP),
        Budget(BUDGET),
    ));
    // They join the society as soon as its world has loaded.
    for (n, personality) in (0..PEOPLE).zip(PERSONALITIES.into_iter().cycle()) {
        let home = scatter(n) * GROUND;
        commands.spawn((
            Character::new(format!("person_{n}"), format!("Person {n}"))
                .with_personality(personality),
            Autonomous,
            Reach::Within(EARSHOT),
            Wanderer { home, goal: home },
            Sprite::from_color(CALM, Vec2::new(7.0, 10.0)),
            Transform::from_translation(home.extend(0.0)),
        ));
    }
}

/// The `n`th of a series of points that fill a unit square around the origin evenly.
fn scatter(n: u32) -> Vec2 {
    let along = |stride: f64| (f64::from(n) * stride).fract() as f32 - 0.5;
    Vec2::new(along(0.754_877_666), along(0.569_840_291))
}

fn wander(
    time: Res<Time>,
    mut people: Query<(&mut Wanderer, &mut Transform)>,
    mut strolls: Local<u32>,
) {
    for (mut wanderer, mut transform) in &mut people {
        let here = transform
            .translation
            .truncate()
            .move_towards(wanderer.goal, SPEED * time.delta_secs());
        transform.translation = here.extend(0.0);
        if here.distance(wanderer.goal) < 0.5 {
            *strolls = strolls.wrapping_add(7);
            wanderer.goal = wanderer.home + scatter(*strolls) * RANGE;
        }
    }
}

/// Whoever starts an exchange walks over to the other.
fn meet(
    played: On<ExchangePlayed>,
    mut people: Query<(&mut Wanderer, &Transform)>,
    mut tally: ResMut<Tally>,
) {
    tally.exchanges += 1;
    if let Ok([(mut wanderer, _), (_, other)]) =
        people.get_many_mut([played.initiator, played.responder])
    {
        let (home, range) = (wanderer.home, Vec2::splat(RANGE / 2.0));
        wanderer.goal = other
            .translation
            .truncate()
            .clamp(home - range, home + range);
    }
}

fn tint(mut people: Query<(&Statuses, &mut Sprite), Changed<Statuses>>) {
    for (statuses, mut sprite) in &mut people {
        sprite.color = MOODS
            .into_iter()
            .find(|(mood, _)| statuses.has(mood, None))
            .map_or(CALM, |(_, colour)| colour);
    }
}

fn start_timer(mut tally: ResMut<Tally>) {
    tally.started = Some(Instant::now());
}

fn stop_timer(mut tally: ResMut<Tally>) {
    if let Some(started) = tally.started.take() {
        tally.costs.push_front(started.elapsed());
        tally.costs.truncate(FRAMES);
    }
}

fn show_tally(
    tally: Res<Tally>,
    society: Single<&LiveSociety>,
    mut readout: Single<&mut Text2d, With<Readout>>,
) {
    let millis = |cost: Duration| cost.as_secs_f64() * 1000.0;
    let mean = millis(tally.costs.iter().sum()) / tally.costs.len().max(1) as f64;
    let worst = millis(tally.costs.iter().copied().max().unwrap_or_default());
    readout.0 = format!(
        "{} characters   step {}   {} exchanges\nplugin: {mean:.2} ms a frame, {worst:.2} ms at worst, budget {BUDGET:?}",
        society.on_stage().count(),
        society.step(),
        tally.exchanges,
    );
}
