//! An app with no window, which keeps the events that the plugin triggers.

use std::{
    mem, thread,
    time::{Duration, Instant},
};

use bevy::{
    ecs::{component::Mutable, system::SystemState},
    prelude::*,
};
use bevy_cif::{
    BeatPlayed, CifPlugin, ConversationEnded, ExchangePlayed, LiveSociety, RequestRefused, Social,
    SocialWorld, StepAdvanced, TriggerFired, WorldAsset, WorldBroken, WorldLoaded,
};
use tempfile::TempDir;

use super::fixture::{SEED, asset_folder};

/// Only a failing test waits this long.
const DEADLINE: Duration = Duration::from_secs(300);

pub(super) struct Game {
    pub(super) app: App,
    pub(super) society: Entity,
    _folder: TempDir,
}

#[derive(Resource)]
struct Seen<E: Event>(Vec<E>);

/// An app with the plugin, whose assets are in this folder.
pub(super) fn app(folder: &TempDir) -> App {
    let assets = AssetPlugin {
        file_path: folder.path().to_string_lossy().into_owned(),
        watch_for_changes_override: Some(false),
        ..default()
    };
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, assets, CifPlugin));
    app
}

fn keep<E: Event + Clone>(app: &mut App) {
    app.insert_resource(Seen::<E>(Vec::new()));
    app.add_observer(|event: On<E>, mut seen: ResMut<Seen<E>>| {
        seen.0.push(E::clone(event.event()));
    });
}

impl Game {
    /// A new story, loaded and running.
    pub(super) fn start() -> Self {
        Self::start_with(|world| world.with_seed(SEED))
    }

    pub(super) fn start_with(set_up: impl FnOnce(SocialWorld) -> SocialWorld) -> Self {
        let folder = asset_folder();
        let mut app = app(&folder);
        keep::<BeatPlayed>(&mut app);
        keep::<ConversationEnded>(&mut app);
        keep::<ExchangePlayed>(&mut app);
        keep::<RequestRefused>(&mut app);
        keep::<StepAdvanced>(&mut app);
        keep::<TriggerFired>(&mut app);
        keep::<WorldBroken>(&mut app);
        keep::<WorldLoaded>(&mut app);
        app.finish();
        app.cleanup();

        let server = app.world().resource::<AssetServer>();
        let handle: Handle<WorldAsset> = server.load("allotments/world.ron");
        let society = app.world_mut().spawn(set_up(SocialWorld::new(handle))).id();
        let mut game = Self {
            app,
            society,
            _folder: folder,
        };

        let loaded = game.next::<WorldLoaded>();
        assert_eq!(loaded.society, society);
        assert!(!loaded.reloaded);
        game
    }

    /// Runs frames until the condition holds.
    #[track_caller]
    pub(super) fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < DEADLINE, "gave up waiting");
            thread::sleep(Duration::from_millis(1));
            self.app.update();
        }
    }

    /// Takes the oldest event of a type, running frames until there is one.
    #[track_caller]
    pub(super) fn next<E: Event>(&mut self) -> E {
        self.until(|game| !game.app.world().resource::<Seen<E>>().0.is_empty());
        self.app.world_mut().resource_mut::<Seen<E>>().0.remove(0)
    }

    /// Takes all the events of a type so far.
    pub(super) fn take<E: Event>(&mut self) -> Vec<E> {
        mem::take(&mut self.app.world_mut().resource_mut::<Seen<E>>().0)
    }

    /// Triggers a request and runs one frame.
    pub(super) fn request<'a, E: Event<Trigger<'a>: Default>>(&mut self, request: E) {
        self.app.world_mut().trigger(request);
        self.app.update();
    }

    pub(super) fn ask<T>(&mut self, question: impl FnOnce(&Social) -> T) -> T {
        let mut state = SystemState::<Social>::new(self.app.world_mut());
        let social = state.get(self.app.world()).unwrap();
        question(&social)
    }

    pub(super) fn live(&self) -> &LiveSociety {
        self.get(self.society)
    }

    /// The entity of the member with this id.
    pub(super) fn find(&self, id: &str) -> Entity {
        let member = self.live().member(id).unwrap();
        self.live().entity(member).unwrap()
    }

    pub(super) fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.app.world_mut().entity_mut(entity).insert(bundle);
    }

    #[track_caller]
    pub(super) fn get<T: Component>(&self, entity: Entity) -> &T {
        self.app.world().get::<T>(entity).unwrap()
    }

    #[track_caller]
    pub(super) fn edit<T: Component<Mutability = Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, T> {
        self.app.world_mut().get_mut::<T>(entity).unwrap()
    }
}
