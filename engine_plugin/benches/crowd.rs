//! The `crowd` example with no window: what the plugin takes from each frame.
//!
//! Run it with `cargo bench -p bevy_cif --bench crowd -- SIZE…`.

use std::{
    env,
    path::Path,
    time::{Duration, Instant},
};

use bevy::{
    ecs::schedule::SingleThreadedExecutor, prelude::*, time::TimeUpdateStrategy,
    transform::TransformPlugin,
};
use bevy_cif::{WorldAsset, cif, prelude::*};

const SIZES: [u32; 2] = [1000, 10_000];
const STEPS: cif::Step = 30;
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

// The rest are the example's.
const PERSONALITIES: [&str; 5] = ["joker", "softie", "grouch", "joker", "softie"];
const STEP: Duration = Duration::from_secs(1);
const BUDGET: Duration = Duration::from_millis(2);
/// The ground that a thousand homes are spread over.
const GROUND: Vec2 = Vec2::new(1180.0, 560.0);
/// The side of the square that each wanders in, around their home.
const RANGE: f32 = 70.0;
const EARSHOT: f32 = 26.0;
const SPEED: f32 = 16.0;

fn main() -> Result {
    let words: Vec<String> = env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    if words.is_empty() {
        return SIZES.into_iter().try_for_each(measure);
    }

    // `cargo bench FILTER` hands Criterion's arguments to this target too.
    let sizes: Option<Vec<u32>> = words.iter().map(|word| word.parse().ok()).collect();
    let Some(sizes) = sizes else {
        eprintln!("crowd takes sizes of cast, so nothing was run");
        return Ok(());
    };
    sizes.into_iter().try_for_each(measure)
}

#[derive(Component)]
struct Wanderer {
    home: Vec2,
    goal: Vec2,
}

#[derive(Resource, Default)]
struct Tally {
    exchanges: u64,
    started: Option<Instant>,
    /// What the plugin took in the latest frame.
    cost: Duration,
}

fn measure(size: u32) -> Result {
    let mut app = windowless_app();
    let society = spawn_society(app.world_mut())?;
    app.update();

    spawn_crowd(app.world_mut(), size);
    let joining = frame(&mut app);
    let joined = live(&app, society)?.on_stage().count();
    if joined != size as usize {
        println!("crowd of {size}: not measured, because only {joined} could join");
        return Ok(());
    }

    let mut costs = Vec::new();
    while live(&app, society)?.step() < STEPS {
        costs.push(frame(&mut app));
    }
    costs.sort_unstable();

    // A step waits for everyone to act, so one that is over budget takes more frames.
    let frames = costs.len();
    let mean = costs.iter().sum::<Duration>() / frames as u32;
    let percentile = costs[frames * 99 / 100];
    let worst = costs[frames - 1];
    let exchanges = app.world().resource::<Tally>().exchanges;
    println!(
        "crowd of {size}: joining {joining:.2?}; then {STEPS} steps in {frames} frames: \
         mean {mean:.2?}, 99th percentile {percentile:.2?}, worst {worst:.2?}; \
         {exchanges} exchanges"
    );
    Ok(())
}

fn windowless_app() -> App {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        AssetPlugin::default(),
        TransformPlugin,
        CifPlugin,
    ));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    app.init_resource::<Tally>();
    app.add_systems(Update, wander);
    app.add_observer(meet);

    // Ordering a system after `Publish` also applies that set's commands first.
    let start = start_timer
        .after(TransformSystems::Propagate)
        .before(CifSystems::Gather);
    app.add_systems(PostUpdate, (start, stop_timer.after(CifSystems::Publish)));
    // Waking the thread pool would be timed too, and a game pays for that anyway.
    app.edit_schedule(PostUpdate, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
    // The plugin learns here that transforms are propagated, as it does in a game.
    app.finish();
    app.cleanup();
    app
}

fn spawn_society(world: &mut World) -> Result<Entity> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/worlds/crowd");
    let asset = WorldAsset::new(cif::Sources::read(folder)?);
    asset.rulebook().map_err(Clone::clone)?;

    let handle = world.resource_mut::<Assets<WorldAsset>>().add(asset);
    let society = (
        SocialWorld::new(handle),
        Pace::RealTime(STEP),
        Budget(BUDGET),
    );
    Ok(world.spawn(society).id())
}

/// The ground grows with the crowd, so each has as many neighbours at any size.
fn spawn_crowd(world: &mut World, size: u32) {
    let ground = GROUND * (size as f32 / 1000.0).sqrt();
    for (n, personality) in (0..size).zip(PERSONALITIES.into_iter().cycle()) {
        let home = scatter(n) * ground;
        world.spawn((
            Character::new(format!("person_{n}"), format!("Person {n}"))
                .with_personality(personality),
            Autonomous,
            Reach::Within(EARSHOT),
            Wanderer { home, goal: home },
            Transform::from_translation(home.extend(0.0)),
        ));
    }
}

/// Runs a frame, and gives the plugin's share of it.
fn frame(app: &mut App) -> Duration {
    app.update();
    app.world().resource::<Tally>().cost
}

fn live(app: &App, society: Entity) -> Result<&LiveSociety> {
    let live = app.world().get::<LiveSociety>(society);
    Ok(live.ok_or("the world has not started")?)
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
        let home = wanderer.home;
        let range = Vec2::splat(RANGE / 2.0);
        wanderer.goal = other
            .translation
            .truncate()
            .clamp(home - range, home + range);
    }
}

fn start_timer(mut tally: ResMut<Tally>) {
    tally.started = Some(Instant::now());
}

fn stop_timer(mut tally: ResMut<Tally>) {
    if let Some(started) = tally.started.take() {
        tally.cost = started.elapsed();
    }
}
