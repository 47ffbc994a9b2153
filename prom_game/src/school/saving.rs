//! Saves the story after every move or under a name, and loads it again.

use bevy::prelude::*;
use bevy_cif::{Request, cif::Name, prelude::*};

use super::{FreeSetting, Influence, Office, School};
use crate::{
    Screen,
    notices::Toasts,
    overlays::Overlay,
    storage::{SaveFile, Slot, Store, Version},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<StoryMovedOn>()
        .add_observer(note_move::<MoveMade>)
        .add_observer(note_move::<Rewound>)
        .add_observer(save_as)
        .add_observer(download)
        .add_observer(load)
        .add_observer(finish_loading)
        .add_observer(fail_loading)
        .add_systems(PostUpdate, autosave.after(CifSystems::Publish));
}

/// Saves under a name that the player has typed.
#[derive(Event)]
pub(crate) struct SaveAs(pub String);

/// Gives the player the story as a file, to open anywhere.
#[derive(Event)]
pub(crate) struct DownloadSave;

#[derive(Event, Clone)]
pub(crate) struct LoadSlot(pub Slot, pub Version);

/// A reversal is an undo and a move in one frame, and should be saved once.
#[derive(Message)]
struct StoryMovedOn;

/// The game's own part of a save, while the plugin takes up the rest.
#[derive(Resource)]
struct Loading {
    from: LoadSlot,
    setting: Name,
    points: Vec<u32>,
}

fn note_move<E: Event>(_: On<E>, mut moves: MessageWriter<StoryMovedOn>) {
    moves.write(StoryMovedOn);
}

pub(super) fn save_file(school: &School, influence: &Influence) -> Result<SaveFile> {
    let session = school.session()?;
    let story = school.social.save_story(session.entity)?;
    let points = influence.to_save(&session);
    let mut file = SaveFile::new(story, session.setting().clone(), points);
    file.quiz = school.quiz.as_ref().map(|quiz| quiz.story.clone());
    Ok(file)
}

fn autosave(
    mut moves: MessageReader<StoryMovedOn>,
    school: School,
    influence: Res<Influence>,
    mut store: ResMut<Store>,
    mut toasts: ResMut<Toasts>,
) -> Result {
    if moves.read().count() > 0 {
        let file = save_file(&school, &influence)?;
        let slot = Slot::Auto(file.story_id().cloned());
        toasts.or_show(store.save(&slot, &file));
    }
    Ok(())
}

fn save_as(
    save: On<SaveAs>,
    school: School,
    influence: Res<Influence>,
    mut store: ResMut<Store>,
    mut toasts: ResMut<Toasts>,
) -> Result {
    let file = save_file(&school, &influence)?;
    let saved = store.save(&Slot::Named(save.0.clone()), &file);
    if toasts.or_show(saved).is_some() {
        toasts.show(format!("Saved as “{}”", save.0));
    }
    Ok(())
}

fn download(
    _: On<DownloadSave>,
    school: School,
    influence: Res<Influence>,
    store: Res<Store>,
    mut toasts: ResMut<Toasts>,
) -> Result {
    let text = save_file(&school, &influence)?.to_ron()?;
    let title = format!("{} save", school.session()?.title());
    if let Some(place) = toasts.or_show(store.export(&title, &[("ron", &text)])) {
        toasts.show(format!("Saved a copy to {place}"));
    }
    Ok(())
}

fn load(
    from: On<LoadSlot>,
    mut commands: Commands,
    mut office: Office,
    store: Res<Store>,
    mut toasts: ResMut<Toasts>,
) {
    let asked = store.load(&from.0, from.1).and_then(|file| {
        let loading = Loading {
            from: from.event().clone(),
            setting: file.setting.clone(),
            points: file.points.clone(),
        };
        office.with_quiz(file.quiz.clone(), |school, commands| {
            commands.insert_resource(loading);
            commands.trigger(LoadSave::story(school, file.into_story()));
        })
    });
    if let Err(cause) = asked {
        report(&from, cause, &mut commands, &mut toasts);
    }
}

fn finish_loading(
    loaded: On<SaveLoaded>,
    mut commands: Commands,
    loading: Res<Loading>,
    pasts: Query<&PastMoves>,
    mut toasts: ResMut<Toasts>,
) -> Result {
    let moves = pasts.get(loaded.society)?.len();
    commands.insert_resource(Influence::saved(&loading.points, moves));
    commands.insert_resource(FreeSetting(loading.setting.clone()));
    commands.remove_resource::<Overlay>();
    commands.set_state_if_neq(Screen::Play);
    for note in &loaded.notes {
        toasts.show(note);
    }
    Ok(())
}

fn fail_loading(
    refused: On<RequestRefused>,
    mut commands: Commands,
    loading: If<Res<Loading>>,
    mut toasts: ResMut<Toasts>,
) {
    if let Some(Request::LoadSave(_)) = refused.request {
        report(
            &loading.from,
            refused.error.to_string(),
            &mut commands,
            &mut toasts,
        );
    }
}

/// Says why a save won't open, and offers the one before it.
fn report(from: &LoadSlot, cause: String, commands: &mut Commands, toasts: &mut Toasts) {
    match from.clone() {
        LoadSlot(slot, Version::Latest) => {
            commands.insert_resource(Overlay::Damaged { slot, cause })
        }
        LoadSlot(_, Version::Previous) => toasts.show(cause),
    }
}
