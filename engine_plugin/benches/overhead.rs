//! What the plugin adds to a turn. Run it with `cargo bench -p bevy_cif`, and set `CIF_WORLD` to a
//! folder to measure that world in place of a generated school.

#[allow(dead_code, unused_imports, reason = "only the town is used here")]
#[path = "../core/benches/generate/mod.rs"]
mod generate;

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_cif::{WorldAsset, cif, prelude::*};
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
        let world = WorldAsset::new(sources);
        let bare = cif::Society::new(world.rulebook().map_err(Clone::clone)?.clone(), 0);
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, AssetPlugin::default(), CifPlugin));
        // Waking the thread pool costs a frame more than the plugin does, and a game pays that anyway.
        app.edit_schedule(PostUpdate, |schedule| {
            _ = schedule.set_executor(bevy::ecs::schedule::SingleThreadedExecutor::new())
        });
        let handle = app
            .world_mut()
            .resource_mut::<Assets<WorldAsset>>()
            .add(world);
        let society = app.world_mut().spawn(SocialWorld::new(handle)).id();
        app.update();
        Ok(Self { app, society, bare })
    }

    /// How long the next turn takes the app's `PostUpdate`, and how long the engine alone.
    fn turn(&mut self) -> Result<[Duration; 2]> {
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
        let live = self
            .app
            .world()
            .get::<LiveSociety>(self.society)
            .ok_or("the world has not started")?;
        let entity = |member: cif::MemberId| live.entity(member).ok_or("a member has no entity");
        let request = PlayExchange::new(
            entity(initiator)?,
            entity(best.responder())?,
            best.exchange().name.clone(),
        );
        let the_move = cif::Move::new(initiator, best.responder(), best.exchange().name.clone());
        live.offers(initiator, the_move.responder)?;

        let start = Instant::now();
        self.app.world_mut().trigger(request);
        self.app.world_mut().run_schedule(PostUpdate);
        let in_app = start.elapsed();
        self.bare.take_turn(&the_move)?;
        let bare = start.elapsed() - in_app;
        self.app.world_mut().clear_trackers();
        Ok([in_app, bare])
    }
}

fn main() -> Result {
    let mut bench = Criterion::default()
        .sample_size(10)
        .measurement_time(Duration::from_secs(1));
    bench = bench
        .warm_up_time(Duration::from_millis(300))
        .configure_from_args();
    for (at, name) in ["turn/in_an_app", "turn/engine_alone"]
        .into_iter()
        .enumerate()
    {
        let mut twins = Twins::new()?;
        bench.bench_function(name, |timer| {
            timer.iter_custom(|turns| {
                (0..turns)
                    .map(|_| twins.turn().expect("the turn should play")[at])
                    .sum()
            });
        });
    }
    let mut twins = Twins::new()?;
    bench.bench_function("idle_frame", |timer| {
        timer.iter(|| twins.app.world_mut().run_schedule(PostUpdate))
    });
    bench.final_summary();
    Ok(())
}
