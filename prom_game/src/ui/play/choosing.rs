//! Picking an initiator, a responder and an exchange.

use bevy_cif::cif::{MemberId, MemberKind, Offer, Society};
use bevy_egui::egui::{Align, Color32, Key, Layout, Rect, RichText, TextStyle, Ui, vec2};

use super::tray;
use crate::{
    Game,
    model::{Overlay, session::Session},
    ui::{
        Canvas, overlay, speech,
        stage::Stage,
        theme::{self, FADED, GOLD, INK, PAPER, PINK, SKY, icons},
        widgets,
    },
};

pub(super) fn draw(ui: &mut Ui, canvas: Canvas, game: &mut Game) -> Option<Stage> {
    let session = game.session()?;
    let (society, cast) = (session.society().clone(), session.cast());
    let [initiator, responder] = [session.initiator, session.responder]
        .map(|member| member.filter(|member| cast.contains(member)));
    let mut stage = Stage::of(session.setting(), &society, &cast, &[]);
    stage.face(&society, [initiator, responder]);
    let (pair, warning, mut hovered, mut opened) = (
        initiator.zip(responder),
        session.playthrough().warning(),
        None,
        None,
    );
    for ((at, &member), actor) in cast.iter().enumerate().zip(&mut stage.actors) {
        let (mark, fill) = match Some(member) {
            it if it == initiator => (icons::CHAT_CIRCLE_DOTS.to_owned(), PINK),
            it if it == responder => (icons::EAR.to_owned(), SKY),
            _ if pair.is_some() => (String::new(), Color32::WHITE),
            _ => ((at + 1).to_string(), Color32::WHITE),
        };
        actor.scale *= if fill == Color32::WHITE { 1.0 } else { 1.06 };
        let name = society.name(member);
        let response = actor.button(ui, canvas, name, format!("{mark} {name}").trim(), fill);
        if response.clicked() || (pair.is_none() && canvas.numbered(ui, at)) {
            session.select(member);
        }
        hovered = hovered.or((response.hovered() || response.has_focus()).then_some(member));
        opened = opened.or(response
            .secondary_clicked()
            .then_some(Overlay::Sheet(member)));
        if warning
            .as_ref()
            .is_some_and(|warning| warning.initiator == member)
        {
            speech::tag(
                ui,
                canvas,
                actor.top() - vec2(0.0, 4.0),
                format!("{} Any minute now", icons::WARNING),
                GOLD,
            );
        }
    }
    if canvas.pressed(ui, Key::Escape) {
        opened = opened.or(session
            .responder
            .take()
            .or_else(|| session.initiator.take())
            .is_none()
            .then_some(Overlay::Menu));
    }
    game.overlay = opened.or(game.overlay.take());
    widgets::panel_at(ui, tray(canvas), PAPER, |ui| match pair {
        Some(pair) => offers(ui, canvas, game, &society, pair),
        None => prompt(ui, canvas, &society, initiator, hovered),
    });
    Some(stage)
}

fn prompt(
    ui: &mut Ui,
    canvas: Canvas,
    society: &Society,
    initiator: Option<MemberId>,
    hovered: Option<MemberId>,
) {
    ui.heading(match initiator {
        Some(initiator) => format!("Who should {} talk to?", society.name(initiator)),
        None => "Who makes the next move?".to_owned(),
    });
    let Some(shown) = hovered.or(initiator) else {
        ui.label(
            "Click someone, or press their number. Point at anyone to size them up; right-click for their whole sheet.",
        );
        return;
    };
    ui.columns(2, |columns| {
        columns[0].horizontal_top(|ui| {
            canvas.portraits.show_member(ui, 76.0, society, shown);
            ui.vertical(|ui| {
                ui.label(theme::bold(society.name(shown)));
                ui.set_max_width(ui.available_width() - 24.0);
                widgets::clipped(
                    ui,
                    society.profile(shown).map_or("", |profile| &profile.about),
                    TextStyle::Small,
                    INK,
                    3,
                );
                widgets::clipped(
                    ui,
                    &overlay::sheet::summary(society, shown),
                    TextStyle::Small,
                    FADED,
                    2,
                );
            });
        });
        if let Some(initiator) = initiator.filter(|&initiator| initiator != shown) {
            overlay::sheet::between(&mut columns[1], society, initiator, shown);
        }
    });
}

fn offers(
    ui: &mut Ui,
    canvas: Canvas,
    game: &mut Game,
    society: &Society,
    (initiator, responder): (MemberId, MemberId),
) {
    let (Some(offers), Some(session)) = (
        game.or_toast(society.offers(initiator, responder)),
        game.session(),
    ) else {
        return;
    };
    let (limit, mut opened, mut chosen) = (session.playthrough().offer_limit(), None, None);
    let shown = offers.len().min(limit).min(5);
    ui.horizontal(|ui| {
        ui.heading(format!(
            "What {} wants to do about {}",
            society.name(initiator),
            society.name(responder)
        ));
        widgets::from_right(ui, |ui| {
            if offers.len() > shown
                && widgets::button(ui, icons::DOTS_THREE_OUTLINE, "More")
                    .on_hover_text("Ideas further down the list")
                    .clicked()
            {
                opened = Some(Overlay::MoreOffers);
            }
            if widgets::button(ui, icons::ARROWS_LEFT_RIGHT, "Swap")
                .on_hover_text("S")
                .clicked()
                || canvas.pressed(ui, Key::S)
            {
                std::mem::swap(&mut session.initiator, &mut session.responder);
            }
        });
    });
    if offers.is_empty() {
        ui.label("Nothing comes to mind. Try someone else.");
    }
    let row = ui.available_rect_before_wrap();
    for (at, offer) in offers.iter().take(shown).enumerate() {
        let width = (row.width() + 8.0) / 5.0;
        let cell = Rect::from_min_size(
            row.min + vec2(at as f32 * width, 0.0),
            vec2(width - 8.0, row.height()),
        );
        let (name, mut asked) = (&offer.exchange().name, false);
        let picked = widgets::card(ui, cell, name, Color32::WHITE, |ui| {
            asked = offer_card(ui, session, offer, at)
        })
        .clicked()
            || canvas.numbered(ui, at);
        let about_someone = offer.roles().iter().any(|&(_, member)| {
            society
                .profile(member)
                .is_some_and(|it| it.kind == MemberKind::Character)
        });
        let has_choice = || {
            about_someone
                || (!offer.roles().is_empty()
                    && society
                        .castings(initiator, responder, name)
                        .is_ok_and(|all| all.len() > 1))
        };
        if asked || (picked && has_choice()) {
            opened = Some(Overlay::Offer(name.clone(), 0));
        } else if picked {
            chosen = Some(offer.to_move());
        }
    }
    game.overlay = opened.or(game.overlay.take());
    if let Some(the_move) = chosen {
        game.act(|session, settings| session.play(&the_move, settings.difficulty));
    }
}

/// Returns whether the player asked why.
fn offer_card(ui: &mut Ui, session: &Session, offer: &Offer, rank: usize) -> bool {
    let (exchange, society) = (offer.exchange(), session.society());
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().interact_size.y = 10.0;
    ui.horizontal(|ui| {
        widgets::from_right(ui, |ui| {
            ui.label(widgets::signed(offer.score()))
                .on_hover_text("How much they want to");
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                widgets::clipped(
                    ui,
                    &format!(
                        "{} {} {}",
                        rank + 1,
                        theme::icon(exchange.icon.as_deref()),
                        exchange.name
                    ),
                    TextStyle::Button,
                    INK,
                    1,
                );
            });
        });
    });
    let asked = ui.horizontal(|ui| {
        ui.label(theme::faded(widgets::intent(society, offer.intent())));
        widgets::from_right(ui, |ui| {
            ui.spacing_mut().button_padding = vec2(7.0, 0.0);
            let asked = widgets::named(
                ui.button(RichText::new("Why?").small()),
                &format!("Why {}", exchange.name),
            )
            .clicked();
            if let Some(verdict) = offer
                .verdict()
                .ok()
                .filter(|_| session.has_peeked(&offer.to_move()))
            {
                let (icon, _, colour) = widgets::verdict_look(verdict);
                ui.colored_label(colour, icon);
            }
            asked
        })
    });
    ui.add_space(2.0);
    let line = ui.text_style_height(&TextStyle::Small);
    // There is room for few, so those that explain the score come before those against it.
    let mut reasons = offer.reasons().unwrap_or_default();
    reasons.sort_by_key(|reason| (reason.weight < 0) != (offer.score() < 0));
    for reason in reasons {
        let rows = (((ui.max_rect().bottom() + 4.0 - ui.cursor().top()) / line) as usize).min(2);
        if rows == 2 || (rows == 1 && reason.text.len() < 28) {
            widgets::bullet(ui, widgets::signed(reason.weight).small(), |ui| {
                widgets::clipped(ui, &reason.text, TextStyle::Small, INK, rows)
            });
        } else {
            break;
        }
    }
    asked.inner
}
