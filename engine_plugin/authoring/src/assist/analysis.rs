//! One version of a world's text, and what the compiler makes of it.

use std::sync::{Arc, OnceLock};

use cif_core::{Diagnostics, Rulebook, Sources, Symbols};

use super::reading::vocabulary::Vocabulary;

/// One version of a world's text, compiled as far as its mistakes allow.
#[derive(Debug)]
pub struct Analysis {
    sources: Sources,
    symbols: Symbols,
    diagnostics: Diagnostics,
    rulebook: OnceLock<Option<Arc<Rulebook>>>,
    vocabulary: OnceLock<Vocabulary>,
}

impl Analysis {
    /// Checks and indexes a world.
    pub fn new(sources: Sources) -> Self {
        let (symbols, diagnostics) = Symbols::index(&sources);
        Self {
            sources,
            symbols,
            diagnostics,
            rulebook: OnceLock::new(),
            vocabulary: OnceLock::new(),
        }
    }

    /// The text of its files.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The text of one of its files.
    pub fn text(&self, path: &str) -> Option<&str> {
        let (_, text) = self.sources.iter().find(|&(other, _)| other == path)?;
        Some(text)
    }

    /// Where each name is defined and used.
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// Its errors and warnings.
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.diagnostics
    }

    /// Its rulebook, unless it has errors. It is compiled when it is first asked for.
    pub fn rulebook(&self) -> Option<&Arc<Rulebook>> {
        let compile = || Rulebook::compile(self.sources.clone()).ok().map(Arc::new);
        self.rulebook.get_or_init(compile).as_ref()
    }

    /// What it declares for conditions to use, errors or not. It is read when it is first asked for.
    pub(super) fn vocabulary(&self) -> &Vocabulary {
        self.vocabulary
            .get_or_init(|| Vocabulary::read(&self.sources))
    }
}
