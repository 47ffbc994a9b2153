//! Lists the exchanges, cast, schema and all else, makes new items and renames types.

use bevy_cif::cif::Sources;
use bevy_egui::egui::{Button, TextEdit, Ui};

use super::{
    memo::Memo,
    widgets::{cell, matches_filter, pick, pick_word, rows},
};
use crate::editing::{action::Action, session::Session, templates};

/// Each shelf's label and kinds of item. The last holds every kind.
const SHELVES: [(&str, &[&str]); 6] = [
    (
        "Exchanges",
        &["Exchange", "Branch", "Conversation", "Reaction"],
    ),
    ("Scenes", &["Accept", "Neutral", "Reject"]),
    ("Stories", &["Story", "Storyline", "Ambition"]),
    ("Cast", &["Character", "Thing", "Item", "Template"]),
    (
        "Schema",
        &[
            "Flags",
            "Numbers",
            "Group",
            "Condition",
            "Quantity",
            "Needs",
            "Signal",
            "Cue",
        ],
    ),
    ("Everything", &[]),
];

pub(super) struct ContentPanel {
    shelf: usize,
    filter: String,
    file: String,
    /// The key and places of the type to rename.
    renaming: Option<(String, usize)>,
    new_id: String,
    shown: Memo<(u64, usize, String), Vec<usize>>,
}

impl Default for ContentPanel {
    fn default() -> Self {
        let (filter, new_id, file) = (String::new(), String::new(), "workbench.ron".to_owned());
        Self {
            shelf: 0,
            filter,
            file,
            renaming: None,
            new_id,
            shown: Memo::default(),
        }
    }
}

impl ContentPanel {
    /// The file that new items go in.
    pub(super) fn file(&self) -> &str {
        self.file.trim()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
        ui.horizontal(|ui| self.create(ui, session, actions));
        ui.horizontal(|ui| self.rename(ui, session, actions));
        ui.separator();
        ui.horizontal(|ui| {
            for (at, (label, _)) in SHELVES.into_iter().enumerate() {
                ui.selectable_value(&mut self.shelf, at, label);
            }
            ui.add(TextEdit::singleline(&mut self.filter).hint_text("Filter by any words"));
        });
        let (all, kinds) = (&session.checker.findings.headings, SHELVES[self.shelf].1);
        let shown = &*self.shown.get(
            (session.revision(), self.shelf, self.filter.clone()),
            || {
                let fits = |&at: &usize| {
                    let words = format!("{} {} {}", all[at].kind, all[at].title, all[at].path)
                        .to_lowercase();
                    (kinds.is_empty() || kinds.contains(&all[at].kind.as_str()))
                        && matches_filter(&words, &self.filter)
                };
                (0..all.len()).filter(fits).collect()
            },
        );
        rows(ui, "items", shown.len(), |ui, row| {
            let heading = &all[shown[row]];
            cell(ui, 90.0, |ui| _ = ui.weak(&heading.kind));
            cell(ui, 480.0, |ui| {
                if ui
                    .link(if heading.title.is_empty() {
                        &heading.kind
                    } else {
                        &heading.title
                    })
                    .clicked()
                {
                    actions.push(session.go_to_heading(heading));
                }
            });
            ui.weak(&heading.path);
        });
    }

    fn create(&mut self, ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
        if let Some(kind) = pick_word(ui, "new", "New item", templates::kinds()) {
            actions.push(Action::Create {
                path: self.file().to_owned(),
                item: templates::item(kind, session.book()),
            });
        }
        ui.label("in the file");
        ui.add(TextEdit::singleline(&mut self.file).desired_width(240.0));
        let paths = session
            .checker
            .findings
            .sources
            .iter()
            .map(|(path, _)| path)
            .filter(|path| !Sources::is_catalogue(path));
        if let Some(path) = pick_word(ui, "file", "Choose a file", paths) {
            path.clone_into(&mut self.file);
        }
    }

    fn rename(&mut self, ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
        let types = session.book().types().iter();
        let named = session
            .checker
            .findings
            .headings
            .iter()
            .filter(|it| matches!(&*it.kind, "Group" | "Condition" | "Quantity" | "Storyline"));
        let options = types
            .map(|kind| {
                (
                    format!("{} ({})", kind.id, kind.category),
                    (kind.key.as_str(), kind.places(), kind.id.as_str()),
                )
            })
            .chain(named.map(|it| {
                (
                    format!("{} ({})", it.title, it.kind.to_lowercase()),
                    (&*it.title, 0, &*it.title),
                )
            }));
        let current = self
            .renaming
            .as_ref()
            .map_or("Choose a type", |(key, _)| key.as_str());
        if let Some((key, places, id)) = pick(ui, "renaming", current, options) {
            (self.renaming, self.new_id) = (Some((key.to_owned(), places)), id.to_owned());
        }
        ui.label("to be called");
        ui.add(TextEdit::singleline(&mut self.new_id).desired_width(160.0));
        if ui
            .add_enabled(self.renaming.is_some(), Button::new("Rename everywhere"))
            .clicked()
            && let Some((key, places)) = self.renaming.take()
        {
            actions.push(Action::Rename {
                key,
                places,
                to: std::mem::take(&mut self.new_id).trim().to_owned(),
            });
        }
    }
}
