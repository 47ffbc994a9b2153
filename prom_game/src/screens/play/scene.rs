//! Watching a scene.

use bevy::prelude::*;
use bevy_cif::cif::Line;
use bevy_egui::egui::{Key, RichText, ScrollArea, Sense, Ui};

use crate::{
    school::{School, Show, Shows},
    stage::Stage,
    storage::Settings,
    ui::{
        Easel, SIZE, speech,
        theme::{self, PAPER, icons},
        widgets,
    },
};

pub(super) fn draw(
    mut easel: Easel,
    mut stage: ResMut<Stage>,
    mut shows: ResMut<Shows>,
    school: School,
    settings: Res<Settings>,
) -> Result {
    let Some(Show::Interlude(dialogue) | Show::Scene(dialogue)) = shows.current_mut() else {
        return Ok(());
    };
    let session = school.session()?;
    let speed = settings.text_speed.letters_per_second();
    let is_typing = dialogue.is_typing(speed);

    let (mut ui, canvas) = easel.open("scene")?;
    *stage = Stage::of(
        session.setting(),
        session.society,
        &session.cast(),
        &dialogue.leads,
    );
    stage.overhear(session.society, dialogue.line(), &dialogue.leads);
    speech::say(&ui, canvas, &mut stage, dialogue, speed);

    let below_bar = canvas.rect(0.0, 56.0, SIZE.x, SIZE.y - 56.0);
    let anywhere = ui.interact(below_bar, ui.id().with("anywhere"), Sense::CLICK);
    let mut next = anywhere.clicked() || canvas.confirmed(&ui);
    let mut skip = canvas.pressed(&ui, Key::Escape);
    widgets::panel_at(&mut ui, canvas.tray(), PAPER, |ui| {
        ui.horizontal(|ui| {
            ui.heading(&dialogue.heading);
            widgets::from_right(ui, |ui| {
                let button = widgets::primary(ui, icons::PLAY, "Next");
                next |= button.on_hover_text("Space, or click anywhere").clicked();
                let button = widgets::button(ui, icons::FAST_FORWARD, "Skip");
                skip |= button.on_hover_text("Escape").clicked();
            });
        });
        let lines = dialogue.so_far();
        script(ui, &lines[..lines.len() - usize::from(is_typing)]);
    });

    if next && is_typing {
        dialogue.finish_typing();
    } else if skip || (next && !dialogue.next_line()) {
        shows.move_on();
    }
    Ok(())
}

/// The lines that have been said.
fn script(ui: &mut Ui, lines: &[Line]) {
    let area = ScrollArea::vertical()
        .stick_to_bottom(true)
        .auto_shrink(false);
    area.show(ui, |ui| {
        for line in lines {
            ui.horizontal_wrapped(|ui| {
                if line.speaker.is_some() {
                    ui.label(theme::bold(line.speaker_name.as_str()));
                    ui.label(&line.text);
                } else {
                    ui.label(RichText::new(&line.text).italics());
                }
            });
        }
    });
}
