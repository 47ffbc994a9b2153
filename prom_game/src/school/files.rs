//! Saves and traces that come from outside the data folder: from a browser, or from a friend.

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};
use bevy_cif::cif::{SavedStory, Sources, Trace};

use super::{LoadSlot, QUIZ, School};
use crate::{
    notices::Toasts,
    platform,
    storage::{SaveFile, Store, Version},
};

/// A trace of more moves would take too long to replay.
const MOST_MOVES: usize = 5000;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(ask)
        .add_observer(open)
        .add_systems(Update, wait_for_choice);
}

/// Asks the player for a file, and opens it.
#[derive(Event)]
pub(crate) struct ChooseFile;

#[derive(Event)]
pub(crate) struct OpenFile {
    pub name: String,
    pub bytes: Result<Vec<u8>, String>,
}

impl OpenFile {
    pub(crate) const MOST_BYTES: usize = 32 << 20;
}

#[derive(Resource)]
struct Choosing(Task<Option<OpenFile>>);

fn ask(_: On<ChooseFile>, mut commands: Commands) {
    commands.insert_resource(Choosing(IoTaskPool::get().spawn(platform::choose_file())));
}

fn wait_for_choice(mut commands: Commands, mut choosing: If<ResMut<Choosing>>) {
    let Choosing(task) = &mut **choosing;
    if let Some(chosen) = check_ready(task) {
        commands.remove_resource::<Choosing>();
        chosen.into_iter().for_each(|file| commands.trigger(file));
    }
}

/// It joins the named saves under a name that is free, and is loaded from there.
fn open(
    file: On<OpenFile>,
    mut commands: Commands,
    school: School,
    mut store: ResMut<Store>,
    mut toasts: ResMut<Toasts>,
) {
    let read =
        as_save(&file, &school).map_err(|cause| format!("{} can't be opened: {cause}", file.name));
    if let Some(save) = toasts.or_show(read) {
        let slot = store.free_slot(file.name.trim_end_matches(".ron"));
        toasts.or_show(store.save(&slot, &save));
        if store.has(&slot, Version::Latest) {
            commands.trigger(LoadSlot(slot, Version::Latest));
        }
    }
}

fn as_save(file: &OpenFile, school: &School) -> Result<SaveFile, String> {
    let bytes = file.bytes.as_ref()?;
    if bytes.len() > OpenFile::MOST_BYTES {
        return Err(format!(
            "it is larger than {} MB",
            OpenFile::MOST_BYTES >> 20
        ));
    }
    let text = Sources::decode(bytes)?;
    SaveFile::parse(&text).or_else(|cause| match Trace::from_ron(&file.name, &text) {
        Ok(trace) => replay(trace, school),
        Err(_) if text.trim_start().starts_with('(') => Err(cause),
        Err(_) => Err("it is neither a save nor a trace; their names end in .ron".to_owned()),
    })
}

/// A trace holds no influence and no setting, so those are as in a new story.
fn replay(trace: Trace, school: &School) -> Result<SaveFile, String> {
    if trace.moves.len() > MOST_MOVES {
        return Err(format!("it has more than {MOST_MOVES} moves"));
    }
    if trace.story.as_deref() == Some(QUIZ) {
        return Err("a quiz can be opened only from a save".to_owned());
    }
    let book = school.society().rulebook().clone();
    let mut now = trace.start(book).map_err(|error| error.to_string())?;
    for (number, made) in (1..).zip(&trace.moves) {
        now.apply(made)
            .map_err(|error| format!("at move {number}, {error}"))?;
    }
    let story = SavedStory::new(trace, now.progress().clone(), now.society().snapshot());
    Ok(SaveFile::new(story, "hallway".into(), Vec::new()))
}
