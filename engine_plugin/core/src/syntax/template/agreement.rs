//! The tag that picks its words by someone's person, gender or number, or by a count.

use std::ops::Range;

use super::{Amount, Level, PARENTHESES, Piece, amount, find_outside, pieces};
use crate::{
    diagnostic::{Parsed, Problem},
    name::{Name, is_word_char},
    span::Span,
    syntax::{condition::Arg, lexer::Tokens, node::Text},
};

/// What some words agree with.
pub(crate) enum Subject {
    Named(Arg),
    Amount(Amount),
}

/// The words for whatever has all of some features: `f pl=prêtes`.
#[derive(Clone, Debug)]
pub(crate) struct Arm<T> {
    /// With none, it fits everything.
    pub features: Vec<Name>,
    pub then: T,
    pub span: Span,
}

impl<T> Arm<T> {
    /// The same features, with other words.
    pub(crate) fn giving<U>(&self, then: U) -> Arm<U> {
        Arm {
            features: self.features.clone(),
            then,
            span: self.span,
        }
    }
}

impl Arm<Range<usize>> {
    /// Reads the features that open a stretch of text, and leaves the rest of it.
    pub(crate) fn at(text: &Text, range: Range<usize>) -> Self {
        let is_feature_list =
            |head: &str| head.chars().all(|c| is_word_char(c) || c.is_whitespace());
        let head = text.value[range.clone()]
            .split_once('=')
            .map(|(head, _)| head);
        let head = head.filter(|head| !head.trim().is_empty() && is_feature_list(head));
        Self {
            features: head
                .unwrap_or_default()
                .split_whitespace()
                .map(Name::from)
                .collect(),
            then: range.start + head.map_or(0, |head| head.len() + 1)..range.end,
            span: text
                .span_of(range.start..head.map_or(range.end, |head| range.start + head.len())),
        }
    }
}

/// Parses a tag that has been split at its bars. `None` unless it opens with `subject: feature=`.
pub(super) fn parse(
    text: &Text,
    options: &[Range<usize>],
    span: Span,
    level: Level,
) -> Option<Parsed<Piece>> {
    let first = options[0].clone();
    let colon = find_outside(text, first.clone(), b':', PARENTHESES)?;
    let head = text.value[first.start..colon].trim_end();
    let is_name = head
        .trim_start_matches([' ', '@'])
        .chars()
        .all(is_word_char);
    let opening = Arm::at(text, colon + 1..first.end);
    if opening.features.is_empty() || !is_name && !head.starts_with('=') {
        return None;
    }

    let others = options[1..]
        .iter()
        .map(|option| Arm::at(text, option.clone()));
    let arms = Vec::from_iter([opening].into_iter().chain(others));
    Some(agreement(text, first.start..colon, &arms, span, level))
}

fn agreement(
    text: &Text,
    head: Range<usize>,
    arms: &[Arm<Range<usize>>],
    span: Span,
    level: Level,
) -> Parsed<Piece> {
    let subject = if text.value[head.clone()].starts_with('=') {
        Subject::Amount(amount(text, head.start + 1..head.end, text.span_of(head))?)
    } else {
        Subject::Named(Tokens::parse(text, head, Tokens::arg)?)
    };

    if let Some(early) = arms[..arms.len() - 1]
        .iter()
        .find(|arm| arm.features.is_empty())
    {
        let message = "only the last words may go without features, as in `{r: f=prête|prêt}`";
        return Err(Problem::error(early.span, message));
    }
    let parsed = arms
        .iter()
        .map(|arm| Ok(arm.giving(pieces(text, arm.then.clone(), level)?)));
    Ok(Piece::Agreement(
        subject,
        parsed.collect::<Parsed<_>>()?,
        span,
    ))
}
