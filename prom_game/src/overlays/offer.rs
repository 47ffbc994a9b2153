//! One offer in full, and the offers that didn't make the cut.

use bevy::prelude::*;
use bevy_cif::{
    LiveSociety, PlayExchange, SocialOffer,
    cif::{MemberId, Name, Society, Verdict},
};
use bevy_egui::egui::{Button, RichText, TextStyle, Ui, vec2};

use super::{Overlay, Panel, close};
use crate::{
    school::{Forecast, Influence, Peek, Pick, School, Selection, price_of},
    storage::Settings,
    ui::{
        Canvas, Memo,
        theme::{self, icons},
        widgets,
    },
};

const MOST_CASTINGS: usize = 24;

pub(super) fn details(
    In((exchange, casting)): In<(Name, usize)>,
    mut panel: Panel,
    school: School,
    selection: Res<Selection>,
    influence: Res<Influence>,
    settings: Res<Settings>,
    mut forecasts: Local<Memo<(u64, PlayExchange), Forecast>>,
) -> Result {
    let castings = selection.pair().and_then(|[initiator, responder]| {
        school.social.castings(initiator, responder, &exchange).ok()
    });
    let castings = castings.unwrap_or_default();
    // An edit can take it off the table while the panel is open.
    let Some(&offer) = castings.get(casting) else {
        close(&mut panel.commands);
        return Ok(());
    };
    let session = school.session()?;
    let society = session.society;
    let request = offer.play();
    let points = influence.now(&session);
    let forecast = forecasts.get((society.revision(), request.clone()), || {
        Forecast::of(&session.now, &offer.to_move())
    });
    let price = price_of(&request, &school, &session, settings.difficulty);

    panel.show(&exchange, vec2(940.0, 590.0), |ui, canvas, commands| {
        let intent = widgets::intent(society, offer.intent());
        ui.label(format!("{}  ({intent})", offer.exchange().about));
        if let Some(picked) = casting_picker(ui, society, &castings, casting) {
            commands.insert_resource(Overlay::Offer(exchange.clone(), picked));
        }
        stakes(ui, forecast);
        ui.separator();
        let rest = ui.available_rect_before_wrap();
        let (columns, footer) = rest.split_top_bottom_at_y(rest.bottom() - 38.0);
        let (left, right) = columns.split_left_right_at_fraction(0.5);
        widgets::within(ui, left.shrink2(vec2(4.0, 0.0)), |ui| {
            wish(ui, canvas, society, offer)
        });
        widgets::within(ui, right.shrink2(vec2(10.0, 0.0)), |ui| {
            let responder = society.name(offer.responder());
            let text = format!("How {responder} would take it");
            heading(ui, canvas, society, offer.responder(), text);
            if influence.has_peeked(&request) {
                return answer(ui, responder, offer);
            }
            ui.label(format!(
                "Only {responder} knows. For a little influence, so can you."
            ));
            if widgets::priced(ui, "Peek", settings.difficulty.peek_price(), points).clicked() {
                commands.trigger(Peek(request.clone()));
            }
        });

        let go = widgets::within(ui, footer, |ui| {
            widgets::from_right(ui, |ui| match price {
                0 => widgets::primary(ui, icons::PLAY, "Go for it"),
                _ => widgets::priced(ui, "Go for it", price, points),
            })
        });
        if go.clicked() || canvas.confirmed(ui) {
            commands.trigger(Pick(request));
            close(commands);
        }
    })
}

fn stakes(ui: &mut Ui, forecast: &Forecast) {
    for (verdict, opening, changes) in [
        (Verdict::Accept, "If it works", &forecast.if_yes),
        (Verdict::Reject, "If not", &forecast.if_no),
    ] {
        let (icon, _, colour) = widgets::verdict_look(verdict);
        let changes = if changes.is_empty() {
            "Nothing you could measure".to_owned()
        } else {
            changes.join(". ")
        };
        widgets::bullet(ui, RichText::new(icon).color(colour), |ui| {
            ui.label(format!("{opening}: {changes}."));
        });
    }
    for goal in &forecast.goals {
        widgets::goal_touch(ui, goal, TextStyle::Body);
    }
}

fn heading(ui: &mut Ui, canvas: Canvas, society: &LiveSociety, member: MemberId, text: String) {
    ui.horizontal(|ui| {
        canvas.head(ui, 40.0, society, member);
        ui.heading(text);
    });
}

fn wish(ui: &mut Ui, canvas: Canvas, society: &LiveSociety, offer: SocialOffer) {
    let initiator = offer.initiator();
    let text = format!(
        "Why {} wants to ({:+})",
        society.name(initiator),
        offer.score()
    );
    heading(ui, canvas, society, initiator, text);
    let reasons = offer.reasons().unwrap_or_default();
    widgets::scrolling(ui, "wish", |ui| widgets::reasons(ui, &reasons));
}

fn answer(ui: &mut Ui, responder: &str, offer: SocialOffer) {
    let Ok(answer) = offer.response() else {
        return;
    };
    let (icon, words, colour) = widgets::verdict_look(answer.verdict);
    ui.label(theme::bold(format!("{icon} {words}")).color(colour));
    widgets::margin(ui, responder, &answer);
    widgets::scrolling(ui, "answer", |ui| widgets::reasons(ui, &answer.reasons));
}

/// The third roles to choose from, the most wanted first.
fn casting_picker(
    ui: &mut Ui,
    society: &Society,
    castings: &[SocialOffer],
    current: usize,
) -> Option<usize> {
    let mut picked = None;
    ui.horizontal_wrapped(|ui| {
        let with_roles = castings
            .iter()
            .enumerate()
            .filter(|(_, it)| !it.roles().is_empty());
        for (at, offer) in with_roles.take(MOST_CASTINGS) {
            if at == 0 {
                ui.label(theme::bold("About:"));
            }
            let names = offer.roles().into_iter().map(|(_, it)| society.name(it));
            let names = Vec::from_iter(names).join(" and ");
            let tick = if at == current {
                icons::CHECK_CIRCLE
            } else {
                ""
            };
            let text = format!("{tick} {names} {:+}", offer.score());
            let button = Button::new(RichText::new(text.trim()).small()).selected(at == current);
            if widgets::named(ui.add(button), &format!("About {names}")).clicked() {
                picked = Some(at);
            }
        }
    });
    picked
}

pub(super) fn more(
    mut panel: Panel,
    school: School,
    selection: Res<Selection>,
    settings: Res<Settings>,
) -> Result {
    let session = school.session()?;
    let society = session.society;
    let present = |pair: [Entity; 2]| Some((pair, society.member_of(pair[0]).ok()?));
    let Some((pair, initiator)) = selection.pair().and_then(present) else {
        close(&mut panel.commands);
        return Ok(());
    };

    panel.show(
        "Further down the list",
        vec2(640.0, 520.0),
        |ui, _, commands| {
            ui.label(format!(
                "{} would need talking into these, which costs {} {}.",
                society.name(initiator),
                icons::SPARKLE,
                settings.difficulty.lower_rank_price()
            ));
            widgets::scrolling(ui, "more", |ui| {
                for ranked in school.ranked(pair).into_iter().skip(session.cards()) {
                    let Ok(offer) = school.social.offer(ranked) else {
                        continue;
                    };
                    let icon = theme::icon(offer.exchange().icon.as_deref());
                    ui.horizontal(|ui| {
                        if widgets::button(ui, icon, &ranked.exchange).clicked() {
                            commands.insert_resource(Overlay::Offer(ranked.exchange.clone(), 0));
                        }
                        ui.label(widgets::signed(ranked.score));
                        ui.label(theme::faded(widgets::intent(society, offer.intent())));
                    });
                }
            });
        },
    )
}
