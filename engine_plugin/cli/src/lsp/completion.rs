//! Completion, which makes do with an analysis that is a few keystrokes old.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use cif_authoring::assist::{self, Analysis, CompletionKind};
use gen_lsp_types::CompletionItemKind;
use serde_json::{Value, from_value, json};

use super::{handshake::Settings, lines::Lines, paths, view::View, wire::Answer};

/// The protocol's numbers for how an item's text is to be read.
const PLAIN_TEXT: u8 = 1;
const SNIPPET: u8 = 2;

/// The last finished analysis of each world, by folder. Both threads share it.
#[derive(Clone, Default)]
pub(super) struct Latest(Arc<Mutex<BTreeMap<PathBuf, Arc<Analysis>>>>);

impl Latest {
    pub(super) fn remember(&self, root: &Path, analysis: Arc<Analysis>) {
        // The old one is freed once the lock is let go.
        let _old = self.lock().insert(root.to_owned(), analysis);
    }

    pub(super) fn forget(&self, root: &Path) {
        self.lock().remove(root);
    }

    /// The analysis that has this file, and the file's path in it.
    pub(super) fn find(&self, file: &Path) -> Option<(Arc<Analysis>, String)> {
        let root = paths::root_of(file)?;
        let path = paths::path_within(root, file)?;
        let analysis = self.lock().get(root)?.clone();

        let has_file = analysis.text(&path).is_some();
        has_file.then_some((analysis, path))
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Arc<Analysis>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) fn complete(view: &View, params: &Value) -> Answer {
    list(
        &view.analysis,
        &view.path,
        &view.lines(),
        params,
        view.settings,
    )
}

/// `lines` are those of the file as it is now.
pub(super) fn list(
    analysis: &Analysis,
    path: &str,
    lines: &Lines,
    params: &Value,
    settings: Settings,
) -> Answer {
    let offset = lines.offset(from_value(params["position"].clone())?);
    let found = assist::complete(analysis, path, lines.body(), offset);
    let range = lines.range(&found.range);

    let mut items = Vec::new();
    for (rank, item) in found.items.iter().enumerate() {
        let (format, text) = match &item.snippet {
            Some(snippet) if settings.takes_snippets => (SNIPPET, snippet),
            _ => (PLAIN_TEXT, &item.text),
        };

        let mut entry = json!({
            "label": item.label,
            "kind": icon(item.kind),
            "detail": item.detail,
            "sortText": format!("{rank:05}"),
            "insertTextFormat": format,
            "textEdit": {"range": range, "newText": text},
        });
        if !item.doc.is_empty() {
            entry["documentation"] = json!({"kind": "markdown", "value": item.doc});
        }
        items.push(entry);
    }
    Ok(json!({"isIncomplete": false, "items": items}))
}

fn icon(kind: CompletionKind) -> CompletionItemKind {
    match kind {
        CompletionKind::Item => CompletionItemKind::Struct,
        CompletionKind::Field => CompletionItemKind::Field,
        CompletionKind::Keyword => CompletionItemKind::Keyword,
        CompletionKind::Type => CompletionItemKind::Class,
        CompletionKind::Role => CompletionItemKind::Variable,
        CompletionKind::Member => CompletionItemKind::EnumMember,
        CompletionKind::Intent => CompletionItemKind::Event,
        CompletionKind::Exchange => CompletionItemKind::Function,
        _ => CompletionItemKind::Value,
    }
}
