//! The Bevy app: window, assets, sprites, and the link between the game and the plugin.

mod art;
mod embedded;
mod interface;
mod link;
mod preflight;
mod sprites;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use bevy::{
    asset::io::{AssetSourceId, file::FileAssetReader},
    log::LogPlugin,
    prelude::*,
    window::WindowResizeConstraints,
};
use bevy_cif::CifPlugin;
use bevy_egui::EguiPlugin;
use clap::Parser;
use etcetera::BaseStrategy;

use crate::ui::SIZE;

/// Last Dance: a social puzzle game.
#[derive(Parser, Resource, Clone, Debug)]
#[command(version)]
pub struct Options {
    /// Go straight to the story with this id, locked or not
    #[arg(long, value_name = "ID")]
    story: Option<String>,
    /// The seed of every new story
    #[arg(long)]
    seed: Option<u64>,
    /// Where the art and worlds are. Edits there take effect as you play
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
    /// Write the built-in art and worlds to a new folder, for editing, and exit
    #[arg(long, value_name = "DIR", exclusive = true)]
    unpack: Option<PathBuf>,
    /// Where to keep saves and settings
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Art {
    #[default]
    Loading,
    Ready,
    Missing,
}

/// Why the game had to stop, for `run` to return.
#[derive(Resource, Clone, Default)]
struct Failure(std::sync::Arc<std::sync::OnceLock<String>>);

impl Options {
    fn data_folder(&self) -> PathBuf {
        let usual = || {
            etcetera::choose_base_strategy()
                .map(|system| system.data_dir())
                .unwrap_or_default()
                .join("last-dance")
        };
        self.data_dir.clone().unwrap_or_else(usual)
    }

    /// The folder that was named, or else the checkout's or one beside the program. `None` for the built-in assets.
    fn asset_folder(&self) -> Result<Option<PathBuf>, String> {
        let folder = self
            .assets
            .clone()
            .unwrap_or_else(|| FileAssetReader::get_base_path().join("assets"));
        match folder
            .canonicalize()
            .ok()
            .filter(|folder| folder.join(link::SCHOOL).is_file())
        {
            None if self.assets.is_some() => Err(format!(
                "{} does not hold the game's assets; --unpack writes a folder that does",
                folder.display()
            )),
            found => Ok(found),
        }
    }
}

/// Plays until the window is closed. The error is one line that says why it can't.
pub fn run(options: Options) -> Result<(), String> {
    if let Some(folder) = &options.unpack {
        embedded::unpack(folder)?;
        // The work is done, even if nobody is reading.
        _ = writeln!(
            io::stdout(),
            "Play with --assets {}, and edits there take effect as you play.",
            folder.display()
        );
        return Ok(());
    }
    let folder = options.asset_folder()?;
    preflight::check()?;
    let window = Window {
        title: "Last Dance".to_owned(),
        resolution: (SIZE.x as u32, SIZE.y as u32).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 640.0,
            min_height: 360.0,
            ..default()
        },
        ..default()
    };
    let mut app = App::new();
    let assets = match folder {
        Some(folder) => AssetPlugin {
            file_path: folder.to_string_lossy().into_owned(),
            ..default()
        },
        None => {
            app.register_asset_source(AssetSourceId::Default, embedded::source());
            AssetPlugin {
                watch_for_changes_override: Some(false),
                ..default()
            }
        }
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        })
        .set(assets)
        .set(LogPlugin {
            level: bevy::log::Level::WARN,
            ..default()
        });
    let failure = Failure::default();
    let exit = app
        .add_plugins((
            plugins,
            EguiPlugin::default(),
            CifPlugin,
            bevy_cif_workbench::WorkbenchPlugin::default(),
        ))
        .insert_resource(options)
        .insert_resource(failure.clone())
        .init_state::<Art>()
        .add_plugins((
            art::plugin,
            link::plugin,
            interface::plugin,
            sprites::plugin,
        ))
        .run();
    match failure.0.get() {
        Some(cause) => Err(cause.clone()),
        None if exit.is_error() => Err("the game stopped unexpectedly".to_owned()),
        None => Ok(()),
    }
}

impl Failure {
    fn stop(&self, cause: impl Into<String>, commands: &mut Commands) {
        _ = self.0.set(cause.into());
        commands.write_message(AppExit::error());
    }
}
