//! Loads a world's folder through the asset server, and keeps watching it.

mod folder;

use std::{collections::HashMap, sync::Arc, time::Duration};

use bevy::{
    asset::{AssetLoader, AssetPath, LoadContext, io::Reader},
    platform::time::Instant,
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};
use cif_core::{Diagnostics, Rulebook, Sources};

use self::folder::FolderReader;
use crate::SocialWorld;

pub(super) fn plugin(app: &mut App) {
    let reader = FolderReader::new(app);
    app.init_asset::<WorldAsset>()
        .register_asset_loader(WorldLoader(reader.clone()))
        .insert_resource(reader)
        .init_resource::<Rescan>()
        .add_systems(
            Last,
            rescan.run_if(|server: Res<AssetServer>| server.watching_for_changes()),
        );
}

/// A world's folder, compiled. Load it by the path of its `world.ron`.
///
/// Mistakes in content never fail the load, so that fixing them is noticed.
#[derive(Asset, TypePath, Debug)]
pub struct WorldAsset {
    sources: Sources,
    compiled: Result<Arc<Rulebook>, Diagnostics>,
}

impl WorldAsset {
    /// Compiles a world from text, for one that is not on disk.
    pub fn new(sources: Sources) -> Self {
        Self {
            compiled: Rulebook::compile(sources.clone()).map(Arc::new),
            sources,
        }
    }

    /// The rulebook, or what is wrong with the world.
    pub fn rulebook(&self) -> Result<&Arc<Rulebook>, &Diagnostics> {
        self.compiled.as_ref()
    }

    /// The text of its files.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }
}

/// While the asset server is watching for changes, how often to read each world's folder again in
/// the background: every second by default.
///
/// Bevy's watcher reports edits at once, but not files that are added, deleted or renamed into
/// place, which is how many editors save.
#[derive(Resource, Clone, Copy, Debug)]
pub struct Rescan(pub Option<Duration>);

impl Default for Rescan {
    fn default() -> Self {
        Self(Some(Duration::from_secs(1)))
    }
}

#[derive(TypePath)]
struct WorldLoader(FolderReader);

impl AssetLoader for WorldLoader {
    type Asset = WorldAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        _: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<WorldAsset> {
        let manifest = context.path().clone();
        let (sources, files) = self.0.read(&manifest).await?;
        for file in files.into_iter().filter(|file| file != manifest.path()) {
            // Reading through the context makes the file a dependency, which the watcher follows.
            _ = context
                .read_asset_bytes(
                    AssetPath::from_path_buf(file).with_source(manifest.source().clone_owned()),
                )
                .await;
        }
        Ok(WorldAsset::new(sources))
    }

    /// A load by type finds this loader whatever the name, so it leaves `.ron` to the host game.
    fn extensions(&self) -> &[&str] {
        &["world.ron"]
    }
}

fn rescan(
    interval: Res<Rescan>,
    server: Res<AssetServer>,
    reader: Res<FolderReader>,
    assets: Res<Assets<WorldAsset>>,
    worlds: Query<&SocialWorld>,
    mut last: Local<Option<Instant>>,
    mut reading: Local<HashMap<AssetId<WorldAsset>, Task<Option<Sources>>>>,
) {
    reading.retain(|&id, task| {
        let Some(found) = check_ready(task) else {
            return true;
        };
        let differs =
            |sources: &Sources| assets.get(id).is_none_or(|asset| asset.sources != *sources);
        if let Some(path) = server
            .get_path(id)
            .filter(|_| found.is_some_and(|sources| differs(&sources)))
        {
            server.reload(path);
        }
        false
    });
    if interval
        .0
        .is_none_or(|interval| last.get_or_insert_with(Instant::now).elapsed() < interval)
    {
        return;
    }
    *last = None;
    for (id, path) in worlds
        .iter()
        .filter_map(|world| Some((world.handle().id(), world.handle().path()?.clone())))
    {
        let reader = reader.clone();
        let read = async move { reader.read(&path).await.ok().map(|(sources, _)| sources) };
        reading
            .entry(id)
            .or_insert_with(|| IoTaskPool::get().spawn(read));
    }
}
