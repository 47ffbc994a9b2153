//! Ties the workbench to a Bevy app: its key, its society and its asset folder.

mod camera;

use std::path::{Path, PathBuf};

use bevy::{
    asset::{AssetPath, io::AssetSourceId},
    prelude::*,
};
use bevy_cif::{
    LiveSociety, Locale, SaveLoaded, SocialWorld, SocialWorldAsset, StoryBegan, cif::Sources,
};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

use crate::{editing::session::Session, panels::Screen};

/// Adds the workbench. Add it after Bevy's `AssetPlugin`, `CifPlugin` and, if the game has one, `EguiPlugin`.
#[derive(Clone, Debug)]
pub struct WorkbenchPlugin {
    backups: usize,
    asset_folder: Option<PathBuf>,
}

impl Default for WorkbenchPlugin {
    fn default() -> Self {
        Self {
            backups: 10,
            asset_folder: None,
        }
    }
}

impl WorkbenchPlugin {
    /// Sets how many earlier versions of each file are kept: 10 by default.
    #[must_use]
    pub fn with_backups(self, backups: usize) -> Self {
        Self { backups, ..self }
    }

    /// Sets the folder that a world's asset path starts from: the `AssetPlugin`'s by default.
    #[must_use]
    pub fn with_asset_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self {
            asset_folder: Some(folder.into()),
            ..self
        }
    }
}

impl Plugin for WorkbenchPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<EguiPlugin>() {
            app.add_plugins(EguiPlugin::default());
        }
        let assets = app
            .get_added_plugins::<AssetPlugin>()
            .first()
            .map(|plugin| plugin.file_path.clone());
        #[cfg(not(target_family = "wasm"))]
        let base = bevy::asset::io::file::FileAssetReader::get_base_path();
        #[cfg(target_family = "wasm")]
        let base = PathBuf::new();
        let default_folder = base.join(assets.as_deref().unwrap_or("assets"));
        app.insert_resource(Workbench {
            open: false,
            settings: self.clone(),
            default_folder,
            chosen: None,
            desks: Vec::new(),
        })
        .add_plugins(camera::plugin)
        .add_observer(forget_story::<StoryBegan>)
        .add_observer(forget_story::<SaveLoaded>)
        .add_systems(EguiPrimaryContextPass, (follow, draw).chain());
    }
}

/// Whether the workbench is showing.
#[derive(Resource)]
pub struct Workbench {
    open: bool,
    settings: WorkbenchPlugin,
    default_folder: PathBuf,
    chosen: Option<Entity>,
    /// One for each world that has been worked on, so that none loses its edits. The last is showing.
    desks: Vec<Desk>,
}

/// A world that is being worked on.
struct Desk {
    asset: AssetId<SocialWorldAsset>,
    folder: Option<PathBuf>,
    society: Entity,
    revision: Option<u64>,
    session: Session,
    screen: Screen,
}

impl Workbench {
    /// Whether it covers the window.
    pub fn is_open(&self) -> bool {
        self.open
    }

    /// Shows it, as F1 does.
    pub fn open(&mut self) {
        self.open = true;
    }

    /// Hides it. Unsaved edits stay.
    pub fn close(&mut self) {
        self.open = false;
    }

    /// Turns to one of several societies. Without this, or once that one is gone, it works on the
    /// first that is running.
    pub fn work_on(&mut self, society: Entity) {
        self.chosen = Some(society);
    }

    /// Brings a world's desk to the front, or sets one up. None until the world has loaded.
    fn turn_to(
        &mut self,
        society: Entity,
        world: &SocialWorld,
        assets: &Assets<SocialWorldAsset>,
    ) -> Option<&mut Desk> {
        let asset = world.handle().id();
        if self.desks.last().is_none_or(|desk| desk.asset != asset) {
            let loaded = assets.get(asset)?;
            let folder = world.handle().path().and_then(|path| self.folder_of(path));
            let is_same =
                |desk: &Desk| desk.asset == asset || (folder.is_some() && desk.folder == folder);
            let desk = match self.desks.iter().position(is_same) {
                Some(at) => Desk {
                    asset,
                    ..self.desks.remove(at)
                },
                None => Desk {
                    session: Session::new(
                        folder.clone(),
                        loaded.sources().clone(),
                        self.settings.backups,
                    ),
                    screen: Screen::default(),
                    society,
                    revision: None,
                    asset,
                    folder,
                },
            };
            self.desks.push(desk);
        }
        self.desks.last_mut()
    }

    fn folder_of(&self, manifest: &AssetPath) -> Option<PathBuf> {
        let default =
            matches!(manifest.source(), AssetSourceId::Default).then_some(&self.default_folder);
        let root = self.settings.asset_folder.as_ref().or(default)?;
        // A world that is built into the program has a path, and no files.
        let has_files =
            root.join(manifest.path()).is_file() && !Sources::is_packed_name(manifest.path());
        has_files.then(|| root.join(manifest.path().parent().unwrap_or(Path::new(""))))
    }
}

/// Runs while the workbench is hidden too, because rewinding needs the story at each step.
fn follow(
    mut workbench: ResMut<Workbench>,
    assets: Res<Assets<SocialWorldAsset>>,
    worlds: Query<(Entity, &SocialWorld, Option<&LiveSociety>)>,
) {
    let workbench = workbench.bypass_change_detection();
    // A world with mistakes never starts, and is the one most in need of editing.
    let chosen = workbench.chosen.and_then(|it| worlds.get(it).ok());
    let first = || worlds.iter().min_by_key(|(_, _, live)| live.is_none());
    let Some((entity, world, live)) = chosen.or_else(first) else {
        return;
    };
    let (Some(desk), Some(live)) = (workbench.turn_to(entity, world, &assets), live) else {
        return;
    };
    if desk.society != entity {
        desk.session.forget_story();
        (desk.society, desk.revision) = (entity, None);
    }
    if desk.revision != Some(live.revision()) {
        desk.revision = Some(live.revision());
        desk.session.follow(live);
    }
}

/// The society is telling another story, which must not be rewound into the last one.
fn forget_story<E: EntityEvent>(event: On<E>, mut workbench: ResMut<Workbench>) {
    for desk in &mut workbench.bypass_change_detection().desks {
        if desk.society == event.event_target() {
            desk.session.forget_story();
            desk.revision = None;
        }
    }
}

fn draw(
    mut contexts: EguiContexts,
    mut commands: Commands,
    mut workbench: ResMut<Workbench>,
    server: Res<AssetServer>,
    mut assets: ResMut<Assets<SocialWorldAsset>>,
    mut societies: Query<&mut LiveSociety>,
) {
    let Ok(ctx) = contexts.ctx_mut() else { return };
    let is_f1 = |event: &egui::Event| {
        matches!(
            event,
            egui::Event::Key {
                key: egui::Key::F1,
                pressed: true,
                repeat: false,
                ..
            }
        )
    };
    if ctx.input(|input| input.events.iter().any(is_f1)) {
        workbench.open = !workbench.open;
    }
    if !workbench.open {
        return;
    }
    let Some(desk) = workbench.bypass_change_detection().desks.last_mut() else {
        return Screen::show_waiting(ctx);
    };
    let stays_open = desk.screen.show(ctx, &mut desk.session);
    if let Some(society) = desk.session.take_society()
        && let Ok(mut live) = societies.get_mut(desk.society)
    {
        live.replace(society);
        desk.revision = Some(live.revision());
    }
    if let Some(locale) = desk.session.chosen_locale.take() {
        commands
            .entity(desk.society)
            .try_insert(Locale::new(locale));
    }
    if desk.session.take_written() {
        if let Some(sources) = desk.session.in_memory() {
            // If the asset is gone, so is the society that would have taken the edit.
            _ = assets.insert(desk.asset, SocialWorldAsset::new(sources.clone()));
        } else if let Some(path) = server.get_path(desk.asset) {
            // The watcher misses files that are renamed into place, and a game may not be watching at all.
            server.reload(path.into_owned());
        }
    }
    if !stays_open {
        workbench.close();
    }
}
