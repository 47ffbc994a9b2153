//! What the plugin adds to a turn, to an idle frame, and to one in which somebody moves.
//!
//! Run it with `cargo bench -p bevy_cif`, and set `CIF_WORLD` to a folder to measure that world's
//! turns in place of a generated school's.

#[allow(dead_code, unused_imports, reason = "only the town is used here")]
#[path = "../core/benches/generate/mod.rs"]
mod generate;

use std::time::{Duration, Instant};

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use bevy_cif::{cif, prelude::*};
use criterion::Criterion;

/// One story told twice, by an app and by the bare engine.
struct Twins {
    app: App,
    society: Entity,
    bare: cif::Society,
}

impl Twins {
    fn new() -> Result<Self> {
        let sources = std::env::var_os("CIF_WORLD")
            .map_or_else(|| Ok(generate::town(18, 4000, 0)), cif::Sources::read)?;
        let world = SocialWorldAsset::new(sources);
        let bare = cif::Society::new(world.rulebook().map_err(Clone::clone)?.clone(), 0);
        let (app, society) = start(world);
        Ok(Self { app, society, bare })
    }

    /// How long the next turn takes the app's `PostUpdate`, and how long the engine alone.
    fn turn(&mut self, is_app_first: bool) -> Result<[Duration; 2]> {
        let (cast, step) = (
            self.bare.on_stage().collect::<Vec<cif::MemberId>>(),
            self.bare.step() as usize,
        );
        let initiator = cast[step % cast.len()];
        let offers = cast
            .iter()
            .cycle()
            .skip(step + 1 + step / cast.len() % 10)
            .take(cast.len());
        let best = offers
            .filter_map(|&other| self.bare.offers(initiator, other).ok()?.first().copied())
            .next();
        let best = best.ok_or("someone has nothing on offer")?;
        let live = live_society(&self.app, self.society)?;
        let entity = |member: cif::MemberId| live.entity(member).ok_or("a member has no entity");
        let request = PlayExchange::new(
            entity(initiator)?,
            entity(best.responder())?,
            best.exchange().name.clone(),
        );
        let the_move = cif::Move::new(initiator, best.responder(), best.exchange().name.clone());
        live.offers(initiator, the_move.responder)?;

        let time_app = || {
            let start = Instant::now();
            self.app.world_mut().trigger(request);
            self.app.world_mut().run_schedule(PostUpdate);
            start.elapsed()
        };
        let mut time_bare = || {
            let start = Instant::now();
            self.bare.take_turn(&the_move).map(|_| start.elapsed())
        };
        // They share a rulebook, so whichever goes second finds it in the processor's cache.
        let times = if is_app_first {
            let in_app = time_app();
            [in_app, time_bare()?]
        } else {
            let bare = time_bare()?;
            [time_app(), bare]
        };
        self.app.world_mut().clear_trackers();

        // A turn that was refused, or left for a later frame, would look cheap.
        if live_society(&self.app, self.society)?.step() != self.bare.step() {
            return Err("the app has not played the whole turn".into());
        }
        Ok(times)
    }
}

/// People on a grid, who all keep `Volitions` toward the eight around them.
struct Square {
    app: App,
    society: Entity,
    /// Someone near the middle.
    walker: Entity,
    /// 1 or -1, so that they go to and fro.
    direction: f32,
}

impl Square {
    const PEOPLE: usize = 300;
    const COLUMNS: usize = 20;
    const SPACING: f32 = 10.0;
    const EARSHOT: f32 = 15.0;

    fn new() -> Result<Self> {
        let world = SocialWorldAsset::new(generate::town(Self::PEOPLE, 4000, 0));
        let (mut app, society) = start(world);
        let live = live_society(&app, society)?;
        let people: Vec<Entity> = live.on_stage().filter_map(|it| live.entity(it)).collect();

        for (at, &person) in people.iter().enumerate() {
            let column = (at % Self::COLUMNS) as f32;
            let row = (at / Self::COLUMNS) as f32;
            app.world_mut().entity_mut(person).insert((
                Volitions::default(),
                Reach::Within(Self::EARSHOT),
                Transform::from_translation(Vec3::new(column, row, 0.0) * Self::SPACING),
            ));
        }
        app.update();
        Ok(Self {
            app,
            society,
            walker: people[Self::PEOPLE / 2],
            direction: 1.0,
        })
    }

    /// A frame in which one person moves this far.
    fn walk(&mut self, distance: f32) {
        let world = self.app.world_mut();
        let mut place = world
            .get_mut::<Transform>(self.walker)
            .expect("the walker should have a place");
        place.translation.x += self.direction * distance;
        self.direction = -self.direction;
        world.run_schedule(PostUpdate);
    }

    /// A frame in which the society counts as changed, so that everyone is ranked again.
    fn touch(&mut self) {
        let world = self.app.world_mut();
        world
            .get_mut::<LiveSociety>(self.society)
            .expect("the world should have started")
            .society_mut();
        world.run_schedule(PostUpdate);
    }
}

/// An app with a running society of this world, which has nothing left to do.
fn start(world: SocialWorldAsset) -> (App, Entity) {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), CifPlugin));
    // Waking the thread pool costs a frame more than the plugin does, and a game pays that anyway.
    app.edit_schedule(PostUpdate, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
    app.finish();
    app.cleanup();

    let handle = app
        .world_mut()
        .resource_mut::<Assets<SocialWorldAsset>>()
        .add(world);
    let society = app.world_mut().spawn(SocialWorld::new(handle)).id();
    // The first frame starts it, and the second takes a last look at the new entities.
    app.update();
    app.update();
    (app, society)
}

fn live_society(app: &App, society: Entity) -> Result<&LiveSociety> {
    let live = app.world().get::<LiveSociety>(society);
    Ok(live.ok_or("the world has not started")?)
}

/// Prints the mean turn of both twins. Turns grow dearer as history grows, so both must be timed on
/// the same ones, which Criterion can't do.
fn compare_turns() -> Result {
    const STORIES: u32 = 20;
    const TURNS: u32 = 100;
    let mut in_app = Duration::ZERO;
    let mut bare = Duration::ZERO;
    for story in 0..STORIES {
        let mut twins = Twins::new()?;
        for _ in 0..TURNS {
            let times = twins.turn(story % 2 == 0)?;
            in_app += times[0] / (STORIES * TURNS);
            bare += times[1] / (STORIES * TURNS);
        }
    }
    let overhead = in_app.saturating_sub(bare);
    println!(
        "a turn takes {in_app:.0?} in an app and {bare:.0?} alone: the plugin adds {overhead:.0?}"
    );
    Ok(())
}

fn main() -> Result {
    let mut bench = Criterion::default()
        .sample_size(10)
        .measurement_time(Duration::from_secs(1));
    bench = bench
        .warm_up_time(Duration::from_millis(300))
        .configure_from_args();
    compare_turns()?;

    let mut twins = Twins::new()?;
    bench.bench_function("idle_frame", |timer| {
        timer.iter(|| twins.app.world_mut().run_schedule(PostUpdate))
    });

    // Nobody's neighbours change in the first, and a few do in the second. The third is what each
    // would cost if moving made everyone's offers stale.
    let mut square = Square::new()?;
    bench.bench_function("volitions_of_300/one_creeps", |timer| {
        timer.iter(|| square.walk(0.001));
    });
    bench.bench_function("volitions_of_300/one_crosses_a_radius", |timer| {
        timer.iter(|| square.walk(3.0));
    });
    bench.bench_function("volitions_of_300/all_are_ranked", |timer| {
        timer.iter(|| square.touch());
    });
    bench.final_summary();
    Ok(())
}
