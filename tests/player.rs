//! Plays the real `App` without a window or a renderer.
//!
//! It reads the screen through egui's accessibility tree, and sends the input that a window would.

use std::{
    ffi::OsStr,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings, sync_world::SyncWorldPlugin},
    time::TimeUpdateStrategy,
    winit::WinitPlugin,
};
use bevy_cif::{
    LiveSociety, LiveStory, Rescan,
    cif::{Question, Society},
};
use bevy_egui::{
    EguiContext, EguiOutput, PrimaryEguiContext,
    egui::{
        self, Key, Modifiers, PointerButton,
        accesskit::{Node, Role},
    },
    input::EguiInputEvent,
};
use clap::Parser;
use prom_game::{Options, Screen};

/// How much of the game's time each frame takes.
pub(crate) const FRAME: Duration = Duration::from_millis(250);
/// Only a failing test waits this long.
const DEADLINE: Duration = Duration::from_secs(120);

pub(crate) struct Player {
    pub app: App,
}

impl Player {
    /// The game with the checkout's assets, keeping its saves in a folder.
    pub(crate) fn at_title(data: &Path) -> Self {
        let mut player = Self::launch(data, &crate::path("assets"), &[]);
        player.app.insert_resource(Rescan(None));
        player.wait_for(Screen::Title);
        player
    }

    pub(crate) fn in_tutorial(data: &Path) -> Self {
        let mut player = Self::at_title(data);
        player.click(&["Stories", "Testing, One, Two"]);
        if player.sees("Start afresh") {
            player.click(&["Start afresh"]);
        }
        player.click(&["Skip"]);
        player
    }

    /// The game before its first frame.
    pub(crate) fn launch(data: &Path, assets: &Path, flags: &[&str]) -> Self {
        let words = ["prom_game", "--seed", "0"]
            .iter()
            .chain(flags)
            .map(OsStr::new);
        let folders = [
            OsStr::new("--data-dir"),
            data.as_ref(),
            OsStr::new("--assets"),
            assets.as_ref(),
        ];
        let options = Options::parse_from(words.chain(folders));

        let no_adapter = WgpuSettings {
            backends: None,
            ..default()
        };
        let renderer = RenderPlugin {
            render_creation: no_adapter.into(),
            ..default()
        };
        let plugins = DefaultPlugins
            .set(renderer)
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>();
        let mut app = prom_game::build(options, plugins).unwrap();
        // With no renderer Bevy leaves this out, and then panics when a camera is despawned.
        app.add_plugins(SyncWorldPlugin);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        app.finish();
        app.cleanup();
        Self { app }
    }

    pub(crate) fn frames(&mut self, count: usize) {
        for _ in 0..count {
            let world = self.app.world_mut();
            for mut context in world.query::<&mut EguiContext>().iter_mut(world) {
                context.get_mut().enable_accesskit();
            }
            self.app.update();
        }
    }

    /// Runs frames until something that happens off the main thread has.
    #[track_caller]
    pub(crate) fn until(&mut self, mut holds: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(
                start.elapsed() < DEADLINE,
                "gave up waiting, with {:#?}",
                self.texts()
            );
            thread::sleep(Duration::from_millis(5));
            self.frames(1);
        }
    }

    #[track_caller]
    pub(crate) fn wait_for(&mut self, screen: Screen) {
        self.until(|player| player.screen() == screen);
        self.frames(3);
    }

    pub(crate) fn screen(&self) -> Screen {
        **self.app.world().resource::<State<Screen>>()
    }

    /// Clicks the buttons with these labels, one after another.
    #[track_caller]
    pub(crate) fn click(&mut self, labels: &[&str]) {
        for &label in labels {
            let is_it = |node: &&Node| node.role() == Role::Button && node.label() == Some(label);
            let nodes = self.nodes();
            // Of two, it is the one on the panel in front, which is never the one by the bottom edge.
            let bounds = nodes.iter().filter(is_it).filter_map(Node::bounds);
            let Some(bounds) = bounds.min_by(|one, other| one.y1.total_cmp(&other.y1)) else {
                panic!("there is no button {label:?} among {:#?}", self.texts());
            };

            let pos = egui::pos2(
                (bounds.x0 + bounds.x1) as f32,
                (bounds.y0 + bounds.y1) as f32,
            ) / 2.0;
            self.send(egui::Event::PointerMoved(pos));
            for pressed in [true, false] {
                self.send(egui::Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed,
                    modifiers: Modifiers::NONE,
                });
            }
            self.frames(3);
        }
    }

    pub(crate) fn press(&mut self, keys: &[Key]) {
        for &key in keys {
            for pressed in [true, false] {
                self.send(egui::Event::Key {
                    key,
                    physical_key: None,
                    pressed,
                    repeat: false,
                    modifiers: Modifiers::NONE,
                });
            }
            self.frames(2);
        }
    }

    /// Sends one event, and runs the frame that reads it.
    pub(crate) fn send(&mut self, event: egui::Event) {
        let world = self.app.world_mut();
        let mut contexts = world.query_filtered::<Entity, With<PrimaryEguiContext>>();
        let context = contexts.single(world).unwrap();
        world.write_message(EguiInputEvent { context, event });
        self.frames(1);
    }

    /// Picks an exchange by way of its details, and skips all that follows.
    #[track_caller]
    pub(crate) fn play(&mut self, initiator: &str, responder: &str, exchange: &str) {
        self.click(&[
            initiator,
            responder,
            &format!("Why {exchange}"),
            "Go for it",
        ]);
        while self.sees("Skip") {
            self.click(&["Skip", "Continue"]);
        }
    }

    /// Spends five of the tutorial's turns on two people who don't matter to it.
    pub(crate) fn save_up_influence(&mut self) {
        for _ in 0..5 {
            self.click(&["Dario", "Tobias"]);
            self.press(&[Key::Num1, Key::Space]);
            while !self.sees("Who makes the next move?") {
                self.press(&[Key::Escape]);
            }
        }
    }

    pub(crate) fn sees(&mut self, text: &str) -> bool {
        self.texts().iter().any(|it| it.contains(text))
    }

    fn texts(&mut self) -> Vec<String> {
        let text = |node: &Node| node.label().or(node.value()).map(str::to_owned);
        self.nodes().iter().filter_map(text).collect()
    }

    fn nodes(&mut self) -> Vec<Node> {
        let world = self.app.world_mut();
        let mut outputs = world.query::<&EguiOutput>();
        let trees = outputs
            .iter(world)
            .filter_map(|it| it.platform_output.accesskit_update.as_ref());
        trees
            .flat_map(|tree| &tree.nodes)
            .map(|(_, node)| node.clone())
            .collect()
    }

    /// The entity of the society whose story is being played.
    pub(crate) fn school_entity(&mut self) -> Entity {
        let world = self.app.world_mut();
        let mut stories = world.query_filtered::<Entity, With<LiveStory>>();
        stories.single(world).expect("a story should have begun")
    }

    pub(crate) fn school(&mut self) -> &LiveSociety {
        let entity = self.school_entity();
        self.app.world().get(entity).unwrap()
    }

    pub(crate) fn step(&mut self) -> i32 {
        self.school().step()
    }

    pub(crate) fn holds(&mut self, conditions: &str) -> bool {
        Society::holds(self.school(), &Question::new(conditions)).unwrap()
    }
}
