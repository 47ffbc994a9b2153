//! Picking an exchange, from the initiator's `Volitions`.

use bevy::prelude::*;
use bevy_cif::{
    RankedOffer, SocialOffer,
    cif::{MemberKind, Reason},
    prelude::*,
};
use bevy_egui::egui::{Align, Color32, Key, Layout, Rect, RichText, TextStyle, Ui, vec2};

use crate::{
    overlays::Overlay,
    school::{CARDS, Forecast, Influence, Pick, School, Selection, Session},
    ui::{
        Canvas, Memo,
        theme::{self, INK, icons},
        widgets,
    },
};

/// How many ways to cast one card are tried for the sake of a goal.
const MOST_CASTINGS: usize = 18;

/// What the cards say. It takes several trial moves, so it is kept until the hand or the story changes.
/// Its key is the society's revision, and the offers.
pub(super) type Faces = Memo<(u64, Vec<PlayExchange>), Vec<Option<Face>>>;

pub(super) struct Face {
    /// Which of the offer's castings it shows.
    casting: usize,
    forecast: Forecast,
    /// The strongest reason that fewest of the other cards share.
    reason: Option<Reason>,
}

fn faces_of(offers: &[&RankedOffer], social: &Social, session: &Session) -> Vec<Option<Face>> {
    // An offer is a frame out of date just after the workbench has changed something.
    let offers = Vec::from_iter(offers.iter().map(|it| social.offer(it).ok()));
    let reasons = Vec::from_iter(
        offers
            .iter()
            .map(|it| it.and_then(|it| it.reasons().ok()).unwrap_or_default()),
    );
    let sharers = |reason: &Reason| {
        reasons
            .iter()
            .flatten()
            .filter(|it| it.text == reason.text)
            .count()
    };
    let face = |(offer, own): (&Option<SocialOffer>, &Vec<Reason>)| {
        let offer = (*offer)?;
        let is_against = |reason: &Reason| (reason.weight < 0) != (offer.score() < 0);
        let (casting, forecast) = most_helpful(offer, session);
        Some(Face {
            casting,
            forecast,
            reason: own
                .iter()
                .min_by_key(|it| (is_against(it), sharers(it)))
                .cloned(),
        })
    };
    offers.iter().zip(&reasons).map(face).collect()
}

fn is_about_someone(offer: SocialOffer, society: &LiveSociety) -> bool {
    let kind = |member| society.profile(member).map(|it| it.kind);
    offer
        .roles()
        .iter()
        .any(|&(_, it)| kind(it) == Some(MemberKind::Character))
}

/// An offer about a third person is shown about the first who would help a goal, if anyone would.
fn most_helpful(offer: SocialOffer, session: &Session) -> (usize, Forecast) {
    let usual = Forecast::of(&session.now, &offer.to_move());
    let helps = |forecast: &Forecast| forecast.goals.iter().any(|&(_, is_nearer)| is_nearer);
    if helps(&usual) || session.now.story().is_none() || !is_about_someone(offer, session.society) {
        return (0, usual);
    }
    let castings = session
        .society
        .castings(offer.initiator(), offer.responder(), &offer.exchange().name)
        .unwrap_or_default();
    // The first is the offer itself.
    let others = castings.iter().enumerate().take(MOST_CASTINGS).skip(1);
    others
        .map(|(at, it)| (at, Forecast::of(&session.now, &it.to_move())))
        .find(|(_, it)| helps(it))
        .unwrap_or((0, usual))
}

/// What one person wants to do about another.
pub(super) struct Hand<'a> {
    pair: [Entity; 2],
    offers: Vec<&'a RankedOffer>,
    /// How many of them get a card.
    shown: usize,
    /// Whether the responder is the player's to move too.
    may_swap: bool,
    social: &'a Social<'a, 'a>,
    society: &'a LiveSociety,
    influence: &'a Influence,
    faces: &'a [Option<Face>],
}

impl<'a> Hand<'a> {
    pub(super) fn of(
        pair: [Entity; 2],
        school: &'a School,
        session: &Session<'a>,
        influence: &'a Influence,
        faces: &'a mut Faces,
    ) -> Self {
        let offers = school.ranked(pair);
        let shown = offers.len().min(session.cards());
        let requests = offers[..shown].iter().map(|it| it.request.clone());
        let key = (session.society.revision(), requests.collect());
        let faces = faces.get(key, || faces_of(&offers[..shown], &school.social, session));
        let responder = session.society.member_of(pair[1]);
        Self {
            may_swap: responder.is_ok_and(|it| session.now.controls(it)),
            pair,
            shown,
            faces,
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
            let (Ok(offer), Some(face)) = (self.social.offer(ranked), &self.faces[at]) else {
                continue;
            };
            let corner = row.min + vec2(at as f32 * pitch, 0.0);
            let cell = Rect::from_min_size(corner, vec2(pitch - 8.0, row.height()));
            let mut asked_why = false;
            let card = widgets::card(ui, cell, &ranked.exchange, Color32::WHITE, |ui| {
                asked_why = self.card(ui, at, ranked, offer, face);
            });

            let is_picked = card.clicked() || canvas.numbered(ui, at);
            if asked_why || (is_picked && self.leaves_a_choice(offer)) {
                commands.insert_resource(Overlay::Offer(ranked.exchange.clone(), face.casting));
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
                if !self.may_swap {
                    return;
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
        let [initiator, responder] = self.pair;
        let castings = || {
            self.social
                .castings(initiator, responder, &offer.exchange().name)
        };
        is_about_someone(offer, self.society)
            || (!offer.roles().is_empty() && castings().is_ok_and(|all| all.len() > 1))
    }

    /// Returns whether the player asked why.
    fn card(
        &self,
        ui: &mut Ui,
        rank: usize,
        ranked: &RankedOffer,
        offer: SocialOffer,
        face: &Face,
    ) -> bool {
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
            widgets::from_right(ui, |ui| {
                ui.spacing_mut().button_padding = vec2(7.0, 0.0);
                let why = ui.button(RichText::new("Why?").small());
                if has_peeked && let Ok(verdict) = offer.verdict() {
                    let (icon, _, colour) = widgets::verdict_look(verdict);
                    ui.colored_label(colour, icon);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    match face.forecast.goals.first() {
                        Some(goal) => widgets::goal_touch(ui, goal, TextStyle::Small),
                        None => {
                            _ = ui
                                .label(theme::faded(widgets::intent(self.society, offer.intent())))
                        }
                    }
                });
                widgets::named(why, &format!("Why {}", exchange.name)).clicked()
            })
        });

        face.show(ui);
        asked_why.inner
    }
}

impl Face {
    fn show(&self, ui: &mut Ui) {
        for (verdict, changes) in [
            (Verdict::Accept, &self.forecast.if_yes),
            (Verdict::Reject, &self.forecast.if_no),
        ] {
            let (icon, _, colour) = widgets::verdict_look(verdict);
            let weightiest = changes.first().map_or("Nothing changes", String::as_str);
            widgets::clipped(
                ui,
                &format!("{icon} {weightiest}"),
                TextStyle::Small,
                colour,
                1,
            );
        }

        let room = ui.max_rect().bottom() + 6.0 - ui.cursor().top();
        let rows = (room / ui.text_style_height(&TextStyle::Small)) as usize;
        if let Some(reason) = self.reason.as_ref().filter(|_| rows > 0) {
            widgets::bullet(ui, widgets::signed(reason.weight).small(), |ui| {
                widgets::clipped(ui, &reason.text, TextStyle::Small, INK, rows);
            });
        }
    }
}
