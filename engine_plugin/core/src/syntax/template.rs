//! The grammar of text with `{tags}` in it.
//!
//! The parser passes byte ranges of the one string down, and never copies of its parts, so that a
//! mistake at any depth can be placed in the file.

mod agreement;

use std::{mem, ops::Range};

pub(crate) use self::agreement::{Arm, Subject};
use crate::{
    diagnostic::{Parsed, Problem},
    limits,
    span::Span,
    syntax::{
        condition::{Arg, Condition, Emission, Probe, Quantity},
        lexer::{Tokens, Word},
        mention::{Form, Pronoun},
        node::Text,
    },
};

/// A run of plain text, or one tag.
pub(crate) enum Piece {
    Text(String),
    /// A role or member; or, with [`Form::Name`], perhaps a phrase or a named topic.
    Mention(Arg, Form),
    /// `{a|b}`.
    OneOf(Vec<Vec<Piece>>, Span),
    /// `{if …: a|elif …: b|else: c}`, where `else` is a branch with no conditions.
    If(Vec<Branch>, Span),
    Topic(Topic),
    /// `{= price(gift) * 2}`.
    Number(Amount),
    /// `{!shrug}`.
    Cue(Emission),
    /// `{^}`: what follows has a capital.
    Capital,
    /// `{r: f=prête|prêt}` or `{= coins(i): one=coin|coins}`.
    Agreement(Subject, Vec<Arm<Vec<Piece>>>, Span),
}

impl Piece {
    /// Those among which a tag picks.
    pub(crate) fn wordings(&self) -> Vec<&[Self]> {
        match self {
            Self::OneOf(options, _) => options.iter().map(Vec::as_slice).collect(),
            Self::If(branches, _) => branches.iter().map(|branch| &branch.then[..]).collect(),
            Self::Agreement(_, arms, _) => arms.iter().map(|arm| &arm.then[..]).collect(),
            _ => Vec::new(),
        }
    }
}

/// One branch of an `if` tag.
pub(crate) struct Branch {
    /// Its keyword and conditions, as they were written.
    pub source: String,
    pub when: Vec<Condition>,
    pub then: Vec<Piece>,
}

/// An expression in a tag.
pub(crate) struct Amount {
    /// As it was written.
    pub source: String,
    pub quantity: Quantity,
    pub span: Span,
}

/// Which tags a text may have, beyond those of every language.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Dialect {
    /// English forms. What looks like an agreement is a choice of words, as in a world that names no language.
    #[default]
    Plain,
    /// English forms, and agreements.
    English,
    /// The forms that a `Language` declares, and agreements.
    Declared,
}

/// Where a stretch of text stands.
#[derive(Clone, Copy)]
struct Level {
    dialect: Dialect,
    /// How many tags it lies inside.
    depth: usize,
}

impl Level {
    fn inner(self) -> Self {
        Self {
            depth: self.depth + 1,
            ..self
        }
    }
}

/// Something for a line to talk about, which is looked for when the scene plays.
pub(crate) struct Topic {
    /// As it was written.
    pub source: String,
    pub span: Span,
    pub kind: TopicKind,
}

/// What a [`Topic`] looks for.
pub(crate) enum TopicKind {
    /// `recall …`: a happening.
    Recall(Probe),
    /// `some x: …`: a member.
    Some(Vec<Word>, Vec<Condition>),
}

/// Parses the whole of `text`.
pub(crate) fn parse_template(text: &Text, dialect: Dialect) -> Parsed<Vec<Piece>> {
    pieces(text, 0..text.value.len(), Level { dialect, depth: 0 })
}

/// Some pieces and all those inside them, each before its own.
pub(crate) fn flattened(pieces: &[Piece]) -> Vec<&Piece> {
    let mut all = Vec::new();
    for piece in pieces {
        all.push(piece);
        all.extend(piece.wordings().into_iter().flat_map(flattened));
    }
    all
}

/// Parses `range` of `text` as a topic, without braces.
pub(crate) fn parse_topic(text: &Text, range: Range<usize>) -> Parsed<Topic> {
    let kind = Tokens::parse(text, range.clone(), |tokens| {
        if tokens.eat("recall") {
            tokens.probe().map(TopicKind::Recall)
        } else if tokens.eat("some") {
            let roles = tokens.counted_roles()?;
            let when = tokens.conjunction()?;
            Ok(TopicKind::Some(roles, when))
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

const BRACES: [u8; 2] = *b"{}";
const PARENTHESES: [u8; 2] = *b"()";

/// Splits `range` into plain text and tags.
fn pieces(text: &Text, range: Range<usize>, level: Level) -> Parsed<Vec<Piece>> {
    let mut found = Vec::new();
    let mut plain = String::new();
    let mut at = range.start;
    while let Some(offset) = text.value[at..range.end].find(['{', '}']) {
        plain.push_str(&text.value[at..at + offset]);
        at += offset;

        // Only outside tags is a doubled brace a plain one: inside, `}}` closes two tags.
        let rest = &text.value[at..range.end];
        if level.depth == 0 && (rest.starts_with("{{") || rest.starts_with("}}")) {
            plain.push_str(&rest[..1]);
            at += 2;
            continue;
        }

        let end = end_of_tag(text, at..range.end, level)?;
        if !plain.is_empty() {
            found.push(Piece::Text(mem::take(&mut plain)));
        }
        found.push(tag(text, at + 1..end, level.inner())?);
        at = end + 1;
    }

    plain.push_str(&text.value[at..range.end]);
    if !plain.is_empty() {
        found.push(Piece::Text(plain));
    }
    Ok(found)
}

/// The offset of the `}` that matches the brace at the start of `range`.
fn end_of_tag(text: &Text, range: Range<usize>, level: Level) -> Parsed<usize> {
    let brace = text.span_of(range.start..range.start + 1);
    if text.value[range.clone()].starts_with('}') {
        let problem = Problem::error(brace, "this `}` closes no tag");
        let help = match text.value[..range.start].contains("{{") {
            true => "`{{` is a plain brace; to open a choice with a tag, write `{ {r}, hi|Hi}`",
            false => "write `}}` for a brace",
        };
        return Err(problem.help(help));
    }
    if level.depth == limits::NESTING {
        let message = format!("tags are nested more than {} deep", limits::NESTING);
        return Err(Problem::error(brace, message));
    }

    find_outside(text, range.start + 1..range.end, b'}', BRACES).ok_or_else(|| {
        Problem::error(brace, "this tag is never closed").help("write `{{` for a brace")
    })
}

/// The first `wanted` in `range` that is not between `open` and `close`.
fn find_outside(
    text: &Text,
    range: Range<usize>,
    wanted: u8,
    [open, close]: [u8; 2],
) -> Option<usize> {
    let mut depth = 0;
    for (offset, &byte) in text.value.as_bytes()[range.clone()].iter().enumerate() {
        if byte == wanted && depth == 0 {
            return Some(range.start + offset);
        }
        if byte == open {
            depth += 1;
        } else if byte == close {
            depth -= 1;
        }
    }
    None
}

/// Parses what lies between a tag's braces. Its shape tells which kind of tag it is.
fn tag(text: &Text, range: Range<usize>, level: Level) -> Parsed<Piece> {
    let span = text.span_of(range.clone());
    let body = &text.value[range.clone()];
    let options = split_at_bars(text, range.clone());
    if level.dialect != Dialect::Plain && body == "^" {
        return Ok(Piece::Capital);
    }
    if level.dialect != Dialect::Plain
        && let Some(agreement) = agreement::parse(text, &options, span, level)
    {
        return agreement;
    }

    // `{if you like|maybe}` is only a choice of words: a condition has a colon or a bracket.
    let opens_with_if = body.starts_with("if ") && body.contains([':', '(']);
    let has_later_branch = options.iter().any(|option| {
        let option = text.value[option.clone()].trim_start();
        option.starts_with("else:") || option.starts_with("elif ")
    });
    if opens_with_if || has_later_branch {
        let last = options.len() - 1;
        let mut branches = Vec::new();
        for (position, option) in options.into_iter().enumerate() {
            branches.push(branch(text, option, level, position, last)?);
        }
        return Ok(Piece::If(branches, span));
    }

    if options.len() > 1 {
        let mut alternatives = Vec::new();
        for option in options {
            alternatives.push(pieces(text, option, level)?);
        }
        return Ok(Piece::OneOf(alternatives, span));
    }

    let after_mark = range.start + 1..range.end;
    if body.starts_with('=') {
        return amount(text, after_mark, span).map(Piece::Number);
    }
    if body.starts_with('!') {
        return Tokens::parse(text, after_mark, Tokens::emission).map(Piece::Cue);
    }
    let opening = body.split('(').next().unwrap_or_default();
    if body.contains('(') && !opening.trim().contains(' ') && !opening.contains(':') {
        let problem = Problem::error(span, "this is no kind of tag");
        return Err(problem.help(format!(
            "for a number, write `{{= {0}}}`; for a cue, `{{!{0}}}`",
            body.trim()
        )));
    }

    if body.trim().contains(' ') && body.contains('(') {
        return parse_topic(text, range).map(Piece::Topic);
    }
    mention(text, range, level.dialect)
}

fn amount(text: &Text, range: Range<usize>, span: Span) -> Parsed<Amount> {
    Ok(Amount {
        source: text.value[range.clone()].trim().to_owned(),
        quantity: Tokens::parse(text, range, Tokens::expression)?,
        span,
    })
}

/// The parts of `range` between those bars that belong to no inner tag. There is at least one.
fn split_at_bars(text: &Text, range: Range<usize>) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = range.start;
    while let Some(bar) = find_outside(text, start..range.end, b'|', BRACES) {
        parts.push(start..bar);
        start = bar + 1;
    }
    parts.push(start..range.end);
    parts
}

/// Parses the branch at `position` in a tag whose final branch is at `last`.
fn branch(
    text: &Text,
    range: Range<usize>,
    level: Level,
    position: usize,
    last: usize,
) -> Parsed<Branch> {
    let Some(colon) = find_outside(text, range.clone(), b':', PARENTHESES) else {
        let message = "a branch opens with `if …:`, `elif …:` or `else:`";
        return Err(Problem::error(text.span_of(range), message));
    };

    let when = Tokens::parse(text, range.start..colon, |tokens| {
        if position == last && position > 0 && tokens.eat("else") {
            return Ok(Vec::new());
        }
        tokens.expect(if position == 0 { "if" } else { "elif" })?;
        tokens.conjunction()
    })?;

    // One space after the colon is layout, and any more are text.
    let mut start = colon + 1;
    if text.value[start..range.end].starts_with(' ') {
        start += 1;
    }
    Ok(Branch {
        source: text.value[range.start..colon].trim().to_owned(),
        when,
        then: pieces(text, start..range.end, level)?,
    })
}

/// Parses `who`, `who's` or `who:form`.
fn mention(text: &Text, range: Range<usize>, dialect: Dialect) -> Parsed<Piece> {
    let body = &text.value[range.clone()];
    let (who, form) = if let Some((who, form)) = body.split_once(':') {
        let span = text.span_of(range.end - form.len()..range.end);
        match (dialect, form.trim()) {
            (Dialect::English | Dialect::Declared, "omit") => (who, Form::Omitted),
            (Dialect::Declared, name) => (who, Form::Declared(name.into(), span)),
            _ => (who, parse_form(&form.replace('’', "'"), span)?),
        }
    } else if let Some(who) = body.strip_suffix("'s") {
        (who, Form::Possessive('\''))
    } else if let Some(who) = body.strip_suffix("’s") {
        (who, Form::Possessive('’'))
    } else {
        (body, Form::Name)
    };

    let arg = Tokens::parse(text, range.start..range.start + who.len(), Tokens::arg)?;
    Ok(Piece::Mention(arg, form))
}

/// Parses what follows a mention's colon: one word is a pronoun, two a verb and three a noun.
fn parse_form(form: &str, span: Span) -> Parsed<Form> {
    const GENDERED: [&str; 6] = ["he", "him", "his", "himself", "she", "her"];

    let words: Vec<&str> = form.split('/').collect();
    match words[..] {
        ["subject"] => Ok(Form::Subject),
        ["a" | "an"] => Ok(Form::Indefinite),
        [word] => parse_pronoun(word, span),
        [first, _] if GENDERED.contains(&first.to_lowercase().as_str()) => {
            let problem = Problem::error(span, "two forms make a verb, as in `is/are`");
            Err(problem.help("for a pronoun, write `they`, `them` or `their`"))
        }
        [singular, plural] => Ok(Form::Verb([singular, plural].map(Into::into))),
        [he, she, they] => Ok(Form::Noun([he, she, they].map(Into::into))),
        _ => Err(Problem::error(
            span,
            "expected two forms of a verb or three of a noun",
        )),
    }
}

fn parse_pronoun(word: &str, span: Span) -> Parsed<Form> {
    let trimmed = word.trim();
    for (name, pronoun) in Pronoun::ALL {
        if name.eq_ignore_ascii_case(trimmed) {
            let capital = trimmed.starts_with('T');
            return Ok(Form::Pronoun { pronoun, capital });
        }
    }

    let pronouns = Pronoun::ALL.map(|(name, _)| name);
    let known = pronouns.into_iter().chain(["subject", "a"]);
    Err(Problem::unknown(span, "pronoun", word, known))
}
