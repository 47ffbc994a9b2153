//! Every rule and trigger, in words.

use std::collections::BTreeMap;

use bevy_cif::cif::{Name, inspect::RuleKind};
use bevy_egui::egui::{TextEdit, Ui};

use super::{
    memo::Memo,
    widgets::{cell, matches_filter, rows},
};
use crate::editing::{action::Action, session::Session, story::pairs, templates};

const KINDS: [(&str, RuleKind); 3] = [
    ("Volition rules", RuleKind::Volition),
    ("Exchange rules", RuleKind::Local),
    ("Triggers", RuleKind::Trigger),
];

/// Each column's heading, meaning and share of the width.
const COLUMNS: [(&str, &str, f32); 6] = [
    ("Rule", "Click one to edit it", 0.26),
    ("If", "Its conditions, in words", 0.35),
    ("Then", "What it wants or does", 0.15),
    (
        "Fired",
        "A trigger's firings in this story, or the exchanges and beats that a rule counted in",
        0.035,
    ),
    (
        "Now",
        "How many times a volition rule counts at this step, over all pairs",
        0.035,
    ),
    ("File", "Where it is written", 0.17),
];

#[derive(Default)]
pub(super) struct RulesPanel {
    kind: usize,
    filter: String,
    shown: Memo<(u64, usize, String), Vec<usize>>,
    fired: Memo<u64, BTreeMap<Name, usize>>,
    /// Counted only for the rules that have come into sight.
    counting: Memo<u64, BTreeMap<usize, i64>>,
}

impl RulesPanel {
    /// `file` is where a new rule goes.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        file: &str,
        actions: &mut Vec<Action>,
    ) {
        ui.horizontal(|ui| {
            for (at, (label, _)) in KINDS.into_iter().enumerate() {
                ui.selectable_value(&mut self.kind, at, label);
            }
            ui.add(TextEdit::singleline(&mut self.filter).hint_text("Filter by any words"));
            for kind in ["Rule", "Trigger"] {
                if ui.button(format!("New {}", kind.to_lowercase())).clicked() {
                    actions.push(Action::Create {
                        path: file.to_owned(),
                        item: templates::item(kind, session.book()),
                    });
                }
            }
        });
        let (all, revision, kind) = (
            session.checker.rules(),
            session.revision(),
            KINDS[self.kind].1,
        );
        let shown = &*self
            .shown
            .get((revision, self.kind, self.filter.clone()), || {
                let fits = |&at: &usize| {
                    all[at].info.kind == kind && matches_filter(&all[at].words, &self.filter)
                };
                (0..all.len()).filter(fits).collect()
            });
        ui.weak(format!("{} of {} shown", shown.len(), all.len()));
        let widths = COLUMNS.map(|(.., share)| (share * (ui.available_width() - 50.0)).max(10.0));
        ui.horizontal(|ui| {
            for ((heading, meaning, _), width) in COLUMNS.into_iter().zip(widths) {
                cell(ui, width, |ui| {
                    _ = ui.strong(heading).on_hover_text(meaning)
                });
            }
        });
        let fired = &*self.fired.get(revision, || session.story.firings());
        let counting = self.counting.get(revision, BTreeMap::new);
        rows(ui, "rules", shown.len(), |ui, row| {
            let (at, rule) = (shown[row], &all[shown[row]]);
            cell(ui, widths[0], |ui| {
                if ui.link(&rule.title).clicked() {
                    actions.push(session.go_to(session.book().sources(), &rule.info.place));
                }
            });
            let count = || {
                session
                    .preview()
                    .count_rule(at, &pairs(session.preview()))
                    .unwrap_or(0)
            };
            let now = (kind == RuleKind::Volition)
                .then(|| counting.entry(at).or_insert_with(count).to_string());
            let times = fired.get(&rule.info.name).copied().unwrap_or(0).to_string();
            let now = now.unwrap_or_default();
            let texts = [
                rule.info.english.as_str(),
                &rule.result,
                &times,
                &now,
                rule.info.place.path(),
            ];
            for (text, &width) in texts.into_iter().zip(&widths[1..]) {
                cell(ui, width, |ui| _ = ui.label(text));
            }
        });
    }
}
