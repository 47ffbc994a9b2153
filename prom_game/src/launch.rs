//! The command line, the window, and the `App` that holds the game.

mod embedded;
mod folders;

use std::{
    io::{self, Write},
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use bevy::{
    app::PluginGroupBuilder, asset::io::AssetSourceId, log::LogPlugin, prelude::*,
    window::WindowResizeConstraints,
};
use bevy_cif::{CifPlugin, Rescan};
use bevy_cif_workbench::WorkbenchPlugin;
use bevy_egui::EguiPlugin;
use clap::Parser;

pub(crate) use self::folders::AssetFolder;
use crate::{
    alt_prom, assets, notices, overlays, platform, school, screens, sound, stage,
    storage::{self, Store},
    ui::{self, SIZE},
};

/// Last Dance: a social puzzle game.
#[derive(Parser, Resource, Clone, Debug)]
#[command(version)]
pub struct Options {
    /// Go straight to the story with this id, locked or not
    #[arg(long, value_name = "ID")]
    pub(crate) story: Option<String>,
    /// Go straight to the pop quiz with this number
    #[arg(long, value_name = "NUMBER", conflicts_with = "story")]
    pub(crate) quiz: Option<u64>,
    /// Start with the workbench open
    #[arg(long)]
    pub(crate) workbench: bool,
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

impl Options {
    /// A story is a puzzle, so it is the same every time.
    pub(crate) fn story_seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    /// Free play and Alt-Prom differ every time.
    pub(crate) fn fresh_seed(&self) -> u64 {
        self.seed.unwrap_or_else(platform::seconds_now)
    }
}

/// Why the game had to stop, for [`run_after`] to return.
#[derive(Resource, Clone, Default)]
pub(crate) struct Failure(Arc<OnceLock<String>>);

impl Failure {
    pub(crate) fn stop(&self, cause: impl Into<String>, commands: &mut Commands) {
        platform::report_failure(self.0.get_or_init(|| cause.into()));
        commands.write_message(AppExit::error());
    }
}

/// Plays, if `preflight` finds that the machine can. The error is one line that says why it can't.
pub(crate) fn run_after(
    options: Options,
    preflight: fn() -> Result<(), String>,
) -> Result<(), String> {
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
    // A mistake on the command line comes before any that the machine has.
    AssetFolder::find(options.assets.as_deref())?;
    preflight()?;

    let mut app = build(options, DefaultPlugins.build())?;
    let failure = app.world().resource::<Failure>().clone();
    sound::switch_on(&mut app);
    let exit = app.run();
    match failure.0.get() {
        Some(cause) => Err(cause.clone()),
        None if exit.is_error() => Err("the game stopped unexpectedly".to_owned()),
        None => Ok(()),
    }
}

/// The whole game, on Bevy's default plugins. Tests pass those without a window or a renderer.
pub fn build(options: Options, defaults: PluginGroupBuilder) -> Result<App, String> {
    let folder = AssetFolder::find(options.assets.as_deref())?;
    let mut app = App::new();
    let assets = match folder.path() {
        Some(path) => AssetPlugin {
            file_path: path.to_string_lossy().into_owned(),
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
    if !folder.is_being_edited() {
        app.insert_resource(Rescan(None));
    }

    let log = LogPlugin {
        level: bevy::log::Level::WARN,
        ..default()
    };
    let data = options
        .data_dir
        .clone()
        .unwrap_or_else(platform::data_folder);
    app.insert_resource(Store::new(data))
        .insert_resource(folder)
        .insert_resource(options)
        .init_resource::<Failure>()
        .add_plugins(defaults.set(window()).set(assets).set(log))
        .add_plugins((EguiPlugin::default(), CifPlugin, WorkbenchPlugin::default()))
        .add_plugins((
            ui::plugin,
            screens::plugin,
            overlays::plugin,
            notices::plugin,
            assets::plugin,
            storage::plugin,
            school::plugin,
            alt_prom::plugin,
            stage::plugin,
            sound::plugin,
            platform::plugin,
        ));
    Ok(app)
}

fn window() -> WindowPlugin {
    let smallest = WindowResizeConstraints {
        min_width: 640.0,
        min_height: 360.0,
        ..default()
    };
    let window = Window {
        title: "Last Dance".to_owned(),
        resolution: (SIZE.x as u32, SIZE.y as u32).into(),
        resize_constraints: if platform::IS_WEB {
            default()
        } else {
            smallest
        },
        canvas: Some("#game".to_owned()),
        fit_canvas_to_parent: true,
        ..default()
    };
    WindowPlugin {
        primary_window: Some(window),
        ..default()
    }
}
