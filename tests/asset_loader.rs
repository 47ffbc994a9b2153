//! The manual's way to load a world with `bevy_asset_loader`, which the plugin itself doesn't depend on.

use std::{fs, thread, time::Duration};

use bevy::{prelude::*, state::app::StatesPlugin};
use bevy_asset_loader::prelude::*;
use bevy_cif::prelude::*;

#[derive(States, Clone, Debug, Default, PartialEq, Eq, Hash)]
enum Phase {
    #[default]
    Loading,
    Ready,
    Failed,
}

#[derive(AssetCollection, Resource)]
struct Worlds {
    #[asset(path = "hamlet/hamlet.world.ron")]
    hamlet: Handle<SocialWorldAsset>,
}

#[test]
fn a_named_manifest_loads_by_its_path_in_a_collection() {
    let folder = tempfile::tempdir().unwrap();
    let hamlet = folder.path().join("hamlet");
    fs::create_dir(&hamlet).unwrap();
    fs::write(
        hamlet.join("hamlet.world.ron"),
        r#"World(format: 1, name: "Hamlet")"#,
    )
    .unwrap();
    fs::write(hamlet.join("cast.ron"), r#"[Character(id: "ada")]"#).unwrap();

    let assets = AssetPlugin {
        file_path: folder.path().to_string_lossy().into_owned(),
        watch_for_changes_override: Some(false),
        ..default()
    };
    let loading = LoadingState::new(Phase::Loading)
        .continue_to_state(Phase::Ready)
        .on_failure_continue_to_state(Phase::Failed)
        .load_collection::<Worlds>();
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin, assets, CifPlugin))
        .init_state::<Phase>()
        .add_loading_state(loading);
    while *app.world().resource::<State<Phase>>() == Phase::Loading {
        thread::sleep(Duration::from_millis(1));
        app.update();
    }

    let handle = &app.world().resource::<Worlds>().hamlet;
    let world = app
        .world()
        .resource::<Assets<SocialWorldAsset>>()
        .get(handle);
    let book = world.unwrap().rulebook().unwrap();
    assert_eq!(book.name(), "Hamlet");
    assert_eq!(book.cast().count(), 1);
}
