//! Errors and warnings, each a click from its place.

use bevy_cif::cif::{Diagnostic, Severity};
use bevy_egui::egui::Ui;

use super::{theme, widgets::scroll};
use crate::editing::{action::Action, session::Session};

/// Errors come first, so these are the ones that matter.
const SHOWN: usize = 300;

pub(super) fn show(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    let problems = session.problems();
    if problems.is_empty() {
        ui.weak(if session.is_checking() {
            "Checking the world."
        } else {
            "No errors and no warnings."
        });
    }
    scroll(ui, "problems", |ui| {
        problems
            .iter()
            .take(SHOWN)
            .for_each(|problem| one(ui, session, problem, actions));
        if problems.len() > SHOWN {
            ui.weak(format!("And {} more.", problems.len() - SHOWN));
        }
    });
}

pub(super) fn one(ui: &mut Ui, session: &Session, problem: &Diagnostic, actions: &mut Vec<Action>) {
    ui.horizontal_wrapped(|ui| {
        if ui.link(problem.place.to_string()).clicked() {
            actions.push(session.go_to(&session.checker.findings.sources, &problem.place));
        }
        let colour = if problem.severity == Severity::Error {
            theme::BAD
        } else {
            theme::WARNING
        };
        ui.colored_label(colour, &problem.message);
        if let Some(help) = &problem.help {
            ui.weak(help);
        }
    });
}
