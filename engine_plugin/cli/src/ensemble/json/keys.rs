//! Matches the keys of an object, and reports those that are not carried over.

use cif_core::Name;
use jsonc_parser::ast::Value;

use super::Item;

impl Item<'_> {
    /// Notes each key that is not among the `known`, or is given twice. Whatever converts an
    /// object calls this, so that nothing in it goes missing unannounced.
    pub(crate) fn note_other_keys(&self, what: &str, known: &[&str]) {
        let Value::Object(object) = self.json else {
            self.note(format!("{what} should be an object"));
            return;
        };

        let mut unseen = known.to_vec();
        for field in &object.properties {
            let name = field.name.as_str();
            if let Some(at) = unseen.iter().position(|key| spells(name, key)) {
                unseen.swap_remove(at);
            } else if let Some(key) = known.iter().find(|key| spells(name, key)) {
                self.note(format!(
                    "`{key}` is given more than once; took the last of that spelling"
                ));
            } else if !spells(name, "isActive") || self.flag_at("isActive") != Some(true) {
                self.note_other_key(what, name, known);
            }
        }
    }

    fn note_other_key(&self, what: &str, name: &str, known: &[&str]) {
        let all = known.iter().copied().chain(["isActive"]);
        let missing = all.filter(|key| self.get(key).is_none());
        self.tally(match Name::nearest(name, missing) {
            Some(near) => format!("left out the key `{name}` of {what}; did you mean `{near}`?"),
            None => format!("left out the key `{name}` of {what}"),
        });
    }
}

/// Whether `name` is `key` but for spacing or letter case.
pub(super) fn spells(name: &str, key: &str) -> bool {
    // Folding is slow, and most keys have nothing to fold away.
    let is_spaced = name.contains(['_', '-', ' ']) || !name.is_ascii();
    name.trim().eq_ignore_ascii_case(key) || (is_spaced && Name::fold(name) == Name::fold(key))
}
