//! Pop quizzes: puzzles made from a seed.
//!
//! A quiz is one more file in the school's world, so it is played, hinted at and saved as any story is.

mod paper;
mod problem;

use std::{pin::Pin, time::Duration};

use bevy::{
    platform::{cell::SyncCell, time::Instant},
    prelude::*,
    tasks::futures::check_ready,
};
use bevy_cif::SocialWorldAsset;

use super::{NewStory, School};
use crate::{assets::Worlds, notices::Toasts, overlays::Overlay};

/// The id of every quiz's story.
pub(crate) const QUIZ: &str = "pop_quiz";
const SHARE_OF_A_FRAME: Duration = Duration::from_millis(60);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(start_setting).add_systems(
        Update,
        (
            go_on_setting,
            follow_edits.run_if(resource_exists::<QuizWorld>),
        ),
    );
}

/// Makes the quiz of this seed, and begins it.
#[derive(Event)]
pub(crate) struct SetQuiz(pub u64);

/// The search for a quiz. It takes a share of each frame, because a web page has no other thread.
#[derive(Resource)]
struct Setting(SyncCell<Pin<Box<dyn Future<Output = Result<String>> + Send>>>);

/// The school with a quiz in it, while that is the world that the school runs on.
#[derive(Resource)]
pub(super) struct QuizWorld {
    pub story: String,
    pub handle: Handle<SocialWorldAsset>,
}

impl QuizWorld {
    pub(super) fn new(
        story: String,
        worlds: &Worlds,
        assets: &mut Assets<SocialWorldAsset>,
    ) -> Result<Self, String> {
        let school = assets
            .get(&worlds.school)
            .ok_or("the school has not loaded")?;
        let world = with_quiz(school, &story);
        if let Err(mistakes) = world.rulebook() {
            let first = mistakes.iter().next().map_or("", |it| &it.message);
            return Err(format!(
                "the quiz doesn't fit the school as it is now: {first}"
            ));
        }
        Ok(Self {
            story,
            handle: assets.add(world),
        })
    }
}

fn with_quiz(school: &SocialWorldAsset, story: &str) -> SocialWorldAsset {
    SocialWorldAsset::new(paper::with_quiz(school.sources(), story))
}

fn start_setting(set: On<SetQuiz>, mut commands: Commands, school: School) {
    let search = paper::set(school.society().rulebook().clone(), set.0);
    commands.insert_resource(Setting(SyncCell::new(Box::pin(search))));
    commands.insert_resource(Overlay::SettingQuiz(set.0));
}

/// Closing the panel gives the search up.
fn go_on_setting(
    mut commands: Commands,
    mut setting: If<ResMut<Setting>>,
    overlay: Option<Res<Overlay>>,
    mut toasts: ResMut<Toasts>,
) {
    if !matches!(overlay.as_deref(), Some(Overlay::SettingQuiz(_))) {
        return commands.remove_resource::<Setting>();
    }
    let Setting(search) = &mut **setting;
    let began = Instant::now();
    let story = loop {
        match check_ready(search.get()) {
            Some(story) => break story,
            None if began.elapsed() > SHARE_OF_A_FRAME => return,
            None => {}
        }
    };

    commands.remove_resource::<Setting>();
    commands.remove_resource::<Overlay>();
    match story {
        Ok(story) => commands.trigger(NewStory {
            trace: paper::trace(),
            free_setting: default(),
            quiz: Some(story),
        }),
        Err(error) => {
            let cause = error.to_string();
            toasts.show(format!(
                "No quiz today: {}",
                cause.lines().next().unwrap_or_default()
            ));
        }
    }
}

/// Edits to the school take effect during a quiz too.
fn follow_edits(
    mut events: MessageReader<AssetEvent<SocialWorldAsset>>,
    quiz: Res<QuizWorld>,
    worlds: Res<Worlds>,
    mut assets: ResMut<Assets<SocialWorldAsset>>,
) -> Result {
    let edits = events
        .read()
        .filter(|event| event.is_modified(&worlds.school));
    if edits.count() > 0
        && let Some(school) = assets.get(&worlds.school)
    {
        let edited = with_quiz(school, &quiz.story);
        assets.insert(&quiz.handle, edited)?;
    }
    Ok(())
}
