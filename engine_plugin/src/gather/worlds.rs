//! Starts societies whose worlds have loaded, and reloads those whose worlds have changed.

use std::sync::Arc;

use bevy::prelude::*;
use cif_core::{Diagnostics, Error, Rulebook, Society, Sources};

use crate::{LiveSociety, RequestRefused, SocialWorld, WorldAsset, WorldBroken, WorldLoaded};

pub(super) fn load(
    mut commands: Commands,
    mut events: MessageReader<AssetEvent<WorldAsset>>,
    mut failures: MessageReader<bevy::asset::AssetLoadFailedEvent<WorldAsset>>,
    assets: Res<Assets<WorldAsset>>,
    mut worlds: Query<(Entity, Ref<SocialWorld>, Option<&mut LiveSociety>)>,
) {
    let arrived = |event: &AssetEvent<WorldAsset>| {
        if let AssetEvent::Added { id } | AssetEvent::Modified { id } = event {
            Some(*id)
        } else {
            None
        }
    };
    let arrived: Vec<AssetId<WorldAsset>> = events.read().filter_map(arrived).collect();
    let failures: Vec<_> = failures.read().collect();
    for (society, world, mut live) in &mut worlds {
        let id = world.handle().id();
        if world.is_changed() && live.take().is_some() {
            commands
                .entity(society)
                .try_remove::<LiveSociety>()
                .despawn_related::<crate::Cast>();
        }
        if let Some(failure) = failures.iter().find(|failure| failure.id == id) {
            live.iter_mut()
                .for_each(|live| live.bypass_change_detection().was_broken = true);
            commands.trigger(WorldBroken {
                society,
                diagnostics: unreadable(cif_core::MANIFEST, &failure.error),
            });
        }
        let Some(asset) = assets
            .get(id)
            .filter(|_| world.is_changed() || arrived.contains(&id))
        else {
            continue;
        };
        let sound = live.as_ref().filter(|_| asset.rulebook().is_ok());
        let truncated =
            sound.and_then(|live| truncated(live.rulebook().sources(), asset.sources()));
        let book = match truncated.as_ref().map_or(asset.rulebook(), Err) {
            Ok(book) => book,
            Err(diagnostics) => {
                error!("this world has mistakes:\n{diagnostics}");
                live.iter_mut()
                    .for_each(|live| live.bypass_change_detection().was_broken = true);
                commands.trigger(WorldBroken {
                    society,
                    diagnostics: diagnostics.clone(),
                });
                continue;
            }
        };
        if !book.warnings().is_empty() {
            warn!("\n{}", book.warnings());
        }
        match live {
            // The watcher and the rescan can both report one edit.
            Some(live)
                if Arc::ptr_eq(live.rulebook(), book)
                    || (live.rulebook().sources() == book.sources() && !live.was_broken) => {}
            Some(mut live) => {
                live.was_broken = false;
                let restored = live.reloaded(book.clone());
                if let Some(restored) = live.or_refuse(restored) {
                    *live.society_mut() = restored.society;
                    live.match_entities();
                    live.emit(WorldLoaded {
                        society,
                        reloaded: true,
                        notes: restored.notes,
                    });
                }
            }
            None => match start(society, &world, book) {
                Ok(live) => _ = commands.entity(society).try_insert(live),
                Err(error) => commands.trigger(RequestRefused::logged(Some(society), error.into())),
            },
        }
    }
}

fn start(society: Entity, world: &SocialWorld, book: &Arc<Rulebook>) -> Result<LiveSociety, Error> {
    let (story, notes) = match &world.snapshot {
        Some(snapshot) => Society::restore(book.clone(), snapshot)
            .map(|restored| (restored.society, restored.notes))?,
        None => (Society::new(book.clone(), world.seed), Vec::new()),
    };
    let mut live = LiveSociety::new(society, story);
    live.emit(WorldLoaded {
        society,
        reloaded: false,
        notes,
    });
    Ok(live)
}

/// Most editors empty a file before they write it, and the story should not lose its cast meanwhile.
fn truncated(old: &Sources, new: &Sources) -> Option<Diagnostics> {
    let had_text = |path: &str| {
        old.iter()
            .any(|(other, text)| other == path && !text.trim().is_empty())
    };
    let (path, _) = new
        .iter()
        .find(|&(path, text)| text.is_empty() && had_text(path))?;
    Some(unreadable(
        path,
        "it has become empty; if that is meant, write [] in it or delete it",
    ))
}

/// What the compiler says of a file that can't be read.
fn unreadable(path: &str, reason: impl ToString) -> Diagnostics {
    let mut sources = Sources::default();
    sources.insert_unreadable(path, reason);
    Rulebook::compile(sources).err().unwrap_or_default()
}
