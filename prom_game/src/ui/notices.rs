//! Toasts, the loading screen, and mistakes in content.

use bevy_egui::egui::{Align2, Area, Id, Label, Order, RichText, ScrollArea, Ui, pos2, vec2};

use super::{
    Canvas, SIZE,
    theme::{self, BAD, INK, PAPER, SKY, icons},
};
use crate::Game;

pub(super) fn toasts(ui: &Ui, canvas: Canvas, game: &mut Game) {
    game.toasts
        .iter_mut()
        .take(3)
        .for_each(|toast| toast.seconds_left -= canvas.seconds);
    game.toasts.retain(|toast| toast.seconds_left > 0.0);
    let area = Area::new(Id::new("toasts"))
        .order(Order::Tooltip)
        .interactable(false)
        .pivot(Align2::CENTER_BOTTOM);
    area.fixed_pos(canvas.at(pos2(SIZE.x / 2.0, 455.0)))
        .show(ui.ctx(), |ui| {
            for toast in game.toasts.iter().take(3) {
                theme::panel(SKY).show(ui, |ui| {
                    ui.set_max_width(560.0);
                    ui.add(
                        Label::new(theme::bold(format!("{} {}", icons::INFO, toast.text))).wrap(),
                    );
                });
            }
        });
}

pub(crate) fn loading(ui: &mut Ui) {
    if theme::apply(ui, 1.0) {
        ui.painter().text(
            ui.max_rect().center(),
            Align2::CENTER_CENTER,
            "Finding a parking spot…",
            theme::title_font(32.0),
            PAPER,
        );
    }
}

pub(crate) fn mistakes(ui: &Ui, text: &str, running: bool) {
    let area = Area::new(Id::new("mistakes"))
        .order(Order::Tooltip)
        .anchor(Align2::CENTER_TOP, vec2(0.0, 62.0));
    area.show(ui.ctx(), |ui| {
        theme::panel(PAPER).stroke((3.0, BAD)).show(ui, |ui| {
            ui.set_width(980.0);
            let outlook = if running {
                "The last good version is still running."
            } else {
                "The game starts when they are mended."
            };
            ui.label(
                RichText::new(format!(
                    "{} These files have mistakes. {outlook}",
                    icons::WARNING
                ))
                .size(17.0)
                .color(BAD),
            );
            ScrollArea::both().max_height(230.0).show(ui, |ui| {
                ui.add(Label::new(RichText::new(text).monospace().color(INK)).extend())
            });
        });
    });
}
