//! Opens the workbench on a world's folder, without a game.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use bevy_cif::{CifPlugin, SocialWorld, cif};
use bevy_cif_workbench::{Workbench, WorkbenchPlugin};

const USAGE: &str = "usage: cif_workbench WORLD, where WORLD is a folder with a world.ron \
                     or a NAME.world.ron in it, or a packed NAME.cif";

fn main() -> AppExit {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let world = match &arguments[..] {
        [flag] if matches!(flag.to_str(), Some("-h" | "--help")) => {
            _ = writeln!(io::stdout(), "{USAGE}");
            return AppExit::Success;
        }
        [path] => find_world(path),
        _ => Err(USAGE.to_owned()),
    };
    match world {
        Ok((folder, manifest)) => run(folder, manifest),
        Err(message) => {
            _ = writeln!(io::stderr(), "{message}");
            AppExit::error()
        }
    }
}

/// The world's folder, and the name of its manifest or packed file.
fn find_world(path: &Path) -> Result<(String, String), String> {
    let refusal = |error: io::Error| format!("error: {error}");
    let sources = cif::Sources::read(path).map_err(refusal)?;
    let packed = path
        .file_name()
        .and_then(|name| name.to_str())
        .filter(|_| path.is_file() && cif::Sources::is_packed_name(path));
    let folder = cif::Sources::folder_of(path)
        .canonicalize()
        .map_err(refusal)?;
    let folder = folder
        .parent()
        .filter(|_| packed.is_some())
        .unwrap_or(&folder);
    let Some(folder) = folder.to_str() else {
        return Err(format!(
            "error: the path {} is not Unicode",
            folder.display()
        ));
    };

    let manifest = sources
        .iter()
        .map(|(name, _)| name)
        .filter(|name| cif::Sources::is_manifest_name(name))
        .min_by_key(|&name| name != cif::MANIFEST)
        .unwrap_or(cif::MANIFEST);
    Ok((folder.to_owned(), packed.unwrap_or(manifest).to_owned()))
}

fn run(folder: String, manifest: String) -> AppExit {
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
    let start = move |mut commands: Commands, server: Res<AssetServer>| {
        commands.spawn(Camera2d);
        commands.spawn(SocialWorld::new(server.load(PathBuf::from(&manifest))));
    };
    App::new()
        .add_plugins((plugins, CifPlugin, WorkbenchPlugin::default()))
        .add_systems(Startup, start)
        .add_systems(Update, stay_open)
        .run()
}

/// There is no game behind it to go back to.
fn stay_open(mut workbench: ResMut<Workbench>) {
    if !workbench.is_open() {
        workbench.open();
    }
}
