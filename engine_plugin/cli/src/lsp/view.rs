//! A world as it is now, seen from one of its files, in the protocol's terms.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use cif_authoring::{assist::Analysis, rename::Replacement};
use cif_core::{Diagnostics, Occurrence};
use serde_json::{Value, from_value, json};

use super::{
    handshake::Settings,
    lines::Lines,
    paths,
    wire::Refusal,
    workspace::{Buffer, Buffers},
};

pub(super) struct View<'a> {
    pub(super) analysis: Arc<Analysis>,
    /// Those of the analysis, and the lints.
    pub(super) diagnostics: Diagnostics,
    pub(super) root: PathBuf,
    /// The file that was asked about, within the world.
    pub(super) path: String,
    pub(super) buffers: &'a Buffers,
    pub(super) settings: Settings,
}

impl View<'_> {
    pub(super) fn buffer(&self, path: &str) -> Option<&Buffer> {
        self.buffers.get(&self.root.join(path))
    }

    pub(super) fn uri(&self, path: &str) -> String {
        match self.buffer(path) {
            Some(buffer) => buffer.uri.clone(),
            None => paths::uri_of(&self.root.join(path)),
        }
    }

    /// The lines of the file that was asked about.
    pub(super) fn lines(&self) -> Lines<'_> {
        self.lines_of(&self.path)
    }

    pub(super) fn lines_of(&self, path: &str) -> Lines<'_> {
        let text = match self.buffer(path) {
            Some(buffer) => buffer.text.as_str(),
            None => self.analysis.text(path).unwrap_or_default(),
        };
        Lines::new(text, self.settings.encoding)
    }

    /// The offset of a request's position.
    pub(super) fn cursor(&self, params: &Value) -> Result<usize, Refusal> {
        let position = from_value(params["position"].clone())?;
        Ok(self.lines().offset(position))
    }

    /// The name at a request's position.
    pub(super) fn occurrence(&self, params: &Value) -> Result<Option<&Occurrence>, Refusal> {
        let offset = self.cursor(params)?;
        Ok(self.analysis.symbols().at(&self.path, offset))
    }

    /// The `Location` of each occurrence.
    pub(super) fn locations(&self, occurrences: &[&Occurrence]) -> Vec<Value> {
        let mut locations = Vec::new();
        for run in occurrences.chunk_by(|a, b| a.place.path() == b.place.path()) {
            let path = run[0].place.path();
            let uri = self.uri(path);
            let lines = self.lines_of(path);

            for occurrence in run {
                let range = lines.range(&occurrence.place.range());
                locations.push(json!({"uri": uri, "range": range}));
            }
        }
        locations
    }

    /// The `WorkspaceEdit` that makes these replacements.
    pub(super) fn edit(&self, replacements: &[Replacement]) -> Value {
        let mut changes: BTreeMap<String, Vec<Value>> = BTreeMap::new();
        for run in replacements.chunk_by(|a, b| a.path == b.path) {
            let path = &run[0].path;
            let lines = self.lines_of(path);
            let edits = changes.entry(self.uri(path)).or_default();

            for replacement in run {
                let range = lines.range(&replacement.range);
                edits.push(json!({"range": range, "newText": replacement.text}));
            }
        }
        json!({"changes": changes})
    }
}
