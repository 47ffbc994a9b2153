//! One offer in full, and the offers that didn't make the cut.

use bevy_cif::cif::{Name, Offer, Society};
use bevy_egui::egui::{Button, RichText, Ui, vec2};

use crate::{
    Game,
    model::Overlay,
    ui::{
        Canvas,
        theme::{self, icons},
        widgets,
    },
};

pub(super) fn details(
    ui: &mut Ui,
    canvas: Canvas,
    game: &mut Game,
    exchange: &Name,
    casting: usize,
) -> Option<()> {
    let difficulty = game.settings.difficulty;
    let session = game.session()?;
    let (society, points) = (session.society().clone(), session.now().points);
    let castings = society
        .castings(session.initiator?, session.responder?, exchange)
        .ok()?;
    let offer = castings.get(casting)?;
    let (the_move, [initiator, responder]) = (
        offer.to_move(),
        [offer.initiator(), offer.responder()].map(|member| society.name(member)),
    );
    let (price, peeked) = (
        session.price_of(&the_move, difficulty),
        session.has_peeked(&the_move),
    );

    ui.label(format!(
        "{}  ({})",
        offer.exchange().about,
        widgets::intent(&society, offer.intent())
    ));
    if let Some(picked) = casting_picker(ui, &society, &castings, casting) {
        game.overlay = Some(Overlay::Offer(exchange.clone(), picked));
    }
    ui.separator();
    let rest = ui.available_rect_before_wrap();
    let (columns, footer) = rest.split_top_bottom_at_y(rest.bottom() - 38.0);
    let (left, right) = columns.split_left_right_at_fraction(0.5);
    let heading = |ui: &mut Ui, member, text: String| {
        ui.horizontal(|ui| {
            canvas.portraits.show_member(ui, 40.0, &society, member);
            ui.heading(text);
        });
    };
    widgets::within(ui, left.shrink2(vec2(4.0, 0.0)), |ui| {
        heading(
            ui,
            offer.initiator(),
            format!("Why {initiator} wants to ({:+})", offer.score()),
        );
        widgets::scrolling(ui, "wish", |ui| {
            widgets::reasons(ui, &offer.reasons().unwrap_or_default())
        });
    });
    let peek = widgets::within(ui, right.shrink2(vec2(10.0, 0.0)), |ui| {
        heading(
            ui,
            offer.responder(),
            format!("How {responder} would take it"),
        );
        let Some(answer) = offer.response().ok().filter(|_| peeked) else {
            ui.label(format!(
                "Only {responder} knows. For a little influence, so can you."
            ));
            return widgets::priced(ui, "Peek", difficulty.peek_price(), points).clicked();
        };
        let (icon, words, colour) = widgets::verdict_look(answer.verdict);
        ui.label(theme::bold(format!("{icon} {words}")).color(colour));
        widgets::margin(ui, responder, &answer);
        widgets::scrolling(ui, "answer", |ui| widgets::reasons(ui, &answer.reasons));
        false
    });
    let play = widgets::within(ui, footer, |ui| {
        widgets::from_right(ui, |ui| {
            if price == 0 {
                widgets::primary(ui, icons::PLAY, "Go for it")
            } else {
                widgets::priced(ui, "Go for it", price, points)
            }
            .clicked()
        })
    });
    if play || canvas.confirmed(ui) {
        game.act(|session, _| session.play(&the_move, difficulty));
    } else if peek {
        let paid = game.session()?.peek(the_move, difficulty);
        game.or_toast(paid);
    }
    Some(())
}

/// The third roles to choose from, the most wanted first.
fn casting_picker(
    ui: &mut Ui,
    society: &Society,
    castings: &[Offer],
    current: usize,
) -> Option<usize> {
    let mut picked = None;
    ui.horizontal_wrapped(|ui| {
        for (at, offer) in castings
            .iter()
            .enumerate()
            .filter(|(_, offer)| !offer.roles().is_empty())
            .take(24)
        {
            if at == 0 {
                ui.label(theme::bold("About:"));
            }
            let names = offer
                .roles()
                .iter()
                .map(|&(_, member)| society.name(member))
                .collect::<Vec<&str>>()
                .join(" and ");
            let text = format!(
                "{} {names} {:+}",
                if at == current {
                    icons::CHECK_CIRCLE
                } else {
                    ""
                },
                offer.score()
            );
            if widgets::named(
                ui.add(Button::new(RichText::new(text.trim()).small()).selected(at == current)),
                &format!("About {names}"),
            )
            .clicked()
            {
                picked = Some(at);
            }
        }
    });
    picked
}

pub(super) fn more(ui: &mut Ui, game: &mut Game) -> Option<()> {
    let price = game.settings.difficulty.lower_rank_price();
    let session = game.session()?;
    let (society, limit) = (
        session.society().clone(),
        session.playthrough().offer_limit(),
    );
    let offers = society
        .offers(session.initiator?, session.responder?)
        .ok()?;
    ui.label(format!(
        "{} would need talking into these, which costs {} {price}.",
        society.name(session.initiator?),
        icons::SPARKLE
    ));
    widgets::scrolling(ui, "more", |ui| {
        for offer in offers.iter().skip(limit.min(5)) {
            ui.horizontal(|ui| {
                let exchange = offer.exchange();
                if widgets::button(ui, theme::icon(exchange.icon.as_deref()), &exchange.name)
                    .clicked()
                {
                    game.overlay = Some(Overlay::Offer(exchange.name.clone(), 0));
                }
                ui.label(widgets::signed(offer.score()));
                ui.label(theme::faded(widgets::intent(&society, offer.intent())));
            });
        }
    });
    Some(())
}
