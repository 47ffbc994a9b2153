//! Quick fixes, and running a test or a scene from its line.

use cif_authoring::assist::{self, Runnable};
use gen_lsp_types::{MessageType, Range};
use lsp_server::ErrorCode;
use serde_json::{Value, from_value, json};

use super::{
    diagnostics::describe,
    paths,
    view::View,
    wire::{self, Answer, Refusal},
    workspace::Workspace,
};

/// The one command. Its arguments are a URI and an offset.
pub(super) const RUN: &str = "cif.run";

pub(super) fn actions(view: &View, params: &Value) -> Answer {
    let selection: Range = from_value(params["range"].clone())?;
    let only: Option<Vec<String>> = from_value(params["context"]["only"].clone())?;
    let only = only.unwrap_or_default();

    let mut actions = Vec::new();
    if only.is_empty() || only.iter().any(|kind| kind == "quickfix") {
        actions.extend(fixes(view, selection));
    }
    if only.is_empty() {
        actions.extend(runs(view, selection));
    }
    Ok(actions.into())
}

fn fixes(view: &View, selection: Range) -> Vec<Value> {
    let lines = view.lines();
    let near = view.diagnostics.iter().filter(|it| {
        it.place.path() == view.path && share_a_line(lines.range(&it.place.range()), selection)
    });

    let mut actions = Vec::new();
    for diagnostic in near {
        for (rank, fix) in assist::fixes(&view.analysis, diagnostic).iter().enumerate() {
            let is_best = rank == 0;
            actions.push(json!({
                "title": fix.title,
                "kind": "quickfix",
                "diagnostics": [describe(diagnostic, &lines)],
                "isPreferred": is_best,
                "edit": view.edit(&fix.replacements),
            }));
        }
    }
    actions
}

fn runs(view: &View, selection: Range) -> Vec<Value> {
    let lines = view.lines();
    assist::runnables(&view.analysis, &view.path)
        .iter()
        .filter(|it| share_a_line(lines.range(&it.range), selection))
        .map(|it| json!({"title": it.title, "command": command(view, it)}))
        .collect()
}

/// Whole lines count, so that the cursor need not be on the very word.
fn share_a_line(a: Range, b: Range) -> bool {
    a.start.line <= b.end.line && b.start.line <= a.end.line
}

pub(super) fn lenses(view: &View, _: &Value) -> Answer {
    let lines = view.lines();
    let runnables = assist::runnables(&view.analysis, &view.path);

    let lenses = runnables.iter().map(|runnable| {
        // A lens may not span lines.
        let start = lines.position(runnable.range.start);
        json!({"range": {"start": start, "end": start}, "command": command(view, runnable)})
    });
    Ok(lenses.collect())
}

fn command(view: &View, runnable: &Runnable) -> Value {
    let arguments = json!([view.uri(&view.path), runnable.range.start]);
    json!({"title": runnable.title, "command": RUN, "arguments": arguments})
}

pub(super) fn execute(workspace: &mut Workspace, params: &Value) -> Answer {
    if params["command"] != RUN {
        let message = format!("unknown command {}", params["command"]);
        return Err(Refusal::new(ErrorCode::InvalidParams, message));
    }

    let (uri, offset): (Value, usize) = from_value(params["arguments"].clone())?;
    let Some(view) = paths::file_at(&uri)?.and_then(|file| workspace.view(&file)) else {
        return Ok(Value::Null);
    };

    // A test that fails is still an answer.
    let (kind, text) = match assist::run(&view.analysis, &view.path, offset) {
        Ok(text) => (MessageType::Info, text),
        Err(text) => (MessageType::Error, text),
    };
    wire::notify("window/showMessage", json!({"type": kind, "message": text}));
    Ok(text.into())
}
