//! Declares signals and cues.

use super::{
    Compiler,
    field::{Field, Unique},
};
use crate::{
    language::facts::{CUE, SIGNAL},
    limits,
    name::Name,
    rulebook::signal::SignalType,
    symbols::SymbolKind,
};

impl Compiler<'_> {
    pub(super) fn declare_signals(&mut self) {
        let mut names = Unique::new("a signal").defining(SymbolKind::Signal);
        for item in self.items(&["Signal", "Cue"]) {
            let is_cue = item.name() == "Cue";
            let record = item.record(if is_cue { &CUE } else { &SIGNAL });
            // It is for those who read the world, so it is checked and not kept.
            record.string("about");

            let mut taken = Unique::new("a role or number of this signal");
            let roles = place_names(&record.list("roles"), "roles", &mut taken);
            let numbers = place_names(&record.list("numbers"), "numbers", &mut taken);

            if let Some(name) = record.need("name").and_then(|field| names.id(field)) {
                let declared = if is_cue {
                    &mut self.book.cues
                } else {
                    &mut self.book.signals
                };
                declared.push(SignalType {
                    name,
                    roles,
                    numbers,
                    span: item.span(),
                });
            }
        }
    }
}

/// The names in one of a signal's lists. One with a mistake keeps its place, so
/// that the signal's uses are not reported too.
fn place_names(fields: &[Field], what: &str, taken: &mut Unique) -> Vec<Name> {
    if let Some(extra) = fields.get(limits::ROLES) {
        extra.report(format!(
            "a signal may have at most {} {what}",
            limits::ROLES
        ));
    }

    fields
        .iter()
        .map(|&field| taken.id(field).unwrap_or_default())
        .collect()
}
