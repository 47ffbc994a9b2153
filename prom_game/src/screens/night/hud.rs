//! The panels around Alt-Prom's stage: the score, the hand and the night's highlights.

use bevy_cif::cif::{Conversation, MemberId, Society};
use bevy_egui::egui::{Color32, Rect, RichText, TextStyle, Ui, vec2};

use super::SIDES;
use crate::{
    alt_prom::{Contest, DEAL_SECONDS, HAND, Hand, Night, Recap},
    overlays::sheet,
    ui::{
        Canvas,
        theme::{self, FADED, GOLD, INK, icons},
        widgets,
    },
};

/// Returns whether the menu was asked for.
pub(super) fn scoreboard(ui: &mut Ui, society: &Society, contest: Contest, night: &Night) -> bool {
    let wants_menu = widgets::button(ui, icons::LIST, "Menu").clicked();
    let figure = |text: String| RichText::new(text).font(theme::title_font(17.0));
    ui.label(figure(format!(
        "{} leans toward:",
        society.name(contest.judge)
    )));

    for (side, sway) in contest.sway().into_iter().enumerate() {
        let flag = if night.side == Some(side) {
            icons::FLAG_BANNER
        } else {
            ""
        };
        let clique = society.name(contest.cliques[side]);
        ui.add_space(10.0);
        ui.label(figure(format!("{flag} {clique} {sway}")));
        widgets::meter(ui, 220.0, sway as f32 / 100.0, None, SIDES[side]);
    }

    let seconds = night.seconds_left.ceil() as u32;
    let clock = format!("{} {}:{:02}", icons::TIMER, seconds / 60, seconds % 60);
    widgets::from_right(ui, |ui| ui.label(figure(clock)));
    wants_menu
}

/// Returns the room that is left beside the cards.
pub(super) fn hand(ui: &mut Ui, canvas: Canvas, night: &Night, hand: &mut Hand) -> Rect {
    let picked = hand.picked.and_then(|at| hand.cards.get(at));
    ui.heading(match (picked, night.dialogue()) {
        (Some(card), _) => format!("Who gets {}?", card.title),
        (None, Some(dialogue)) => format!("Now playing: {}", dialogue.heading),
        (None, None) => "Pick a card, then a person".to_owned(),
    });

    let row = ui.available_rect_before_wrap();
    let cell = |at: usize| {
        let corner = row.min + vec2(at as f32 * 216.0, 0.0);
        Rect::from_min_size(corner, vec2(208.0, row.height()))
    };
    let had_pick = hand.picked.is_some();
    for (at, card) in hand.cards.iter().enumerate() {
        let is_picked = hand.picked == Some(at);
        let number = at + 1;
        let fill = if is_picked { GOLD } else { Color32::WHITE };
        let tick = if is_picked { icons::CHECK_CIRCLE } else { "" };
        let response = widgets::card(ui, cell(at), &format!("Card {number}"), fill, |ui| {
            let icon = theme::icon(Some(&card.icon));
            ui.label(RichText::new(format!("{icon} {tick}")).size(28.0));
            widgets::clipped(
                ui,
                &format!("{number} {}", card.title),
                TextStyle::Button,
                INK,
                1,
            );
            widgets::clipped(ui, &card.text, TextStyle::Small, INK, 3);
        });
        if response.clicked() || (!had_pick && canvas.numbered(ui, at)) {
            hand.picked = (!is_picked).then_some(at);
        }
    }

    if hand.cards.len() < HAND {
        widgets::within(ui, cell(hand.cards.len()).shrink2(vec2(20.0, 40.0)), |ui| {
            ui.label(theme::faded("Next card"));
            widgets::meter(ui, 160.0, hand.seconds_short / DEAL_SECONDS, None, GOLD);
        });
    }
    ui.max_rect().with_min_x(cell(HAND).left() + 10.0)
}

pub(super) fn needs(ui: &mut Ui, society: &Society, contest: Contest, member: Option<MemberId>) {
    let Some(member) = member else {
        let judge = society.profile(contest.judge).map_or("", |it| &it.about);
        ui.label(theme::bold(format!(
            "What {} wants",
            society.name(contest.judge)
        )));
        ui.label(judge);
        ui.label(theme::faded(
            "Point at someone to see what they need, and what they are itching to play.",
        ));
        return;
    };
    let mut urges: Vec<(&str, i64)> = society.urges(member).collect();
    urges.sort_by_key(|&(_, urge)| -urge);

    ui.label(theme::bold(format!("{} needs", society.name(member))));
    let colour = SIDES[contest.side_of(member)];
    for (need, urge) in urges.into_iter().take(3) {
        let kind = society.rulebook().fact_type(need, 1);
        ui.horizontal(|ui| {
            widgets::meter(ui, 140.0, urge as f32 / 100.0, None, colour);
            ui.label(kind.map_or(need, |kind| &kind.title));
        });
    }
    if let Some(game) = keenest_game(society, member) {
        let text = format!("Itching to play “{}”: {}", game.name, game.about);
        widgets::clipped(ui, &text, TextStyle::Small, INK, 2);
    }
    widgets::clipped(
        ui,
        &sheet::summary(society, member),
        TextStyle::Small,
        FADED,
        1,
    );
}

/// The game that has the part which someone wants most, if they want any.
fn keenest_game(society: &Society, member: MemberId) -> Option<&Conversation> {
    let wanted = society
        .rulebook()
        .conversations()
        .iter()
        .filter_map(|game| {
            let best = society
                .part_scores(member, &game.name)
                .ok()?
                .into_iter()
                .max()?;
            (best > 0).then_some((best, game))
        });
    wanted.max_by_key(|&(score, _)| score).map(|(_, game)| game)
}

/// Returns whether another night was asked for.
pub(super) fn highlights(
    ui: &mut Ui,
    society: &Society,
    contest: Contest,
    night: &Night,
    recap: &Recap,
) -> bool {
    let clique = |side: usize| society.name(contest.cliques[side]);
    let verdict = match contest.leader() {
        Some(winner) => {
            let yours = match night.side {
                Some(side) if side == winner => " You win.",
                Some(_) => " You lose.",
                None => "",
            };
            format!("The playlist goes to {}!{yours}", clique(winner))
        }
        None => "A dead heat. Kenji plays his own mixtape.".to_owned(),
    };
    ui.label(RichText::new(verdict).font(theme::title_font(28.0)));

    for game in recap.highlights().into_iter().take(4) {
        let gainer = clique(usize::from(game.swing < 0));
        let mut text = format!("{}. (+{} for {gainer})", game.telling, game.swing.abs());
        if !game.cards.is_empty() {
            text += &format!(" Your doing: {}.", game.cards.join(", "));
        }
        widgets::bullet(ui, RichText::new(icons::STAR), |ui| _ = ui.label(text));
    }
    widgets::primary(ui, icons::VINYL_RECORD, "Another night").clicked()
}
