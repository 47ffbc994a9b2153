//! Compiles the grammars of a world's languages.

use std::collections::BTreeMap;

use icu_locale_core::LanguageIdentifier;

use super::{
    Compiler, agreement,
    cast::PRONOUNS,
    field::{Field, Unique},
    record::Record,
};
use crate::{
    language::grammars::LANGUAGE,
    limits,
    name::Name,
    rulebook::{
        grammar::{FEATURES, Joins, Language},
        profile::Pronouns,
    },
    syntax::template::{Arm, Dialect},
};

impl Compiler<'_> {
    /// Reads each `Language`, and finds the one that the world is written in.
    pub(super) fn declare_languages(&mut self, manifest: Record) {
        let mut ids = Unique::new("a language");
        for item in self.items(&["Language"]) {
            let record = item.record(&LANGUAGE);
            if let Some(field) = record.need("id")
                && let Some(id) = language_id(field)
                && ids.add(&id.to_string().into(), field)
            {
                self.book.languages.push(language(id, record));
            }
        }

        if let Some(id) = manifest.get("language").and_then(language_id) {
            self.book.language = self.book.language_with(id);
        }
    }
}

fn language_id(field: Field) -> Option<LanguageIdentifier> {
    Language::parse_id(&field.string()?)
        .or_else(|| field.expected("a language's tag, such as \"fr\" or \"pt-BR\""))
}

fn language(id: LanguageIdentifier, record: Record) -> Language {
    let mut language = Language {
        name: record
            .string("name")
            .unwrap_or_else(|| id.to_string().into()),
        id,
        dialect: Dialect::Declared,
        genders: genders(record),
        forms: BTreeMap::new(),
        joins: joins(record),
    };
    for (name, words) in record.map("forms") {
        let arms = arms(words);
        for problem in agreement::check_features(&language, &arms) {
            words.problems.push(problem);
        }
        match name.id() {
            Some(id) if id == "omit" => {
                name.report("`omit` is a form of every language, and gives nothing")
            }
            Some(id) => drop(language.forms.insert(id, arms)),
            None => {}
        }
    }
    language
}

fn genders(record: Record) -> Vec<(Name, Vec<Pronouns>)> {
    let mut genders = Vec::new();
    for (name, holders) in record.map("genders") {
        let holders = holders
            .list()
            .into_iter()
            .filter_map(|holder| holder.choice(&PRONOUNS).cloned());
        match name.id() {
            Some(id) if FEATURES.contains(&id.as_str()) => {
                name.report(format!("`{id}` is a feature of every language"))
            }
            Some(_) if genders.len() == limits::GENDERS => {
                name.report(format!(
                    "a language may have at most {} genders",
                    limits::GENDERS
                ));
            }
            Some(id) => genders.push((id, holders.collect())),
            None => {}
        }
    }
    genders
}

/// The words of a form: `"1=mir|2=dir|*"`.
fn arms(field: Field) -> Vec<Arm<String>> {
    let Some(text) = field.text() else {
        return Vec::new();
    };
    if text.as_str().contains(['{', '}']) {
        field.report("a form can't hold tags; write `*` for the name");
    }

    let mut start = 0;
    let arm = |written: &str| {
        let arm = Arm::at(text, start..start + written.len());
        start += written.len() + 1;
        arm.giving(text.as_str()[arm.then.clone()].to_owned())
    };
    text.as_str().split('|').map(arm).collect()
}

fn joins(record: Record) -> Joins {
    let contraction = |(words, joined): (Field, Field)| match words.string()?.split_once(' ') {
        Some((first, second)) if !second.contains(' ') => {
            Some([first.into(), second.into(), joined.string()?])
        }
        _ => words.expected("two words, as in \"de le\""),
    };
    let elision = |(word, elided): (Field, Field)| word.string().zip(elided.string());
    let vowels = record
        .get("elisions")
        .and_then(|_| record.need("vowels"))
        .or(record.get("vowels"));

    Joins {
        contractions: record
            .map("contractions")
            .into_iter()
            .filter_map(contraction)
            .collect(),
        elisions: record
            .map("elisions")
            .into_iter()
            .filter_map(elision)
            .collect(),
        vowels: vowels
            .and_then(Field::string)
            .unwrap_or_default()
            .to_lowercase()
            .into(),
        abbreviations: record
            .list("abbreviations")
            .into_iter()
            .filter_map(Field::string)
            .collect(),
    }
}
