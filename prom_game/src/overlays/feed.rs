//! What people have posted.

use bevy::prelude::*;
use bevy_cif::{LiveSociety, cif::Line};
use bevy_egui::egui::{RichText, Ui, vec2};

use super::Panel;
use crate::{
    school::School,
    ui::{Canvas, theme, widgets},
};

pub(super) fn draw(mut panel: Panel, school: School) -> Result {
    let session = school.session()?;
    let results = session.past.iter().filter_map(|it| it.result.as_ref());
    let posts: Vec<&Line> = results.flat_map(|it| &it.posts).rev().collect();
    panel.show("The Heron Feed", vec2(520.0, 580.0), |ui, canvas, _| {
        widgets::scrolling(ui, "feed", |ui| {
            if posts.is_empty() {
                ui.label("Nothing yet. Give them something to talk about.");
            }
            for line in posts {
                post(ui, canvas, session.society, line);
                ui.separator();
            }
        });
    })
}

pub(crate) fn post(ui: &mut Ui, canvas: Canvas, society: &LiveSociety, post: &Line) {
    ui.horizontal_top(|ui| {
        if let Some(author) = post.speaker {
            canvas.head(ui, 40.0, society, author);
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(theme::bold(format!("@{}", post.speaker_name.to_lowercase())).small());
            ui.label(RichText::new(&post.text).small());
        });
    });
}
