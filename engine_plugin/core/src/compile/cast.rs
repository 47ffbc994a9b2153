//! Declares the cast, and the phrases that its members can make their own.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Compiler,
    field::{Field, Unique},
    formerly::{Renamed, listed},
    record::Record,
    recorder::Scope,
};
use crate::{
    language::cast::{CHARACTER, ITEM, OWN_PRONOUNS, THING},
    limits,
    name::Name,
    rulebook::profile::{CustomPronouns, MemberKind, Nouns, Profile, Pronouns},
    symbols::{Access, SymbolKind},
};

pub(super) const PRONOUNS: [(&str, &Pronouns); 4] = [
    ("He", &Pronouns::He),
    ("She", &Pronouns::She),
    ("They", &Pronouns::They),
    ("It", &Pronouns::It),
];

impl Compiler<'_> {
    pub(super) fn declare_cast(&mut self) {
        self.declare_phrases();

        let mut ids = Unique::new("a member of the cast").defining(SymbolKind::Member);
        for item in self.items(&["Character", "Thing", "Item"]) {
            let record = member_record(item);
            let Some(id) = record.need("id").and_then(|field| ids.id(field)) else {
                continue;
            };

            let position = self.book.cast.len();
            if position == limits::CAST {
                item.report(format!("a cast may have at most {} members", limits::CAST));
                return;
            }

            self.claim(|| Renamed::Member, &id, &listed(record.get("formerly")));

            if record.flag("on_stage") == Some(false) {
                self.book.off_stage.insert(id.clone());
            }
            if record.flag("supplied") == Some(true) {
                self.book.supplied.insert(id.clone());
            }
            self.book.cast_index.insert(id.clone(), position as u16);
            let profile = self.profile(id, record);
            self.book.cast.push(Arc::new(profile));
        }
    }

    fn declare_phrases(&mut self) {
        let mut ids = Unique::new("a phrase").defining(SymbolKind::Phrase);
        for item in self.items(&["Phrases"]) {
            let Some(phrases) = item.wrapped("Phrases({\"greeting\": [\"Hi\"]})") else {
                continue;
            };
            for (key, words) in phrases.map() {
                let words = phrase_words(words);
                if let Some(id) = ids.id(key) {
                    self.book.phrases.insert(id, words);
                }
            }
        }
    }

    fn profile(&self, id: Name, record: Record) -> Profile {
        let kind = match record.field.name() {
            "Character" => MemberKind::Character,
            "Thing" => MemberKind::Thing,
            _ => MemberKind::Item,
        };
        let plural = record.flag("plural").unwrap_or(false);
        let usual_pronouns = match kind {
            MemberKind::Character => Pronouns::They,
            _ if plural => Pronouns::They,
            _ => Pronouns::It,
        };

        Profile {
            name: record.string("name").unwrap_or_else(|| id.clone()),
            id,
            kind,
            pronouns: record
                .get("pronouns")
                .and_then(pronouns)
                .unwrap_or(usual_pronouns),
            about: record.string("about").unwrap_or_default(),
            phrases: self.own_phrases(record),
            personality: record.string("personality"),
            player: record.flag("player").unwrap_or(false),
            plural,
            article: record.string("article"),
        }
    }

    /// A member's own words for phrases that the world declares.
    fn own_phrases(&self, record: Record) -> BTreeMap<Name, Vec<Name>> {
        let known = &self.book.phrases;
        let mut phrases = BTreeMap::new();
        for (key, words) in record.map("phrases") {
            let Some(phrase) = key.string() else {
                continue;
            };
            if known.contains_key(&phrase) {
                key.note(SymbolKind::Phrase, Scope::World, Access::Write);
                phrases.insert(phrase, phrase_words(words));
            } else {
                key.unknown::<()>("phrase", &phrase, known.keys().map(Name::as_str));
            }
        }
        phrases
    }
}

/// The fields of a `Character`, `Thing` or `Item`, which several passes read.
pub(super) fn member_record(item: Field) -> Record {
    let shape = match item.name() {
        "Character" => &CHARACTER,
        "Thing" => &THING,
        _ => &ITEM,
    };
    item.record(shape)
}

/// The ways to say a phrase.
fn phrase_words(field: Field) -> Vec<Name> {
    let mut ways = Vec::new();
    for words in field.one_or_more() {
        match words.string() {
            Some(text) if text.contains('{') => words.report("a phrase can't hold tags"),
            Some(text) => ways.push(text),
            None => {}
        }
    }
    ways
}

/// One of the usual sets by name, or a struct that spells out another.
pub(super) fn pronouns(field: Field) -> Option<Pronouns> {
    if !field.name().is_empty() || field.is_text() {
        return field.choice(&PRONOUNS).cloned();
    }

    let record = field.record(&OWN_PRONOUNS);
    let [they, them, their, theirs, themself] =
        ["they", "them", "their", "theirs", "themself"].map(|form| record.need(form)?.string());
    let plural = record.flag("plural").unwrap_or(false);
    let nouns = record
        .choice("nouns", &PRONOUNS)
        .map_or(Nouns::They, Pronouns::nouns);

    Some(Pronouns::Other(CustomPronouns {
        plural,
        nouns,
        ..CustomPronouns::new([they?, them?, their?, theirs?, themself?])
    }))
}
