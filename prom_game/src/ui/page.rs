//! The layout that the screens before play share.

use bevy_egui::egui::{Key, Rect, RichText, Sense, Ui, vec2};

use super::{
    Canvas,
    theme::{self, PAPER, icons},
    widgets,
};

/// A large panel with a heading. Returns whether the player asked to go back.
pub(crate) fn show(
    ui: &mut Ui,
    canvas: Canvas,
    rect: Rect,
    heading: &str,
    contents: impl FnOnce(&mut Ui),
) -> bool {
    widgets::panel_at(ui, rect, PAPER, |ui| {
        let back = ui.horizontal(|ui| {
            ui.label(RichText::new(heading).font(theme::title_font(28.0)));
            widgets::from_right(ui, |ui| {
                widgets::button(ui, icons::ARROW_LEFT, "Back").clicked()
            })
        });
        contents(ui);
        back.inner || canvas.pressed(ui, Key::Escape)
    })
}

/// Hands out cells of one height, in rows of so many columns.
pub(crate) fn grid(ui: &mut Ui, count: usize, columns: usize, height: f32) -> Vec<Rect> {
    const GAP: f32 = 8.0;
    let rows = count.div_ceil(columns) as f32;
    let size = vec2(ui.available_width(), rows * (height + GAP));
    let (whole, _) = ui.allocate_exact_size(size, Sense::hover());

    let pitch = vec2((whole.width() + GAP) / columns as f32, height + GAP);
    let cell = |at: usize| {
        let position = vec2((at % columns) as f32, (at / columns) as f32);
        Rect::from_min_size(whole.min + position * pitch, vec2(pitch.x - GAP, height))
    };
    (0..count).map(cell).collect()
}
