//! Draws the tree of branches, exchanges and outcomes that the open item stands in.

use bevy_cif::cif::{language, syntax::Node};
use bevy_egui::egui::{Button, Pos2, RichText, ScrollArea, Stroke, Ui, pos2};

use super::theme;
use crate::editing::{
    action::Action,
    item::Item,
    outline::{entries, text_of, title},
    session::Session,
};

/// Whether an item of this kind can stand in a tree, which is whether a branch can lead to it.
fn is_in_tree(kind: &str) -> bool {
    language::item("Branch")
        .and_then(|shape| shape.field("leads_to")?.holds.entry()?.shape(kind))
        .is_some()
}

pub(super) fn show(ui: &mut Ui, session: &Session, item: &Item, actions: &mut Vec<Action>) {
    match item.lineage.first().filter(|root| is_in_tree(root.name())) {
        Some(root) => {
            ScrollArea::both()
                .id_salt("tree")
                .auto_shrink(false)
                .show(ui, |ui| {
                    branch(ui, session, item, root, None, actions);
                });
        }
        None => _ = ui.weak("Open an exchange to see its tree."),
    }
}

/// A node, with its children to the right. `from` is where the line from its parent starts.
fn branch(
    ui: &mut Ui,
    session: &Session,
    item: &Item,
    node: &Node,
    from: Option<Pos2>,
    actions: &mut Vec<Action>,
) {
    let colour = match node.name() {
        "Accept" => theme::GOOD,
        "Neutral" => theme::WARNING,
        "Reject" => theme::BAD,
        _ => theme::TEXT,
    };
    let shared = text_of(node);
    let label = format!(
        "{}: {}",
        if shared.is_some() {
            "Shared"
        } else {
            node.name()
        },
        title(node)
    );
    ui.horizontal_top(|ui| {
        let is_open = node.range().start == item.range.start;
        let response = ui.add(Button::new(RichText::new(label).color(colour)).selected(is_open));
        let rect = response.rect;
        if let Some(from) = from {
            let (to, bend) = (rect.left_center(), rect.left() - 10.0);
            ui.painter().line(
                vec![from, pos2(bend, from.y), pos2(bend, to.y), to],
                Stroke::new(1.0, theme::FAINT),
            );
        }
        if response.clicked() {
            actions.extend(match shared {
                Some(name) => go_to_shared(session, name),
                None => Some(Action::Open {
                    path: item.path.clone(),
                    offset: node.range().start,
                }),
            });
        }
        ui.add_space(16.0);
        ui.vertical(|ui| {
            for child in entries(node, "outcomes")
                .iter()
                .chain(entries(node, "leads_to"))
            {
                branch(ui, session, item, child, Some(rect.right_center()), actions);
            }
        });
    });
}

fn go_to_shared(session: &Session, name: &str) -> Option<Action> {
    let mut top = session
        .checker
        .findings
        .headings
        .iter()
        .filter(|it| !it.nested && is_in_tree(it.kind.as_str()));
    top.find(|it| it.title == name)
        .map(|heading| session.go_to_heading(heading))
}
