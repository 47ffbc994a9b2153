//! What a command prints.

use std::iter;

/// Pieces of text, to be printed one after another. The last ends without a line break.
pub type Reply<'a> = Box<dyn Iterator<Item = String> + 'a>;

/// A reply that is already worded.
pub(super) fn whole<'a>(text: &str) -> Reply<'a> {
    let text = if text.is_empty() { "nothing" } else { text };
    Box::new(iter::once(text.trim_end().to_owned()))
}

/// A reply whose lines are each worded only when they are asked for.
pub(super) fn listing<'a>(lines: impl Iterator<Item = String> + 'a) -> Reply<'a> {
    let mut lines = lines.peekable();
    if lines.peek().is_none() {
        return whole("");
    }
    Box::new(iter::from_fn(move || {
        let line = lines.next()?;
        Some(match lines.peek() {
            Some(_) => line + "\n",
            None => line.trim_end().to_owned(),
        })
    }))
}
