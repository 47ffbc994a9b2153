//! Steers every story away from the scenes that this player has seen in any.

use bevy::prelude::*;
use bevy_cif::{cif::Name, prelude::*};
use serde::{Deserialize, Serialize};

use super::HarlowFalls;
use crate::{
    notices::Toasts,
    storage::{self, Store},
};

const FILE: &str = "scenes";

pub(super) fn plugin(app: &mut App) {
    storage::read::<SeenScenes>(app, FILE);
    app.add_observer(|added: On<Add, HarlowFalls>, mut commands: Commands| {
        commands
            .entity(added.entity)
            .observe(note)
            .observe(avoid::<StoryBegan>)
            .observe(avoid::<SaveLoaded>);
    });
}

/// Their ids, with the one seen longest ago first.
#[derive(Resource, Default, Serialize, Deserialize)]
struct SeenScenes(Vec<Name>);

fn note(
    played: On<ExchangePlayed>,
    store: Res<Store>,
    mut seen: ResMut<SeenScenes>,
    mut toasts: ResMut<Toasts>,
) {
    if let Some(id) = &played.scene.id {
        seen.0.retain(|other| other != id);
        seen.0.push(id.clone());
        toasts.or_show(store.write(FILE, &*seen));
    }
}

fn avoid<E: EntityEvent>(
    _: On<E>,
    seen: Res<SeenScenes>,
    mut school: Single<&mut LiveSociety, With<HarlowFalls>>,
) {
    if !seen.0.is_empty() {
        school.society_mut().avoid_scenes(seen.0.iter().cloned());
    }
}
