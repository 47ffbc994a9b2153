//! Declares a type that is used: in the category that its uses name, or else in a new item above the
//! one that uses it.

use cif_core::{
    Name, Place, SymbolKind,
    syntax::{Value, is_reserved, is_word_char, sound_items},
};

use super::{Fix, usage::Usage};
use crate::assist::Analysis;

pub(super) fn declare(analysis: &Analysis, place: &Place, id: &Name) -> Option<Fix> {
    if id.is_empty() || !id.chars().all(is_word_char) || is_reserved(id) {
        return None;
    }

    let usage = Usage::of(analysis, id);
    if let Some(fix) = add_to_category(analysis, &usage, id) {
        return Some(fix);
    }

    let (kind, noun) = if usage.is_number? {
        ("Numbers", "number")
    } else {
        ("Flags", "flag")
    };
    let category = new_category(analysis, &usage, id)?;
    // An intent alone doesn't tell, but most of what is wanted is wanted of somebody.
    let (direction, about) = match usage.places.unwrap_or(2) {
        1 => ("", "about one member"),
        2 if usage.is_of_items(analysis) => (
            "direction: Directed, of: Items, ",
            "from a member to an item",
        ),
        2 => ("direction: Directed, ", "from one member to another"),
        _ => return None,
    };
    let intent = if usage.is_wanted {
        "intent: true, "
    } else {
        ""
    };
    let item = format!("{kind}(name: \"{category}\", {direction}{intent}types: [\"{id}\"])");

    let text = analysis.text(place.path())?;
    let items = sound_items(text);
    let user = items
        .iter()
        .find(|it| it.range().contains(&place.range().start))?;
    let (offset, inserted) = insertion(text, user.range().start, &item);

    let title = format!("Declare `{id}` as a {noun} {about}");
    Some(Fix::new(title, place.path(), offset..offset, inserted))
}

/// Adds a type at the head of its category's list, if its uses name a category that exists.
fn add_to_category(analysis: &Analysis, usage: &Usage, id: &Name) -> Option<Fix> {
    let name = usage.category.as_deref()?;
    let symbols = analysis.symbols();
    let mut all = symbols.symbols();
    let category = all.find(|it| it.kind == SymbolKind::Category && it.name == name)?;
    let place = &symbols.definition(category.id)?.place;

    let text = analysis.text(place.path())?;
    let items = sound_items(text);
    let mut around = items.iter();
    let item = around.find(|it| it.range().contains(&place.range().start))?;
    let types = item.field("types")?;
    let Value::List(entries) = &types.value else {
        return None;
    };

    let entry = format!("\"{id}\"");
    let (offset, inserted) = match entries.first() {
        Some(first) => insertion(text, first.range().start, &entry),
        None => (types.range().start + 1, entry),
    };
    let title = format!("Declare `{id}` in `{name}`");
    Some(Fix::new(title, place.path(), offset..offset, inserted))
}

/// The category that the uses name, or else one named after the type, unless its name is taken.
fn new_category(analysis: &Analysis, usage: &Usage, id: &Name) -> Option<String> {
    let is_free = |name: &String| {
        let mut symbols = analysis.symbols().symbols();
        !symbols.any(|it| it.kind == SymbolKind::Category && it.name == name.as_str())
    };

    match &usage.category {
        Some(category) => is_free(category).then(|| category.clone()),
        None => [id.to_string(), format!("{id}_facts")]
            .into_iter()
            .find(is_free),
    }
}

/// Where to put an item so that it comes before the one at `next`, and its text there.
fn insertion(text: &str, next: usize, item: &str) -> (usize, String) {
    let mut offset = text[..next].rfind('\n').map_or(0, |end| end + 1);
    let indent = &text[offset..next];
    if !indent.trim().is_empty() {
        return (next, format!("{item}, "));
    }

    // The comment above an item stays with it.
    for line in text[..offset].split_inclusive('\n').rev() {
        if !line.trim_start().starts_with("//") || line.contains("*/") {
            break;
        }
        offset -= line.len();
    }

    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    (offset, format!("{indent}{item},{line_end}"))
}
