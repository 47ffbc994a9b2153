//! How a happening came about, and what came of it.

use std::sync::Arc;

use bevy_cif::cif::{Cause, Error, Happening, MemberId, Society};
use bevy_egui::egui::{Panel, Slider, TextEdit, Ui};

use super::{
    graph::{self, Graph},
    history::go_to_cause,
    memo::Memo,
    theme,
    widgets::{inset, matches_filter, pick, rows},
};
use crate::editing::{action::Action, session::Session};

pub(super) struct CausesPanel {
    /// The id of the happening in the middle. `None` follows the latest.
    focus: Option<i64>,
    /// Those that were in the middle before it.
    trail: Vec<i64>,
    viewer: Option<MemberId>,
    depth: usize,
    filter: String,
    listed: Memo<(u64, String), Vec<(i64, String)>>,
    graph: Memo<(u64, i64, Option<MemberId>, usize), Result<Graph, Error>>,
}

impl Default for CausesPanel {
    fn default() -> Self {
        Self {
            focus: None,
            trail: Vec::new(),
            viewer: None,
            depth: 2,
            filter: String::new(),
            listed: Memo::default(),
            graph: Memo::default(),
        }
    }
}

impl CausesPanel {
    /// Puts a happening in the middle.
    pub(super) fn open(&mut self, happening: i64) {
        self.focus = Some(happening);
        self.trail.clear();
    }

    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
        let society = session.society();
        if !society.rulebook().keeps_causes() {
            ui.label("This world keeps no causes. Add `causes: true` to its manifest.");
            return;
        }
        let chosen = self.focus.and_then(|id| society.happening(id));
        let Some(focus) = chosen.or_else(|| newest_first(society).next()) else {
            ui.weak("Nothing has happened yet.");
            return;
        };
        Panel::left("happenings")
            .default_size(250.0)
            .show(ui, |ui| self.list(ui, session, focus.id));
        inset(ui, |ui| {
            ui.horizontal(|ui| {
                self.controls(ui, society);
                if let Some(action) = go_to_cause(session, &focus.cause)
                    && ui.link("Open what made it happen").clicked()
                {
                    actions.push(action);
                }
            });
            graph::legend(ui);
            ui.separator();
            self.draw(ui, session, focus.id);
        });
    }

    fn list(&mut self, ui: &mut Ui, session: &Session, focus: i64) {
        let society = session.society();
        ui.add(TextEdit::singleline(&mut self.filter).hint_text("Filter"));
        let listed = &*self
            .listed
            .get((session.revision(), self.filter.clone()), || {
                newest_first(society)
                    .map(|it| (it.id, format!("{}  {}", it.step, society.retell(it))))
                    .filter(|(_, text)| matches_filter(&text.to_lowercase(), &self.filter))
                    .collect()
            });
        let mut clicked = None;
        rows(ui, "happenings", listed.len(), |ui, at| {
            let (id, text) = &listed[at];
            if ui.selectable_label(*id == focus, text).clicked() {
                clicked = Some(*id);
            }
        });
        if let Some(id) = clicked {
            self.open(id);
        }
    }

    fn controls(&mut self, ui: &mut Ui, society: &Society) {
        ui.add_enabled_ui(!self.trail.is_empty(), |ui| {
            if ui.button("Back").clicked() {
                self.focus = self.trail.pop();
            }
        });
        let label = |viewer: Option<MemberId>| match viewer {
            Some(viewer) => format!("As {} knows it", society.name(viewer)),
            None => "As it really was".to_owned(),
        };
        self.viewer = self.viewer.filter(|&it| society.profile(it).is_some());
        let viewers = [None].into_iter().chain(society.on_stage().map(Some));
        let options = viewers.map(|viewer| (label(viewer), viewer));
        self.viewer = pick(ui, "viewer", &label(self.viewer), options).unwrap_or(self.viewer);
        ui.add(Slider::new(&mut self.depth, 1..=6).text("links away"));
    }

    fn draw(&mut self, ui: &mut Ui, session: &Session, focus: i64) {
        let (viewer, depth) = (self.viewer, self.depth);
        let graph = self
            .graph
            .get((session.revision(), focus, viewer, depth), || {
                Graph::new(session.society(), focus, viewer, depth)
            });
        match graph {
            Ok(graph) => {
                if let Some(clicked) = graph.show(ui).filter(|&id| id != focus) {
                    self.trail.push(focus);
                    self.focus = Some(clicked);
                }
            }
            Err(error) => _ = ui.colored_label(theme::WARNING, error.to_string()),
        }
    }
}

/// Every happening but those of statuses running out, which have no causes.
fn newest_first(society: &Society) -> impl Iterator<Item = &Arc<Happening>> {
    society
        .history()
        .rev()
        .filter(|it| it.cause != Cause::Expiry)
}
