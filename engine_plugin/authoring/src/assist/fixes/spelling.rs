//! Puts the word that was meant in place of a near miss.

use std::ops::Range;

use cif_core::{
    Misnomer, Place,
    syntax::{is_word_char, sound_items},
};

use super::Fix;
use crate::assist::parts::string_at;

/// What may stand on both sides of a name.
const QUOTES: [&str; 3] = ["\"", "'", "\\'"];

pub(super) fn respell(text: &str, place: &Place, misnomer: &Misnomer) -> Option<Fix> {
    let meant = misnomer
        .meant
        .as_ref()
        .filter(|&meant| *meant != misnomer.written)?;
    let within = name_within(place.text(), &misnomer.written)?;
    let start = place.range().start;
    let range = start + within.start..start + within.end;

    let title = format!("Change to `{meant}`");
    let spelt = spell(meant, text, &range);
    Some(Fix::new(title, place.path(), range, spelt))
}

/// The name alone, in a text that may also have its quotes, its `@` or the record that it opens.
fn name_within(text: &str, written: &str) -> Option<Range<usize>> {
    for quote in QUOTES {
        if let Some(inside) = text
            .strip_prefix(quote)
            .and_then(|it| it.strip_suffix(quote))
        {
            let end = quote.len() + inside.len();
            let name = if written.starts_with('@') {
                inside
            } else {
                inside.trim_start_matches('@')
            };
            return Some(end - name.len()..end);
        }
    }

    // The `r` that opens a raw string is no part of the name.
    let start = if text.ends_with(['"', '#']) {
        text.rfind(written)
    } else {
        text.find(written)
    };
    match start {
        Some(start) => Some(start..start + written.len()),
        // Its accents are composed in `written`, and may not be in the file.
        None => text.chars().all(is_word_char).then_some(0..text.len()),
    }
}

/// A name with the quotes and escapes that it needs at this range of the file.
fn spell(name: &str, text: &str, range: &Range<usize>) -> String {
    if name.chars().all(is_word_char) {
        return name.to_owned();
    }

    let escaped = name.replace('\\', "\\\\").replace('"', "\\\"");
    let items = sound_items(text);
    let Some(string) = string_at(&items, range.start) else {
        return format!("\"{escaped}\"");
    };

    let is_raw = text[string.node.range()].starts_with('r');
    let name = if is_raw { name } else { escaped.as_str() };
    let is_before_roles = text[range.end..].trim_start().starts_with('(');
    if is_before_roles {
        format!("'{name}'")
    } else {
        name.to_owned()
    }
}
