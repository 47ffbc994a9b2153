//! Edits that mend what a diagnostic reports.

mod declaration;
mod spelling;
mod usage;

use std::ops::Range;

use cif_core::Diagnostic;

use super::Analysis;
use crate::rename::Replacement;

/// One way to mend a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// Its words in a menu.
    pub title: String,
    /// Its edits, in order of path and offset.
    pub replacements: Vec<Replacement>,
}

impl Fix {
    fn new(title: String, path: &str, range: Range<usize>, text: String) -> Self {
        let path = path.to_owned();
        Self {
            title,
            replacements: vec![Replacement { path, range, text }],
        }
    }
}

/// The ways to mend one of this analysis's diagnostics, best first.
pub fn fixes(analysis: &Analysis, diagnostic: &Diagnostic) -> Vec<Fix> {
    let place = &diagnostic.place;
    let (Some(misnomer), Some(text)) = (&diagnostic.misnomer, analysis.text(place.path())) else {
        return Vec::new();
    };
    // A diagnostic of some other version of the file would put its edit in the wrong place.
    if text.get(place.range()) != Some(place.text()) {
        return Vec::new();
    }

    let mut all = Vec::new();
    all.extend(spelling::respell(text, place, misnomer));
    if misnomer.is_type {
        all.extend(declaration::declare(analysis, place, &misnomer.written));
    }
    all
}
