//! The grammar of text with `{tags}` in it.

use std::ops::Range;

use super::{
    Parsed, Problem, Span, Text,
    condition::{Arg, Condition, Probe},
    lexer::{Tokens, Word},
};
use crate::{
    limits,
    rulebook::text::{Form, Pronoun},
};

pub(crate) enum Piece {
    Text(String),
    /// A role or member; or, with [`Form::Name`], perhaps a phrase or a named topic.
    Mention(Arg, Form),
    OneOf(Vec<Vec<Piece>>, Span),
    /// `else` is a branch with no conditions.
    If(Vec<(Vec<Condition>, Vec<Piece>)>, Span),
    Topic(Topic),
}

pub(crate) struct Topic {
    pub source: String,
    pub span: Span,
    pub kind: TopicKind,
}

pub(crate) enum TopicKind {
    Recall(Probe),
    Some(Vec<Word>, Vec<Condition>),
}

pub(crate) fn parse_template(text: &Text) -> Parsed<Vec<Piece>> {
    pieces(text, 0..text.value.len(), 0)
}

pub(crate) fn parse_topic(text: &Text, range: Range<usize>) -> Parsed<Topic> {
    let kind = Tokens::parse(text, range.clone(), |tokens| {
        if tokens.eat("recall") {
            tokens.probe().map(TopicKind::Recall)
        } else if tokens.eat("some") {
            Ok(TopicKind::Some(
                tokens.counted_roles()?,
                tokens.conjunction()?,
            ))
        } else {
            Err(tokens.expected("`recall` or `some`"))
        }
    })?;
    Ok(Topic {
        source: text.value[range.clone()].trim().to_owned(),
        span: text.span_of(range),
        kind,
    })
}

fn pieces(text: &Text, range: Range<usize>, depth: usize) -> Parsed<Vec<Piece>> {
    let (mut found, mut plain) = (Vec::new(), String::new());
    let mut at = range.start;
    while let Some(offset) = text.value[at..range.end].find(['{', '}']) {
        plain.push_str(&text.value[at..at + offset]);
        at += offset;
        let rest = &text.value[at..range.end];
        let error = |message: &str| Problem::error(text.span_of(at..at + 1), message);
        if depth == 0 && (rest.starts_with("{{") || rest.starts_with("}}")) {
            plain.push_str(&rest[..1]);
            at += 2;
        } else if rest.starts_with('}') {
            return Err(error("this `}` closes no tag").help("write `}}` for a brace"));
        } else if depth == limits::NESTING {
            return Err(error(&format!(
                "tags are nested more than {} deep",
                limits::NESTING
            )));
        } else {
            let end = find_outside(text, at + 1..range.end, b'}', [b'{', b'}']);
            let end = end
                .ok_or_else(|| error("this tag is never closed").help("write `{{` for a brace"))?;
            found.extend((!plain.is_empty()).then(|| Piece::Text(std::mem::take(&mut plain))));
            found.push(tag(text, at + 1..end, depth + 1)?);
            at = end + 1;
        }
    }
    plain.push_str(&text.value[at..range.end]);
    found.extend((!plain.is_empty()).then_some(Piece::Text(plain)));
    Ok(found)
}

/// The first `wanted` in `range` that is not between `brackets`.
fn find_outside(
    text: &Text,
    mut range: Range<usize>,
    wanted: u8,
    brackets: [u8; 2],
) -> Option<usize> {
    let mut depth = 0;
    range.find(|&at| {
        let byte = text.value.as_bytes()[at];
        let found = byte == wanted && depth == 0;
        depth += i32::from(byte == brackets[0]) - i32::from(byte == brackets[1]);
        found
    })
}

fn tag(text: &Text, range: Range<usize>, depth: usize) -> Parsed<Piece> {
    let span = text.span_of(range.clone());
    let body = &text.value[range.clone()];
    let mut options = Vec::new();
    let mut start = range.start;
    while let Some(bar) = find_outside(text, start..range.end, b'|', [b'{', b'}']) {
        options.push(start..bar);
        start = bar + 1;
    }
    options.push(start..range.end);
    let branches_off = |option: &Range<usize>| {
        ["else:", "elif "]
            .iter()
            .any(|word| text.value[option.clone()].trim_start().starts_with(word))
    };
    if (body.starts_with("if ") && body.contains([':', '('])) || options.iter().any(branches_off) {
        let last = options.len() - 1;
        let branches = options
            .into_iter()
            .enumerate()
            .map(|(n, option)| branch(text, option, depth, n, n == last));
        Ok(Piece::If(branches.collect::<Parsed<_>>()?, span))
    } else if options.len() > 1 {
        Ok(Piece::OneOf(
            options
                .into_iter()
                .map(|option| pieces(text, option, depth))
                .collect::<Parsed<_>>()?,
            span,
        ))
    } else if body.trim().contains(' ') && body.contains('(') {
        parse_topic(text, range).map(Piece::Topic)
    } else {
        mention(text, range)
    }
}

fn branch(
    text: &Text,
    range: Range<usize>,
    depth: usize,
    number: usize,
    last: bool,
) -> Parsed<(Vec<Condition>, Vec<Piece>)> {
    let colon = find_outside(text, range.clone(), b':', [b'(', b')']).ok_or_else(|| {
        Problem::error(
            text.span_of(range.clone()),
            "a branch opens with `if …:`, `elif …:` or `else:`",
        )
    })?;
    let when = Tokens::parse(text, range.start..colon, |tokens| {
        if last && number > 0 && tokens.eat("else") {
            return Ok(Vec::new());
        }
        tokens.expect(if number == 0 { "if" } else { "elif" })?;
        tokens.conjunction()
    })?;
    let space = usize::from(text.value[colon + 1..range.end].starts_with(' '));
    Ok((when, pieces(text, colon + 1 + space..range.end, depth)?))
}

fn mention(text: &Text, range: Range<usize>) -> Parsed<Piece> {
    let body = &text.value[range.clone()];
    let (who, form) = if let Some((who, form)) = body.split_once(':') {
        (
            who,
            parse_form(
                &form.replace('’', "'"),
                text.span_of(range.end - form.len()..range.end),
            )?,
        )
    } else if let Some(who) = body.strip_suffix("'s").or_else(|| body.strip_suffix("’s")) {
        (who, Form::Possessive)
    } else {
        (body, Form::Name)
    };
    Ok(Piece::Mention(
        Tokens::parse(text, range.start..range.start + who.len(), Tokens::arg)?,
        form,
    ))
}

fn parse_form(form: &str, span: Span) -> Parsed<Form> {
    match form.split('/').collect::<Vec<&str>>()[..] {
        ["subject"] => Ok(Form::Subject),
        [word] => {
            let pronoun = Pronoun::ALL
                .into_iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
            let known = Pronoun::ALL
                .map(|(name, _)| name)
                .into_iter()
                .chain(["subject"]);
            let (_, pronoun) =
                pronoun.ok_or_else(|| Problem::unknown(span, "pronoun", word, known))?;
            Ok(Form::Pronoun {
                pronoun,
                capital: word.trim().starts_with('T'),
            })
        }
        [first, _]
            if ["he", "him", "his", "himself", "she", "her"]
                .contains(&first.to_lowercase().as_str()) =>
        {
            Err(
                Problem::error(span, "two forms make a verb, as in `is/are`")
                    .help("for a pronoun, write `they`, `them` or `their`"),
            )
        }
        [singular, plural] => Ok(Form::Verb([singular, plural].map(Into::into))),
        [he, she, they] => Ok(Form::Noun([he, she, they].map(Into::into))),
        _ => Err(Problem::error(
            span,
            "expected two forms of a verb or three of a noun",
        )),
    }
}
