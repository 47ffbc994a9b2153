//! The screen on which a story is played.

mod choosing;
mod hud;
mod report;

use bevy_cif::cif::StoryMove;
use bevy_egui::egui::{Key, Rect, RichText, Sense, Ui};

use super::{
    Canvas, SIZE, speech,
    stage::Stage,
    theme::{self, PAPER, icons},
    widgets,
};
use crate::{
    Game,
    model::{Screen, show::Show},
};

/// The panel along the bottom.
pub(super) fn tray(canvas: Canvas) -> Rect {
    canvas.rect(8.0, 528.0, SIZE.x - 18.0, 186.0)
}

pub(super) fn draw(ui: &mut Ui, canvas: Canvas, game: &mut Game) -> Stage {
    let Some(session) = game.session() else {
        return Stage::default();
    };
    let stage = match (session.shows.front(), session.playthrough().turns_left()) {
        (Some(Show::Scene(_)), _) => scene(ui, canvas, game),
        (Some(Show::Report(_)), _) => report::draw(ui, canvas, game),
        (None, Some(0)) => day_is_over(ui, canvas, game),
        (None, _) => choosing::draw(ui, canvas, game),
    };
    hud::draw(ui, canvas, game);
    stage.unwrap_or_default()
}

fn scene(ui: &mut Ui, canvas: Canvas, game: &mut Game) -> Option<Stage> {
    let speed = game.settings.text_speed.letters_per_second();
    let session = game.session()?;
    let (society, cast, setting) = (
        session.watched().playthrough.society().clone(),
        session.cast(),
        session.setting().clone(),
    );
    let Show::Scene(dialogue) = session.shows.front_mut()? else {
        return None;
    };
    dialogue.seconds += canvas.seconds;
    let mut stage = Stage::of(&setting, &society, &cast, &dialogue.leads);
    speech::say(ui, canvas, &mut stage, &society, dialogue, speed);

    let mut next = ui
        .interact(
            canvas.rect(0.0, 56.0, SIZE.x, SIZE.y - 56.0),
            ui.id().with("scene"),
            Sense::CLICK,
        )
        .clicked()
        || canvas.confirmed(ui);
    let mut skip = canvas.pressed(ui, Key::Escape);
    widgets::panel_at(ui, tray(canvas), PAPER, |ui| {
        ui.horizontal(|ui| {
            ui.heading(&dialogue.heading);
            widgets::from_right(ui, |ui| {
                next |= widgets::primary(ui, icons::PLAY, "Next")
                    .on_hover_text("Space, or click anywhere")
                    .clicked();
                skip |= widgets::button(ui, icons::FAST_FORWARD, "Skip")
                    .on_hover_text("Escape")
                    .clicked();
            });
        });
        let said = &dialogue.so_far()
            [..dialogue.so_far().len() - usize::from(speech::is_typing(dialogue, speed))];
        bevy_egui::egui::ScrollArea::vertical()
            .stick_to_bottom(true)
            .auto_shrink(false)
            .show(ui, |ui| {
                for line in said {
                    ui.horizontal_wrapped(|ui| {
                        line.speaker
                            .into_iter()
                            .for_each(|_| _ = ui.label(theme::bold(line.speaker_name.as_str())));
                        ui.label(if line.speaker.is_some() {
                            RichText::new(&line.text)
                        } else {
                            RichText::new(&line.text).italics()
                        });
                    });
                }
            });
    });
    if next && speech::is_typing(dialogue, speed) {
        dialogue.seconds = 1e3;
    } else if skip || (next && !dialogue.next_line()) {
        session.shows.pop_front();
    }
    Some(stage)
}

/// The day has no turns left, or the story is over.
fn day_is_over(ui: &mut Ui, canvas: Canvas, game: &mut Game) -> Option<Stage> {
    let Screen::Play(session) = &game.screen else {
        return None;
    };
    let (playthrough, mut stage) = (
        session.playthrough().clone(),
        Stage::of(session.setting(), session.society(), &session.cast(), &[]),
    );
    let (story, met) = (playthrough.story()?, playthrough.goals_met().ok()?);
    let (won, ending) = (
        met.iter().filter(|&&met| met).count(),
        playthrough.ending().ok()?.filter(|_| playthrough.is_over()),
    );
    if let Some(star) = stage
        .actors
        .iter_mut()
        .find(|actor| ending.is_some() && Some(&actor.id) == story.star.as_ref())
    {
        star.emotion = if won > 0 { "Delighted" } else { "Sad" }.into();
    }
    widgets::panel_at(ui, tray(canvas), PAPER, |ui| {
        ui.vertical_centered(|ui| {
            ui.add_space(10.0);
            let heading = ending
                .as_ref()
                .map_or("That's the bell".to_owned(), |(ending, _)| {
                    format!("The end: {}", ending.title)
                });
            ui.label(RichText::new(heading).font(theme::title_font(32.0)));
            let seen = game
                .records
                .of(story)
                .filter(|_| ending.is_some())
                .map(|record| {
                    format!(
                        " You have seen {} of {} endings.",
                        record.endings.len(),
                        story.endings.len()
                    )
                });
            ui.label(format!(
                "{won} of {} goals met.{}",
                met.len(),
                seen.unwrap_or(" You can still undo, or rewind from the timeline.".to_owned())
            ));
            ui.add_space(14.0);
            if ending.is_none() {
                if widgets::primary(ui, icons::BELL_RINGING, hud::end_label(&playthrough)).clicked()
                    || canvas.confirmed(ui)
                {
                    end_day(game);
                }
                return;
            }
            if widgets::primary(ui, icons::BOOK_OPEN, "More stories").clicked() {
                game.go_to(Screen::Stories);
            }
            if widgets::button(ui, icons::EXPORT, "Export this story").clicked() {
                game.export();
            }
        });
    });
    Some(stage)
}

fn end_day(game: &mut Game) {
    game.act(|session, _| {
        session
            .apply(StoryMove::EndDay, 0)
            .map_err(|error| error.to_string())
    });
}
