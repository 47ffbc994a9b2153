//! The day has no turns left, or the story is over.

use bevy::prelude::*;
use bevy_cif::EndDay;
use bevy_egui::egui::RichText;

use crate::{
    Screen,
    overlays::{Overlay, yearbook},
    school::{Export, School},
    stage::Stage,
    storage::Records,
    ui::{
        Easel,
        theme::{self, PAPER, icons},
        widgets,
    },
};

pub(super) fn draw(
    mut commands: Commands,
    mut easel: Easel,
    mut stage: ResMut<Stage>,
    school: School,
    records: Res<Records>,
    mut printed: Local<u64>,
) -> Result {
    let session = school.session()?;
    let now = &session.now;
    let Some(story) = now.story() else {
        return Ok(());
    };
    let met = now.goals_met().unwrap_or_default();
    let won = met.iter().filter(|&&met| met).count();
    let ending = now.ending().ok().flatten().filter(|_| now.is_over());

    *stage = Stage::of(session.setting(), session.society, &session.cast(), &[]);
    let star = story
        .star
        .as_ref()
        .and_then(|id| session.society.member(id).ok());
    if let Some(star) = stage.actor_mut(star).filter(|_| now.is_over()) {
        star.emotion = Some(if won > 0 { "Delighted" } else { "Sad" }.into());
    }

    // The yearbook opens by itself, once for each ending.
    let revision = session.society.revision();
    if now.is_over()
        && std::mem::replace(&mut *printed, revision) != revision
        && !yearbook::complete(session.society).is_empty()
    {
        commands.insert_resource(Overlay::Yearbook);
    }

    let heading = match &ending {
        Some((ending, _)) => format!("The end: {}", ending.title),
        None => "That's the bell".to_owned(),
    };
    let outlook = match records.of(story).filter(|_| now.is_over()) {
        Some(it) => format!(
            "You have seen {} of {} endings.",
            it.endings.len(),
            story.endings.len()
        ),
        None => "You can still go back, from the timeline.".to_owned(),
    };

    let (mut ui, canvas) = easel.open("day over")?;
    widgets::panel_at(&mut ui, canvas.tray(), PAPER, |ui| {
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(heading).font(theme::title_font(32.0)));
            ui.label(format!("{won} of {} goals met. {outlook}", met.len()));
            if let Some(par) = records.against_par(story).filter(|_| now.is_over()) {
                ui.label(theme::bold(par));
            }
            ui.add_space(4.0);

            if !now.is_over() {
                let end = widgets::primary(ui, icons::BELL_RINGING, super::end_label(now));
                if end.clicked() || canvas.confirmed(ui) {
                    commands.trigger(EndDay(session.entity));
                }
                return;
            }
            if widgets::primary(ui, icons::BOOK_OPEN, "More stories").clicked() {
                commands.set_state(Screen::Stories);
            }
            if widgets::button(ui, icons::EXPORT, "Export this story").clicked() {
                commands.trigger(Export);
            }
        });
    });
    Ok(())
}
