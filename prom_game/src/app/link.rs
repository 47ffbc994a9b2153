//! Keeps the game and the plugin's society in step.
//!
//! The game plays its turns on a `Playthrough`, for undo, and hands each new state to the plugin.
//! Whatever changes the society from outside (a hot reload, the workbench, a write to a component)
//! comes back the other way.

use bevy::prelude::*;
use bevy_cif::{WorldAsset, prelude::*};

use super::{
    Art, Failure, Options,
    art::{Pictures, TextFile},
};
use crate::{Game, Store};

pub(super) const SCHOOL: &str = "worlds/prom/world.ron";
const ALT_PROM: &str = "worlds/alt_prom/world.ron";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Mistakes>()
        .add_systems(Startup, load_worlds)
        .add_observer(school_loaded)
        .add_observer(|broken: On<WorldBroken>, mut mistakes: ResMut<Mistakes>| {
            mistakes.school = Some(broken.diagnostics.to_string())
        })
        .add_systems(
            Update,
            (
                exchange_societies,
                take_up_alt_prom.run_if(in_state(Art::Ready)),
            )
                .run_if(resource_exists::<Game>),
        );
}

/// What is wrong with the files on disk, shown until it is mended.
#[derive(Resource, Default)]
pub(super) struct Mistakes {
    pub school: Option<String>,
    pub alt_prom: Option<String>,
}

#[derive(Resource)]
struct AltProm(Handle<WorldAsset>);

fn load_worlds(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(SocialWorld::new(assets.load(SCHOOL)));
    commands.insert_resource(AltProm(assets.load(ALT_PROM)));
}

fn school_loaded(
    loaded: On<WorldLoaded>,
    mut commands: Commands,
    school: Single<&LiveSociety>,
    game: Option<ResMut<Game>>,
    mut mistakes: ResMut<Mistakes>,
    options: Res<Options>,
    failure: Res<Failure>,
) {
    mistakes.school = None;
    let book = school.rulebook().clone();
    let Some(mut game) = game else {
        let mut game = Game::new(book, Store::new(options.data_folder()), options.seed);
        if let Some(Err(cause)) = options.story.as_ref().map(|story| game.start_story(story)) {
            failure.stop(cause, &mut commands);
        }
        return commands.insert_resource(game);
    };
    game.toast(match book.warnings().first() {
        Some(warning) => format!(
            "Reloaded the school. Warning at {}: {}",
            warning.place, warning.message
        ),
        None => "Reloaded the school".to_owned(),
    });
    loaded.notes.iter().for_each(|note| game.toast(note));
    game.book = book;
}

/// `agreed` holds each side's revision from when they last matched.
fn exchange_societies(
    mut school: Single<&mut LiveSociety>,
    mut game: ResMut<Game>,
    mut agreed: Local<Option<(u64, u64)>>,
) {
    let Some(session) = game.session() else {
        return *agreed = None;
    };
    let mut result = Ok(());
    if agreed.is_some_and(|(theirs, ours)| theirs != school.revision() && ours == session.revision)
    {
        result = session.adopt((***school).clone());
    } else if !std::sync::Arc::ptr_eq(session.society().rulebook(), school.rulebook()) {
        result = session
            .society()
            .reloaded(school.rulebook().clone())
            .and_then(|restored| session.adopt(restored.society));
    }
    if result.is_ok() && agreed.is_none_or(|(_, ours)| ours != session.revision) {
        school.replace(session.society().clone());
    }
    let changed = *agreed != Some((school.revision(), session.revision));
    *agreed = Some((school.revision(), session.revision));
    if changed {
        game.or_toast(result);
    }
}

fn take_up_alt_prom(
    handle: Res<AltProm>,
    pictures: Res<Pictures>,
    worlds: Res<Assets<WorldAsset>>,
    texts: Res<Assets<TextFile>>,
    mut events: (
        MessageReader<AssetEvent<WorldAsset>>,
        MessageReader<AssetEvent<TextFile>>,
    ),
    mut game: ResMut<Game>,
    mut mistakes: ResMut<Mistakes>,
) {
    let edited = events
        .0
        .read()
        .filter(|event| event.is_modified(&handle.0))
        .count()
        + events
            .1
            .read()
            .filter(|event| event.is_modified(&pictures.cards))
            .count();
    let (Some(world), Some(TextFile(deck))) = (worlds.get(&handle.0), texts.get(&pictures.cards))
    else {
        return;
    };
    if edited > 0 || (game.alt_prom.is_none() && mistakes.alt_prom.is_none()) {
        let book = world.rulebook().map_err(ToString::to_string);
        mistakes.alt_prom = book
            .and_then(|book| {
                game.set_alt_prom(
                    book.clone(),
                    deck.as_ref()
                        .map_err(|cause| format!("cards.ron: {cause}"))?,
                )
            })
            .err();
        if edited > 0 && mistakes.alt_prom.is_none() {
            game.toast("Reloaded Alt-Prom");
        }
    }
}
