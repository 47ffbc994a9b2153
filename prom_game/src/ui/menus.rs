//! The screens that come before play, and the layout that they share.

mod free_play;
mod stories;
mod title;

use bevy_egui::egui::{Key, Rect, RichText, Sense, Ui, vec2};

pub(super) use self::{free_play::free_play, stories::stories, title::title};
use super::{
    Canvas,
    theme::{self, PAPER, icons},
    widgets,
};
use crate::{Game, model::Screen};

/// A large panel with a heading and a way back to the title.
pub(super) fn page(
    ui: &mut Ui,
    canvas: Canvas,
    rect: Rect,
    heading: &str,
    game: &mut Game,
    contents: impl FnOnce(&mut Ui, &mut Game),
) {
    widgets::panel_at(ui, rect, PAPER, |ui| {
        let back = ui.horizontal(|ui| {
            ui.label(RichText::new(heading).font(theme::title_font(28.0)));
            widgets::from_right(ui, |ui| {
                widgets::button(ui, icons::ARROW_LEFT, "Back").clicked()
            })
        });
        contents(ui, game);
        if back.inner || canvas.pressed(ui, Key::Escape) {
            game.go_to(Screen::Title);
        }
    });
}

/// Hands out cells of one height, in rows of so many columns.
fn grid(ui: &mut Ui, count: usize, columns: usize, height: f32) -> Vec<Rect> {
    let (whole, _) = ui.allocate_exact_size(
        vec2(
            ui.available_width(),
            count.div_ceil(columns) as f32 * (height + 8.0),
        ),
        Sense::hover(),
    );
    let width = (whole.width() + 8.0) / columns as f32;
    (0..count)
        .map(|at| {
            Rect::from_min_size(
                whole.min
                    + vec2(
                        (at % columns) as f32 * width,
                        (at / columns) as f32 * (height + 8.0),
                    ),
                vec2(width - 8.0, height),
            )
        })
        .collect()
}
