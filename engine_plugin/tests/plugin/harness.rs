//! An app with no window, on a temporary folder that holds a copy of the `porch` world.

use std::{
    fs,
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

use bevy::{
    ecs::{component::Mutable, system::SystemState},
    prelude::*,
};
use bevy_cif::{Rescan, cif::Cause, prelude::*};
use tempfile::TempDir;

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

/// A line for each event that the plugin has triggered.
#[derive(Resource, Default)]
struct Log(Vec<String>);

impl Game {
    /// A running story of the porch, with an empty log.
    pub(crate) fn start() -> Self {
        let mut game = Self::new(None);
        game.open(game.load("porch"));
        game
    }

    /// An app with no society yet. With a `Rescan`, it watches the folder.
    pub(crate) fn new(watch: Option<Rescan>) -> Self {
        let folder = TempDir::new().unwrap();
        // The watcher reports real paths, and on some systems the temporary folder is behind a link.
        let root = folder.path().canonicalize().unwrap();
        fs::create_dir(root.join("porch")).unwrap();
        for (name, text) in PORCH {
            fs::write(root.join("porch").join(name), text).unwrap();
        }
        let assets = AssetPlugin {
            file_path: root.to_string_lossy().into_owned(),
            watch_for_changes_override: Some(watch.is_some()),
            ..default()
        };
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, assets, CifPlugin))
            .insert_resource(watch.unwrap_or_default());
        keep_log(&mut app);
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
        SocialWorld::new(
            self.app
                .world()
                .resource::<AssetServer>()
                .load(format!("{name}/world.ron")),
        )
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

    pub(crate) fn frame(&mut self) {
        self.app.update();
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

    /// Runs frames until a line of the log starts like this. Returns that line and empties the log.
    #[track_caller]
    pub(crate) fn until_logged(&mut self, start: &str) -> String {
        self.until(|game| {
            game.app
                .world()
                .resource::<Log>()
                .0
                .iter()
                .any(|line| line.starts_with(start))
        });
        self.take_log()
            .into_iter()
            .find(|line| line.starts_with(start))
            .unwrap()
    }

    pub(crate) fn take_log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.app.world_mut().resource_mut::<Log>().0)
    }

    /// Empties the log, which must hold one refusal and nothing else.
    #[track_caller]
    pub(crate) fn assert_refused(&mut self, words: &str) {
        let log = self.take_log();
        assert!(
            matches!(&log[..], [line] if line.starts_with("refused") && line.contains(words)),
            "{log:#?}"
        );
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

    pub(crate) fn live(&self) -> &LiveSociety {
        self.get(self.society)
    }

    /// The entities of the members with these ids.
    pub(crate) fn cast<const N: usize>(&self, ids: [&str; N]) -> [Entity; N] {
        ids.map(|id| self.live().entity(self.live().member(id).unwrap()).unwrap())
    }

    pub(crate) fn ask<T>(&mut self, question: impl FnOnce(&Social) -> T) -> T {
        let mut state = SystemState::<Social>::new(self.app.world_mut());
        let social = state.get(self.app.world()).unwrap();
        question(&social)
    }

    /// The names of the exchanges on offer, scored on demand.
    pub(crate) fn ranking(&mut self, initiator: Entity, responder: Entity) -> Vec<String> {
        self.ask(|social| {
            social
                .offers(initiator, responder)
                .unwrap()
                .iter()
                .map(|offer| offer.exchange().name.to_string())
                .collect()
        })
    }

    /// The names of the exchanges on offer, as the initiator's `Volitions` has them.
    pub(crate) fn volitions(&self, initiator: Entity, responder: Entity) -> Vec<String> {
        self.get::<Volitions>(initiator)
            .toward(responder)
            .map(|offer| offer.exchange.to_string())
            .collect()
    }

    pub(crate) fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub(crate) fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.app.world_mut().entity_mut(entity).insert(bundle);
    }

    pub(crate) fn despawn(&mut self, entity: Entity) {
        self.app.world_mut().entity_mut(entity).despawn();
    }

    pub(crate) fn has<T: Component>(&self, entity: Entity) -> bool {
        self.app.world().get::<T>(entity).is_some()
    }

    #[track_caller]
    pub(crate) fn get<T: Component>(&self, entity: Entity) -> &T {
        self.app
            .world()
            .get::<T>(entity)
            .expect("the entity should have this component")
    }

    #[track_caller]
    pub(crate) fn edit<T: Component<Mutability = Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, T> {
        self.app
            .world_mut()
            .get_mut::<T>(entity)
            .expect("the entity should have this component")
    }
}

fn keep_log(app: &mut App) {
    app.init_resource::<Log>();
    log(app, |it: &WorldLoaded| {
        if it.reloaded {
            format!("reloaded {}", it.notes.join("; "))
        } else {
            "loaded".into()
        }
    });
    log(app, |it: &WorldBroken| {
        let places: Vec<String> = it
            .diagnostics
            .iter()
            .map(|mistake| mistake.place.to_string())
            .collect();
        format!("broken {}", places.join(" "))
    });
    log(app, |it: &ExchangePlayed| describe(&it.happening.cause));
    log(app, |it: &BeatPlayed| describe(&it.happening.cause));
    log(app, |it: &TriggerFired| describe(&it.happening.cause));
    log(app, |it: &ConversationEnded| format!("ended {}", it.name));
    log(app, |it: &StepAdvanced| format!("step {}", it.step));
    log(app, |it: &RequestRefused| format!("refused {}", it.error));
}

fn log<E: Event>(app: &mut App, line: impl Fn(&E) -> String + Send + Sync + 'static) {
    app.add_observer(move |event: On<E>, mut log: ResMut<Log>| log.0.push(line(event.event())));
}

fn describe(cause: &Cause) -> String {
    match cause {
        Cause::Exchange { exchange, .. } => format!("played {exchange}"),
        Cause::Beat { beat, .. } => format!("beat {beat}"),
        Cause::Completion(name) => format!("completed {name}"),
        Cause::Trigger(name) => format!("fired {name}"),
        other => format!("{other:?}"),
    }
}
