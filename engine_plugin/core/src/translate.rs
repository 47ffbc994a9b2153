//! Turns a world's catalogues into locales.
//!
//! A translation only ever borrows the conditions, topics and numbers that were compiled for its source, and
//! so it can't change a story. Nor can it stop a world from loading: a mistake in it is a warning, and the
//! source is used in its place.

pub(crate) mod catalogue;
mod lines;
mod names;
mod pseudo;
pub(crate) mod recording;
mod tags;
mod texts;
pub(crate) mod update;

use std::sync::{Arc, OnceLock};

use self::catalogue::Catalogue;
use crate::{
    diagnostic::{Problem, Severity},
    error::Error,
    name::Name,
    rulebook::{Book, grammar::Language, locale::Locale},
    syntax::template::Dialect,
};

/// The id of the language that is made from the source's own words.
pub(crate) const PSEUDO: &str = "pseudo";

/// A language that a world can be read in, and how much of it is translated.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LocaleInfo {
    /// Its tag, such as `fr` or `pt-BR`.
    pub id: Name,
    /// What it calls itself, for a menu.
    pub name: Name,
    /// How many texts there are to translate. The world's own language has few or none.
    pub texts: usize,
    /// How many of them have a sound translation.
    pub translated: usize,
    /// How many have one that awaits review, and is not used.
    pub stale: usize,
}

/// Every language of one world, its own first.
pub(crate) struct Locales {
    pub infos: Vec<LocaleInfo>,
    /// In the same order. A world's own English needs none.
    locales: Vec<Option<Arc<Locale>>>,
    /// Made when it is first asked for.
    pseudo: OnceLock<Arc<Locale>>,
}

impl Locales {
    /// Reads a world's catalogues, and warns of what is wrong with them.
    pub(crate) fn of(book: &Book) -> (Self, Vec<Problem>) {
        let mut problems = Vec::new();
        let mut catalogues = Catalogue::all(book, &mut problems);
        let is_english = book.language.dialect != Dialect::Declared;
        let texts = if catalogues.is_empty() && is_english {
            Vec::new()
        } else {
            texts::list(book)
        };

        problems.extend(
            catalogues
                .iter()
                .filter_map(|it| it.check_grammar(book, &catalogues)),
        );

        let own = catalogues.iter().position(|it| it.id == book.language.id);
        let own = own.map_or_else(
            || Catalogue::empty(book.language.id.clone()),
            |at| catalogues.remove(at),
        );
        let (locale, info) = own.compile(book, &texts, None, None, &mut problems);
        let source = (!is_english || !locale.is_empty()).then(|| Arc::new(locale));

        let mut all = Self {
            infos: vec![info],
            locales: vec![source.clone()],
            pseudo: OnceLock::new(),
        };
        for catalogue in &catalogues {
            let wider = catalogues
                .iter()
                .find(|it| it.id != catalogue.id && it.id == catalogue.id.language.into());
            let (locale, info) =
                catalogue.compile(book, &texts, wider, source.clone(), &mut problems);
            all.infos.push(info);
            all.locales.push(Some(Arc::new(locale)));
        }
        for problem in &mut problems {
            problem.severity = Severity::Warning;
        }
        (all, problems)
    }

    /// That of the language which the world is written in.
    pub(crate) fn source(&self) -> Option<Arc<Locale>> {
        self.locales[0].clone()
    }

    /// The locale with a tag, or else that of the language which it is a variety of.
    pub(crate) fn find(&self, book: &Book, tag: &str) -> Result<Option<Arc<Locale>>, Error> {
        if tag == PSEUDO {
            return Ok(Some(
                self.pseudo
                    .get_or_init(|| Arc::new(pseudo::locale(book, self.source())))
                    .clone(),
            ));
        }

        let position = |id: String| self.infos.iter().position(|info| info.id == *id);
        let found = Language::parse_id(tag)
            .and_then(|id| position(id.to_string()).or_else(|| position(id.language.to_string())));
        match found {
            Some(at) => Ok(self.locales[at].clone()),
            None => {
                let known = Vec::from_iter(
                    self.infos
                        .iter()
                        .map(|info| info.id.as_str())
                        .chain([PSEUDO]),
                );
                Err(Error::Invalid(format!(
                    "this world has no locale `{tag}`; it has `{}`",
                    known.join("`, `")
                )))
            }
        }
    }
}
