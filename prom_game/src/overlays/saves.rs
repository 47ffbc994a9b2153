//! Saving under a name, picking a save, and the questions that loading can raise.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{Key, TextEdit, vec2};

use super::{Panel, close};
use crate::{
    Screen, platform,
    school::{ChooseFile, DownloadSave, LoadSlot, NewStory, SaveAs, School},
    storage::{Slot, Store, Version},
    ui::{
        theme::{self, icons},
        widgets,
    },
};

pub(super) fn list(
    mut panel: Panel,
    school: School,
    store: Res<Store>,
    screen: Res<State<Screen>>,
    mut name: Local<String>,
) -> Result {
    let book = school.society().rulebook();
    panel.show("Saves", vec2(560.0, 420.0), |ui, canvas, commands| {
        if *screen == Screen::Play {
            ui.horizontal(|ui| {
                let field = TextEdit::singleline(&mut *name).hint_text("Name this save");
                let field = ui.add(field.desired_width(380.0).margin(vec2(8.0, 4.0)));
                let is_entered = field.lost_focus() && canvas.pressed(ui, Key::Enter);
                if widgets::primary(ui, icons::FLOPPY_DISK, "Save").clicked() || is_entered {
                    commands.trigger(SaveAs(name.clone()));
                }
            });
        }
        ui.horizontal(|ui| {
            if widgets::button(ui, icons::UPLOAD_SIMPLE, "Open a file").clicked() {
                commands.trigger(ChooseFile);
            }
            let label = if platform::IS_WEB {
                "Download"
            } else {
                "Save to a file"
            };
            if *screen == Screen::Play
                && widgets::button(ui, icons::DOWNLOAD_SIMPLE, label).clicked()
            {
                commands.trigger(DownloadSave);
            }
        });
        ui.separator();

        let slots = store.slots(book);
        if slots.is_empty() {
            ui.label("No saves yet. Each story saves itself after every turn.");
        }
        widgets::scrolling(ui, "saves", |ui| {
            for (time, slot) in slots {
                ui.horizontal(|ui| {
                    if widgets::button(ui, icons::FOLDER_OPEN, &slot.title(book)).clicked() {
                        commands.trigger(LoadSlot(slot, Version::Latest));
                    }
                    ui.label(theme::faded(age(time)));
                });
            }
        });
    })
}

fn age(written: Duration) -> String {
    match platform::seconds_now().saturating_sub(written.as_secs()) / 60 {
        0..2 => "just now".to_owned(),
        minutes @ 2..120 => format!("{minutes} minutes ago"),
        minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

pub(super) fn resume(In((slot, afresh)): In<(Slot, NewStory)>, mut panel: Panel) -> Result {
    panel.show("You have been here before", vec2(640.0, 125.0), |ui, _, commands| {
        ui.label("Pick up where you left off? If you start afresh, your first move replaces that autosave.");
        ui.add_space(14.0);
        ui.horizontal(|ui| {
            if widgets::primary(ui, icons::PLAY, "Pick it up").clicked() {
                commands.trigger(LoadSlot(slot, Version::Latest));
            }
            if widgets::button(ui, icons::REWIND, "Start afresh").clicked() {
                commands.trigger(afresh);
                close(commands);
            }
        });
    })
}

pub(super) fn damaged(
    In((slot, cause)): In<(Slot, String)>,
    mut panel: Panel,
    school: School,
    store: Res<Store>,
) -> Result {
    let title = slot.title(school.society().rulebook());
    panel.show(
        "That save won't open",
        vec2(560.0, 220.0),
        |ui, _, commands| {
            ui.label(format!("“{title}” can't be loaded: {cause}."));
            ui.add_space(10.0);
            if !store.has(&slot, Version::Previous) {
                ui.label("There is no earlier save under that name.");
            } else if widgets::primary(ui, icons::REWIND, "Load the one before it").clicked() {
                commands.trigger(LoadSlot(slot, Version::Previous));
            }
        },
    )
}
