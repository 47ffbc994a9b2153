//! The open item as a form beside its text, with the tools to try it before saving.

use bevy_cif::cif::{Diagnostic, Error};
use bevy_egui::egui::{
    Align, Button, Id, Layout, Panel, ScrollArea, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};
use cif_authoring::transcript::counted;

use super::{
    form::Form,
    memo::Memo,
    problems,
    scene::ScenePanel,
    theme, tree,
    trial::TrialPanel,
    widgets::{rows, scroll},
};
use crate::editing::{
    action::Action, impact::impact, item::Item, outline::title, session::Session,
};

/// An offset that no item holds, so that opening it opens the file.
const WHOLE_FILE: usize = usize::MAX;

#[derive(Default)]
pub(super) struct EditorPanel {
    tool: Tool,
    /// A place in the file for the cursor to go to.
    sought: Option<usize>,
    trial: TrialPanel,
    scene: ScenePanel,
    impact: Memo<u64, Result<Vec<String>, Error>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Bindings,
    Rankings,
    Tree,
    Scene,
}

impl EditorPanel {
    pub(super) fn opened(&mut self, offset: Option<usize>) {
        self.sought = offset.map(|offset| if offset == WHOLE_FILE { 0 } else { offset });
    }

    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
        let Some(item) = session.item.as_deref() else {
            ui.weak("Nothing is open. Click a reason in Volitions, a rule in Rules or an item in Content.");
            return;
        };
        ui.horizontal(|ui| trail(ui, item, actions));
        ui.separator();
        let (width, height) = (ui.available_width() * 0.47, ui.available_height() * 0.45);
        Panel::right("workbench text")
            .exact_size(width)
            .resizable(false)
            .show(ui, |ui| {
                let tools = Panel::bottom("workbench tools")
                    .exact_size(height)
                    .resizable(false);
                tools.show(ui, |ui| self.tools(ui, session, item, actions));
                Panel::bottom("workbench mistakes")
                    .exact_size(58.0)
                    .resizable(false)
                    .show(ui, |ui| {
                        scroll(ui, "mistakes", |ui| mistakes(ui, session, item, actions));
                    });
                scroll(ui, "text", |ui| self.text(ui, item, actions));
            });
        let Some(node) = &item.node else {
            ui.weak("The form shows when the text is one well-formed item.");
            return;
        };
        let roles = item.all_roles();
        let stand_ins = item.stand_ins();
        let mut form = Form {
            source: &item.text,
            book: session.book(),
            roles: &roles,
            stand_ins: &stand_ins,
            splice: None,
        };
        ScrollArea::vertical()
            .id_salt((&item.path, item.range.start))
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.set_max_width((ui.available_width() - 14.0).max(0.0));
                form.root(ui, node, &item.lineage);
            });
        if let Some(splice) = form.splice {
            actions.push(Action::Rewrite(splice.apply(&item.text)));
        }
    }

    fn text(&mut self, ui: &mut Ui, item: &Item, actions: &mut Vec<Action>) {
        let (id, mut text) = (Id::new("workbench item text"), item.text.clone());
        let field = TextEdit::multiline(&mut text)
            .id(id)
            .code_editor()
            .desired_width(f32::INFINITY)
            .desired_rows(8);
        let mut output = field.show(ui);
        if let Some(offset) = self.sought.take() {
            let cursor = CCursor::new(item.chars_before(offset));
            let place = output
                .galley
                .pos_from_cursor(cursor)
                .translate(output.galley_pos.to_vec2());
            ui.scroll_to_rect(place, Some(Align::Center));
            output
                .state
                .cursor
                .set_char_range(Some(CCursorRange::one(cursor)));
            output.state.store(ui.ctx(), id);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        if text != item.text {
            actions.push(Action::Rewrite(text));
        }
    }

    fn tools(&mut self, ui: &mut Ui, session: &Session, item: &Item, actions: &mut Vec<Action>) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.tool, Tool::Bindings, "Test bindings");
            ui.selectable_value(&mut self.tool, Tool::Rankings, "Rankings");
            ui.selectable_value(&mut self.tool, Tool::Tree, "Tree");
            ui.selectable_value(&mut self.tool, Tool::Scene, "Scene");
        });
        match self.tool {
            Tool::Bindings => self.trial.show(ui, session, item),
            Tool::Rankings => self.rankings(ui, session),
            Tool::Tree => tree::show(ui, session, item, actions),
            Tool::Scene => self.scene.show(ui, session, item),
        }
    }

    fn rankings(&mut self, ui: &mut Ui, session: &Session) {
        if session.problems().has_errors() {
            ui.weak("Fix the errors to see what would change.");
            return;
        }
        match &*self.impact.get(session.revision(), || {
            impact(session.society(), session.preview())
        }) {
            Ok(lines) => {
                ui.weak(format!(
                    "Saving would change {}.",
                    counted(lines.len(), "offer")
                ));
                rows(ui, "rankings", lines.len(), |ui, at| {
                    _ = ui.label(&lines[at])
                });
            }
            Err(error) => _ = ui.colored_label(theme::BAD, error.to_string()),
        }
    }
}

/// The file, and the items round the open one.
fn trail(ui: &mut Ui, item: &Item, actions: &mut Vec<Action>) {
    ui.weak(&item.path);
    for node in item.lineage.iter().rev().skip(1).rev() {
        if ui
            .link(format!("{} {}", node.name(), title(node)))
            .clicked()
        {
            actions.push(Action::Open {
                path: item.path.clone(),
                offset: node.range().start,
            });
        }
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if ui
            .add_enabled(item.node.is_some(), Button::new("Delete"))
            .clicked()
        {
            actions.push(Action::Delete);
        }
        if ui.button("Format").clicked() {
            actions.push(Action::Format);
        }
        if ui.button("Whole file").clicked() {
            actions.push(Action::Open {
                path: item.path.clone(),
                offset: WHOLE_FILE,
            });
        }
    });
}

fn mistakes(ui: &mut Ui, session: &Session, item: &Item, actions: &mut Vec<Action>) {
    let here = |problem: &&Diagnostic| {
        // A broken bracket is often reported past the item's end.
        problem.place.path() == item.path
            && (item.node.is_none() || item.range.contains(&problem.place.range().start))
    };
    let own: Vec<&Diagnostic> = session.problems().iter().filter(here).take(20).collect();
    for problem in &own {
        problems::one(ui, session, problem, actions);
    }
    if !own.is_empty() {
        return;
    }
    let is_open = |path: &str, start: usize| path == item.path && start == item.range.start;
    let rule = session
        .checker
        .rules()
        .iter()
        .find(|it| is_open(it.info.place.path(), it.info.place.range().start));
    match rule {
        _ if session.problems().has_errors() => {
            ui.colored_label(theme::WARNING, "There are errors elsewhere.")
        }
        Some(rule) => ui.label(format!("If: {}. Then: {}.", rule.info.english, rule.result)),
        None => ui.weak("No problems here."),
    };
}
