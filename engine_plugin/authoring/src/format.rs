//! Lays a world's files out.
//!
//! An author's line breaks carry meaning, so a file is not printed anew from its tree. It is cut
//! into tokens that remember the breaks before them, and only blanks and commas ever change:
//!
//! 1. `scan` cuts the text into tokens, guided by the core's parser.
//! 2. `tidy` puts commas in their places, and settles which of the author's breaks stay.
//! 3. `print` indents each line, and asks `wrap` to break those that are too long.
//! 4. `meaning` checks that the result parses to the same tree.

mod meaning;
mod print;
mod scan;
mod tidy;
mod token;
mod wrap;

use cif_core::{Diagnostics, Sources, limits, syntax::parse};

/// The text of one file, laid out as the shipped worlds are. `path` is for error messages.
///
/// Comments, literals, line ends and any byte-order mark are kept, as are the author's line breaks
/// between entries. Formatting the result again changes nothing. The file need not belong to a
/// world that compiles.
///
/// ```
/// let text = cif_authoring::format_file("cast.ron", r#"[Character( id:"ada" )]"#)?;
/// assert_eq!(text, "[\n    Character(id: \"ada\"),\n]\n");
/// # Ok::<(), cif_authoring::FormatError>(())
/// ```
pub fn format_file(path: &str, text: &str) -> Result<String, FormatError> {
    // Translators' tools have a layout of their own.
    if Sources::is_catalogue(path) {
        return Ok(text.to_owned());
    }

    let body = text.trim_start_matches('\u{feff}');
    let mark = &text[..text.len() - body.len()];
    if text.len() > limits::FILE_BYTES {
        return Err(FormatError::TooLarge);
    }

    let items = parse(path, body).map_err(FormatError::Syntax)?;
    let scanned = scan::scan(body, &items);
    let tokens = tidy::tidy(scanned.tokens);
    let room = limits::FILE_BYTES - mark.len();
    let printed = print::print(tokens, scanned.line_end, room).ok_or(FormatError::TooLarge)?;

    match parse(path, &printed) {
        Ok(reread) if meaning::is_same(&items, &reread) => Ok(format!("{mark}{printed}")),
        _ => Err(FormatError::ChangesMeaning),
    }
}

/// Why a file has to be left as it is.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// It has syntax errors.
    #[error("{0}")]
    Syntax(Diagnostics),
    /// Laid out, it would be too large for a world to load.
    #[error("it would be larger than {} MB", limits::FILE_BYTES >> 20)]
    TooLarge,
    /// The result would not parse to the same tree, which is a fault of the formatter.
    #[error("formatting would change its meaning, which is a bug in the formatter")]
    ChangesMeaning,
}
