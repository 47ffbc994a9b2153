//! Says that a fact is so, or was, or is no longer.
//!
//! English derives each of those from a type's one sentence. A catalogue has a translation of the commonest.

use super::{
    english::{
        clause::Aspect,
        facts::{FlagWords, number},
        messages::{self, NEVER_TRUE},
    },
    narrator::{Narrator, Who},
};
use crate::{
    rulebook::{
        Book,
        locale::TextKind,
        schema::{FactType, TypeId},
    },
    syntax::template::Dialect,
};

/// A flag, a group of flags or an exchange's having been played.
#[derive(Clone, Copy)]
pub(crate) struct Flag<'a> {
    pub types: &'a [TypeId],
    /// Whether it is about one member.
    pub is_alone: bool,
}

impl<'a> Flag<'a> {
    pub(crate) fn of(kind: &'a FactType) -> Self {
        Self {
            types: std::slice::from_ref(&kind.index),
            is_alone: kind.places() == 1,
        }
    }

    /// Each way of saying it that a catalogue translates, with its words in the source language.
    pub(crate) fn sentences(self, book: &Book) -> Vec<(Aspect, String)> {
        let words = self.words(book);
        let aspects: &[Aspect] = if words.is_deed() {
            &[Aspect::Is, Aspect::IsNot]
        } else {
            &[
                Aspect::Is,
                Aspect::IsNot,
                Aspect::Was,
                Aspect::Began,
                Aspect::IsNoLonger,
            ]
        };
        aspects
            .iter()
            .map(|&aspect| (aspect, words.said(aspect)))
            .collect()
    }

    /// Whether it tells of something done, rather than of how things are.
    pub(super) fn is_deed(self, book: &Book) -> bool {
        self.words(book).is_deed()
    }

    /// With one member for their subject, since few languages could make "I and you" agree.
    fn words(self, book: &Book) -> FlagWords {
        let words = FlagWords::of(&book.schema, self.types, self.is_alone);
        match book.language.dialect {
            Dialect::Declared => words.foreign(),
            Dialect::Plain | Dialect::English => words.one_sided(),
        }
    }
}

impl Narrator<'_> {
    /// A flag as a clause.
    pub(super) fn flag(self, flag: Flag, aspect: Aspect, members: [Who; 2]) -> String {
        if self.derives_english() {
            let mut words = FlagWords::of(&self.book.schema, flag.types, flag.is_alone);
            if members
                .iter()
                .any(|&who| self.features(&self.referent(who)).person != "3")
            {
                words = words.one_sided();
            }
            return self.says(&words.said(aspect), members);
        }

        let first = &self.book.schema[flag.types[0]];
        let is_denied = matches!(
            aspect,
            Aspect::IsNot | Aspect::WasNot | Aspect::WasNever | Aspect::Ended | Aspect::IsNoLonger
        );
        if first.played.is_some() {
            let message = messages::played(
                first.played.filter(|_| flag.types.len() == 1),
                flag.is_alone,
            );
            let exchange = self.plain(TextKind::Title, &first.id);
            let played = self.say(
                message,
                &[
                    ("a", members[0].into()),
                    ("b", members[1].into()),
                    ("exchange", exchange.into()),
                ],
            );
            return if is_denied {
                self.wrap(&NEVER_TRUE, &played)
            } else {
                played
            };
        }

        let words = flag.words(self.book);
        let said = |aspect| self.says(&words.said(aspect), members);
        match aspect {
            _ if words.is_deed() => said(if is_denied { Aspect::IsNot } else { Aspect::Is }),
            Aspect::WasNot => said(Aspect::IsNot),
            Aspect::WasNever => self.wrap(&NEVER_TRUE, &said(Aspect::Was)),
            Aspect::Ended => said(Aspect::IsNoLonger),
            _ => said(aspect),
        }
    }

    /// A number as a noun phrase.
    pub(super) fn number(self, kind: &FactType, members: [Who; 2]) -> String {
        self.says(&number(kind), members)
    }

    fn says(self, wording: &str, [first, second]: [Who; 2]) -> String {
        self.word(
            TextKind::Says,
            wording,
            &[("a", first.into()), ("b", second.into())],
        )
    }
}
