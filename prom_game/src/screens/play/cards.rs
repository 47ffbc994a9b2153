//! Picking an exchange, from the initiator's `Volitions`.

use bevy::prelude::*;
use bevy_cif::{RankedOffer, SocialOffer, cif::MemberKind, prelude::*};
use bevy_egui::egui::{Align, Color32, Key, Layout, Rect, RichText, TextStyle, Ui, vec2};

use crate::{
    overlays::Overlay,
    school::{CARDS, Influence, Pick, School, Selection, Session},
    ui::{
        Canvas,
        theme::{self, INK, icons},
        widgets,
    },
};

/// What one person wants to do about another.
pub(super) struct Hand<'a> {
    pair: [Entity; 2],
    offers: Vec<&'a RankedOffer>,
    /// How many of them get a card.
    shown: usize,
    social: &'a Social<'a, 'a>,
    society: &'a LiveSociety,
    influence: &'a Influence,
}

impl<'a> Hand<'a> {
    pub(super) fn of(
        pair: [Entity; 2],
        school: &'a School,
        session: &Session<'a>,
        influence: &'a Influence,
    ) -> Self {
        let offers = school.ranked(pair);
        Self {
            pair,
            shown: offers.len().min(session.cards()),
            offers,
            social: &school.social,
            society: session.society,
            influence,
        }
    }

    pub(super) fn draw(
        &self,
        ui: &mut Ui,
        canvas: Canvas,
        selection: &mut Selection,
        commands: &mut Commands,
    ) {
        self.heading(ui, canvas, selection, commands);
        if self.offers.is_empty() {
            ui.label("Nothing comes to mind. Try someone else.");
        }

        let row = ui.available_rect_before_wrap();
        let pitch = (row.width() + 8.0) / CARDS as f32;
        for (at, ranked) in self.offers.iter().take(self.shown).enumerate() {
            // It is a frame out of date just after the workbench has changed something.
            let Ok(offer) = self.social.offer(ranked) else {
                continue;
            };
            let corner = row.min + vec2(at as f32 * pitch, 0.0);
            let cell = Rect::from_min_size(corner, vec2(pitch - 8.0, row.height()));
            let mut asked_why = false;
            let card = widgets::card(ui, cell, &ranked.exchange, Color32::WHITE, |ui| {
                asked_why = self.card(ui, at, ranked, offer);
            });

            let is_picked = card.clicked() || canvas.numbered(ui, at);
            if asked_why || (is_picked && self.leaves_a_choice(offer)) {
                commands.insert_resource(Overlay::Offer(ranked.exchange.clone(), 0));
            } else if is_picked {
                commands.trigger(Pick(ranked.request.clone()));
            }
        }
    }

    fn heading(
        &self,
        ui: &mut Ui,
        canvas: Canvas,
        selection: &mut Selection,
        commands: &mut Commands,
    ) {
        let name = |entity| {
            self.society
                .member_of(entity)
                .map_or("", |it| self.society.name(it))
        };
        let [initiator, responder] = self.pair.map(name);
        ui.horizontal(|ui| {
            ui.heading(format!("What {initiator} wants to do about {responder}"));
            widgets::from_right(ui, |ui| {
                if self.offers.len() > self.shown {
                    let more = widgets::button(ui, icons::DOTS_THREE_OUTLINE, "More");
                    if more.on_hover_text("Ideas further down the list").clicked() {
                        commands.insert_resource(Overlay::MoreOffers);
                    }
                }
                let swap = widgets::button(ui, icons::ARROWS_LEFT_RIGHT, "Swap");
                if swap.on_hover_text("S").clicked() || canvas.pressed(ui, Key::S) {
                    std::mem::swap(&mut selection.initiator, &mut selection.responder);
                }
            });
        });
    }

    /// Whether the player should see whom or what an offer is about before it is played.
    fn leaves_a_choice(&self, offer: SocialOffer) -> bool {
        let roles = offer.roles();
        let kind = |member| self.society.profile(member).map(|it| it.kind);
        let [initiator, responder] = self.pair;
        let castings = || {
            self.social
                .castings(initiator, responder, &offer.exchange().name)
        };
        roles
            .iter()
            .any(|&(_, it)| kind(it) == Some(MemberKind::Character))
            || (!roles.is_empty() && castings().is_ok_and(|all| all.len() > 1))
    }

    /// Returns whether the player asked why.
    fn card(&self, ui: &mut Ui, rank: usize, ranked: &RankedOffer, offer: SocialOffer) -> bool {
        let exchange = offer.exchange();
        let icon = theme::icon(exchange.icon.as_deref());
        let title = format!("{} {icon} {}", rank + 1, exchange.name);
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 10.0;
        ui.horizontal(|ui| {
            widgets::from_right(ui, |ui| {
                ui.label(widgets::signed(ranked.score))
                    .on_hover_text("How much they want to");
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    widgets::clipped(ui, &title, TextStyle::Button, INK, 1);
                });
            });
        });

        let has_peeked = self.influence.has_peeked(ranked);
        let asked_why = ui.horizontal(|ui| {
            ui.label(theme::faded(widgets::intent(self.society, offer.intent())));
            widgets::from_right(ui, |ui| {
                ui.spacing_mut().button_padding = vec2(7.0, 0.0);
                let why = ui.button(RichText::new("Why?").small());
                if has_peeked && let Ok(verdict) = offer.verdict() {
                    let (icon, _, colour) = widgets::verdict_look(verdict);
                    ui.colored_label(colour, icon);
                }
                widgets::named(why, &format!("Why {}", exchange.name)).clicked()
            })
        });

        ui.add_space(2.0);
        top_reasons(ui, offer);
        asked_why.inner
    }
}

/// As many reasons as fit. Those that explain the score come before those against it.
fn top_reasons(ui: &mut Ui, offer: SocialOffer) {
    let line = ui.text_style_height(&TextStyle::Small);
    let mut reasons = offer.reasons().unwrap_or_default();
    reasons.sort_by_key(|reason| (reason.weight < 0) != (offer.score() < 0));
    for reason in reasons {
        let room = ui.max_rect().bottom() + 4.0 - ui.cursor().top();
        let rows = ((room / line) as usize).min(2);
        if rows == 0 || (rows == 1 && reason.text.len() >= 28) {
            break;
        }
        widgets::bullet(ui, widgets::signed(reason.weight).small(), |ui| {
            widgets::clipped(ui, &reason.text, TextStyle::Small, INK, rows);
        });
    }
}
