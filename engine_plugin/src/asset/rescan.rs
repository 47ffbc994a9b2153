//! Finds the changes to a world's folder that Bevy's watcher does not report.

use std::{collections::HashMap, time::Duration};

use bevy::{
    platform::time::Instant,
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};
use cif_core::Sources;

use super::{SocialWorldAsset, folder::FolderReader};
use crate::SocialWorld;

pub(super) fn plugin(app: &mut App) {
    let is_watching = |server: Res<AssetServer>| server.watching_for_changes();
    app.init_resource::<Rescan>()
        .init_resource::<Readings>()
        .add_systems(Last, (compare, read_again).chain().run_if(is_watching));
}

/// While the asset server is watching for changes, how often to read each loaded world's folder
/// again in the background: every second by default. A game that is not watching never does.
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

/// The folders that are being read.
#[derive(Resource, Default)]
struct Readings(HashMap<AssetId<SocialWorldAsset>, Task<Option<Sources>>>);

fn read_again(
    interval: Res<Rescan>,
    server: Res<AssetServer>,
    reader: Res<FolderReader>,
    assets: Res<Assets<SocialWorldAsset>>,
    worlds: Query<&SocialWorld>,
    mut readings: ResMut<Readings>,
    mut since: Local<Option<Instant>>,
) {
    let waited = since.get_or_insert_with(Instant::now).elapsed();
    if interval.0.is_none_or(|interval| waited < interval) {
        return;
    }
    *since = None;

    // A world whose load failed has no asset, and its folder may yet turn up.
    let awaited = worlds.iter().map(|world| world.handle().id());
    for id in assets.ids().chain(awaited) {
        let Some(path) = server.get_path(id).map(|path| path.into_owned()) else {
            continue;
        };
        let reader = reader.clone();
        let read = async move { reader.read(&path).await.ok().map(|(sources, _)| sources) };
        readings
            .0
            .entry(id)
            .or_insert_with(|| IoTaskPool::get().spawn(read));
    }
}

/// Reloads each world whose folder is no longer what it was compiled from.
fn compare(
    server: Res<AssetServer>,
    assets: Res<Assets<SocialWorldAsset>>,
    mut readings: ResMut<Readings>,
    mut last_packed: Local<HashMap<AssetId<SocialWorldAsset>, Sources>>,
) {
    readings.0.retain(|&id, task| {
        let Some(found) = check_ready(task) else {
            return true;
        };
        let loaded = assets.get(id).map(SocialWorldAsset::sources);
        if let Some((found, path)) = found.zip(server.get_path(id)) {
            // A packed world is edited only in memory, and stays so until its file changes.
            let is_as_before = Sources::is_packed_name(path.path())
                && last_packed
                    .insert(id, found.clone())
                    .is_some_and(|last| last == found);
            if loaded != Some(&found) && !is_as_before {
                server.reload(path.into_owned());
            }
        }
        false
    });
}
