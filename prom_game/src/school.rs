//! Harlow Falls High: the society whose stories are played, and what the game adds to the plugin's
//! stories.

mod chips;
mod export;
mod files;
mod forecast;
mod hint;
mod influence;
mod opening;
mod quiz;
mod saving;
mod seen;
mod selection;
mod session;
mod shows;
mod talk;

use bevy::prelude::*;
use bevy_cif::{
    cif::{Name, Trace},
    prelude::*,
};

use self::opening::Office;
pub(crate) use self::{
    chips::Chips,
    export::Export,
    files::{ChooseFile, OpenFile},
    forecast::Forecast,
    hint::ShownHint,
    influence::{
        Influence, MOST_EARNED, Peek, Pick, Reverse, TakeBack, price_of, price_to_take_back,
    },
    quiz::{QUIZ, SetQuiz},
    saving::{DownloadSave, LoadSlot, SaveAs},
    selection::Selection,
    session::{CARDS, School, Session},
    shows::{Report, Show, Shows},
    talk::{Fork, Opening, choice_title, is_decision, turns_in},
};
use crate::{
    Options, Screen,
    notices::Toasts,
    overlays::Overlay,
    storage::{Records, Store},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        chips::plugin,
        export::plugin,
        files::plugin,
        hint::plugin,
        influence::plugin,
        opening::plugin,
        quiz::plugin,
        saving::plugin,
        seen::plugin,
        selection::plugin,
        shows::plugin,
        talk::plugin,
    ))
    .init_resource::<FreeSetting>()
    .add_systems(OnExit(Screen::Play), put_story_away)
    .add_systems(Update, ask_for_volitions)
    .add_observer(begin)
    .add_observer(|_: On<StoryBegan>, mut commands: Commands| {
        commands.set_state_if_neq(Screen::Play)
    })
    .add_observer(keep_record);
}

/// Marks the school's society.
#[derive(Component)]
pub(crate) struct HarlowFalls;

/// Where free play takes place. A story's days have their own settings.
#[derive(Resource, Default)]
struct FreeSetting(Name);

/// A story or free play that the player has picked. Triggering it begins that afresh.
#[derive(Event, Clone, Debug, PartialEq)]
pub(crate) struct NewStory {
    trace: Trace,
    free_setting: Name,
    /// The text of its story, if it is a quiz.
    quiz: Option<String>,
}

impl NewStory {
    pub(crate) fn of(story: &str, options: &Options) -> Self {
        Self {
            trace: Trace::story(story, options.story_seed()),
            free_setting: default(),
            quiz: None,
        }
    }

    pub(crate) fn free(cast: Vec<Name>, setting: Name, options: &Options) -> Self {
        Self {
            trace: Trace::free(cast, options.fresh_seed()),
            free_setting: setting,
            quiz: None,
        }
    }

    /// Begins it or, if that would overwrite an autosave, asks whether to pick that up.
    pub(crate) fn choose(self, store: &Store, commands: &mut Commands) {
        match store.autosave_of(self.trace.story.as_ref()) {
            Some(slot) => commands.insert_resource(Overlay::Resume { slot, afresh: self }),
            None => commands.trigger(self),
        }
    }
}

/// The cards that the player picks from are these.
fn ask_for_volitions(
    mut commands: Commands,
    school: Single<Entity, With<HarlowFalls>>,
    newcomers: Query<(Entity, &InSociety), (Added<Member>, With<Character>)>,
) {
    for (entity, _) in newcomers.iter().filter(|(_, home)| home.0 == *school) {
        commands.entity(entity).insert(Volitions::default());
    }
}

fn begin(
    new: On<NewStory>,
    mut office: Office,
    mut setting: ResMut<FreeSetting>,
    mut toasts: ResMut<Toasts>,
) {
    setting.0 = new.free_setting.clone();
    let trace = new.trace.clone();
    toasts.or_show(office.with_quiz(new.quiz.clone(), |school, commands| {
        commands.trigger(BeginStory::new(school, trace));
    }));
}

/// The plugin refuses an edit that removes the story being played, so none is left in play.
fn put_story_away(mut commands: Commands, school: Single<Entity, With<HarlowFalls>>) {
    commands.entity(*school).remove::<(LiveStory, PastMoves)>();
    commands.remove_resource::<Overlay>();
}

fn keep_record(
    ended: On<StoryEnded>,
    social: Social,
    pasts: Query<&PastMoves>,
    store: Res<Store>,
    mut records: ResMut<Records>,
    mut toasts: ResMut<Toasts>,
) -> Result {
    let turns = turns_in(pasts.get(ended.society)?);
    let finished = social.story(ended.society)?;
    let is_a_quiz = finished.story().is_some_and(|story| story.id == QUIZ);
    if !is_a_quiz && records.note(&finished, turns.try_into()?) {
        toasts.or_show(store.write("records", &*records));
    }
    Ok(())
}

/// Clears a resource whenever the story jumps: to its start, to a save, or to an earlier move.
fn reset_on_jumps<R: Resource + Default>(app: &mut App) {
    app.init_resource::<R>()
        .add_observer(reset::<StoryBegan, R>)
        .add_observer(reset::<SaveLoaded, R>)
        .add_observer(reset::<Rewound, R>);
}

fn reset<E: Event, R: Resource + Default>(_: On<E>, mut commands: Commands) {
    commands.insert_resource(R::default());
}
