//! Opens the workbench on a world's folder, without a game.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use bevy_cif::{CifPlugin, SocialWorld, cif};
use bevy_cif_workbench::{Workbench, WorkbenchPlugin};

const USAGE: &str = "usage: cif_workbench WORLD, where WORLD is a folder with a world.ron in it";

fn main() -> AppExit {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let folder = match &arguments[..] {
        [flag] if matches!(flag.to_str(), Some("-h" | "--help")) => {
            _ = writeln!(io::stdout(), "{USAGE}");
            return AppExit::Success;
        }
        [path] => world_folder(path),
        _ => Err(USAGE.to_owned()),
    };
    match folder {
        Ok(folder) => run(folder),
        Err(message) => {
            _ = writeln!(io::stderr(), "{message}");
            AppExit::error()
        }
    }
}

fn world_folder(path: &Path) -> Result<String, String> {
    let folder =
        cif::Sources::read(path).and_then(|_| cif::Sources::folder_of(path).canonicalize());
    let folder = folder.map_err(|error| format!("error: {error}"))?;
    folder
        .to_str()
        .map(str::to_owned)
        .ok_or_else(|| format!("error: the path {} is not Unicode", folder.display()))
}

fn run(folder: String) -> AppExit {
    let window = Window {
        title: format!("Workbench: {folder}"),
        resolution: (1280, 720).into(),
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        })
        .set(AssetPlugin {
            file_path: folder,
            watch_for_changes_override: Some(true),
            ..default()
        });
    App::new()
        .add_plugins((plugins, CifPlugin, WorkbenchPlugin::default()))
        .add_systems(Startup, start)
        .add_systems(Update, stay_open)
        .run()
}

fn start(mut commands: Commands, server: Res<AssetServer>) {
    commands.spawn(Camera2d);
    commands.spawn(SocialWorld::new(server.load(cif::MANIFEST)));
}

/// There is no game behind it to go back to.
fn stay_open(mut workbench: ResMut<Workbench>) {
    if !workbench.is_open() {
        workbench.open();
    }
}
