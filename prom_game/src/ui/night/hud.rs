//! The panels around Alt-Prom's stage: the score, the hand and the night's highlights.

use bevy_cif::cif::MemberId;
use bevy_egui::egui::{Color32, Rect, RichText, TextStyle, Ui, vec2};

use super::SIDES;
use crate::{
    model::night::{DEAL_SECONDS, HAND, Night},
    ui::{
        Canvas, overlay,
        theme::{self, FADED, GOLD, INK, icons},
        widgets,
    },
};

/// Returns whether the menu was asked for.
pub(super) fn scoreboard(ui: &mut Ui, night: &Night) -> bool {
    let (menu, sway) = (
        widgets::button(ui, icons::LIST, "Menu").clicked(),
        night.sway(),
    );
    let figure = |text: String| RichText::new(text).font(theme::title_font(17.0));
    ui.label(figure(format!(
        "{} leans toward:",
        night.society.name(night.judge)
    )));
    for side in 0..2 {
        ui.add_space(10.0);
        ui.label(figure(format!(
            "{} {} {}",
            if night.side == Some(side) {
                icons::FLAG_BANNER
            } else {
                ""
            },
            night.society.name(night.cliques[side]),
            sway[side]
        )));
        widgets::meter(ui, 220.0, sway[side] as f32 / 100.0, None, SIDES[side]);
    }
    let seconds = night.seconds_left.ceil() as u32;
    widgets::from_right(ui, |ui| {
        ui.label(figure(format!(
            "{} {}:{:02}",
            icons::TIMER,
            seconds / 60,
            seconds % 60
        )))
    });
    menu
}

pub(super) fn hand(ui: &mut Ui, canvas: Canvas, night: &mut Night, pointed: Option<MemberId>) {
    let playing = night
        .dialogue
        .as_ref()
        .map(|dialogue| format!("Now playing: {}", dialogue.heading));
    ui.heading(match night.picked.and_then(|at| night.hand.get(at)) {
        Some(card) => format!("Who gets {}?", card.title),
        None => playing.unwrap_or("Pick a card, then a person".to_owned()),
    });
    let row = ui.available_rect_before_wrap();
    let cell = |at: usize| {
        Rect::from_min_size(
            row.min + vec2(at as f32 * 216.0, 0.0),
            vec2(208.0, row.height()),
        )
    };
    let had_pick = night.picked.is_some();
    for (at, card) in night.hand.iter().enumerate() {
        let picked = night.picked == Some(at);
        let response = widgets::card(
            ui,
            cell(at),
            &format!("Card {}", at + 1),
            if picked { GOLD } else { Color32::WHITE },
            |ui| {
                ui.label(
                    RichText::new(format!(
                        "{} {}",
                        theme::icon(Some(&card.icon)),
                        if picked { icons::CHECK_CIRCLE } else { "" }
                    ))
                    .size(28.0),
                );
                widgets::clipped(
                    ui,
                    &format!("{} {}", at + 1, card.title),
                    TextStyle::Button,
                    INK,
                    1,
                );
                widgets::clipped(ui, &card.text, TextStyle::Small, INK, 3);
            },
        );
        if response.clicked() || (!had_pick && canvas.numbered(ui, at)) {
            night.picked = (!picked).then_some(at);
        }
    }
    if night.hand.len() < HAND {
        widgets::within(ui, cell(night.hand.len()).shrink2(vec2(20.0, 40.0)), |ui| {
            ui.label(theme::faded("Next card"));
            widgets::meter(ui, 160.0, night.since_deal / DEAL_SECONDS, None, GOLD);
        });
    }
    widgets::within(
        ui,
        ui.max_rect().with_min_x(cell(HAND).left() + 10.0),
        |ui| needs(ui, night, pointed),
    );
}

fn needs(ui: &mut Ui, night: &Night, pointed: Option<MemberId>) {
    let Some(member) = pointed else {
        ui.label(theme::faded("Point at someone to see what they need most."));
        return;
    };
    let mut urges: Vec<(&str, i64)> = night.society.urges(member).collect();
    urges.sort_by_key(|&(_, urge)| -urge);
    ui.label(theme::bold(format!("{} needs", night.society.name(member))));
    for (need, urge) in urges.into_iter().take(3) {
        ui.horizontal(|ui| {
            widgets::meter(
                ui,
                140.0,
                urge as f32 / 100.0,
                None,
                SIDES[night.clique_of(member)],
            );
            ui.label(
                night
                    .society
                    .rulebook()
                    .fact_type(need, 1)
                    .map_or(need, |kind| &kind.title),
            );
        });
    }
    widgets::clipped(
        ui,
        &overlay::sheet::summary(&night.society, member),
        TextStyle::Small,
        FADED,
        2,
    );
}

/// Returns whether another night was asked for.
pub(super) fn highlights(ui: &mut Ui, night: &Night) -> bool {
    let (sway, name) = (night.sway(), |side: usize| {
        night.society.name(night.cliques[side])
    });
    let winner = (sway[0] != sway[1]).then_some(usize::from(sway[1] > sway[0]));
    let verdict = winner.map_or(
        "A dead heat. Kenji plays his own mixtape.".to_owned(),
        |side| format!("The playlist goes to {}!", name(side)),
    );
    let yours = night.side.zip(winner).map_or("", |(side, winner)| {
        if side == winner {
            " You win."
        } else {
            " You lose."
        }
    });
    ui.label(RichText::new(format!("{verdict}{yours}")).font(theme::title_font(28.0)));
    let mut games: Vec<&(String, i32)> = night
        .games
        .iter()
        .filter(|(_, swing)| *swing != 0)
        .collect();
    games.sort_by_key(|(_, swing)| -swing.abs());
    let mut told = std::collections::BTreeSet::new();
    for (telling, swing) in games
        .into_iter()
        .filter(|(telling, _)| told.insert(telling))
        .take(4)
    {
        widgets::bullet(ui, RichText::new(icons::STAR), |ui| {
            _ = ui.label(format!(
                "{telling}. (+{} for {})",
                swing.abs(),
                name(usize::from(*swing < 0))
            ))
        });
    }
    widgets::primary(ui, icons::VINYL_RECORD, "Another night").clicked()
}
