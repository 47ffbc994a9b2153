//! Contracts or elides the two words that meet at the edge of a tag.

use crate::{
    name::Name,
    rulebook::{grammar::Joins, text::capitalised},
};

/// Makes "de " and "le marchand" into "du" and " marchand". Only the first word of a name is contracted, so
/// the pronoun in "de le voir" stays. `None` if nothing joins, and otherwise what is left of `next`.
pub(super) fn contract<'n>(joins: &Joins, text: &mut String, next: &'n str) -> Option<&'n str> {
    let (opening, _) = next.split_once(' ')?;
    let last = last_word(text.strip_suffix(' ')?);
    let word = last.to_lowercase();
    let [.., joined] = joins
        .contractions
        .iter()
        .find(|[first, second, _]| *first == *word && *second == opening)?;
    replace_from(text, text.len() - last.len() - 1, joined);
    Some(&next[opening.len()..])
}

/// Makes "de " and "Anne" into "d’" and "Anne". The space may be on either side.
pub(super) fn elide<'n>(joins: &Joins, text: &mut String, next: &'n str) -> Option<&'n str> {
    let before = text.trim_end_matches(' ');
    let after = next.trim_start_matches(' ');
    let is_spaced = before.len() < text.len() || after.len() < next.len();
    let letter = after.chars().next()?.to_lowercase().next()?;
    if !is_spaced || !joins.vowels.contains(letter) {
        return None;
    }

    let last = last_word(before);
    let elided = joins.elisions.get(last.to_lowercase().as_str())?;
    replace_from(text, before.len() - last.len(), elided);
    Some(after)
}

/// A hyphen is part of a word, so the "le" of "prends-le" is not elided.
fn last_word(text: &str) -> &str {
    text.rsplit(|c: char| !c.is_alphanumeric() && c != '-')
        .next()
        .unwrap_or_default()
}

/// Replaces the end of a text, and keeps any capital that it opens with.
fn replace_from(text: &mut String, start: usize, words: &Name) {
    let had_capital = text[start..].starts_with(char::is_uppercase);
    text.truncate(start);
    text.push_str(&if had_capital {
        capitalised(words)
    } else {
        words.to_string()
    });
}
