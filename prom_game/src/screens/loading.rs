//! What shows until the school is running.

use bevy::prelude::*;
use bevy_egui::egui::Align2;

use super::Screen;
use crate::ui::{
    Easel,
    theme::{self, PAPER},
};

pub(super) fn plugin(app: &mut App) {
    super::add(app, Screen::Loading, draw);
    super::add(app, Screen::Starting, draw);
}

fn draw(mut easel: Easel) -> Result {
    let (ui, _) = easel.open("loading")?;
    ui.painter().text(
        ui.max_rect().center(),
        Align2::CENTER_CENTER,
        "Finding a parking spot…",
        theme::title_font(32.0),
        PAPER,
    );
    Ok(())
}
