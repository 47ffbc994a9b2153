//! Checks the tags of a translation against its language and its source.

use super::texts::{Text, Usage};
use crate::{
    compile::{agreement, scenes::misplaced_in_wording},
    diagnostic::Problem,
    name::Name,
    rulebook::{Book, grammar::Language, locale::TextKind},
    span::Span,
    syntax::{
        self,
        condition::Arg,
        mention::Form,
        template::{Dialect, Piece, Subject, flattened, parse_template},
    },
    wording::english::messages::{MEMBERS, NUMBERS},
};

/// What is wrong with a translation of any kind, as text.
pub(super) fn check_text(text: &Text, translation: &syntax::Text) -> Option<Problem> {
    let (source, words) = (text.source.as_str(), translation.as_str());
    let breaks = |text: &str| (text.starts_with('\n'), text.ends_with('\n'));
    let mistake = if words.trim().is_empty() {
        "this is only blanks"
    } else if breaks(source) != breaks(words) {
        "this and its source must both begin, and both end, with a line break or without one"
    } else if matches!(text.usage, Usage::Plain) && words.contains('{') && !source.contains('{') {
        "this text takes no tags"
    } else {
        return None;
    };
    Some(Problem::error(translation.span, mistake))
}

/// What is wrong with a translation that was written at `span`. The names in a line are checked as it is bound.
pub(super) fn check(
    book: &Book,
    language: &Language,
    text: &Text,
    pieces: &[Piece],
    span: Span,
) -> Result<(), Vec<Problem>> {
    let is_count = |name: &Name| text.kind == TextKind::Engine && NUMBERS.contains(&name.as_str());
    let mut problems = agreement::check(language, pieces, is_count);
    if text.kind != TextKind::Line {
        problems.extend(check_names(book, text, pieces, span));
    }
    if let Usage::Line(script, _) = text.usage {
        let slips = |pieces: &[Piece]| {
            Vec::from_iter(
                flattened(pieces)
                    .into_iter()
                    .filter_map(|it| slip(it, &script.roles)),
            )
        };
        if slips(&source_pieces(book, text)).is_empty() {
            problems.extend(slips(pieces));
        }
    }
    if problems.is_empty() {
        Ok(())
    } else {
        Err(problems)
    }
}

/// The error for a choice of words that was surely meant as an agreement or an `if`.
fn slip(piece: &Piece, roles: &[Name]) -> Option<Problem> {
    let Piece::OneOf(options, span) = piece else {
        return None;
    };
    let is_garbled = |option: &Vec<Piece>| {
        let Some(Piece::Text(words)) = option.first() else {
            return false;
        };
        let head = words.split_once([':', '：']).map(|(head, _)| head.trim());
        let opens_tag = head.is_some_and(|head| {
            head.ends_with(')')
                || head.starts_with(['@', '='])
                || roles.iter().any(|role| role == head)
        });
        opens_tag || words.contains('=')
    };
    let problem = Problem::error(
        *span,
        "this is read as a choice of words, one of which would be said as it stands",
    );
    let help =
        "an agreement is `{r: f=…|…}`; in an `if`, only the words after each `:` are translated";
    options.iter().any(is_garbled).then(|| problem.help(help))
}

/// The pieces of a text's source. A phrase has no tags.
pub(super) fn source_pieces(book: &Book, text: &Text) -> Vec<Piece> {
    let dialect = match text.kind {
        TextKind::Phrase => return vec![Piece::Text(text.source.to_string())],
        TextKind::Engine => Dialect::English,
        _ => book.language.dialect,
    };
    parse_template(&text.source.as_str().into(), dialect).unwrap_or_default()
}

/// Whom a piece is about, if anyone.
pub(super) fn subject(piece: &Piece) -> Option<&Arg> {
    match piece {
        Piece::Mention(arg, _) | Piece::Agreement(Subject::Named(arg), ..) => Some(arg),
        _ => None,
    }
}

/// Whom a piece calls by name, which a translation must do too.
pub(super) fn named(piece: &Piece) -> Option<&Arg> {
    match piece {
        Piece::Mention(
            arg,
            Form::Name | Form::Subject | Form::Indefinite | Form::Possessive(_),
        ) => Some(arg),
        _ => None,
    }
}

/// An argument as it is written in a tag.
pub(super) fn written(arg: &Arg) -> String {
    match arg {
        Arg::Role(word) => word.name.to_string(),
        Arg::Member(word) => format!("@{}", word.name),
        Arg::Wildcard(_) => "_".to_owned(),
    }
}

pub(super) fn left_out(tag: &str, span: Span) -> Problem {
    Problem::error(
        span,
        format!("this leaves out `{{{tag}}}`, which its source has"),
    )
}

pub(super) fn name_left_out(name: &str, span: Span) -> Problem {
    left_out(name, span).help(format!(
        "if that is meant, write `{{{name}:omit}}` anywhere in it"
    ))
}

pub(super) fn unknown_member(book: &Book, id: &str, span: Span) -> Problem {
    Problem::unknown(
        span,
        "member of the cast",
        id,
        book.cast_index.keys().map(Name::as_str),
    )
}

fn check_names(book: &Book, text: &Text, pieces: &[Piece], span: Span) -> Vec<Problem> {
    let source = source_pieces(book, text);
    let source = flattened(&source);
    let mut known = Vec::from_iter(
        source
            .iter()
            .filter_map(|piece| subject(piece))
            .map(written),
    );
    if let Usage::Wording { roles, .. } = &text.usage {
        known.extend(roles.iter().map(Name::to_string));
    }
    known.sort();
    known.dedup();

    let pieces = flattened(pieces);
    let check_piece = |piece: &&Piece| match subject(piece) {
        None => misplaced_in_wording(piece),
        Some(Arg::Member(id)) => (!book.cast_index.contains_key(&id.name))
            .then(|| unknown_member(book, &id.name, id.span)),
        Some(arg) if !known.contains(&written(arg)) => Some(Problem::unknown(
            arg.span(),
            "role",
            &written(arg),
            known.iter().map(String::as_str),
        )),
        Some(arg) if text.kind == TextKind::Engine => misused_in_message(piece, arg),
        Some(_) => None,
    };
    let problems = Vec::from_iter(pieces.iter().filter_map(check_piece));
    if !problems.is_empty() {
        return problems;
    }

    let used = Vec::from_iter(
        pieces
            .iter()
            .filter_map(|piece| subject(piece))
            .map(written),
    );
    let needed = source.iter().filter_map(|piece| named(piece)).map(written);
    needed
        .filter(|name| !used.contains(name))
        .map(|name| name_left_out(&name, span))
        .collect()
}

/// Only members have forms, and only they and numbers can be agreed with.
fn misused_in_message(piece: &Piece, arg: &Arg) -> Option<Problem> {
    let name = written(arg);
    let is_sound = MEMBERS.contains(&name.as_str())
        || match piece {
            Piece::Mention(_, form) => matches!(form, Form::Name | Form::Omitted),
            _ => NUMBERS.contains(&name.as_str()),
        };
    (!is_sound).then(|| formless(arg))
}

pub(super) fn formless(arg: &Arg) -> Problem {
    let message = format!(
        "`{}` is no member, so it has no forms or features",
        written(arg)
    );
    Problem::error(arg.span(), message)
}
