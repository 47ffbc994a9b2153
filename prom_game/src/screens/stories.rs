//! The list of stories.

use bevy::prelude::*;
use bevy_cif::cif::{Name, Rulebook, Story, StoryKind};
use bevy_egui::egui::{Color32, Rect, Response, TextStyle, Ui};

use super::Screen;
use crate::{
    Options,
    notices::Toasts,
    school::{NewStory, QUIZ, School},
    stage::Stage,
    storage::{Records, Store},
    ui::{
        Canvas, Easel, page,
        theme::{self, FADED, GOLD, INK, SHADE, icons},
        widgets,
    },
};

pub(super) fn plugin(app: &mut App) {
    super::add(app, Screen::Stories, draw);
}

fn draw(
    mut commands: Commands,
    mut easel: Easel,
    mut stage: ResMut<Stage>,
    mut toasts: ResMut<Toasts>,
    school: School,
    records: Res<Records>,
    store: Res<Store>,
    options: Res<Options>,
) -> Result {
    *stage = Stage::empty("library");
    let book = school.society().rulebook();

    let (mut ui, canvas) = easel.open("stories")?;
    let rect = canvas.rect(24.0, 16.0, 1232.0, 686.0);
    let mut clicked = None;
    if page::show(&mut ui, canvas, rect, "Stories", |ui| {
        widgets::scrolling(ui, "stories", |ui| {
            clicked = list(ui, canvas, book, &records)
        });
    }) {
        commands.set_state(Screen::Title);
    }

    if let Some(story) = clicked {
        match locked_behind(story, book, &records) {
            Some(first) => toasts.show(format!("Finish “{first}” to unlock this story")),
            None => NewStory::of(&story.id, &options).choose(&store, &mut commands),
        }
    }
    Ok(())
}

/// Returns the story that was clicked.
fn list<'a>(
    ui: &mut Ui,
    canvas: Canvas,
    book: &'a Rulebook,
    records: &Records,
) -> Option<&'a Story> {
    let mut stories: Vec<&Story> = book.stories().iter().filter(|it| it.id != QUIZ).collect();
    stories.sort_by_key(|story| (story.kind, records.lock(story).is_some()));
    let (campaigns, lessons): (Vec<&Story>, Vec<&Story>) = stories
        .iter()
        .partition(|it| it.kind == StoryKind::Campaign);

    // The harder puzzles are those that follow another puzzle.
    let is_puzzle = |id: &Name| book.story(id).is_ok_and(|it| it.kind == StoryKind::Puzzle);
    let (harder, lessons): (Vec<&Story>, Vec<&Story>) = lessons
        .iter()
        .partition(|it| it.after.iter().any(is_puzzle));

    let mut clicked = None;
    let groups = [
        ("Learn the ropes", lessons, 4),
        ("The week before prom", campaigns, 3),
        ("Extra credit", harder, 3),
    ];
    for (heading, stories, columns) in groups
        .into_iter()
        .filter(|(_, stories, _)| !stories.is_empty())
    {
        ui.heading(heading);
        let cells = page::grid(ui, stories.len(), columns, theme::scaled(ui, 128.0));
        for (story, cell) in stories.into_iter().zip(cells) {
            if card(ui, canvas, cell, story, book, records).clicked() {
                clicked = Some(story);
            }
        }
    }
    clicked
}

/// The title of a story that must be finished first, if any.
fn locked_behind<'a>(story: &'a Story, book: &'a Rulebook, records: &Records) -> Option<&'a str> {
    let id = records.lock(story)?;
    Some(book.story(id).map_or(id, |first| &first.title))
}

fn card(
    ui: &mut Ui,
    canvas: Canvas,
    cell: Rect,
    story: &Story,
    book: &Rulebook,
    records: &Records,
) -> Response {
    let lock = locked_behind(story, book, records);
    let fill = match (lock, records.of(story)) {
        (Some(_), _) => SHADE,
        (None, None) if story.kind == StoryKind::Tutorial => GOLD,
        _ => Color32::WHITE,
    };
    let status = match lock {
        Some(first) => format!("{} Finish “{first}”", icons::LOCK),
        None => match records.against_par(story) {
            Some(par) => format!("{}. {par}", summary(story, records)),
            None => summary(story, records),
        },
    };
    let star = story.star.as_deref().unwrap_or_default();
    let face = if lock.is_some() { "Neutral" } else { "Happy" };

    widgets::card(ui, cell, &story.title, fill, |ui| {
        ui.horizontal(|ui| {
            canvas.portraits.show(ui, 46.0, star, face);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                widgets::clipped(ui, &story.title, TextStyle::Heading, INK, 1);
                widgets::clipped(ui, &status, TextStyle::Small, FADED, 1);
            });
        });
        widgets::clipped(ui, &story.about, TextStyle::Small, INK, 3);
    })
}

/// What the player has achieved in a story, or else how long it is.
fn summary(story: &Story, records: &Records) -> String {
    let goals = story.goals.len();
    match (records.of(story), &story.days[..]) {
        // There is no room for the goals beside a best score, and they have all been met.
        (Some(record), _) if record.best.is_some() && record.goals.len() == goals => format!(
            "{} {}/{} endings",
            icons::STAR,
            record.endings.len(),
            story.endings.len()
        ),
        (Some(record), _) => format!(
            "{} {}/{goals} goals, {}/{} endings",
            icons::STAR,
            record.goals.len(),
            record.endings.len(),
            story.endings.len()
        ),
        (None, [day]) => format!("{:?}, {} turns", story.kind, day.turns),
        (None, days) => format!("{} days, {goals} goals", days.len()),
    }
}
