//! The top bar, the goals, and notes beside them.

use bevy_cif::cif::Playthrough;
use bevy_egui::egui::{Align2, Color32, Key, RichText, TextStyle, Ui, pos2};

use crate::{
    Game,
    model::{Overlay, hint::Hint, session::Session, show::Show},
    ui::{
        Canvas, SIZE, overlay,
        theme::{self, BAD, GOLD, GOOD, INK, PAPER, SKY, icons},
        widgets,
    },
};

pub(super) fn end_label(playthrough: &Playthrough) -> &'static str {
    let last = playthrough
        .story()
        .is_some_and(|story| playthrough.day_index() + 1 == story.days.len());
    if last { "Finish" } else { "End day" }
}

pub(super) fn draw(ui: &mut Ui, canvas: Canvas, game: &mut Game) {
    widgets::panel_at(
        ui,
        canvas.rect(8.0, 4.0, SIZE.x - 18.0, 48.0),
        PAPER,
        |ui| ui.horizontal_centered(|ui| top_bar(ui, canvas, game)),
    );
    let Some(session) = game.session() else {
        return;
    };
    match session.shows.front() {
        Some(Show::Scene(_)) => return,
        Some(Show::Report(_)) => {}
        None => notes(ui, canvas, session),
    }
    if session
        .playthrough()
        .story()
        .is_some_and(|story| !story.goals.is_empty())
    {
        widgets::floating(
            ui,
            "goals",
            (Align2::LEFT_TOP, canvas.at(pos2(8.0, 60.0))),
            theme::scaled(ui, 300.0),
            PAPER,
            |ui| goals(ui, session),
        );
    }
}

fn top_bar(ui: &mut Ui, canvas: Canvas, game: &mut Game) {
    // The bar is full, so the story's title keeps one size.
    ui.style_mut()
        .text_styles
        .insert(TextStyle::Button, theme::title_font(15.0));
    ui.spacing_mut().item_spacing.x = 5.0;
    ui.spacing_mut().button_padding.x = 8.0;
    let Some(session) = game.session() else {
        return;
    };
    let (watched, choosing) = (session.watched(), session.shows.is_empty());
    let (playthrough, points, moments) = (
        watched.playthrough.clone(),
        watched.points,
        session.moments().len(),
    );
    let (title, subject) = (
        session.title().to_owned(),
        session.initiator.or(session.cast().first().copied()),
    );
    let tool = |ui: &mut Ui, icon: &str, text: &str, key: Key| {
        widgets::button(ui, icon, text)
            .on_hover_text(key.name())
            .clicked()
            || canvas.pressed(ui, key)
    };
    if widgets::button(ui, icons::LIST, "Menu").clicked() {
        game.overlay = Some(Overlay::Menu);
    }
    widgets::from_right(ui, |ui| {
        if playthrough.story().is_some() && !playthrough.is_over() {
            let (all_met, label) = (
                playthrough
                    .goals_met()
                    .is_ok_and(|met| !met.contains(&false)),
                end_label(&playthrough),
            );
            let end = ui.add_enabled_ui(choosing, |ui| {
                if all_met {
                    widgets::primary(ui, icons::BELL_RINGING, label)
                } else {
                    widgets::button(ui, icons::BELL_RINGING, label)
                }
            });
            if end.inner.clicked() {
                super::end_day(game);
            }
        }
        if ui
            .add_enabled_ui(moments > 1, |ui| {
                tool(ui, icons::ARROW_U_UP_LEFT, "Undo", Key::U)
            })
            .inner
            && moments > 1
        {
            game.rewind(moments - 2);
        }
        let panels = [
            (icons::DEVICE_MOBILE, "Feed", Key::F, Some(Overlay::Feed)),
            (
                icons::CLOCK_COUNTER_CLOCKWISE,
                "Timeline",
                Key::T,
                Some(Overlay::Timeline(None)),
            ),
            (icons::GRAPH, "Map", Key::M, Some(Overlay::Map(None))),
            (
                icons::IDENTIFICATION_CARD,
                "People",
                Key::P,
                subject.map(Overlay::Sheet),
            ),
            (
                icons::LIGHTBULB,
                "Goals",
                Key::G,
                playthrough.story().map(|_| Overlay::Goals),
            ),
        ];
        for (icon, text, key, overlay) in panels {
            if overlay.is_some() && tool(ui, icon, text, key) {
                game.overlay = overlay;
            }
        }
        let figure = |text: String| RichText::new(text).font(theme::title_font(17.0));
        ui.add_space(8.0);
        ui.label(figure(format!("{} {points}", icons::SPARKLE)))
            .on_hover_text("Influence. It buys a peek at an answer, an unlikelier exchange, or a change of heart.");
        if let Some(left) = playthrough.turns_left().filter(|_| !playthrough.is_over()) {
            ui.add_space(8.0);
            ui.label(
                figure(format!(
                    "{} {left} {} left",
                    icons::HOURGLASS_MEDIUM,
                    if left == 1 { "turn" } else { "turns" }
                ))
                .color(if left <= 1 { BAD } else { INK }),
            );
        }
        ui.with_layout(
            bevy_egui::egui::Layout::left_to_right(bevy_egui::egui::Align::Center),
            |ui| {
                let days = playthrough
                    .story()
                    .map(|story| story.days.len())
                    .filter(|&days| days > 1);
                let day = days
                    .map(|days| format!(", day {} of {days}", playthrough.day_index() + 1))
                    .unwrap_or_default();
                widgets::clipped(ui, &format!(" {title}{day}"), TextStyle::Button, INK, 1);
            },
        );
    });
}

/// One goal shows its checklist. Several show a mark for each check, and the Goals panel has the rest.
fn goals(ui: &mut Ui, session: &Session) {
    let Some(story) = session.playthrough().story() else {
        return;
    };
    ui.spacing_mut().item_spacing.y = 1.0;
    if let [goal] = &story.goals[..] {
        return overlay::goals::checklist(ui, session, goal, TextStyle::Small);
    }
    for goal in &story.goals {
        let states = overlay::goals::states(session, goal);
        let row = ui.horizontal(|ui| {
            widgets::from_right(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 1.0;
                states
                    .iter()
                    .rev()
                    .for_each(|state| _ = ui.label(state.mark()));
                ui.with_layout(
                    bevy_egui::egui::Layout::left_to_right(bevy_egui::egui::Align::Center),
                    |ui| {
                        widgets::clipped(
                            ui,
                            &goal.title,
                            TextStyle::Button,
                            if states.iter().all(|state| state.holds) {
                                GOOD
                            } else {
                                INK
                            },
                            1,
                        );
                    },
                );
            });
        });
        row.response
            .on_hover_ui(|ui| overlay::goals::checklist(ui, session, goal, TextStyle::Small));
    }
}

/// The most pressing note goes in the middle, and the latest post on the right.
fn notes(ui: &Ui, canvas: Canvas, session: &mut Session) {
    let playthrough = session.playthrough().clone();
    let society = playthrough.society();
    let warning = playthrough.warning().map(|it| {
        format!(
            "{} can't wait much longer to try {} on {}. You have one turn.",
            society.name(it.initiator),
            it.exchange,
            society.name(it.responder)
        )
    });
    let all_met = playthrough.story().is_some()
        && !playthrough.is_over()
        && playthrough
            .goals_met()
            .is_ok_and(|met| !met.is_empty() && !met.contains(&false));
    let note = (session
        .hint
        .as_mut()
        .map(|hint| (icons::LIGHTBULB, hint.text(&playthrough), SKY)))
    .or(warning.map(|text| (icons::WARNING, text, GOLD)))
    .or(all_met.then(|| {
        (
            icons::STAR,
            format!(
                "Every goal is met! Press “{}” while it lasts, or play on.",
                end_label(&playthrough)
            ),
            GOLD,
        )
    }))
    .or(playthrough
        .tip()
        .filter(|_| !playthrough.is_over())
        .map(|tip| (icons::GRADUATION_CAP, tip.to_owned(), SKY)));
    if let Some((icon, text, fill)) = note {
        widgets::floating(
            ui,
            "note",
            (
                Align2::CENTER_TOP,
                canvas.at(pos2(SIZE.x / 2.0 + 14.0, 60.0)),
            ),
            470.0,
            fill,
            |ui| {
                widgets::bullet(ui, RichText::new(icon).size(19.0), |ui| {
                    ui.label(text);
                    if let Some(hint) = session
                        .hint
                        .as_mut()
                        .filter(|hint| hint.grade < Hint::LAST_GRADE)
                    {
                        hint.grade += u8::from(
                            widgets::button(ui, icons::PLUS_CIRCLE, "Tell me more").clicked()
                                || canvas.pressed(ui, Key::H),
                        );
                    }
                });
            },
        );
    }
    if let Some(post) = session.now().posts.first() {
        widgets::floating(
            ui,
            "post",
            (Align2::RIGHT_TOP, canvas.at(pos2(SIZE.x - 10.0, 60.0))),
            310.0,
            Color32::WHITE,
            |ui| overlay::post(ui, canvas, society, post),
        );
    }
}
