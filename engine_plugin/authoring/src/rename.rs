//! Renames something wherever a world names it, and nowhere else.
//!
//! Prose is left alone. But words that are made from a name follow it: those of a type with no
//! `says` or `title`, and of a member with no `name`. Saves hold names, and are not changed:
//! [`rename_with_note`] lets them load whole all the same.

mod note;

use std::ops::Range;

use cif_core::{
    Diagnostic, Name, Notation, Occurrence, Sources, Symbol, SymbolId, SymbolKind, Symbols,
    syntax::{is_reserved, is_word_char},
};

/// The edits that give a symbol a new name, in order of path and offset. `symbols` is the index of
/// these `sources`.
///
/// The edits are tried first, and refused unless the world then compiles with every name meaning
/// what it did.
pub fn rename(
    sources: &Sources,
    symbols: &Symbols,
    symbol: SymbolId,
    to: &str,
) -> Result<Vec<Replacement>, RenameError> {
    checked_edits(sources, symbols, symbol, to, Vec::new())
}

/// As [`rename`], and for a type, member or exchange it also lists the old name in the definition's
/// `formerly`, so that saves keep what they hold under it. A type with no `title`, or a member with
/// no `name`, is given the one that the old id made.
pub fn rename_with_note(
    sources: &Sources,
    symbols: &Symbols,
    id: SymbolId,
    to: &str,
) -> Result<Vec<Replacement>, RenameError> {
    let definition = symbols.definition(id).ok_or(RenameError::NotDefined)?;
    let note = note::edits(sources, definition, &Name::from(to));
    checked_edits(sources, symbols, id, to, note)
}

/// Adds the edits of a rename to some others, and tries them all together.
fn checked_edits(
    sources: &Sources,
    symbols: &Symbols,
    symbol: SymbolId,
    to: &str,
    mut edits: Vec<Replacement>,
) -> Result<Vec<Replacement>, RenameError> {
    let definition = symbols.definition(symbol).ok_or(RenameError::NotDefined)?;
    let to = Name::from(to);
    check_spelling(definition.symbol.kind, &to)?;
    if symbols
        .symbols()
        .any(|other| takes_name(other, &definition.symbol, &to))
    {
        return Err(RenameError::Taken(to));
    }

    let occurrences = symbols.occurrences_of(symbol);
    edits.extend(occurrences.map(|occurrence| replacement(occurrence, &to)));
    edits.sort_by(|a, b| (&a.path, a.range.start).cmp(&(&b.path, b.range.start)));

    check_result(sources, symbols, &edits, &to)?;
    Ok(edits)
}

/// The sources with the edits of one [`rename`] made.
///
/// # Panics
///
/// If the edits were found in other sources, and don't fit these.
pub fn apply(sources: &Sources, edits: &[Replacement]) -> Sources {
    let mut edited = sources.clone();
    for (path, text) in sources.iter() {
        let own: Vec<&Replacement> = edits.iter().filter(|edit| edit.path == path).collect();
        if own.is_empty() {
            continue;
        }

        // From the end, so that each leaves the offsets of the rest as they were.
        let mut text = text.to_owned();
        for edit in own.into_iter().rev() {
            text.replace_range(edit.range.clone(), &edit.text);
        }
        edited.insert(path, text);
    }
    edited
}

/// New text for a stretch of one file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replacement {
    /// The file's path inside the world's folder.
    pub path: String,
    /// Byte offsets into its decoded text, before any edit.
    pub range: Range<usize>,
    /// What goes there.
    pub text: String,
}

/// Why nothing was renamed.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenameError {
    /// It is a role such as `i`, whose name is the language's.
    #[error("the world doesn't define this name, so it can't be changed")]
    NotDefined,
    /// The new name has to be an id, and is not.
    #[error("`{0}` can't be an id, which takes only letters, digits and `_`")]
    NotAnId(Name),
    /// The new name is blank, or would need escapes.
    #[error("`{0}` can't be a name: use one line, with no `\"`, `\\` or space at either end")]
    NotAName(Name),
    /// The language keeps the new name for itself.
    #[error("`{0}` is a word of the language; choose another id")]
    Reserved(Name),
    /// The new name already means something where it would stand.
    #[error("the name `{0}` is already taken")]
    Taken(Name),
    /// The world has errors, which may hide some uses.
    #[error("fix the world's errors before renaming")]
    HasErrors,
    /// The world would have this error, whose place is in the edited text.
    #[error("the new name would break {}: {}", .0.place, .0.message)]
    Breaks(Box<Diagnostic>),
}

fn check_spelling(kind: SymbolKind, to: &Name) -> Result<(), RenameError> {
    let takes_any_text = matches!(
        kind,
        SymbolKind::Exchange
            | SymbolKind::Branch
            | SymbolKind::Outcome
            | SymbolKind::Tag
            | SymbolKind::Conversation
            | SymbolKind::Beat
    );

    if takes_any_text {
        // An escape would be wrong in a raw string.
        let needs_escapes = to.contains(|c: char| c == '"' || c == '\\' || c.is_control());
        if to.is_empty() || needs_escapes || to.trim() != to.as_str() {
            return Err(RenameError::NotAName(to.clone()));
        }
    } else if !is_word(to) || to.as_str() == "_" {
        return Err(RenameError::NotAnId(to.clone()));
    } else if is_written_like_a_fact(kind) && is_reserved(to) {
        return Err(RenameError::Reserved(to.clone()));
    }
    Ok(())
}

/// Whether `other` keeps a symbol from having this name. Only trying can tell for those that have a
/// scope of their own.
fn takes_name(other: &Symbol, symbol: &Symbol, to: &Name) -> bool {
    let is_rival = match symbol.kind {
        SymbolKind::Role
        | SymbolKind::Outcome
        | SymbolKind::Beat
        | SymbolKind::Goal
        | SymbolKind::Stage => other.id == symbol.id,
        kind if is_written_like_a_fact(kind) => is_written_like_a_fact(other.kind),
        kind => other.kind == kind,
    };
    let is_its_intensity = other.category.as_deref() == Some("need")
        && to.strip_suffix("_intensity") == Some(other.name.as_str());

    is_rival && (other.name == *to || is_its_intensity)
}

fn is_written_like_a_fact(kind: SymbolKind) -> bool {
    matches!(
        kind,
        SymbolKind::Type
            | SymbolKind::Group
            | SymbolKind::Condition
            | SymbolKind::Quantity
            | SymbolKind::Storyline
    )
}

/// Whether a condition reads this as one word, and not as a number.
fn is_word(name: &str) -> bool {
    name.chars().all(is_word_char) && !name.chars().all(|c| c.is_ascii_digit())
}

fn replacement(occurrence: &Occurrence, to: &str) -> Replacement {
    let text = if occurrence.notation == Notation::Word && !is_word(to) {
        format!("'{to}'")
    } else {
        to.to_owned()
    };

    Replacement {
        path: occurrence.place.path().to_owned(),
        range: occurrence.place.range(),
        text,
    }
}

/// Indexes the edited world. Symbols are numbered in order of first occurrence, so the numbers stay
/// the same unless the new name has captured another's uses, or lost its own.
fn check_result(
    sources: &Sources,
    before: &Symbols,
    edits: &[Replacement],
    to: &Name,
) -> Result<(), RenameError> {
    let (after, diagnostics) = Symbols::index(&apply(sources, edits));

    if diagnostics.has_errors() {
        let (_, earlier) = Symbols::index(sources);
        if earlier.has_errors() {
            return Err(RenameError::HasErrors);
        }
        // Errors come before warnings.
        return Err(RenameError::Breaks(Box::new(diagnostics[0].clone())));
    }

    let old = before.occurrences().iter().map(|it| it.symbol.id);
    let new = after.occurrences().iter().map(|it| it.symbol.id);
    if old.eq(new) {
        Ok(())
    } else {
        Err(RenameError::Taken(to.clone()))
    }
}
