//! What the game keeps between visits.

mod records;
mod save_file;
mod settings;
mod slot;
mod store;

use bevy::{
    prelude::*,
    window::{PrimaryWindow, WindowMode},
};
use serde::de::DeserializeOwned;

pub(crate) use self::{
    records::Records,
    save_file::SaveFile,
    settings::{Difficulty, Settings, TextSize, TextSpeed, Volume},
    slot::Slot,
    store::{Store, Version},
};
use crate::{notices::Toasts, platform};

pub(super) fn plugin(app: &mut App) {
    read::<Settings>(app, "settings");
    read::<Records>(app, "records");
    if platform::IS_WEB {
        // A page may fill the screen only when it is asked to.
        app.world_mut().resource_mut::<Settings>().full_screen = false;
    }
    app.add_systems(Update, apply_display.run_if(resource_changed::<Settings>));
}

/// Makes a resource of a file, or of its default if the file is missing or damaged.
pub(crate) fn read<T: Resource + DeserializeOwned + Default>(app: &mut App, name: &str) {
    let read = app.world().resource::<Store>().read_or_default::<T>(name);
    let value = app.world_mut().resource_mut::<Toasts>().or_show(read);
    app.insert_resource(value.unwrap_or_default());
}

fn apply_display(settings: Res<Settings>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let mode = if settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if window.mode != mode {
        window.mode = mode;
    }
}
