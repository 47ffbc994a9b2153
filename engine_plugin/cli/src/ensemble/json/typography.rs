//! Undoes what a word processor does to JSON.

const CURLY_QUOTES: [char; 4] = ['“', '”', '„', '‟'];
pub(super) const DASHES: [char; 4] = ['–', '—', '−', '‑'];
/// A soft hyphen, and spaces of no width.
pub(super) const INVISIBLE: [char; 4] = ['\u{ad}', '\u{200b}', '\u{2060}', '\u{feff}'];

/// `text` with straight quotes round its strings and plain characters between them.
///
/// What the strings hold is the author's, and stays. One character becomes one, so that lines and
/// columns still point into the file.
pub(super) fn plain(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut rest = text.chars();
    while let Some(c) = rest.next() {
        if c == '"' || CURLY_QUOTES.contains(&c) {
            out.push('"');
            copy_string(&mut rest, &mut out);
        } else if DASHES.contains(&c) {
            out.push('-');
        } else if INVISIBLE.contains(&c) {
            out.push(' ');
        } else {
            out.push(c);
        }
    }
    out
}

/// Copies a string up to its closing quote. A line end stops it too, so that a stray quote in a
/// comment upsets no other line.
fn copy_string(rest: &mut std::str::Chars, out: &mut String) {
    let mut is_in_quotation = false;
    while let Some(c) = rest.next() {
        let is_curly = CURLY_QUOTES.contains(&c);
        let closes =
            is_curly && !is_in_quotation && rest.as_str().trim_start().starts_with(is_after_string);
        if c == '"' || closes {
            out.push('"');
            return;
        }

        out.push(c);
        match c {
            '\n' | '\r' => return,
            '\\' => out.extend(rest.next()),
            _ if is_curly => is_in_quotation = !is_in_quotation,
            _ => {}
        }
    }
}

/// Whether JSON can go on like this once a string has closed.
fn is_after_string(c: char) -> bool {
    matches!(c, ':' | ',' | ']' | '}' | '/') || INVISIBLE.contains(&c)
}
