//! Keeps the editor's errors and warnings up to date.

use std::{
    collections::BTreeMap,
    mem,
    path::{Path, PathBuf},
};

use cif_core::{Diagnostic, Severity};
use gen_lsp_types::DiagnosticSeverity;
use serde_json::{Value, json};

use super::{lines::Lines, view::View, wire, workspace::Workspace};

const PUBLISH: &str = "textDocument/publishDiagnostics";

/// What the editor was last told of each file.
#[derive(Default)]
pub(super) struct Published(BTreeMap<PathBuf, Value>);

impl Published {
    /// Has a file's diagnostics sent again, since an editor may drop them when it closes the file.
    pub(super) fn doubt(&mut self, file: &Path) {
        if let Some(params) = self.0.get_mut(file) {
            params["diagnostics"] = Value::Null;
        }
    }

    /// Sends whatever has changed.
    pub(super) fn update(&mut self, workspace: &mut Workspace) {
        if !mem::take(&mut workspace.has_news) {
            return;
        }
        let Ok(now) = wire::guarded(|| Ok(gather(workspace))) else {
            return;
        };

        for (file, params) in &self.0 {
            if !now.contains_key(file) {
                wire::notify(PUBLISH, json!({"uri": params["uri"], "diagnostics": []}));
            }
        }
        for (file, params) in &now {
            if self.0.get(file) != Some(params) {
                wire::notify(PUBLISH, params.clone());
            }
        }
        self.0 = now;
    }
}

/// What there is to say of every file. The nearest world has the last word on one that is in two.
fn gather(workspace: &mut Workspace) -> BTreeMap<PathBuf, Value> {
    workspace.lint();

    let mut all = BTreeMap::new();
    for root in workspace.roots() {
        let Some(view) = workspace.view_world(&root) else {
            continue;
        };
        for (path, _) in view.analysis.sources().iter() {
            all.insert(root.join(path), report(&view, path));
        }
    }
    all
}

fn report(view: &View, path: &str) -> Value {
    let mut found = Vec::new();
    let mut lines = None;
    for diagnostic in view.diagnostics.iter().filter(|it| it.place.path() == path) {
        // Most files have nothing wrong, and their lines need not be counted.
        let lines = lines.get_or_insert_with(|| view.lines_of(path));
        found.push(describe(diagnostic, lines));
    }

    let mut params = json!({"uri": view.uri(path), "diagnostics": found});
    if let Some(version) = view.buffer(path).and_then(|buffer| buffer.version) {
        params["version"] = version.into();
    }
    params
}

/// The protocol's `Diagnostic`.
pub(super) fn describe(diagnostic: &Diagnostic, lines: &Lines) -> Value {
    let severity = match diagnostic.severity {
        Severity::Error => DiagnosticSeverity::Error,
        _ => DiagnosticSeverity::Warning,
    };
    let message = match &diagnostic.help {
        Some(help) => format!("{}\nhelp: {help}", diagnostic.message),
        None => diagnostic.message.clone(),
    };

    json!({
        "range": lines.range(&diagnostic.place.range()),
        "severity": severity,
        "source": "cif",
        "message": message,
    })
}
