//! A world's mistakes, and counts of what it holds.

use std::fmt;

use cif_core::{Diagnostic, Diagnostics, LocaleInfo, Rulebook, Severity, Sources, inspect::Census};
use serde_json::{Value, json};

use crate::{json, transcript::counted, translation::coverage};

/// A world's errors and warnings and, if it loads, what it holds. It displays as `cif check` prints.
#[derive(Clone, Debug)]
pub struct CheckReport {
    census: Option<Census>,
    locales: Vec<LocaleInfo>,
    diagnostics: Diagnostics,
    is_strict: bool,
}

impl CheckReport {
    /// Compiles and lints a world.
    pub fn new(sources: Sources) -> Self {
        let (census, locales, diagnostics) = match Rulebook::compile(sources) {
            Ok(book) => (Some(book.census()), book.locales().to_vec(), book.lint()),
            Err(diagnostics) => (None, Vec::new(), diagnostics),
        };
        Self {
            census,
            locales,
            diagnostics,
            is_strict: false,
        }
    }

    /// The same report, in which a warning fails the check too.
    #[must_use]
    pub fn strict(self) -> Self {
        Self {
            is_strict: true,
            ..self
        }
    }

    /// Whether there is no error nor, if it is [strict](Self::strict), any warning.
    pub fn passed(&self) -> bool {
        let (errors, warnings) = self.errors_and_warnings();
        errors.is_empty() && (warnings.is_empty() || !self.is_strict)
    }

    /// `{ok, errors, warnings}`, the counts of a [`Census`] if the world loads, and any `locales`.
    pub fn to_json(&self) -> Value {
        let (errors, warnings) = self.errors_and_warnings();

        let mut report = match &self.census {
            Some(census) => json!(census),
            None => json!({}),
        };
        if self.locales.iter().any(|it| it.texts > 0) {
            report["locales"] = self.locales.iter().map(json::locale).collect();
        }
        report["ok"] = self.passed().into();
        report["errors"] = errors.into_iter().map(json::diagnostic).collect();
        report["warnings"] = warnings.into_iter().map(json::diagnostic).collect();
        report
    }

    fn errors_and_warnings(&self) -> (Vec<&Diagnostic>, Vec<&Diagnostic>) {
        let all = self.diagnostics.iter();
        all.partition(|found| found.severity == Severity::Error)
    }
}

impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for diagnostic in self.diagnostics.iter() {
            writeln!(f, "{diagnostic}\n")?;
        }

        if let Some(census) = &self.census {
            let parts = [
                counted(census.characters, "character"),
                counted(census.exchanges, "exchange"),
                counted(census.influence_rules, "influence rule"),
                counted(census.triggers, "trigger"),
                counted(census.scenes, "scene"),
            ];
            writeln!(f, "{}", parts.join(", "))?;
        }
        for locale in self.locales.iter().filter(|it| it.texts > 0) {
            writeln!(f, "{}", coverage(locale))?;
        }

        let (errors, warnings) = self.errors_and_warnings();
        let errors = counted(errors.len(), "error");
        let warnings = counted(warnings.len(), "warning");
        write!(f, "{errors}, {warnings}")
    }
}
