//! What floats under the top bar: the goals on the left, the most pressing note in the middle, and
//! the latest post and the storylines under way on the right.

use bevy::prelude::*;
use bevy_cif::cif::{Society, Story, StorylineMatch};
use bevy_egui::egui::{
    Align, Align2, Color32, Frame, Key, Layout, Margin, RichText, TextStyle, Ui, pos2,
};

use super::{Activity, rivals};
use crate::{
    overlays::{feed, goals, yearbook},
    school::{Opening, School, Session, ShownHint},
    ui::{
        Easel, SIZE,
        theme::{self, GOLD, GOOD, INK, PAPER, SHADE, SKY, icons},
        widgets,
    },
};

const TOP: f32 = 60.0;

pub(super) fn draw(
    mut easel: Easel,
    mut hint: ResMut<ShownHint>,
    school: School,
    activity: Res<Activity>,
    opening: Res<Opening>,
) -> Result {
    if *activity == Activity::Watching {
        return Ok(());
    }
    let session = school.session()?;
    let (ui, canvas) = easel.open("notes")?;
    let at = |pivot: Align2, x: f32| (pivot, canvas.at(pos2(x, TOP)));

    if let Some(story) = session.now.story().filter(|story| !story.goals.is_empty()) {
        let width = theme::scaled(&ui, 330.0).min(370.0);
        widgets::floating(
            &ui,
            "goals",
            at(Align2::LEFT_TOP, 8.0),
            width,
            PAPER,
            |ui| {
                goal_marks(ui, &session, story);
                rivals::ambitions(ui, &session);
            },
        );
    }
    if *activity == Activity::Reading {
        return Ok(());
    }

    if let Some(note) =
        Note::most_pressing(&session, &hint, opening.0.is_some() || session.is_talking())
    {
        let middle = at(Align2::CENTER_TOP, SIZE.x / 2.0 + 14.0);
        widgets::floating(&ui, "note", middle, 440.0, note.fill, |ui| {
            widgets::bullet(ui, RichText::new(note.icon).size(19.0), |ui| {
                ui.label(note.text);
                if hint.has_more()
                    && (widgets::button(ui, icons::PLUS_CIRCLE, "Tell me more").clicked()
                        || canvas.pressed(ui, Key::H))
                {
                    hint.tell_more();
                }
            });
        });
    }

    let last = session.past.last().and_then(|it| it.result.as_ref());
    let mut right = at(Align2::RIGHT_TOP, SIZE.x - 10.0);
    if let Some(post) = last.and_then(|result| result.posts.first()) {
        let taken = widgets::floating(&ui, "post", right, 310.0, Color32::WHITE, |ui| {
            feed::post(ui, canvas, session.society, post);
        });
        right.1.y = taken.bottom() + 6.0;
    }
    let under_way = yearbook::under_way(session.society);
    if !under_way.is_empty() && !session.now.is_over() {
        widgets::floating(&ui, "storylines", right, 310.0, PAPER, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for found in under_way.iter().take(2) {
                storyline(ui, session.society, found);
            }
        });
    }
    Ok(())
}

struct Note {
    icon: &'static str,
    text: String,
    fill: Color32,
}

impl Note {
    fn most_pressing(session: &Session, hint: &ShownHint, has_more_to_say: bool) -> Option<Self> {
        let now = &session.now;
        let note = |icon, text, fill| Some(Self { icon, text, fill });
        if let Some(text) = hint.text(session.society) {
            return note(icons::LIGHTBULB, text, SKY);
        }
        if let Some(warning) = now.warning() {
            let text = rivals::warning(session.society, &warning);
            return note(icons::WARNING, text, GOLD);
        }
        if super::is_won(now) && !has_more_to_say {
            let button = super::end_label(now);
            let text = match now.turns_left() {
                Some(0) => format!("Every goal is met! Press “{button}”."),
                _ => format!("Every goal is met! Press “{button}” while it lasts, or play on."),
            };
            return note(icons::STAR, text, GOLD);
        }
        let tip = now.tip().filter(|_| !now.is_over())?;
        note(icons::GRADUATION_CAP, tip.to_owned(), SKY)
    }
}

/// One goal shows its checklist. Several show a mark or a number for each check, and the Goals panel has the rest.
fn goal_marks(ui: &mut Ui, session: &Session, story: &Story) {
    ui.spacing_mut().item_spacing.y = 1.0;
    if let [goal] = &story.goals[..] {
        return goals::checklist(ui, session, goal, TextStyle::Small);
    }
    for goal in &story.goals {
        let states = goals::states(session, goal);
        let colour = if states.iter().all(|state| state.holds) {
            GOOD
        } else {
            INK
        };
        let row = ui.horizontal(|ui| {
            widgets::from_right(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                let gauges = session.now.gauges(&goal.id).unwrap_or_default();
                for (state, gauge) in states.iter().zip(gauges).rev() {
                    match gauge.filter(|_| !state.holds) {
                        Some(gauge) => badge(ui, goals::reading(gauge)),
                        None => _ = ui.label(state.mark()),
                    }
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    widgets::clipped(ui, &goal.title, TextStyle::Button, colour, 1);
                });
            });
        });
        row.response
            .on_hover_ui(|ui| goals::checklist(ui, session, goal, TextStyle::Small));
    }
}

/// One line on how far a storyline has got.
pub(super) fn storyline(ui: &mut Ui, society: &Society, found: &StorylineMatch) {
    ui.horizontal(|ui| {
        yearbook::dots(ui, society, found);
        let text = format!(
            "{}: {}",
            yearbook::title(society, found),
            yearbook::stars(society, found)
        );
        widgets::clipped(ui, &text, TextStyle::Small, INK, 1);
    });
}

fn badge(ui: &mut Ui, text: String) {
    let frame = Frame::new()
        .fill(SHADE)
        .corner_radius(8)
        .inner_margin(Margin::symmetric(5, 0));
    frame.show(ui, |ui| ui.label(RichText::new(text).small()));
}
