//! The list of stories.

use bevy_cif::cif::{Story, StoryKind};
use bevy_egui::egui::{Color32, Rect, TextStyle, Ui};

use super::{grid, page};
use crate::{
    Game,
    ui::{
        Canvas,
        stage::Stage,
        theme::{self, FADED, GOLD, INK, SHADE, icons},
        widgets,
    },
};

pub(in crate::ui) fn stories(ui: &mut Ui, canvas: Canvas, game: &mut Game) -> Stage {
    page(
        ui,
        canvas,
        canvas.rect(24.0, 16.0, 1232.0, 686.0),
        "Stories",
        game,
        |ui, game| {
            let book = game.book.clone();
            widgets::scrolling(ui, "stories", |ui| {
                for (heading, campaigns, columns) in [
                    ("Learn the ropes", false, 4),
                    ("The week before prom", true, 3),
                ] {
                    let mut stories: Vec<&Story> = book
                        .stories()
                        .iter()
                        .filter(|story| (story.kind == StoryKind::Campaign) == campaigns)
                        .collect();
                    stories.sort_by_key(|story| (story.kind, game.records.lock(story).is_some()));
                    ui.heading(heading);
                    for (story, cell) in stories.iter().zip(grid(
                        ui,
                        stories.len(),
                        columns,
                        theme::scaled(ui, 128.0),
                    )) {
                        story_card(ui, canvas, cell, story, game);
                    }
                }
            });
        },
    );
    Stage::empty("library")
}

fn story_card(ui: &mut Ui, canvas: Canvas, cell: Rect, story: &Story, game: &mut Game) {
    let lock = game.records.lock(story).map(|id| {
        game.book
            .story(id)
            .map_or(id.to_string(), |first| first.title.to_string())
    });
    let record = game.records.of(story);
    let fill = match (&lock, record) {
        (Some(_), _) => SHADE,
        (None, None) if story.kind == StoryKind::Tutorial => GOLD,
        _ => Color32::WHITE,
    };
    let response = widgets::card(ui, cell, &story.title, fill, |ui| {
        ui.horizontal(|ui| {
            canvas.portraits.show(
                ui,
                46.0,
                story.star.as_deref().unwrap_or_default(),
                if lock.is_some() { "Neutral" } else { "Happy" },
            );
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                widgets::clipped(ui, &story.title, TextStyle::Heading, INK, 1);
                let status = match (&lock, record) {
                    (Some(first), _) => format!("{} Finish “{first}”", icons::LOCK),
                    (None, Some(it)) => format!(
                        "{} {}/{} goals, {}/{} endings",
                        icons::STAR,
                        it.goals.len(),
                        story.goals.len(),
                        it.endings.len(),
                        story.endings.len()
                    ),
                    (None, None) if story.days.len() > 1 => {
                        format!("{} days, {} goals", story.days.len(), story.goals.len())
                    }
                    (None, None) => format!("{:?}, {} turns", story.kind, story.days[0].turns),
                };
                widgets::clipped(ui, &status, TextStyle::Small, FADED, 1);
            });
        });
        widgets::clipped(ui, &story.about, TextStyle::Small, INK, 3);
    });
    match lock.filter(|_| response.clicked()) {
        Some(first) => game.toast(format!("Finish “{first}” to unlock this story")),
        None if response.clicked() => {
            let started = game.start_story(&story.id);
            game.or_toast(started);
        }
        None => {}
    }
}
