//! Finds a world's catalogues, and makes a locale of each.

use std::sync::Arc;

use icu_locale_core::LanguageIdentifier;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    LocaleInfo, lines, names, tags,
    texts::{Text, Usage},
};
use crate::{
    diagnostic::Problem,
    name::Name,
    rulebook::{
        Book,
        grammar::Language,
        locale::{Locale, TextKind},
    },
    sources::Sources,
    span::Span,
    syntax::{
        self,
        po::{Entry, parse_catalogue},
        template::{Dialect, Piece, parse_template},
    },
};

/// Where a world keeps its catalogues.
pub(super) const FOLDER: &str = "locales/";

/// The entries of one file.
pub(super) struct Catalogue {
    pub id: LanguageIdentifier,
    /// Its position among the sources.
    file: u32,
    pub entries: Vec<Entry>,
}

/// An entry's id and source, which no other has.
pub(super) type Key = (Name, Name);

pub(super) fn key(entry: &Entry) -> Key {
    (entry.id().into(), entry.source().into())
}

/// The language of the catalogue at a path, if it lies where one should.
pub(super) fn language_at(path: &str) -> Option<LanguageIdentifier> {
    let (tag, _) = path
        .strip_prefix(FOLDER)
        .filter(|_| Sources::is_catalogue(path))?
        .rsplit_once('.')?;
    Language::parse_id(tag)
}

impl Catalogue {
    pub(super) fn empty(id: LanguageIdentifier) -> Self {
        Self {
            id,
            file: 0,
            entries: Vec::new(),
        }
    }

    /// In order of path.
    pub(super) fn all(book: &Book, problems: &mut Vec<Problem>) -> Vec<Self> {
        let mut all = Vec::new();
        let mut paths = FxHashMap::default();
        for (file, source) in (0..)
            .zip(&book.sources.files)
            .filter(|(_, it)| Sources::is_catalogue(&it.path))
        {
            let path = &source.path;
            let unused = |why: String| {
                Problem::error(Span::start_of(file), format!("{path} is not used: {why}"))
            };
            let Some(id) = language_at(path) else {
                problems.push(unused(format!(
                    "a catalogue is named for its language, as {FOLDER}fr.po or {FOLDER}pt_BR.po"
                )));
                continue;
            };
            match *paths.entry(id.clone()).or_insert(path) {
                first if first == path => all.push(Self::read(book, file, id, problems)),
                first => problems.push(unused(format!("{first} is for the same language"))),
            }
        }
        all
    }

    /// The sound entries of the `file`th source.
    pub(super) fn read(
        book: &Book,
        file: u32,
        id: LanguageIdentifier,
        problems: &mut Vec<Problem>,
    ) -> Self {
        let source = &book.sources.files[file as usize];
        if let Some(reason) = &source.unreadable {
            let message = format!("can't read {}: {reason}", source.path);
            problems.push(Problem::error(Span::start_of(file), message));
        }
        let (mut entries, mistakes) = parse_catalogue(file, &source.text);
        problems.extend(mistakes);

        let mut seen = FxHashSet::default();
        entries.retain(|entry| {
            let mistake = if !entry.fields.is_empty() && !seen.insert(key(entry)) {
                "an earlier entry has the same `msgctxt` and `msgid`"
            } else if entry.field("msgid_plural").is_some() && !entry.id().is_empty() {
                "`msgid_plural` is not used; write plurals in one `msgstr`, as `{= n: one=…|other=…}`"
            } else {
                return true;
            };
            problems.push(Problem::error(entry.span, mistake));
            false
        });
        Self { id, file, entries }
    }

    /// Those of a world's texts that belong in it.
    pub(super) fn wants(&self, book: &Book, text: &Text) -> bool {
        self.id != book.language.id
            || book.language.dialect == Dialect::Declared && text.is_needed_in_source()
    }

    /// The entries that hold a translation, stale or not.
    fn live(&self) -> impl Iterator<Item = (Key, &Entry)> {
        let live = self
            .entries
            .iter()
            .filter(|it| !it.is_obsolete && !it.is_header());
        live.filter(|it| it.translation().is_some())
            .map(|it| (key(it), it))
    }

    /// A warning if it has no grammar while one of the world's has no catalogue, as after a slip in an id.
    pub(super) fn check_grammar(&self, book: &Book, all: &[Self]) -> Option<Problem> {
        let is_for =
            |grammar: &Language, id: &LanguageIdentifier| grammar.id.language == id.language;
        let is_used = |grammar: &Language| {
            is_for(grammar, &book.language.id) || all.iter().any(|it| is_for(grammar, &it.id))
        };
        if book
            .languages
            .iter()
            .any(|grammar| is_for(grammar, &self.id))
        {
            return None;
        }
        let unused = book.languages.iter().find(|grammar| !is_used(grammar))?;
        let message = format!(
            "no `Language` has the id `{}`, and no catalogue is for `{}`",
            self.id, unused.id
        );
        Some(Problem::error(Span::start_of(self.file), message))
    }

    /// What a variety such as `fr-CA` lacks comes from the `wider` catalogue, that of `fr`.
    pub(super) fn compile(
        &self,
        book: &Book,
        texts: &[Text],
        wider: Option<&Self>,
        source: Option<Arc<Locale>>,
        problems: &mut Vec<Problem>,
    ) -> (Locale, LocaleInfo) {
        let mut locale = Locale::new(
            self.id.to_string().into(),
            book.language_with(self.id.clone()),
            source,
        );
        locale.is_source = self.id == book.language.id;

        let live = FxHashMap::from_iter(self.live());
        let inherited = wider.into_iter().flat_map(Self::live);
        let usable = FxHashMap::from_iter(
            inherited
                .chain(self.live())
                .filter(|(_, it)| !it.is_stale()),
        );
        let mut known: FxHashSet<Key> = FxHashSet::default();
        // For each text that it should have, whether every use of it is served.
        let mut served: FxHashMap<Key, bool> = FxHashMap::default();
        for text in texts {
            let key = text.key();
            let translation = usable.get(&key).and_then(|it| it.translation());
            let mistakes = translation.map(|translation| add(book, &mut locale, text, translation));
            if self.wants(book, text) {
                *served.entry(key.clone()).or_insert(true) &=
                    mistakes.as_ref().is_some_and(Vec::is_empty);
            }
            problems.extend(mistakes.into_iter().flatten());
            known.insert(key);
        }

        let orphans = Vec::from_iter(
            live.iter()
                .filter(|(key, _)| !known.contains(key))
                .map(|(_, it)| it.span),
        );
        if let Some(&first) = orphans.iter().min_by_key(|span| span.start) {
            problems.push(outdated(first, orphans.len(), &locale.id));
        }
        let info = LocaleInfo {
            id: locale.id.clone(),
            name: locale.language.name.clone(),
            texts: served.len(),
            translated: served.values().filter(|&&is_served| is_served).count(),
            stale: served
                .keys()
                .filter(|key| live.get(key).is_some_and(|it| it.is_stale()))
                .count(),
        };
        (locale, info)
    }
}

fn outdated(first: Span, count: usize, id: &str) -> Problem {
    let message = match count {
        1 => "this translates a text that the world no longer has".to_owned(),
        _ => format!(
            "this and {} more translate texts that the world no longer has",
            count - 1
        ),
    };
    Problem::error(first, message).help(format!(
        "`cif translate WORLD {id}` brings the catalogue up to date, and loses nothing"
    ))
}

/// Adds one use of a translation, or says what is wrong with it.
fn add(book: &Book, locale: &mut Locale, text: &Text, translation: &syntax::Text) -> Vec<Problem> {
    if let Some(problem) = tags::check_text(text, translation) {
        return vec![problem];
    }
    match &text.usage {
        Usage::Name(profile) => {
            let (noun, problems) = names::read(&locale.language, profile, translation);
            // With a form missing, a name still does better than its source.
            if !noun.name.is_empty() {
                locale.add_noun(profile, noun);
            }
            problems
        }
        Usage::Plain => {
            locale.add_plain(text.kind, &text.source, translation.as_str());
            Vec::new()
        }
        _ => {
            let added = parse_template(translation, locale.language.dialect)
                .map_err(|problem| vec![problem])
                .and_then(|pieces| {
                    tags::check(book, &locale.language, text, &pieces, translation.span)?;
                    add_template(book, locale, text, pieces, translation.span)
                });
            if added.is_ok() && matches!(text.kind, TextKind::Line | TextKind::Phrase) {
                locale
                    .spoken
                    .insert(text.id.clone(), translation.as_str().into());
            }
            added.err().unwrap_or_default()
        }
    }
}

/// Adds the translation of a text that may have tags. `span` is where it was written.
pub(super) fn add_template(
    book: &Book,
    locale: &mut Locale,
    text: &Text,
    pieces: Vec<Piece>,
    span: Span,
) -> Result<(), Vec<Problem>> {
    let key = match &text.usage {
        Usage::Line(script, line) => {
            locale
                .lines
                .insert(line.number, lines::bind(book, script, line, &pieces, span)?);
            return Ok(());
        }
        Usage::Wording { key, .. } => key.clone(),
        Usage::Message(message) => message.name.into(),
        Usage::Name(_) | Usage::Plain => text.source.clone(),
    };
    locale
        .wordings
        .entry(text.kind)
        .or_default()
        .insert(key, pieces);
    Ok(())
}
