//! Starts societies whose worlds have loaded, and reloads those whose worlds have changed.

use std::{
    io::{self, Write},
    sync::Arc,
};

use bevy::{
    asset::{AssetLoadError, AssetPath, LoadState},
    log::tracing::{dispatcher, subscriber::NoSubscriber},
    prelude::*,
};
use cif_core::{Diagnostics, Error, Rulebook, Society, Sources};

use super::{Reconciled, departures::dissolve};
use crate::{
    LiveSociety, LiveStory, PastMoves, RequestRefused, SocialWorld, SocialWorldAsset, WorldBroken,
    WorldLoaded,
    asset::Compilation,
    mirror::Mirrored,
    publish::Publication,
    society::{Outbox, Running, RunningItem},
    story::carried_over,
    turn::TurnState,
    volitions::Ranking,
};

/// What a society last saw of its world. It looks for itself, because an asset's events come only
/// once, and the society or its schedule may not be there to hear them.
#[derive(Component, Default)]
pub(crate) struct WorldReading {
    compilation: Option<Arc<Compilation>>,
    failure: Option<Arc<AssetLoadError>>,
    is_broken: bool,
    /// The society's generation when it refused this world, and whether it was in a story. With
    /// another story or none, it may take it.
    refused_in: Option<(u64, bool)>,
}

pub(super) fn load(
    mut commands: Commands,
    server: Res<AssetServer>,
    assets: Res<Assets<SocialWorldAsset>>,
    mut worlds: Query<(Entity, Ref<SocialWorld>, &mut WorldReading, Option<Running>)>,
) {
    for (society, world, mut reading, mut running) in &mut worlds {
        if world.is_changed() {
            *reading = WorldReading::default();
            if running.take().is_some() {
                commands.entity(society).queue_silenced(stop);
            }
        }

        if let LoadState::Failed(error) = server.load_state(world.handle())
            && is_new(&mut reading.failure, &error)
        {
            reading.is_broken = true;
            report_broken(society, unloadable(&world, &error), &mut commands);
        }
        let Some(asset) = assets.get(world.handle()) else {
            continue;
        };
        let situation = running
            .as_ref()
            .map(|it| (it.live.generation(), it.story.is_some()));
        let is_retry = reading
            .refused_in
            .take_if(|old| Some(*old) != situation)
            .is_some();
        if !is_new(&mut reading.compilation, &asset.0) && !is_retry {
            continue;
        }

        let current = running.as_ref().map(|it| it.live.rulebook().clone());
        let book = match accept(asset, current.as_deref()) {
            Ok(book) => book,
            Err(diagnostics) => {
                reading.is_broken = true;
                report_broken(society, diagnostics, &mut commands);
                continue;
            }
        };
        // The watcher and the rescan can both report one edit.
        let was_broken = std::mem::take(&mut reading.is_broken);
        if !was_broken && current.is_some_and(|current| current.sources() == book.sources()) {
            continue;
        }

        if !book.warnings().is_empty() {
            warn!("\n{}", book.warnings());
        }
        let result = match &mut running {
            Some(running) => running.reload(book),
            None => start(society, &world, book, &mut commands),
        };
        if let Err(error) = result {
            reading.is_broken = true;
            reading.refused_in = situation;
            commands.trigger(RequestRefused::logged(Some(society), None, error.into()));
        }
    }
}

/// Whether this is not the one that was last seen, which it then becomes.
fn is_new<T>(seen: &mut Option<Arc<T>>, found: &Arc<T>) -> bool {
    let is_new = seen.as_ref().is_none_or(|seen| !Arc::ptr_eq(seen, found));
    if is_new {
        *seen = Some(found.clone());
    }
    is_new
}

/// The rulebook of a world that can take over from the current one.
fn accept(
    asset: &SocialWorldAsset,
    current: Option<&Rulebook>,
) -> Result<Arc<Rulebook>, Diagnostics> {
    let book = asset.rulebook().map_err(Diagnostics::clone)?;
    match current.and_then(|current| emptied_file(current.sources(), asset.sources())) {
        Some(diagnostics) => Err(diagnostics),
        None => Ok(book.clone()),
    }
}

fn start(
    society: Entity,
    world: &SocialWorld,
    book: Arc<Rulebook>,
    commands: &mut Commands,
) -> Result<(), Error> {
    let mut notes = Vec::new();
    let engine = match &world.snapshot {
        Some(snapshot) => {
            let restored = Society::restore(book, snapshot)?;
            notes = restored.notes;
            restored.society
        }
        None => Society::new(book, world.seed),
    };

    let mut outbox = Outbox::new(society);
    outbox.push(WorldLoaded {
        society,
        reloaded: false,
        notes,
    });
    commands.entity(society).try_insert((
        LiveSociety::new(engine),
        outbox,
        TurnState::default(),
        Reconciled::default(),
        Mirrored::default(),
        Ranking::default(),
        Publication::default(),
    ));
    Ok(())
}

/// Ends the story of a society that has been given another [`SocialWorld`].
fn stop(mut society: EntityWorldMut) {
    society.remove::<(LiveSociety, LiveStory)>();
    if let Some(mut past) = society.get_mut::<PastMoves>() {
        *past = PastMoves::default();
    }
    dissolve(society);
}

impl RunningItem<'_, '_> {
    /// Moves the story to an edited world. It is refused if that lacks the story being played.
    fn reload(&mut self, book: Arc<Rulebook>) -> Result<(), Error> {
        let restored = self.society_mut().reloaded(book)?;
        self.swap(&carried_over(&self.playthrough(), restored.society)?);
        self.outbox.push(WorldLoaded {
            society: self.entity,
            reloaded: true,
            notes: restored.notes,
        });
        Ok(())
    }
}

fn report_broken(society: Entity, diagnostics: Diagnostics, commands: &mut Commands) {
    let message = format!("this world can't be used:\n{diagnostics}");
    // `MinimalPlugins` has no log, and nothing else would say why nothing happens.
    if dispatcher::get_default(|logger| logger.is::<NoSubscriber>()) {
        _ = writeln!(io::stderr(), "{message}");
    }
    error!("{message}");
    commands.trigger(WorldBroken {
        society,
        diagnostics,
    });
}

fn unloadable(world: &SocialWorld, error: &AssetLoadError) -> Diagnostics {
    let advice = match error {
        AssetLoadError::MissingAssetLoader { .. }
        | AssetLoadError::CannotLoadIgnoredAsset { .. }
        | AssetLoadError::RequestedHandleTypeMismatch { .. } => {
            "; where Bevy goes by the extension, call the manifest NAME.world.ron"
        }
        _ => "",
    };
    let path = world.handle().path().map(AssetPath::path);
    let name = path.and_then(|path| path.file_name()?.to_str());
    let manifest = name.filter(|name| Sources::is_manifest_name(name));
    unreadable(
        manifest.unwrap_or(cif_core::MANIFEST),
        format!("{error}{advice}"),
    )
}

/// Most editors empty a file before they write it, and the story should not lose its cast meanwhile.
fn emptied_file(old: &Sources, new: &Sources) -> Option<Diagnostics> {
    let had_text = |path: &str| {
        old.iter()
            .any(|(other, text)| other == path && !text.trim().is_empty())
    };
    let (path, _) = new
        .iter()
        .find(|&(path, text)| text.is_empty() && !Sources::is_catalogue(path) && had_text(path))?;
    let reason = "it has become empty; if that is meant, write [] in it or delete it";
    Some(unreadable(path, reason))
}

/// What the compiler says of a file that can't be read.
fn unreadable(path: &str, reason: impl ToString) -> Diagnostics {
    let mut sources = Sources::default();
    sources.insert_unreadable(path, reason);
    Rulebook::compile(sources).err().unwrap_or_default()
}
