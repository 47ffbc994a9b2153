//! One module for each screen. Each draws itself with egui, and sets the stage behind it.

mod free_play;
mod loading;
mod night;
mod night_setup;
mod play;
mod stories;
mod title;

use bevy::{ecs::system::ScheduleSystem, prelude::*};
use bevy_egui::EguiPrimaryContextPass;

use crate::ui::Layer;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>().add_plugins((
        loading::plugin,
        title::plugin,
        stories::plugin,
        free_play::plugin,
        play::plugin,
        night_setup::plugin,
        night::plugin,
    ));
}

/// What the player is looking at.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    /// The pictures and worlds are being read.
    #[default]
    Loading,
    /// Some could not be, and the game is about to stop.
    Failed,
    /// The school starts, or waits for its mistakes to be mended.
    Starting,
    /// The main menu.
    Title,
    /// The list of stories.
    Stories,
    /// Picking a cast and a setting.
    FreePlay,
    /// A story, or free play.
    Play,
    /// Picking a side in Alt-Prom.
    NightSetup,
    /// Alt-Prom.
    Night,
}

/// Adds the system that draws a screen.
fn add<M>(app: &mut App, screen: Screen, draw: impl IntoScheduleConfigs<ScheduleSystem, M>) {
    let draw = draw.in_set(Layer::Screen).run_if(in_state(screen));
    app.add_systems(EguiPrimaryContextPass, draw);
}
