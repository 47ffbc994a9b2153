//! One world's files, compiled no more often than they change.

use std::{path::Path, sync::Arc};

use cif_authoring::assist::Analysis;
use cif_core::{Diagnostics, Sources};

use super::{completion::Latest, paths, workspace::Buffers};

pub(super) struct World {
    disk: Sources,
    analysis: Option<Arc<Analysis>>,
    /// Whether the text may have changed since the analysis.
    is_touched: bool,
    /// Those of the last version that was linted.
    lints: Diagnostics,
    is_linted: bool,
}

impl World {
    pub(super) fn new(disk: Sources) -> Self {
        Self {
            disk,
            analysis: None,
            is_touched: true,
            lints: Diagnostics::default(),
            is_linted: false,
        }
    }

    pub(super) fn touch(&mut self) {
        self.is_touched = true;
    }

    pub(super) fn replace_disk(&mut self, disk: Sources) {
        self.disk = disk;
        self.touch();
    }

    /// The analysis of the files on disk, with the open ones laid over them.
    pub(super) fn analyse(
        &mut self,
        root: &Path,
        buffers: &Buffers,
        latest: &Latest,
    ) -> Arc<Analysis> {
        if let Some(analysis) = &self.analysis
            && !self.is_touched
        {
            return analysis.clone();
        }

        let mut sources = self.disk.clone();
        for (file, buffer) in buffers {
            if let Some(path) = paths::path_within(root, file)
                && path.rsplit('/').next().is_some_and(Sources::is_content)
            {
                sources.insert(&path, &buffer.text);
            }
        }

        // Opening and saving seldom change the text.
        let unchanged = self.analysis.take().filter(|old| *old.sources() == sources);
        self.is_linted &= unchanged.is_some();
        let analysis = unchanged.unwrap_or_else(|| Arc::new(Analysis::new(sources)));

        latest.remember(root, analysis.clone());
        self.analysis = Some(analysis.clone());
        self.is_touched = false;
        analysis
    }

    pub(super) fn lacks_lints(&self) -> bool {
        self.analysis.is_some() && !self.is_linted
    }

    /// Lints the last analysis. Like `cif check`, it finds nothing in a world with errors.
    pub(super) fn lint(&mut self) {
        if std::mem::replace(&mut self.is_linted, true) {
            return;
        }

        let sound = self
            .analysis
            .as_ref()
            .filter(|it| !it.diagnostics().has_errors());
        let book = sound.and_then(|analysis| analysis.rulebook());
        self.lints = book.map(|book| book.lint()).unwrap_or_default();
    }

    /// Until the next lints come, old ones stay if their text has not moved, so that they don't
    /// flicker at each keystroke.
    pub(super) fn diagnostics(&self, analysis: &Analysis) -> Diagnostics {
        let own = analysis.diagnostics();
        if own.has_errors() {
            return own.clone();
        }

        let standing = self.lints.iter().filter(|lint| {
            let text = analysis.text(lint.place.path()).unwrap_or_default();
            text.get(lint.place.range()) == Some(lint.place.text())
        });
        own.iter().chain(standing).cloned().collect()
    }
}
