//! An app with no window, on a temporary folder that holds a copy of the `porch` world.

mod entities;
mod log;
mod picnic;
mod questions;

use std::{
    fs,
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use bevy_cif::{Rescan, prelude::*};
use tempfile::TempDir;

pub(crate) use self::picnic::PICNIC;

/// Only a failing test waits this long.
const DEADLINE: Duration = Duration::from_secs(120);

pub(crate) const SCHEMA: &str = include_str!("porch/schema.ron");
pub(crate) const RULES: &str = include_str!("porch/rules.ron");
const PORCH: [(&str, &str); 5] = [
    ("world.ron", include_str!("porch/world.ron")),
    ("cast.ron", include_str!("porch/cast.ron")),
    ("exchanges.ron", include_str!("porch/exchanges.ron")),
    ("rules.ron", RULES),
    ("schema.ron", SCHEMA),
];

pub(crate) struct Game {
    // The app comes first, so that its watcher is dropped before the folder is.
    pub(crate) app: App,
    /// The society that the other methods are about.
    pub(crate) society: Entity,
    folder: TempDir,
}

impl Game {
    /// A running story of the porch, with an empty log.
    pub(crate) fn start() -> Self {
        let mut game = Self::new(None);
        game.open(game.load("porch"));
        game
    }

    /// The same, with these items in `porch/more.ron`.
    pub(crate) fn start_with(items: &str) -> Self {
        let mut game = Self::new(None);
        game.save("porch/more.ron", items);
        game.open(game.load("porch"));
        game
    }

    /// An app with no society yet. With a `Rescan`, it watches the folder.
    pub(crate) fn new(watch: Option<Rescan>) -> Self {
        Self::custom(|app, mut assets| {
            assets.watch_for_changes_override = Some(watch.is_some());
            app.add_plugins((assets, CifPlugin))
                .insert_resource(watch.unwrap_or_default());
        })
    }

    /// An app with no society yet, to which the test adds the `AssetPlugin` and the `CifPlugin`.
    pub(crate) fn custom(add_plugins: impl FnOnce(&mut App, AssetPlugin)) -> Self {
        let folder = TempDir::new().unwrap();
        // The watcher reports real paths, and on some systems the temporary folder is behind a link.
        let root = folder.path().canonicalize().unwrap();
        fs::create_dir(root.join("porch")).unwrap();
        for (name, text) in PORCH {
            fs::write(root.join("porch").join(name), text).unwrap();
        }
        let assets = AssetPlugin {
            file_path: root.to_string_lossy().into_owned(),
            watch_for_changes_override: Some(false),
            ..default()
        };

        let mut app = App::new();
        app.add_plugins(MinimalPlugins);
        add_plugins(&mut app, assets);
        log::keep(&mut app);
        app.finish();
        app.cleanup();
        Self {
            app,
            society: Entity::PLACEHOLDER,
            folder,
        }
    }

    /// The world in one of the asset folder's subfolders.
    pub(crate) fn load(&self, name: &str) -> SocialWorld {
        SocialWorld::new(self.server().load(format!("{name}/world.ron")))
    }

    pub(crate) fn server(&self) -> &AssetServer {
        self.app.world().resource::<AssetServer>()
    }

    /// Spawns a society, turns to it and waits until it runs.
    pub(crate) fn open(&mut self, world: SocialWorld) -> Entity {
        self.society = self.spawn(world);
        self.until_logged("loaded");
        self.society
    }

    pub(crate) fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    /// Replaces a file all at once, so that no reader sees it empty.
    pub(crate) fn save(&self, file: &str, text: &str) {
        let (draft, path) = (self.path("draft"), self.path(file));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&draft, text).unwrap();
        fs::rename(draft, path).unwrap();
    }

    /// Saves a file and has the society's world read again, as a watcher would.
    pub(crate) fn save_and_reread(&self, file: &str, text: &str) {
        self.save(file, text);
        let handle = self.get::<SocialWorld>(self.society).handle();
        self.server().reload(handle.path().unwrap().clone());
    }

    /// Saves a file and waits until the society has taken it up.
    #[track_caller]
    pub(crate) fn hot_reload(&mut self, file: &str, text: &str) {
        self.save_and_reread(file, text);
        self.until_logged("reloaded");
    }

    pub(crate) fn frame(&mut self) {
        self.app.update();
    }

    pub(crate) fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.frame();
        }
    }

    /// Runs frames until the condition holds.
    #[track_caller]
    pub(crate) fn until(&mut self, mut holds: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(
                start.elapsed() < DEADLINE,
                "gave up waiting; the log holds {:#?}",
                self.take_log()
            );
            thread::sleep(Duration::from_millis(1));
            self.frame();
        }
    }

    /// Triggers a request, for the next frame to carry out.
    pub(crate) fn queue<'a, E: Event<Trigger<'a>: Default>>(&mut self, request: E) {
        self.app.world_mut().trigger(request);
    }

    /// Triggers a request and runs one frame.
    pub(crate) fn request<'a, E: Event<Trigger<'a>: Default>>(&mut self, request: E) {
        self.queue(request);
        self.frame();
    }

    pub(crate) fn play(&mut self, initiator: Entity, responder: Entity, exchange: &str) {
        self.request(PlayExchange::new(initiator, responder, exchange));
    }

    pub(crate) fn advance(&mut self, steps: usize) {
        for _ in 0..steps {
            self.request(AdvanceStep(self.society));
        }
    }
}
