//! Finds the words for a text in the story's language, or else in the one that it was written in.

use std::borrow::Cow;

use super::{
    english::{
        ENGLISH, SOMEONE, SOMETHING,
        messages::{AND, COMMA, Message},
    },
    writer::Writer,
};
use crate::{
    ids::MemberId,
    name::Name,
    rulebook::{
        Book,
        grammar::{Features, Language, Noun},
        locale::{Locale, TextKind},
        profile::{Profile, Pronouns},
        text::capitalised_in,
    },
    state::{State, cast::Cast},
    syntax::{
        mention::Form,
        template::{Dialect, Piece, parse_template},
    },
};

/// Words the texts of one story in one language.
#[derive(Clone, Copy)]
pub(crate) struct Narrator<'a> {
    pub book: &'a Book,
    pub cast: &'a Cast,
    /// None for a world in English that is read in English.
    pub locale: Option<&'a Locale>,
    pub language: &'a Language,
    pub parties: Parties,
    /// Whether its words open a sentence, or will stand inside another's.
    pub opens_sentence: bool,
}

/// Those who become "I" and "you".
#[derive(Clone, Copy, Default)]
pub(crate) struct Parties {
    pub speaker: Option<MemberId>,
    pub addressee: Option<MemberId>,
}

/// Whom a tag stands for.
#[derive(Clone, Copy)]
pub(crate) enum Who {
    Member(MemberId),
    Someone,
    Something,
    /// One of several who are not known.
    Letter(char),
}

/// What a tag stands for.
#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    Who(Who),
    Words(&'a str),
    Number(i64),
}

/// What a text's tags stand for, by their names.
pub(crate) type Values<'a> = [(&'a str, Value<'a>)];

/// All that a language needs to know of someone.
pub(super) struct Referent<'a> {
    pub member: Option<MemberId>,
    pub profile: Option<&'a Profile>,
    pub name: Cow<'a, str>,
    pub noun: Option<&'a Noun>,
    /// The " II" of a spawned character who has another's name.
    pub numeral: &'a str,
    is_something: bool,
}

impl<'a> Narrator<'a> {
    pub(crate) fn of(state: &'a State) -> Self {
        let locale = state.locale();
        Self {
            book: &state.book,
            cast: &state.cast,
            locale,
            language: locale.map_or(&state.book.language, |locale| &locale.language),
            parties: Parties::default(),
            opens_sentence: false,
        }
    }

    /// The same, as one member tells another.
    pub(super) fn between(self, parties: Parties) -> Self {
        Self { parties, ..self }
    }

    /// The same, at the start of a sentence.
    pub(crate) fn opening(self) -> Self {
        Self {
            opens_sentence: true,
            ..self
        }
    }

    /// The same, within a sentence.
    pub(super) fn inside(self) -> Self {
        Self {
            opens_sentence: false,
            ..self
        }
    }

    /// The same, in the language that the world is written in.
    pub(super) fn in_source(self) -> Self {
        let locale = self.locale.and_then(|it| {
            if it.is_source {
                Some(it)
            } else {
                it.source.as_deref()
            }
        });
        Self {
            locale,
            language: &self.book.language,
            ..self
        }
    }

    /// The same, in English. A catalogue for English keeps its names.
    fn in_english(self) -> Self {
        let locale = self
            .locale
            .filter(|it| it.language.dialect != Dialect::Declared);
        Self {
            locale,
            language: &ENGLISH,
            ..self
        }
    }

    /// Whether facts and conditions are worded by the built-in English, which needs no catalogue.
    pub(super) fn derives_english(self) -> bool {
        self.locale.is_none_or(Locale::leaves_facts_in_english)
    }

    /// A `why`, `says` or `retold` text about those in some roles, as a sentence without its full stop.
    pub(crate) fn sentence(self, kind: TextKind, text: &str, roles: &[(Name, MemberId)]) -> String {
        self.opening().clause(kind, text, roles)
    }

    /// The same, for part of a sentence.
    pub(super) fn clause(self, kind: TextKind, text: &str, roles: &[(Name, MemberId)]) -> String {
        self.word(kind, text, &members(roles))
    }

    pub(super) fn word(self, kind: TextKind, text: &str, values: &Values) -> String {
        if let Some(translated) = self.translated(kind, text, values) {
            return translated;
        }
        if let Some(pieces) = self.book.wordings.pieces(text, self.book.language.dialect) {
            return Writer::new(self.in_source()).written(pieces, values);
        }

        // It was derived from another, or is from a save or the game.
        let parse = |language: &Language| {
            parse_template(&text.into(), language.dialect).unwrap_or_default()
        };
        let pieces = parse(&self.book.language);
        if is_built_in(&self.book.language, &pieces) {
            return Writer::new(self.in_english()).written(&parse(&ENGLISH), values);
        }
        Writer::new(self.in_source()).written(&pieces, values)
    }

    /// A text as this language's catalogue has it, or failing that the source language's.
    pub(super) fn translated(self, kind: TextKind, key: &str, values: &Values) -> Option<String> {
        self.locale?;
        [self, self.in_source()].into_iter().find_map(|narrator| {
            let pieces = narrator.locale?.wording(kind, key)?;
            Some(Writer::new(narrator).written(pieces, values))
        })
    }

    /// One of the engine's own sentences, as part of a sentence.
    pub(super) fn say(self, message: &Message, values: &Values) -> String {
        let own = self
            .locale
            .and_then(|locale| locale.wording(TextKind::Engine, message.name));
        let translated = match own {
            None if self.language.dialect != Dialect::Declared => None,
            _ => self.translated(TextKind::Engine, message.name, values),
        };
        translated
            .unwrap_or_else(|| Writer::new(self.in_english()).written(message.pieces(), values))
    }

    /// A message whose one tag is `{clause}`.
    pub(super) fn wrap(self, message: &Message, clause: &str) -> String {
        self.say(message, &[("clause", clause.into())])
    }

    /// Parts as a list: "a, b and c".
    pub(super) fn listed(self, parts: impl IntoIterator<Item = String>) -> String {
        match &Vec::from_iter(parts)[..] {
            [first @ .., last] if !first.is_empty() => self.say(
                &AND,
                &[
                    ("first", (&self.joined(&COMMA, first)).into()),
                    ("last", last.into()),
                ],
            ),
            few => few.concat(),
        }
    }

    /// Parts in a row, by a message of `{first}` and `{next}`. Halving spares a long row from being copied for each part.
    pub(super) fn joined(self, message: &Message, parts: &[String]) -> String {
        if parts.len() < 2 {
            return parts.concat();
        }
        let (first, next) = parts.split_at(parts.len() / 2);
        let [first, next] = [first, next].map(|half| self.joined(message, half));
        self.say(
            message,
            &[("first", (&first).into()), ("next", (&next).into())],
        )
    }

    /// A title, a description or any other text that has no tags.
    pub(crate) fn plain<'t>(self, kind: TextKind, text: &'t str) -> &'t str
    where
        'a: 't,
    {
        self.locale.map_or(text, |locale| locale.plain(kind, text))
    }

    pub(super) fn capitalised(self, text: &str) -> String {
        capitalised_in(text, &self.language.id)
    }

    /// A member's name as it stands alone.
    pub(super) fn name(self, member: MemberId) -> Cow<'a, str> {
        self.referent(Who::Member(member)).name
    }

    pub(super) fn referent(self, who: Who) -> Referent<'a> {
        let member = match who {
            Who::Member(member) => Some(member),
            _ => None,
        };
        let profile = member.and_then(|member| self.cast.profile(member));
        let (id, name) = match (who, profile) {
            (_, Some(profile)) => (profile.id.as_str(), profile.name.as_str()),
            (Who::Something, _) => ("", SOMETHING),
            _ => ("", SOMEONE),
        };

        let translated = self
            .locale
            .filter(|_| !matches!(who, Who::Letter(_)))
            .and_then(|locale| {
                locale.noun(id, name, profile.map_or(&Pronouns::They, |it| &it.pronouns))
            });
        Referent {
            member,
            profile,
            name: match (who, translated) {
                (Who::Letter(letter), _) => letter.to_string().into(),
                (_, Some((noun, ""))) => noun.name.as_str().into(),
                (_, Some((noun, numeral))) => format!("{}{numeral}", noun.name).into(),
                (_, None) => name.into(),
            },
            noun: translated.map(|(noun, _)| noun),
            numeral: translated.map_or("", |(_, numeral)| numeral),
            is_something: matches!(who, Who::Something),
        }
    }

    pub(super) fn features(self, who: &Referent<'a>) -> Features<'a> {
        let own = self.language.features(who.profile, who.noun);
        let person = match who.member {
            Some(_) if who.member == self.parties.speaker => "1",
            Some(_) if who.member == self.parties.addressee => "2",
            _ => "3",
        };
        Features {
            person,
            is_thing: own.is_thing || who.is_something,
            ..own
        }
    }
}

impl Referent<'_> {
    pub(super) fn is_plural(&self) -> bool {
        let as_translated = self.noun.and_then(|noun| noun.is_plural);
        as_translated.unwrap_or(self.profile.is_some_and(|profile| profile.plural))
    }
}

/// Whether a text of a world in another language is the engine's English, since no text of its own could have such tags.
fn is_built_in(language: &Language, pieces: &[Piece]) -> bool {
    let is_english = |piece: &Piece| match piece {
        Piece::Mention(_, Form::Possessive(_)) => true,
        Piece::Mention(_, Form::Declared(form, _)) => !language.forms.contains_key(form),
        _ => false,
    };
    language.dialect == Dialect::Declared && pieces.iter().any(is_english)
}

fn members(roles: &[(Name, MemberId)]) -> Vec<(&str, Value<'_>)> {
    roles
        .iter()
        .map(|(role, member)| (role.as_str(), (*member).into()))
        .collect()
}

impl From<Option<MemberId>> for Who {
    fn from(member: Option<MemberId>) -> Self {
        member.map_or(Self::Someone, Self::Member)
    }
}

impl From<Who> for Value<'_> {
    fn from(who: Who) -> Self {
        Self::Who(who)
    }
}

impl From<MemberId> for Value<'_> {
    fn from(member: MemberId) -> Self {
        Self::Who(Who::Member(member))
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(words: &'a str) -> Self {
        Self::Words(words)
    }
}

impl<'a> From<&'a String> for Value<'a> {
    fn from(words: &'a String) -> Self {
        Self::Words(words)
    }
}

impl From<i64> for Value<'_> {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}
