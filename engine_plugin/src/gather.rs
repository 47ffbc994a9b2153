//! Takes in what changed outside: worlds, the cast, and writes to components.

mod arrivals;
mod departures;
mod reconcile;
mod worlds;
mod writes;

use bevy::prelude::*;

pub(crate) use self::{
    reconcile::{Reconciled, reconcile_cast},
    worlds::WorldReading,
};
use crate::{CifSystems, locale::follow_locale, schedule::Stage, society::Running};

pub(super) fn plugin(app: &mut App) {
    let systems = (
        begin_pass,
        worlds::load,
        follow_locale,
        departures::leave,
        arrivals::join,
        reconcile_cast,
        writes::edit_characters,
        writes::edit_facts,
    );
    app.add_plugins(departures::plugin)
        .add_systems(Stage(CifSystems::Gather), systems.chain().in_set(Gathering));
}

pub(super) fn finish(app: &mut App) {
    departures::watch_other_disablers(app);
}

/// All of [`CifSystems::Gather`] that comes before mirrored data.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Gathering;

fn begin_pass(mut societies: Query<Running>) {
    for mut society in &mut societies {
        society.read_notices();
    }
}
