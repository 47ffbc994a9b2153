//! Loads a world's folder through the asset server, and keeps watching it.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use bevy::{
    asset::{
        AssetLoader, AssetPath, AssetServerMode, LoadContext,
        io::{ErasedAssetReader, Reader},
    },
    platform::time::Instant,
    prelude::*,
    tasks::{
        IoTaskPool, Task,
        futures::check_ready,
        futures_lite::{AsyncReadExt, StreamExt},
    },
};
use cif_core::{Diagnostics, Rulebook, Sources, limits};

use crate::SocialWorld;

pub(super) fn plugin(app: &mut App) {
    app.init_asset::<WorldAsset>()
        .init_asset_loader::<WorldLoader>()
        .init_resource::<Rescan>()
        .add_systems(Last, rescan.run_if(|server: Res<AssetServer>| server.watching_for_changes()));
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
        Self { compiled: Rulebook::compile(sources.clone()).map(Arc::new), sources }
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
struct WorldLoader(AssetServer);

impl FromWorld for WorldLoader {
    fn from_world(world: &mut World) -> Self {
        Self(world.resource::<AssetServer>().clone())
    }
}

impl AssetLoader for WorldLoader {
    type Asset = WorldAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, _: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> Result<WorldAsset> {
        let manifest = context.path().clone();
        let (sources, files) = read_world(&self.0, &manifest).await?;
        for file in files.into_iter().filter(|file| file != manifest.path()) {
            // Reading through the context makes the file a dependency, which the watcher follows.
            _ = context
                .read_asset_bytes(AssetPath::from_path_buf(file).with_source(manifest.source().clone_owned()))
                .await;
        }
        Ok(WorldAsset::new(sources))
    }

    /// A load by type finds this loader whatever the name, so it leaves `.ron` to the host game.
    fn extensions(&self) -> &[&str] {
        &["world.ron"]
    }
}

/// The text of the world, and the paths of its files.
async fn read_world(server: &AssetServer, manifest: &AssetPath<'static>) -> Result<(Sources, Vec<PathBuf>)> {
    let source = server.get_source(manifest.source())?;
    let reader = if server.mode() == AssetServerMode::Processed { source.processed_reader()? } else { source.reader() };
    let root = manifest.path().parent().unwrap_or(Path::new(""));
    let (mut sources, mut files, mut folders) =
        (Sources::default(), Vec::new(), vec![(root.to_owned(), String::new())]);
    while let Some((folder, prefix)) = folders.pop() {
        let entries: Vec<PathBuf> = reader.read_directory(&folder).await?.collect().await;
        for path in entries {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let inner = format!("{prefix}{name}");
            if Sources::is_hidden(&name) {
                continue;
            } else if inner.matches('/').count() > limits::NESTING {
                sources.insert_unreadable(&inner, "its folders are nested too deep");
            } else if reader.is_directory(&path).await.unwrap_or(false) {
                folders.push((path, inner + "/"));
            } else if Sources::is_content(&name) {
                match read_file(reader, &path).await {
                    Ok(bytes) => {
                        files.extend((bytes.len() <= limits::FILE_BYTES).then_some(path));
                        sources.insert(&inner, bytes);
                    }
                    Err(error) => sources.insert_unreadable(&inner, error),
                }
            }
        }
    }
    Ok((sources, files))
}

/// Reads one byte past the limit at most, which is enough for the compiler to refuse the file.
async fn read_file(reader: &dyn ErasedAssetReader, path: &Path) -> Result<Vec<u8>, bevy::asset::io::AssetReaderError> {
    let mut bytes = Vec::new();
    reader.read(path).await?.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes).await?;
    Ok(bytes)
}

fn rescan(
    interval: Res<Rescan>,
    server: Res<AssetServer>,
    assets: Res<Assets<WorldAsset>>,
    worlds: Query<&SocialWorld>,
    mut last: Local<Option<Instant>>,
    mut reading: Local<HashMap<AssetId<WorldAsset>, Task<Option<Sources>>>>,
) {
    reading.retain(|&id, task| {
        let Some(found) = check_ready(task) else { return true };
        let differs = |sources: &Sources| assets.get(id).is_none_or(|asset| asset.sources != *sources);
        if let Some(path) = server.get_path(id).filter(|_| found.is_some_and(|sources| differs(&sources))) {
            server.reload(path);
        }
        false
    });
    if interval.0.is_none_or(|interval| last.get_or_insert_with(Instant::now).elapsed() < interval) {
        return;
    }
    *last = None;
    for (id, path) in worlds.iter().filter_map(|world| Some((world.handle().id(), world.handle().path()?.clone()))) {
        let server = server.clone();
        let read = async move { read_world(&server, &path).await.ok().map(|(sources, _)| sources) };
        reading.entry(id).or_insert_with(|| IoTaskPool::get().spawn(read));
    }
}
