//! The brackets and clauses of a condition or an effect that may be unfinished.

use cif_core::syntax::is_word_char;

use crate::assist::reading::{
    vocabulary::Vocabulary,
    words::{FOLDS, FUNCTIONS},
};

/// A bracket that is still open.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub name: &'a str,
    /// The text before its name.
    pub lead: &'a str,
    pub takes: Takes,
    pub commas: usize,
    pub has_colon: bool,
    pub has_if: bool,
}

/// What belongs between a pair of brackets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Takes {
    /// Members, at least to begin with.
    Places,
    /// Expressions.
    Numbers,
    /// New roles, and then conditions.
    Count,
    /// New roles, an expression, and perhaps `if` and conditions.
    Fold,
    /// One fact or event.
    Probe,
}

impl<'a> Call<'a> {
    /// The call whose bracket follows this text.
    fn after(before: &'a str, vocabulary: &Vocabulary) -> Self {
        let name = last_word(before);
        let takes = match name {
            // A quoted exchange takes members, as any type does.
            "" if before.ends_with('\'') => Takes::Places,
            "" => Takes::Numbers,
            "count" => Takes::Count,
            "times" => Takes::Probe,
            _ if vocabulary.declares(name) => Takes::Places,
            _ if FOLDS.contains(&name) => Takes::Fold,
            _ if FUNCTIONS.contains(&name) || name == "chance" => Takes::Numbers,
            _ => Takes::Places,
        };

        let lead = before.trim_end_matches(|c: char| is_word_char(c) || c == '.');
        Self {
            name,
            lead: lead.trim_end(),
            takes,
            commas: 0,
            has_colon: false,
            has_if: false,
        }
    }

    pub(super) fn wants_member(self) -> bool {
        match self.name {
            "knows" => self.commas < 1,
            "heard" | "tell" | "lie" => self.commas < 2,
            _ => self.takes == Takes::Places,
        }
    }

    /// Whether the roles that it runs over are still being listed.
    pub(super) fn wants_new_role(self) -> bool {
        matches!(self.takes, Takes::Count | Takes::Fold) && !self.has_colon
    }

    pub(super) fn wants_number(self) -> bool {
        match self.takes {
            Takes::Numbers => true,
            Takes::Fold => self.has_colon && !self.has_if,
            _ => false,
        }
    }
}

/// The innermost call that is open at the end of the text.
pub(super) fn open_call<'a>(text: &'a str, vocabulary: &Vocabulary) -> Option<Call<'a>> {
    scan(text, vocabulary, |_, _| {})
}

/// As [`open_call`], and on the way it visits the offset at which each argument starts.
pub(super) fn scan<'a>(
    text: &'a str,
    vocabulary: &Vocabulary,
    mut visit: impl FnMut(usize, Call<'a>),
) -> Option<Call<'a>> {
    let mut open: Vec<Call<'a>> = Vec::new();
    for (at, c) in text.char_indices() {
        match (c, open.last_mut()) {
            (',', Some(call)) => call.commas += 1,
            (':', Some(call)) => call.has_colon = true,
            ('i', Some(call)) if is_word_at(text, at, "if") => call.has_if = true,
            ('(', _) => open.push(Call::after(&text[..at], vocabulary)),
            (')', _) => {
                open.pop();
            }
            _ => {}
        }

        if matches!(c, '(' | ',')
            && let Some(&call) = open.last()
        {
            visit(at + 1, call);
        }
    }
    open.pop()
}

/// The condition or effect that the text ends in, less its closed brackets and what they hold.
pub(super) fn last_clause(text: &str) -> String {
    let follows_joint = |at: usize| matches!(last_word(&text[..at]), "and" | "then" | "if");

    let mut kept = Vec::new();
    let mut depth = 0_usize;
    for (at, c) in text.char_indices().rev() {
        match c {
            ')' => depth += 1,
            '(' if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            '(' | ':' | ',' => break,
            _ if c.is_whitespace() && follows_joint(at) => break,
            _ => kept.push(c),
        }
    }
    kept.into_iter().rev().collect()
}

pub(super) fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(is_word_char).len()..]
}

fn is_word_at(text: &str, at: usize, word: &str) -> bool {
    let after = text[at..].strip_prefix(word);
    after.is_some_and(|it| !it.starts_with(is_word_char)) && !text[..at].ends_with(is_word_char)
}
