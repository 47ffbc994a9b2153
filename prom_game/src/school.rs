//! Harlow Falls High: the society whose stories are played, and what the game adds to the plugin's
//! stories.

mod chips;
mod export;
mod forecast;
mod hint;
mod influence;
mod saving;
mod seen;
mod selection;
mod session;
mod shows;

use bevy::prelude::*;
use bevy_cif::{
    cif::{Name, Trace},
    prelude::*,
};

pub(crate) use self::{
    chips::Chips,
    export::Export,
    forecast::Forecast,
    hint::ShownHint,
    influence::{Influence, Peek, Pick, Reverse, TakeBack, price_of, price_to_take_back},
    saving::{LoadSlot, SaveAs},
    selection::Selection,
    session::{CARDS, School, Session},
    shows::{Report, Show, Shows},
};
use crate::{
    Options, Screen,
    assets::Worlds,
    launch::Failure,
    notices::{Mistakes, Toasts},
    overlays::Overlay,
    storage::{Records, Store},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        chips::plugin,
        export::plugin,
        hint::plugin,
        influence::plugin,
        saving::plugin,
        seen::plugin,
        selection::plugin,
        shows::plugin,
    ))
    .init_resource::<FreeSetting>()
    .add_systems(OnEnter(Screen::Starting), open)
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
}

impl NewStory {
    pub(crate) fn of(story: &str, options: &Options) -> Self {
        Self {
            trace: Trace::story(story, options.story_seed()),
            free_setting: default(),
        }
    }

    pub(crate) fn free(cast: Vec<Name>, setting: Name, options: &Options) -> Self {
        Self {
            trace: Trace::free(cast, options.fresh_seed()),
            free_setting: setting,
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

fn open(mut commands: Commands, worlds: Res<Worlds>) {
    commands
        .spawn((HarlowFalls, SocialWorld::new(worlds.school.clone())))
        .observe(enter)
        .observe(tell_of_reload)
        .observe(|broken: On<WorldBroken>, mut mistakes: ResMut<Mistakes>| {
            mistakes.school = Some(broken.diagnostics.to_string());
        });
}

/// Leaves the loading screen once the school is running.
fn enter(
    loaded: On<WorldLoaded>,
    mut commands: Commands,
    social: Social,
    options: Res<Options>,
    store: Res<Store>,
    failure: Res<Failure>,
) -> Result {
    if loaded.reloaded {
        return Ok(());
    }
    let Some(id) = &options.story else {
        commands.set_state(Screen::Title);
        return Ok(());
    };
    match social.society(loaded.society)?.rulebook().story(id) {
        Ok(story) => {
            // The question about its autosave is asked over the list, as it always is.
            if store.autosave_of(Some(&story.id)).is_some() {
                commands.set_state(Screen::Stories);
            }
            NewStory::of(&story.id, &options).choose(&store, &mut commands);
        }
        Err(error) => failure.stop(error.to_string(), &mut commands),
    }
    Ok(())
}

fn tell_of_reload(
    loaded: On<WorldLoaded>,
    social: Social,
    mut mistakes: ResMut<Mistakes>,
    mut toasts: ResMut<Toasts>,
) -> Result {
    mistakes.school = None;
    if loaded.reloaded {
        let warnings = social.society(loaded.society)?.rulebook().warnings();
        toasts.show(match warnings.first() {
            Some(it) => format!(
                "Reloaded the school. Warning at {}: {}",
                it.place, it.message
            ),
            None => "Reloaded the school".to_owned(),
        });
        for note in &loaded.notes {
            toasts.show(note);
        }
    }
    Ok(())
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
    mut commands: Commands,
    school: Single<Entity, With<HarlowFalls>>,
    mut setting: ResMut<FreeSetting>,
) {
    setting.0 = new.free_setting.clone();
    commands.trigger(BeginStory::new(*school, new.trace.clone()));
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
    let turns = pasts
        .get(ended.society)?
        .iter()
        .filter(|it| it.result.is_some())
        .count();
    if records.note(&social.story(ended.society)?, turns.try_into()?) {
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
