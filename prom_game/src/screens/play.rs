//! The screen on which a story is played. One of five things fills it, under a bar and some notes.

mod cards;
mod choosing;
mod day_over;
mod fanfare;
mod notes;
mod report;
mod rivals;
mod scene;
mod talking;
mod top_bar;

use bevy::prelude::*;
use bevy_cif::cif::Playthrough;
use bevy_egui::EguiPrimaryContextPass;

use super::Screen;
use crate::{
    school::{School, Show, Shows},
    ui::Layer,
};

pub(super) fn plugin(app: &mut App) {
    let activities = (
        scene::draw.run_if(resource_equals(Activity::Watching)),
        report::draw.run_if(resource_equals(Activity::Reading)),
        choosing::draw.run_if(resource_equals(Activity::Choosing)),
        talking::draw.run_if(resource_equals(Activity::Talking)),
        day_over::draw.run_if(resource_equals(Activity::OutOfTurns)),
    );
    super::add(app, Screen::Play, (find_activity, activities).chain());

    let hud = (top_bar::draw, notes::draw).chain().in_set(Layer::Hud);
    app.insert_resource(Activity::Choosing)
        .add_systems(EguiPrimaryContextPass, hud.run_if(in_state(Screen::Play)));
}

/// What the player is doing. It holds for a whole frame, so that one key never works twice.
#[derive(Resource, Clone, Copy, PartialEq)]
enum Activity {
    Watching,
    Reading,
    Choosing,
    Talking,
    OutOfTurns,
}

fn find_activity(school: School, shows: Res<Shows>, mut activity: ResMut<Activity>) -> Result {
    *activity = match shows.current() {
        Some(Show::Interlude(_) | Show::Scene(_)) => Activity::Watching,
        Some(Show::Report(_)) => Activity::Reading,
        None if school.session()?.is_talking() => Activity::Talking,
        None if school.session()?.now.turns_left() == Some(0) => Activity::OutOfTurns,
        None => Activity::Choosing,
    };
    Ok(())
}

/// The words on the button that ends a day.
fn end_label(playthrough: &Playthrough) -> &'static str {
    let days = playthrough.story().map(|story| story.days.len());
    if days == Some(playthrough.day_index() + 1) {
        "Finish"
    } else {
        "End day"
    }
}

/// Whether a story that is still going has goals, and all are met.
fn is_won(playthrough: &Playthrough) -> bool {
    let met = playthrough.goals_met().unwrap_or_default();
    !playthrough.is_over() && !met.is_empty() && !met.contains(&false)
}
