//! Takes in what changed outside: worlds, the cast, and writes to components.

mod membership;
mod worlds;
mod writes;

use bevy::{asset::AssetEventSystems, prelude::*};

use crate::{
    CifSystems,
    budget::{FrameStart, start_frame},
    publish::reconcile_cast,
};

pub(super) fn plugin(app: &mut App) {
    let systems = (
        start_frame,
        worlds::load,
        membership::leave,
        membership::join,
        reconcile_cast,
        writes::edit_characters,
        writes::edit_facts,
    );
    app.init_resource::<FrameStart>().add_systems(
        PostUpdate,
        systems
            .chain()
            .in_set(CifSystems::Gather)
            .after(AssetEventSystems),
    );
}
