//! A world in one file, and asset sources that can't list a folder.

use std::{fs, path::Path, time::Duration};

use bevy::{
    asset::io::{
        AssetReader, AssetReaderError, AssetSourceBuilder, AssetSourceId, PathStream, Reader,
        file::FileAssetReader,
    },
    prelude::*,
    tasks::futures_lite::stream,
};
use bevy_cif::{Rescan, cif::Sources, prelude::*};

use crate::harness::Game;

/// Does as Bevy's reader for the web does.
struct Unlisting(FileAssetReader);

impl AssetReader for Unlisting {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        self.0.read(path).await
    }

    async fn read_meta<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        self.0.read_meta(path).await
    }

    async fn read_directory<'a>(
        &'a self,
        _: &'a Path,
    ) -> Result<Box<PathStream>, AssetReaderError> {
        Ok(Box::new(stream::empty()))
    }

    async fn is_directory<'a>(&'a self, _: &'a Path) -> Result<bool, AssetReaderError> {
        Ok(false)
    }
}

fn without_listing() -> Game {
    Game::custom(|app, assets| {
        let root = assets.file_path.clone();
        let source =
            AssetSourceBuilder::new(move || Box::new(Unlisting(FileAssetReader::new(&root))));
        app.register_asset_source(AssetSourceId::Default, source)
            .add_plugins((assets, CifPlugin));
    })
}

/// Packs the porch, all at once, as `cif pack` does.
fn pack(game: &Game) -> Sources {
    let sources = Sources::read(game.path("porch")).unwrap();
    fs::write(game.path("draft"), sources.pack().unwrap()).unwrap();
    fs::rename(game.path("draft"), game.path("porch.cif")).unwrap();
    sources
}

fn refusal(game: &mut Game, path: &'static str) -> Vec<String> {
    game.listen::<WorldBroken>();
    game.society = game.spawn(SocialWorld::new(game.server().load(path)));
    game.until_logged("broken");
    let broken = game.heard_once::<WorldBroken>();
    broken
        .diagnostics
        .iter()
        .map(|it| format!("{}: {}", it.place.path(), it.message))
        .collect()
}

#[test]
fn a_packed_world_loads_where_a_folder_is_refused() {
    let mut game = without_listing();
    let messages = refusal(&mut game, "porch/world.ron");
    assert!(
        matches!(&messages[..], [only] if only.contains("cif pack")),
        "{messages:?}"
    );

    let sources = pack(&game);
    game.open(SocialWorld::new(game.server().load("porch.cif")));
    assert_eq!(*game.live().rulebook().sources(), sources);
}

#[test]
fn a_damaged_file_says_only_that() {
    let mut game = Game::new(None);
    fs::write(game.path("porch.cif"), b"CIF\x1a\x01\0\0\0 and then").unwrap();
    let messages = refusal(&mut game, "porch.cif");
    assert!(
        matches!(&messages[..], [only] if only.starts_with("porch.cif") && only.contains("damaged")),
        "{messages:?}"
    );
}

#[test]
fn packing_again_is_an_edit() {
    let mut game = Game::new(Some(Rescan(Some(Duration::ZERO))));
    pack(&game);
    game.open(SocialWorld::new(game.server().load("porch.cif")));
    game.save("porch/more.ron", r#"[Character(id: "dee")]"#);
    pack(&game);
    game.until_logged("reloaded");
    assert!(game.live().member("dee").is_ok());
}
