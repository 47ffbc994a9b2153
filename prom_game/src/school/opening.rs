//! Opens the school on its world, and opens it again when a quiz joins that world or leaves it.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_cif::{SocialWorldAsset, prelude::*};

use super::{HarlowFalls, NewStory, QUIZ, SetQuiz, quiz::QuizWorld};
use crate::{
    Options, Screen,
    assets::Worlds,
    launch::Failure,
    notices::{Mistakes, Toasts},
    overlays::{Overlay, open_workbench},
    storage::{Slot, Store, Version},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Starting), open);
}

/// What the school has been opened again for.
#[derive(Resource)]
struct Errand(Option<Box<dyn FnOnce(Entity, &mut Commands) + Send + Sync>>);

/// Makes requests of the school that need a certain quiz in its world, or none.
#[derive(SystemParam)]
pub(super) struct Office<'w, 's> {
    commands: Commands<'w, 's>,
    school: Single<'w, 's, Entity, With<HarlowFalls>>,
    quiz: Option<Res<'w, QuizWorld>>,
    worlds: Res<'w, Worlds>,
    assets: ResMut<'w, Assets<SocialWorldAsset>>,
}

impl Office<'_, '_> {
    /// Calls `errand` with the school's entity, at once if its world is the right one already.
    pub(super) fn with_quiz(
        &mut self,
        quiz: Option<String>,
        errand: impl FnOnce(Entity, &mut Commands) + Send + Sync + 'static,
    ) -> Result<(), String> {
        if quiz.as_ref() == self.quiz.as_ref().map(|it| &it.story) {
            errand(*self.school, &mut self.commands);
            return Ok(());
        }
        match quiz {
            Some(story) => {
                let world = QuizWorld::new(story, &self.worlds, &mut self.assets)?;
                self.commands.insert_resource(world);
            }
            None => self.commands.remove_resource::<QuizWorld>(),
        }
        self.commands
            .insert_resource(Errand(Some(Box::new(errand))));
        // A panel would find no school to read while it opens.
        self.commands.remove_resource::<Overlay>();
        self.commands.set_state(Screen::Starting);
        Ok(())
    }
}

fn open(
    mut commands: Commands,
    worlds: Res<Worlds>,
    quiz: Option<Res<QuizWorld>>,
    former: Option<Single<Entity, With<HarlowFalls>>>,
) {
    if let Some(former) = former {
        commands.entity(*former).despawn();
    }
    let world = quiz.as_ref().map_or(&worlds.school, |quiz| &quiz.handle);
    commands
        .spawn((HarlowFalls, SocialWorld::new(world.clone())))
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
    errand: Option<ResMut<Errand>>,
) -> Result {
    if loaded.reloaded {
        return Ok(());
    }
    if let Some(errand) = errand.and_then(|mut it| it.0.take()) {
        // Where the player is left if the request is refused.
        commands.set_state(Screen::Title);
        errand(loaded.society, &mut commands);
        return Ok(());
    }
    if options.workbench {
        commands.queue(open_workbench);
    }
    if let Some(number) = options.quiz {
        commands.set_state(Screen::Title);
        // A page that is reloaded comes this way again, and must offer the quiz that was under way.
        if store.has(&Slot::Auto(Some(QUIZ.into())), Version::Latest) {
            commands.insert_resource(Overlay::Quiz(number.to_string()));
        } else {
            commands.trigger(SetQuiz(number));
        }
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
