//! Takes in what changed outside: worlds, the cast, and writes to components.

mod membership;
mod worlds;
mod writes;

use bevy::{asset::AssetEventSystems, prelude::*};

use crate::{CifSystems, publish::reconcile_cast};

pub(super) fn plugin(app: &mut App) {
    let systems = (
        worlds::load,
        membership::leave,
        membership::join,
        reconcile_cast,
        writes::edit_characters,
        writes::edit_facts,
    );
    app.add_systems(
        PostUpdate,
        systems
            .chain()
            .in_set(CifSystems::Gather)
            .after(AssetEventSystems),
    );
}
