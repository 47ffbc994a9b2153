//! The pause menu.

use bevy::prelude::*;

use bevy_egui::egui::vec2;

use super::{Overlay, Panel, close, open_workbench};
use crate::{
    Screen,
    school::{Export, School, TakeBack},
    ui::{theme::icons, widgets},
};

pub(super) fn draw(mut panel: Panel, school: School) -> Result {
    let session = school.session().ok();
    panel.show("Paused", vec2(300.0, 330.0), |ui, _, commands| {
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.spacing_mut().button_padding.y = 8.0;
        ui.vertical_centered_justified(|ui| {
            let mut item = |icon: &str, text: &str| widgets::button(ui, icon, text).clicked();
            if let Some(session) = session {
                if item(icons::FLOPPY_DISK, "Save or load") {
                    commands.insert_resource(Overlay::Saves);
                }
                if item(icons::EXPORT, "Export this story") {
                    commands.trigger(Export);
                }
                if item(icons::REWIND, "Start over") {
                    if !session.past.is_empty() {
                        commands.trigger(TakeBack(0));
                    }
                    close(commands);
                }
            }
            if item(icons::GEAR, "Settings") {
                commands.insert_resource(Overlay::Settings);
            }
            if item(icons::WRENCH, "Workbench") {
                commands.queue(open_workbench);
                close(commands);
            }
            if item(icons::HOUSE, "Back to the title") {
                commands.set_state(Screen::Title);
                close(commands);
            }
        });
    })
}
