//! Markdown for an editor to show.

use cif_core::language::Field;

/// A user's text, escaped so that none of it is taken for markup.
pub(crate) fn plain(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if c.is_ascii_punctuation() && !matches!(c, ',' | '.' | '\'') {
            escaped.push('\\');
        }
        escaped.push(if c.is_control() { ' ' } else { c });
    }
    escaped
}

/// What a field is for, and what leaving it out means.
pub(crate) fn field_doc(field: &Field) -> String {
    match field.default {
        Some(default) => format!("{}\n\nBy default: {default}.", field.doc),
        None => field.doc.to_owned(),
    }
}
