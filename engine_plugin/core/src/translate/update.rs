//! Writes a catalogue, or brings one up to date with its world.

mod context;
mod heirs;

use rustc_hash::{FxHashMap, FxHashSet};

use self::context::Context;
use super::{
    catalogue::{Catalogue, FOLDER, Key, key, language_at},
    texts::{self, Text},
};
use crate::{
    error::Error,
    rulebook::{Book, grammar::Language},
    syntax::po::{Entry, parse_catalogue},
};

const CONTENT_TYPE: &str = "Content-Type: text/plain; charset=UTF-8\n";

/// The path and the new text of the catalogue for a language.
pub(crate) fn updated(book: &Book, tag: &str, starter: &str) -> Result<(String, String), Error> {
    let id = Language::parse_id(tag).ok_or_else(|| {
        Error::Invalid(format!(
            "`{tag}` is not a language's tag, such as `fr` or `pt-BR`"
        ))
    })?;
    let existing = (0..)
        .zip(book.sources.iter())
        .find(|(_, (path, _))| language_at(path).as_ref() == Some(&id));
    let path = existing.map_or_else(
        || format!("{FOLDER}{}.po", gettext_tag(&id.to_string())),
        |(_, (path, _))| path.to_owned(),
    );

    let mut problems = Vec::new();
    let mut catalogue = match existing {
        Some((file, _)) => Catalogue::read(book, file, id, &mut problems),
        None => Catalogue::empty(id),
    };
    if !problems.is_empty() {
        let problems = book.sources.report(problems);
        return Err(Error::Invalid(format!(
            "{path} must be mended first, or some of it would be lost\n\n{problems}"
        )));
    }

    let header = match catalogue.entries.iter().position(Entry::is_header) {
        Some(at) => in_utf8(catalogue.entries.remove(at)),
        None => header(book, &catalogue.id.to_string()),
    };
    let mut texts = texts::list(book);
    let present =
        FxHashSet::from_iter(catalogue.entries.iter().filter(|it| it.has_work()).map(key));
    texts.retain(|text| catalogue.wants(book, text) || present.contains(&text.key()));

    let mut entries = blank_entries(book, &texts);
    let retired = heirs::pass_on(catalogue.entries, &mut entries);
    fill_from(starter, &mut entries);

    let all = [header].into_iter().chain(entries).chain(retired);
    Ok((
        path,
        Vec::from_iter(all.map(|entry| entry.to_string())).join("\n"),
    ))
}

/// One for each id, in order of first use.
fn blank_entries(book: &Book, texts: &[Text]) -> Vec<Entry> {
    let mut positions: FxHashMap<Key, usize> = FxHashMap::default();
    let mut uses: Vec<Vec<&Text>> = Vec::new();
    for text in texts {
        let at = *positions.entry(text.key()).or_insert(uses.len());
        uses.resize_with(uses.len().max(at + 1), Vec::new);
        uses[at].push(text);
    }

    let context = Context::new(book);
    let entry = |uses: &Vec<&Text>| Entry {
        notes: context.notes(uses),
        places: context.places(uses),
        ..entry_of(&[
            ("msgctxt", &uses[0].id),
            ("msgid", &uses[0].source),
            ("msgstr", ""),
        ])
    };
    uses.iter().map(entry).collect()
}

/// Gives each entry that has no translation the one that another catalogue has for it.
fn fill_from(other: &str, entries: &mut [Entry]) {
    let (others, _) = parse_catalogue(0, other);
    let mut others = FxHashMap::from_iter(others.into_iter().map(|entry| (key(&entry), entry)));
    for entry in entries
        .iter_mut()
        .filter(|entry| entry.translation().is_none())
    {
        if let Some(other) = others.remove(&key(entry)) {
            entry.fields = other.fields;
        }
    }
}

/// It has each field that `msgfmt --check` asks for.
fn header(book: &Book, tag: &str) -> Entry {
    let name = if book.settings.name.is_empty() {
        "A world"
    } else {
        &book.settings.name
    };
    let fields = format!(
        "Project-Id-Version: {}\nPO-Revision-Date: \nLast-Translator: \nLanguage-Team: \nLanguage: {}\n\
         MIME-Version: 1.0\n{CONTENT_TYPE}Content-Transfer-Encoding: 8bit\n",
        name.replace('\n', " "),
        gettext_tag(tag),
    );
    entry_of(&[("msgid", ""), ("msgstr", &fields)])
}

/// A header that gives the encoding which is written, whatever it was read in.
fn in_utf8(mut header: Entry) -> Entry {
    if let Some((_, fields)) = header.fields.last_mut() {
        let mended = |line| {
            if str::starts_with(line, "Content-Type:") {
                CONTENT_TYPE
            } else {
                line
            }
        };
        *fields = String::from_iter(fields.as_str().split_inclusive('\n').map(mended))
            .as_str()
            .into();
    }
    header
}

fn entry_of(fields: &[(&str, &str)]) -> Entry {
    Entry {
        fields: fields
            .iter()
            .map(|&(keyword, text)| (keyword.to_owned(), text.into()))
            .collect(),
        ..Entry::default()
    }
}

fn gettext_tag(tag: &str) -> String {
    tag.replace('-', "_")
}
