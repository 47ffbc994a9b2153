//! Loads a world through Bevy's own reader for the web, and tells the pinned story of it.

#[path = "../../../engine_plugin/core/tests/engine/pinned.rs"]
mod pinned;

use bevy::{asset::AssetMetaCheck, prelude::*};
use bevy_cif::prelude::*;
use wasm_bindgen::prelude::*;

/// An app with one society.
#[wasm_bindgen]
pub struct Host(App);

/// The story's hash, or else why there is none.
#[derive(Resource)]
struct Outcome(String);

#[wasm_bindgen]
impl Host {
    /// Starts to load the world at a path under `assets`.
    #[wasm_bindgen(constructor)]
    pub fn new(path: String) -> Self {
        let assets = AssetPlugin {
            meta_check: AssetMetaCheck::Never,
            ..default()
        };
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, assets, CifPlugin))
            .add_observer(
                |loaded: On<WorldLoaded>, social: Social, mut commands: Commands| -> Result {
                    let world = social.society(loaded.society)?.rulebook().clone();
                    commands.insert_resource(Outcome(pinned::hash(world).to_string()));
                    Ok(())
                },
            )
            .add_observer(|broken: On<WorldBroken>, mut commands: Commands| {
                commands.insert_resource(Outcome(broken.diagnostics.to_string()));
            });
        app.finish();
        let world = app.world().load_asset(path);
        app.world_mut().spawn(SocialWorld::new(world));
        Self(app)
    }

    /// Runs a frame, and returns the outcome once there is one.
    pub fn update(&mut self) -> Option<String> {
        self.0.update();
        self.0
            .world()
            .get_resource::<Outcome>()
            .map(|it| it.0.clone())
    }
}

/// The hash that the story has natively.
#[wasm_bindgen(js_name = pinnedHash)]
pub fn pinned_hash() -> String {
    pinned::HASH.to_string()
}
