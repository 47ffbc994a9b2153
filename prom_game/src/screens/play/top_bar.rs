//! The bar along the top: where the story stands, and the way to every panel.

use bevy::prelude::*;
use bevy_cif::{
    EndDay,
    cif::{MemberId, Playthrough, Story},
};
use bevy_egui::egui::{Align, Key, Layout, RichText, TextStyle, Ui};

use crate::{
    overlays::Overlay,
    school::{Influence, School, Selection, Session, Shows, TakeBack, price_to_take_back},
    storage::{Difficulty, Settings},
    ui::{
        Canvas, Easel,
        theme::{self, BAD, INK, PAPER, icons},
        widgets,
    },
};

pub(super) fn draw(
    mut commands: Commands,
    mut easel: Easel,
    school: School,
    shows: Res<Shows>,
    selection: Res<Selection>,
    influence: Res<Influence>,
    settings: Res<Settings>,
) -> Result {
    let session = school.session()?;
    // A scene must not give its own ending away.
    let watched = session
        .past
        .len()
        .saturating_sub(shows.hides_outcome().into());
    let playthrough = session.after(watched);
    let picked = selection
        .initiator
        .and_then(|it| session.society.member_of(it).ok());
    let subject = picked.or(session.cast().first().copied());

    let (mut ui, canvas) = easel.open("top bar")?;
    widgets::panel_at(&mut ui, canvas.top_bar(), PAPER, |ui| {
        ui.horizontal_centered(|ui| {
            // The bar is full, so its text keeps one size.
            let styles = &mut ui.style_mut().text_styles;
            styles.insert(TextStyle::Button, theme::title_font(15.0));
            ui.spacing_mut().item_spacing.x = 5.0;
            ui.spacing_mut().button_padding.x = 8.0;

            if widgets::button(ui, icons::LIST, "Menu").clicked() {
                commands.insert_resource(Overlay::Menu);
            }
            widgets::from_right(ui, |ui| {
                if end_button(
                    ui,
                    playthrough,
                    shows.current().is_none() && !session.is_talking(),
                ) {
                    commands.trigger(EndDay(session.entity));
                }
                undo(ui, canvas, &session, settings.difficulty, &mut commands);
                tools(ui, canvas, &session, subject, &mut commands);
                figures(ui, playthrough, influence.after(watched));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    title(ui, session.title(), playthrough);
                });
            });
        });
    });
    Ok(())
}

/// Returns whether it was clicked.
fn end_button(ui: &mut Ui, playthrough: &Playthrough, is_enabled: bool) -> bool {
    if playthrough.story().is_none() || playthrough.is_over() {
        return false;
    }
    let button = if super::is_won(playthrough) {
        widgets::primary
    } else {
        widgets::button
    };
    let label = super::end_label(playthrough);
    let shown = ui.add_enabled_ui(is_enabled, |ui| button(ui, icons::BELL_RINGING, label));
    shown.inner.clicked()
}

fn undo(
    ui: &mut Ui,
    canvas: Canvas,
    session: &Session,
    difficulty: Difficulty,
    commands: &mut Commands,
) {
    let position = session.last_decision();
    let price = match price_to_take_back(position, session, difficulty) {
        0 => String::new(),
        price => format!(" {}{price}", icons::SPARKLE),
    };
    ui.add_enabled_ui(!session.past.is_empty(), |ui| {
        let button = ui.button(format!("{} Undo{price}", icons::ARROW_U_UP_LEFT));
        if widgets::named(button, "Undo").on_hover_text("U").clicked()
            || (ui.is_enabled() && canvas.pressed(ui, Key::U))
        {
            commands.trigger(TakeBack(position));
        }
    });
}

/// The panels, from the right.
fn tools(
    ui: &mut Ui,
    canvas: Canvas,
    session: &Session,
    subject: Option<MemberId>,
    commands: &mut Commands,
) {
    let tool = |ui: &mut Ui, icon: &str, text: &str, key: Key| {
        let button = widgets::button(ui, icon, text).on_hover_text(key.name());
        button.clicked() || canvas.pressed(ui, key)
    };
    let goals = session.now.story().map(|_| Overlay::Goals);
    let yearbook = widgets::named(ui.button(icons::BOOK_BOOKMARK), "Yearbook");
    if yearbook.on_hover_text("Yearbook (Y)").clicked() || canvas.pressed(ui, Key::Y) {
        commands.insert_resource(Overlay::Yearbook);
    }

    let panels = [
        (icons::DEVICE_MOBILE, "Feed", Key::F, Some(Overlay::Feed)),
        (
            icons::CLOCK_COUNTER_CLOCKWISE,
            "Timeline",
            Key::T,
            Some(Overlay::Timeline),
        ),
        (icons::GRAPH, "Map", Key::M, Some(Overlay::Map(None))),
        (
            icons::IDENTIFICATION_CARD,
            "People",
            Key::P,
            subject.map(Overlay::Sheet),
        ),
        (icons::LIGHTBULB, "Goals", Key::G, goals),
    ];
    for (icon, text, key, overlay) in panels {
        if let Some(overlay) = overlay
            && tool(ui, icon, text, key)
        {
            commands.insert_resource(overlay);
        }
    }
}

/// Influence and turns, from the right.
fn figures(ui: &mut Ui, playthrough: &Playthrough, points: u32) {
    let figure = |text: String| RichText::new(text).font(theme::title_font(17.0));
    ui.add_space(8.0);
    ui.label(figure(format!("{} {points}", icons::SPARKLE)))
        .on_hover_text(
            "Influence. It buys a peek at an answer, an unlikelier exchange, an undo or a change of heart.",
        );

    if let Some(left) = playthrough.turns_left().filter(|_| !playthrough.is_over()) {
        let turns = if left == 1 { "turn" } else { "turns" };
        let text = figure(format!("{} {left} {turns} left", icons::HOURGLASS_MEDIUM));
        ui.add_space(8.0);
        ui.label(text.color(if left <= 1 { BAD } else { INK }));
    }
}

fn title(ui: &mut Ui, title: &str, playthrough: &Playthrough) {
    // A last day that is there for a conversation is no day to plan turns in.
    let is_finale = |story: &Story| {
        !story.conversations.is_empty() && story.days.last().is_some_and(|day| day.turns == 1)
    };
    let days = playthrough
        .story()
        .map_or(0, |story| story.days.len() - usize::from(is_finale(story)));
    let text = match playthrough.day_index() + 1 {
        _ if days < 2 => format!(" {title}"),
        day if day > days => format!(" {title}, finale"),
        day => format!(" {title}, day {day} of {days}"),
    };
    widgets::clipped(ui, &text, TextStyle::Button, INK, 1);
}
