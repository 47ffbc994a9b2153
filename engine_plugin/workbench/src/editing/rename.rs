//! Renames a type, need, group, named condition, quantity or storyline that was picked by its key.

use bevy_cif::cif::{Rulebook, Sources, SymbolId, SymbolKind, Symbols};
use cif_authoring::rename as renaming;

/// The new text of each file that changes. It fails rather than break the world.
pub(super) fn rename(
    sources: Sources,
    key: &str,
    places: usize,
    to: &str,
) -> Result<Vec<(String, String)>, String> {
    let book = Rulebook::compile(sources)
        .map_err(|_| "Fix the errors before renaming a type.".to_owned())?;
    let sources = book.sources();
    let (symbols, _) = Symbols::index(sources);

    let symbol = find(&book, &symbols, key, places)?;
    let edits = renaming::rename_with_note(sources, &symbols, symbol, to)
        .map_err(|error| format!("Nothing was renamed: {error}."))?;

    let renamed = renaming::apply(sources, &edits);
    let changed = renamed
        .iter()
        .filter(|&(path, _)| edits.iter().any(|edit| edit.path == path))
        .map(|(path, text)| (path.to_owned(), text.to_owned()))
        .collect();
    Ok(changed)
}

/// What `key` names. A group, a named condition, a quantity or a storyline has an id that no type shares.
fn find(book: &Rulebook, symbols: &Symbols, key: &str, places: usize) -> Result<SymbolId, String> {
    let named = symbols.symbols().find(|symbol| {
        matches!(
            symbol.kind,
            SymbolKind::Group
                | SymbolKind::Condition
                | SymbolKind::Quantity
                | SymbolKind::Storyline
        ) && symbol.name == key
    });
    if let Some(symbol) = named {
        return Ok(symbol.id);
    }

    let kind = book
        .fact_type(key, places)
        .map_err(|error| error.to_string())?;

    // The only type with no symbol of its own is a need's intensity.
    symbols
        .symbols()
        .find(|symbol| symbol.name == kind.id && symbol.category.as_ref() == Some(&kind.category))
        .map(|symbol| symbol.id)
        .ok_or_else(|| format!("`{key}` is named after its need. Rename that, and it follows."))
}
