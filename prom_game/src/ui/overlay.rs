//! Panels that open over a screen.

pub(super) mod goals;
mod map;
mod offer;
pub(super) mod sheet;
mod system;
mod timeline;

use bevy_cif::cif::{Line, Society};
use bevy_egui::egui::{Color32, Id, Modal, RichText, Ui, vec2};

use super::{
    Canvas,
    theme::{self, PAPER, icons},
    widgets,
};
use crate::{Game, model::Overlay};

pub(super) fn draw(ui: &Ui, canvas: Canvas, game: &mut Game) {
    let Some(overlay) = game.overlay.clone() else {
        return;
    };
    let (heading, size) = match &overlay {
        Overlay::Menu => ("Paused", vec2(300.0, 300.0)),
        Overlay::Settings => ("Settings", vec2(620.0, 350.0)),
        Overlay::Saves { .. } => ("Saves", vec2(560.0, 420.0)),
        Overlay::Damaged { .. } => ("That save won't open", vec2(560.0, 220.0)),
        Overlay::Goals => {
            let goals = game
                .session()
                .and_then(|session| Some(session.playthrough().story()?.goals.len()))
                .unwrap_or(1);
            (
                "Goals",
                vec2(
                    720.0,
                    theme::scaled(ui, 100.0 + 125.0 * goals as f32).min(620.0),
                ),
            )
        }
        Overlay::Sheet(_) => ("People", vec2(1140.0, 620.0)),
        Overlay::Map(_) => ("Who feels what", vec2(1000.0, 630.0)),
        Overlay::Timeline(_) => ("Timeline", vec2(960.0, 610.0)),
        Overlay::Feed => ("The Heron Feed", vec2(520.0, 580.0)),
        Overlay::Offer(name, _) => (name.as_str(), vec2(940.0, 530.0)),
        Overlay::MoreOffers => ("Further down the list", vec2(640.0, 520.0)),
    };
    let id = Id::new(("overlay", heading));
    let modal = Modal::new(id)
        .area(Modal::default_area(id).fade_in(false))
        .frame(theme::panel(PAPER).inner_margin(16))
        .backdrop_color(Color32::from_black_alpha(130));
    let response = modal.show(ui.ctx(), |ui| {
        let (rect, _) = ui.allocate_exact_size(size, bevy_egui::egui::Sense::hover());
        widgets::within(ui, rect, |ui| {
            let closed = ui.horizontal(|ui| {
                ui.label(RichText::new(heading).font(theme::title_font(26.0)));
                widgets::from_right(ui, |ui| {
                    widgets::button(ui, icons::X_CIRCLE, "Close").clicked()
                })
            });
            ui.add_space(4.0);
            contents(ui, canvas, game, &overlay);
            closed.inner
        })
    });
    if response.inner || response.should_close() {
        game.overlay = None;
    }
}

fn contents(ui: &mut Ui, canvas: Canvas, game: &mut Game, overlay: &Overlay) {
    match overlay {
        Overlay::Menu => system::menu(ui, game),
        Overlay::Settings => system::settings(ui, game),
        Overlay::Saves { .. } => system::saves(ui, game),
        Overlay::Damaged { slot, cause } => system::damaged(ui, game, slot, cause),
        Overlay::Goals => goals::draw(ui, game),
        Overlay::Sheet(member) => sheet::draw(ui, canvas, game, *member),
        Overlay::Map(network) => map::draw(ui, canvas, game, network.as_ref()),
        Overlay::Timeline(opened) => timeline::draw(ui, game, *opened),
        Overlay::Feed => feed(ui, canvas, game),
        Overlay::Offer(name, casting) => _ = offer::details(ui, canvas, game, name, *casting),
        Overlay::MoreOffers => _ = offer::more(ui, game),
    }
}

fn feed(ui: &mut Ui, canvas: Canvas, game: &mut Game) {
    let Some(session) = game.session() else {
        return;
    };
    widgets::scrolling(ui, "feed", |ui| {
        let mut posts = session
            .moments()
            .iter()
            .flat_map(|moment| &moment.posts)
            .rev()
            .peekable();
        if posts.peek().is_none() {
            ui.label("Nothing yet. Give them something to talk about.");
        }
        for line in posts {
            post(ui, canvas, session.society(), line);
            ui.separator();
        }
    });
}

pub(super) fn post(ui: &mut Ui, canvas: Canvas, society: &Society, post: &Line) {
    ui.horizontal_top(|ui| {
        post.speaker
            .into_iter()
            .for_each(|author| canvas.portraits.show_member(ui, 40.0, society, author));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(theme::bold(format!("@{}", post.speaker_name.to_lowercase())).small());
            ui.label(RichText::new(&post.text).small());
        });
    });
}
