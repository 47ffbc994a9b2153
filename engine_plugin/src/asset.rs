//! Loads a world's folder through the asset server, and keeps watching it.

mod folder;
mod rescan;

use std::sync::Arc;

use bevy::{
    asset::{AssetLoader, AssetPath, AssetServerMode, LoadContext, io::Reader},
    prelude::*,
    tasks::futures::now_or_never,
};
use cif_core::{Diagnostics, MANIFEST, Rulebook, Sources};

use self::folder::FolderReader;
pub use self::rescan::Rescan;

pub(super) fn plugin(app: &mut App) {
    let reader = FolderReader::new(app);
    app.init_asset::<SocialWorldAsset>()
        .register_asset_loader(WorldLoader(reader.clone()))
        .insert_resource(reader)
        .add_plugins(rescan::plugin);
}

/// Bevy's processor drops each file that no loader claims, which would leave a world only its
/// manifest. So in that mode alone, `.ron` is claimed unless the game has done so.
pub(super) fn finish(app: &mut App) {
    let server = app.world().resource::<AssetServer>();
    if server.mode() == AssetServerMode::Processed {
        // A loader that is promised but not there yet gives no answer, and counts as a claim.
        let claimant = now_or_never(server.get_asset_loader_with_extension("ron"));
        let is_claimed = claimant.is_none_or(|found| found.is_ok());
        let worlds = WorldLoader(app.world().resource::<FolderReader>().clone());
        app.register_asset_loader(ContentLoader { worlds, is_claimed });
    }
}

/// A world's folder, compiled. Load it by the path of its manifest, `world.ron`, or of the `NAME.cif`
/// that it has been [packed](Sources::pack) into. The web and Android can load only the latter.
///
/// Where Bevy goes by the extension and not by the type, call the manifest `NAME.world.ron`: for
/// `bevy_asset_loader`'s `#[asset(path = …)]`, any other untyped load, and `AssetMode::Processed` in
/// a game that has its own loader for `.ron`.
///
/// Mistakes in content never fail the load, so that fixing them is noticed.
#[derive(Asset, TypePath, Debug)]
pub struct SocialWorldAsset(pub(crate) Arc<Compilation>);

/// One reading of a world's files. A society tells a new one by its address.
#[derive(Debug)]
pub(crate) struct Compilation {
    sources: Sources,
    result: Result<Arc<Rulebook>, Diagnostics>,
}

impl SocialWorldAsset {
    /// Compiles a world from text, for one that is not on disk.
    pub fn new(sources: Sources) -> Self {
        Self(Arc::new(Compilation {
            result: Rulebook::compile(sources.clone()).map(Arc::new),
            sources,
        }))
    }

    /// The rulebook, or what is wrong with the world.
    pub fn rulebook(&self) -> Result<&Arc<Rulebook>, &Diagnostics> {
        self.0.result.as_ref()
    }

    /// The text of its files.
    pub fn sources(&self) -> &Sources {
        &self.0.sources
    }
}

#[derive(TypePath)]
struct WorldLoader(FolderReader);

impl AssetLoader for WorldLoader {
    type Asset = SocialWorldAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        _: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<SocialWorldAsset> {
        let manifest = context.path().clone();
        let (sources, files) = self.0.read(&manifest).await?;
        for file in files.into_iter().filter(|file| file != manifest.path()) {
            // Reading through the context makes the file a dependency, which the watcher follows.
            let file = AssetPath::from_path_buf(file).with_source(manifest.source().clone_owned());
            _ = context.read_asset_bytes(file).await;
        }
        Ok(SocialWorldAsset::new(sources))
    }

    /// A load by type finds this loader whatever the name, so it leaves `.ron` to the host game.
    fn extensions(&self) -> &[&str] {
        &["world.ron", "cif"]
    }
}

/// Exists so that the asset processor keeps a world's files. That makes it the loader of a plain
/// `world.ron` too.
#[derive(TypePath)]
struct ContentLoader {
    worlds: WorldLoader,
    /// Whether `.ron` has a loader already, which keeps them just as well.
    is_claimed: bool,
}

impl AssetLoader for ContentLoader {
    type Asset = SocialWorldAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<SocialWorldAsset> {
        if !context.path().path().ends_with(MANIFEST) {
            return Err(
                "this is no world's manifest, and the game has no loader for `.ron`".into(),
            );
        }
        self.worlds.load(reader, &(), context).await
    }

    fn extensions(&self) -> &[&str] {
        if self.is_claimed { &[] } else { &["ron"] }
    }
}
