//! A world loads however Bevy is asked for it, and one that can't load says so.

use std::{fs, path::Path, time::Duration};

use bevy::{
    asset::{
        LoadedUntypedAsset,
        processor::{AssetProcessor, FileTransactionLogFactory},
    },
    prelude::*,
};
use bevy_cif::{Rescan, prelude::*};
use tempfile::TempDir;

use crate::harness::Game;

const OFTEN: Rescan = Rescan(Some(Duration::from_millis(20)));
const PLAIN: &str = "porch/world.ron";
const NAMED: &str = "porch/porch.world.ron";
const DEE: &str = r#"[Character(id: "dee", name: "Dee")]"#;

/// An app with Bevy's asset processor, which writes to this folder and nowhere else.
fn processed(output: &TempDir, manifest: &str) -> Game {
    let root = output.path().canonicalize().unwrap();
    let imported = root.join("imported");
    fs::create_dir(&imported).unwrap();

    Game::custom(|app, mut assets| {
        // Before the processor starts to watch the folder.
        let folder = Path::new(&assets.file_path);
        fs::rename(folder.join(PLAIN), folder.join(manifest)).unwrap();

        assets.mode = AssetMode::Processed;
        assets.use_asset_processor_override = Some(true);
        assets.processed_file_path = imported.to_string_lossy().into_owned();
        app.add_plugins((assets, CifPlugin));

        // By default its log is in the crate's own folder, whatever the paths above.
        let file_path = root.join("log");
        let log = Box::new(FileTransactionLogFactory { file_path });
        let processor = app.world().resource::<AssetProcessor>();
        processor.data().set_log_factory(log).unwrap();
    })
}

/// Rules, exchanges and cast are each in a file of their own, so all of those must have been read.
#[track_caller]
fn assert_is_the_whole_porch(game: &mut Game) {
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.edit::<Traits>(ada).set("bold", true);
    game.frame();
    assert_eq!(game.ranking(ada, bo), ["Befriend", "Praise"]);
}

/// Spawns a society, and returns what it then says is wrong.
#[track_caller]
fn why_broken(game: &mut Game, world: SocialWorld) -> String {
    game.listen::<WorldBroken>();
    game.society = game.spawn(world);
    game.until_logged("broken");
    game.frames(3);

    let broken = game.heard_once::<WorldBroken>();
    assert_eq!(broken.society, game.society);
    broken.diagnostics.to_string()
}

#[test]
fn an_untyped_load_finds_a_named_manifest() {
    let mut game = Game::new(None);
    fs::rename(game.path(PLAIN), game.path(NAMED)).unwrap();
    let untyped = game.server().load_builder().load_untyped(NAMED);
    game.until(|game| game.server().is_loaded(&untyped));

    let all = game.app.world().resource::<Assets<LoadedUntypedAsset>>();
    let handle = all.get(&untyped).unwrap().handle.clone();
    game.open(SocialWorld::new(handle.try_typed().unwrap()));
    assert_is_the_whole_porch(&mut game);
}

#[test]
fn a_named_manifest_loads_through_the_asset_processor() {
    let output = TempDir::new().unwrap();
    let mut game = processed(&output, NAMED);
    game.open(SocialWorld::new(game.server().load(NAMED)));
    assert_is_the_whole_porch(&mut game);
    assert!(output.path().join("imported/porch/rules.ron").exists());
    assert!(output.path().join("log").exists());
}

#[test]
fn so_does_a_plain_one_while_the_game_has_no_loader_for_ron() {
    let output = TempDir::new().unwrap();
    let mut game = processed(&output, PLAIN);
    game.open(game.load("porch"));
    assert_is_the_whole_porch(&mut game);
}

#[test]
fn a_missing_folder_is_reported_once_with_its_path() {
    let mut game = Game::new(None);
    let world = game.load("nowhere");
    let message = why_broken(&mut game, world);
    assert!(message.contains("nowhere"), "{message}");
}

#[test]
fn so_is_a_handle_that_had_failed_long_before() {
    let mut game = Game::new(None);
    let world = game.load("nowhere");
    game.until(|game| game.server().load_state(world.handle()).is_failed());
    // Long enough for Bevy to drop its message about the failure.
    game.frames(10);
    assert!(game.take_log().is_empty());

    let message = why_broken(&mut game, world);
    assert!(message.contains("nowhere"), "{message}");
}

#[test]
fn a_missing_folder_loads_once_it_turns_up() {
    let mut game = Game::new(Some(OFTEN));
    game.society = game.spawn(game.load("late"));
    game.until_logged("broken");

    fs::rename(game.path("porch"), game.path("late")).unwrap();
    game.until_logged("loaded");
    assert_is_the_whole_porch(&mut game);
}

fn has_dee(game: &Game, world: &SocialWorld) -> bool {
    let all = game.app.world().resource::<Assets<SocialWorldAsset>>();
    let book = all.get(world.handle()).unwrap().rulebook().unwrap();
    book.cast().any(|profile| profile.id == "dee")
}

/// Loads the porch, with no society, and then adds a file to it.
fn load_and_add_dee(game: &mut Game) -> SocialWorld {
    let world = game.load("porch");
    game.until(|game| game.server().is_loaded(world.handle()));
    game.save("porch/dee.ron", DEE);
    world
}

#[test]
fn a_rescan_finds_a_new_file_in_a_world_that_has_no_society() {
    let mut game = Game::new(Some(OFTEN));
    let world = load_and_add_dee(&mut game);
    game.until(|game| has_dee(game, &world));

    game.open(world);
    assert_eq!(game.on_stage(), ["Ada", "Bo", "Cy", "Dee"]);
}

#[test]
fn a_game_that_is_not_watching_never_rescans() {
    let mut shipped = Game::new(None);
    shipped.app.insert_resource(Rescan(Some(Duration::ZERO)));
    let world = load_and_add_dee(&mut shipped);
    shipped.open(world.clone());

    // It gets every frame that a watching game, which starts later and scans less often, needs.
    let mut watching = Game::new(Some(OFTEN));
    let watched = load_and_add_dee(&mut watching);
    watching.until(|watching| {
        shipped.frame();
        has_dee(watching, &watched)
    });
    assert!(!has_dee(&shipped, &world));
}
