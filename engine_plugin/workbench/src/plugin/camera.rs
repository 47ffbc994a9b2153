//! Keeps egui on a camera that the player can see.
//!
//! `bevy_egui` gives its context to the first camera, once. A game that replaces its menu's camera
//! with its level's would be left with no workbench.

use bevy::{camera::RenderTarget, prelude::*};
use bevy_egui::{EguiContext, EguiGlobalSettings, EguiPreUpdateSet, PrimaryEguiContext};

use super::Workbench;

pub(super) fn plugin(app: &mut App) {
    // A game that has turned this off places the context itself.
    let is_automatic = |settings: Res<EguiGlobalSettings>| settings.auto_create_primary_context;
    app.add_systems(
        PreUpdate,
        hand_over
            .run_if(is_automatic)
            .after(EguiPreUpdateSet::InitContexts)
            .before(EguiPreUpdateSet::ProcessInput),
    );
}

fn hand_over(
    mut commands: Commands,
    workbench: Res<Workbench>,
    holder: Query<(Entity, Option<&Camera>), With<PrimaryEguiContext>>,
    cameras: Query<(Entity, &Camera, &RenderTarget), Without<EguiContext>>,
) {
    let holder = holder.iter().next();
    // A camera that is only switched off keeps the game's own interface until the workbench is wanted.
    let is_needed = holder.is_none_or(|(_, camera)| {
        workbench.is_open() && camera.is_none_or(|camera| !camera.is_active)
    });
    if !is_needed {
        return;
    }

    let on_screen = cameras.iter().filter(|(_, camera, target)| {
        camera.is_active && matches!(target, RenderTarget::Window(_))
    });
    let Some((topmost, ..)) = on_screen.max_by_key(|(_, camera, _)| camera.order) else {
        return;
    };
    if let Some((old, _)) = holder {
        commands
            .entity(old)
            .remove_with_requires::<PrimaryEguiContext>();
    }
    commands.entity(topmost).insert(PrimaryEguiContext);
}
