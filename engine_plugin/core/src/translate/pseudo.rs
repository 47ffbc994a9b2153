//! A language that is made from the source's own words: "[Héllö, Märtä. ~~~~]".
//!
//! Plain words on screen have gone round the catalogues, and a missing bracket shows a text that is cut short.
//! It keeps to Latin-1, which any font has.

use std::sync::Arc;

use super::{
    PSEUDO,
    catalogue::add_template,
    tags::source_pieces,
    texts::{self, Usage},
};
use crate::{
    rulebook::{
        Book,
        grammar::Noun,
        locale::{Locale, TextKind},
    },
    span::Span,
    syntax::template::Piece,
};

const VOWELS: &str = "aeiouAEIOU";
const ACCENTED: [char; 10] = ['ä', 'é', 'ï', 'ö', 'ü', 'Ä', 'É', 'Ï', 'Ö', 'Ü'];

pub(super) fn locale(book: &Book, source: Option<Arc<Locale>>) -> Locale {
    let mut locale = Locale::new(PSEUDO.into(), book.language.clone(), source.clone());
    let mut texts = texts::list(book);
    // What a world's own catalogue gives stays as it is there, so that its grammar holds.
    if let Some(source) = source {
        texts.retain(|text| !text.is_needed_in_source());
        locale.names.clone_from(&source.names);
    }

    for text in &texts {
        match &text.usage {
            Usage::Name(profile) => {
                let noun = Noun {
                    name: accented(&text.source).into(),
                    ..Noun::default()
                };
                locale.add_noun(profile, noun);
            }
            Usage::Plain => {
                let words = format!(
                    "[{}{}",
                    accented(&text.source),
                    ending(text.source.chars().count())
                );
                locale.add_plain(text.kind, &text.source, &words);
            }
            _ => {
                let mut pieces = source_pieces(book, text);
                accent(&mut pieces);
                // Any other may stand inside a sentence.
                if matches!(text.kind, TextKind::Line | TextKind::Why | TextKind::Choice) {
                    pieces.push(Piece::Text(ending(length(&pieces))));
                    pieces.insert(0, Piece::Text("[".to_owned()));
                }
                let added = add_template(book, &mut locale, text, pieces, Span::default());
                debug_assert!(added.is_ok(), "a text should have its own tags");
            }
        }
    }
    locale
}

fn accent(pieces: &mut [Piece]) {
    for piece in pieces {
        match piece {
            Piece::Text(words) => *words = accented(words),
            Piece::OneOf(options, _) => options.iter_mut().for_each(|option| accent(option)),
            Piece::If(branches, _) => branches
                .iter_mut()
                .for_each(|branch| accent(&mut branch.then)),
            Piece::Agreement(_, arms, _) => arms.iter_mut().for_each(|arm| accent(&mut arm.then)),
            _ => {}
        }
    }
}

fn accented(words: &str) -> String {
    words
        .chars()
        .map(|letter| VOWELS.find(letter).map_or(letter, |at| ACCENTED[at]))
        .collect()
}

/// Roughly how many letters some pieces give at most.
fn length(pieces: &[Piece]) -> usize {
    const OF_A_NAME: usize = 8;
    let own = |piece: &Piece| match piece {
        Piece::Text(words) => words.chars().count(),
        Piece::OneOf(options, _) => options.iter().map(|it| length(it)).max().unwrap_or(0),
        Piece::If(branches, _) => branches
            .iter()
            .map(|it| length(&it.then))
            .max()
            .unwrap_or(0),
        Piece::Cue(_) => 0,
        _ => OF_A_NAME,
    };
    pieces.iter().map(own).sum()
}

/// Padding that makes a text a third longer, as a translation may be, and can wrap as words do.
fn ending(length: usize) -> String {
    " ~~~~"
        .chars()
        .cycle()
        .take((length / 3).max(2))
        .collect::<String>()
        .trim_end()
        .to_owned()
        + "]"
}
