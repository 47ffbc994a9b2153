//! When the plugin's systems run.
//!
//! Each stage is a small schedule of its own, run by one system in the game's schedule. That lets a
//! frame make one **pass** through the stages for each request, however many there are.

use bevy::{
    asset::AssetEventSystems,
    ecs::schedule::{InternedScheduleLabel, ScheduleLabel, SingleThreadedExecutor},
    platform::time::Instant,
    prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    let host = app.world_mut().get_resource_or_init::<HostSchedule>().0;
    let [gather, play, triggers, advance, volitions, publish] = STAGES;
    app.init_resource::<Passes>().configure_sets(
        host,
        (gather, play, triggers, advance, volitions, publish)
            .chain()
            .after(TransformSystems::Propagate)
            .after(AssetEventSystems),
    );

    for stage in STAGES {
        app.edit_schedule(Stage(stage), |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
    }
    app.add_systems(host, (begin_frame.in_set(gather), play_all.in_set(play)));
    for stage in [triggers, advance, volitions, publish] {
        let run_it = move |world: &mut World| run(world, stage);
        app.add_systems(host, run_it.in_set(stage));
    }
}

/// The stages of a turn, in order. They run in [`PostUpdate`] unless the plugin is given another
/// schedule, and do no work on an idle frame.
///
/// A system that is ordered against them runs once a frame, as any other does, so between two stages
/// it meets the frame's last request. To meet each one, add it to [`AfterStage`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CifSystems {
    /// Starts or reloads worlds, then takes in joins, leaves, writes to components and mirrored data.
    Gather,
    /// Carries out a request, and lets autonomous characters act.
    Play,
    /// Runs the triggers, if anything played.
    Triggers,
    /// Moves on a step, if the society's [`Pace`](crate::Pace) says so.
    Advance,
    /// Brings [`Volitions`](crate::Volitions) up to date.
    Volitions,
    /// Writes the components that changed, then triggers the events that say what happened.
    Publish,
}

const STAGES: [CifSystems; 6] = [
    CifSystems::Gather,
    CifSystems::Play,
    CifSystems::Triggers,
    CifSystems::Advance,
    CifSystems::Volitions,
    CifSystems::Publish,
];

/// The schedule between one stage and the next. It runs once a frame, and again for each further
/// request or step in that frame.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cif::prelude::*;
/// fn before_the_triggers(societies: Query<Entity, With<LiveSociety>>, social: Social) {
///     for request in societies.iter().filter_map(|it| social.current_request(it)) {
///         info!("carried out {request:?}");
///     }
/// }
/// # App::new()
/// .add_systems(AfterStage(CifSystems::Play), before_the_triggers);
/// ```
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AfterStage(pub CifSystems);

/// The plugin's own systems for one stage.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stage(pub CifSystems);

/// The game's schedule that holds [`CifSystems`].
#[derive(Resource)]
pub(crate) struct HostSchedule(pub InternedScheduleLabel);

impl Default for HostSchedule {
    fn default() -> Self {
        Self(PostUpdate.intern())
    }
}

/// How far this frame's passes have got. A frame here is one run of the game's schedule.
#[derive(Resource)]
pub(crate) struct Passes {
    pub began: Instant,
    pub is_first: bool,
    /// A society has more to do, and time to do it in.
    pub wants_another: bool,
    /// A society's story or cast has been swapped, so its entities must be gathered anew.
    pub wants_gathering: bool,
}

impl Default for Passes {
    fn default() -> Self {
        Self {
            began: Instant::now(),
            is_first: true,
            wants_another: false,
            wants_gathering: false,
        }
    }
}

pub(crate) fn is_first_pass(passes: Res<Passes>) -> bool {
    passes.is_first
}

fn begin_frame(world: &mut World) {
    world.resource_mut::<Passes>().began = Instant::now();
    run(world, CifSystems::Gather);
}

/// Takes all but the frame's last request right round. The game's schedule finishes the last.
fn play_all(world: &mut World) {
    world.resource_mut::<Passes>().is_first = true;
    run(world, CifSystems::Play);
    loop {
        let mut passes = world.resource_mut::<Passes>();
        if !std::mem::take(&mut passes.wants_another) {
            return;
        }
        passes.is_first = false;

        let (up_to_play, after_play) = STAGES.split_at(2);
        for &stage in after_play.iter().chain(up_to_play) {
            run(world, stage);
        }
    }
}

fn run(world: &mut World, stage: CifSystems) {
    world.run_schedule(Stage(stage));
    while std::mem::take(&mut world.resource_mut::<Passes>().wants_gathering) {
        world.run_schedule(Stage(CifSystems::Gather));
    }
    // It is missing unless the game has added a system to it.
    _ = world.try_run_schedule(AfterStage(stage));
}
