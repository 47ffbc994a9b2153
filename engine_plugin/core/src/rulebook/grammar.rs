//! The grammar of a language other than English, as a world declares it.

use std::collections::BTreeMap;

use icu_locale_core::LanguageIdentifier;
use icu_plurals::{PluralCategory, PluralRules};

use crate::{
    name::Name,
    rulebook::profile::{MemberKind, Nouns, Profile, Pronouns},
    syntax::template::{Arm, Dialect},
};

/// The form that a tag such as `{r}` gives.
pub(crate) const USUAL_FORM: &str = "name";
/// Stands for someone's name in the words of a form.
pub(crate) const THE_NAME: &str = "*";
/// The features that every language has, besides its genders.
pub(crate) const FEATURES: [&str; 7] = ["1", "2", "3", "sg", "pl", "character", "thing"];

/// A language, and how its words agree.
#[derive(Clone, Debug)]
pub(crate) struct Language {
    pub id: LanguageIdentifier,
    /// What it calls itself.
    pub name: Name,
    pub dialect: Dialect,
    /// Each gender, with the pronouns of those who have it. Anyone else has the first.
    pub genders: Vec<(Name, Vec<Pronouns>)>,
    /// Cases, pronouns, verbs and endings: whatever changes with whom it is about.
    pub forms: BTreeMap<Name, Vec<Arm<String>>>,
    pub joins: Joins,
}

/// What happens where a tag's words meet those beside them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Joins {
    /// A word, the first word of the name after it, and what the two become.
    pub contractions: Vec<[Name; 3]>,
    /// What a word and its space become before a vowel.
    pub elisions: BTreeMap<Name, Name>,
    /// In lower case.
    pub vowels: Name,
    /// Those whose full stop ends no sentence.
    pub abbreviations: Vec<Name>,
}

/// A name in one language.
#[derive(Clone, Debug, Default)]
pub(crate) struct Noun {
    pub name: Name,
    /// Unless it follows from their pronouns.
    pub gender: Option<Name>,
    /// Unless it is as the world says.
    pub is_plural: Option<bool>,
    /// No word beside it is elided or contracted.
    pub is_unjoined: bool,
    /// Those that the language's own can't give.
    pub forms: BTreeMap<Name, Name>,
}

/// What words can agree with in someone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Features<'a> {
    /// `1` for the speaker, `2` for the addressee, and `3` for anyone else.
    pub person: &'static str,
    pub gender: &'a str,
    pub is_plural: bool,
    pub is_thing: bool,
}

impl Language {
    /// One that no `Language` describes. English has its built-in grammar, and any other has none.
    pub(crate) fn undeclared(id: LanguageIdentifier) -> Self {
        let is_english = id.language.as_str() == "en";
        let genders = [
            ("n", Pronouns::They),
            ("m", Pronouns::He),
            ("f", Pronouns::She),
        ];
        let genders = genders.map(|(gender, pronouns)| (gender.into(), vec![pronouns]));
        Self {
            name: if id.normalizing_eq("en") {
                "English".into()
            } else {
                id.to_string().into()
            },
            id,
            dialect: if is_english {
                Dialect::English
            } else {
                Dialect::Declared
            },
            genders: if is_english {
                genders.into()
            } else {
                Vec::new()
            },
            forms: BTreeMap::new(),
            joins: Joins::default(),
        }
    }

    /// Reads a tag such as `fr`, `pt-BR` or `pt_BR`.
    pub(crate) fn parse_id(tag: &str) -> Option<LanguageIdentifier> {
        tag.replace('_', "-").parse().ok()
    }

    /// Those of a third person. With no profile, they are some character.
    pub(crate) fn features<'a>(
        &'a self,
        profile: Option<&Profile>,
        noun: Option<&'a Noun>,
    ) -> Features<'a> {
        let pronouns = match profile.map(|profile| &profile.pronouns) {
            Some(Pronouns::Other(own)) if own.nouns == Nouns::He => &Pronouns::He,
            Some(Pronouns::Other(own)) if own.nouns == Nouns::She => &Pronouns::She,
            Some(Pronouns::Other(_)) | None => &Pronouns::They,
            Some(usual) => usual,
        };
        let by_pronouns = self
            .genders
            .iter()
            .find(|(_, holders)| holders.contains(pronouns));
        let usual = by_pronouns
            .or(self.genders.first())
            .map(|(gender, _)| gender);
        let is_plural = profile.is_some_and(|profile| profile.plural);
        Features {
            person: "3",
            gender: noun
                .and_then(|noun| noun.gender.as_ref())
                .or(usual)
                .map_or("", Name::as_str),
            is_plural: noun.and_then(|noun| noun.is_plural).unwrap_or(is_plural),
            is_thing: profile.is_some_and(|profile| profile.kind != MemberKind::Character),
        }
    }

    /// Every way that someone can be. Only characters speak or are spoken to.
    pub(crate) fn all_features(&self) -> Vec<Features<'_>> {
        let mut genders = Vec::from_iter(self.genders.iter().map(|(gender, _)| gender.as_str()));
        if genders.is_empty() {
            genders.push("");
        }
        let mut all = Vec::new();
        for (person, is_thing) in [("3", false), ("3", true), ("1", false), ("2", false)] {
            for is_plural in [false, true] {
                all.extend(genders.iter().map(|gender| Features {
                    person,
                    gender,
                    is_plural,
                    is_thing,
                }));
            }
        }
        all
    }

    /// Someone's words for a form, in which [`THE_NAME`] may stand. `None` if neither they nor the language have any.
    pub(crate) fn form<'a>(
        &'a self,
        form: &str,
        features: Features,
        noun: Option<&'a Noun>,
    ) -> Option<&'a str> {
        let own = noun
            .filter(|_| features.person == "3")
            .and_then(|noun| noun.forms.get(form));
        own.map(Name::as_str)
            .or_else(|| Some(features.pick(self.forms.get(form)?)?))
    }

    /// The words for a count: those of the number itself, or of its class in Unicode's CLDR.
    pub(crate) fn pick_counted<'a, T>(&self, arms: &'a [Arm<T>], count: i64) -> Option<&'a T> {
        let class = self.plural_class(count);
        let fits = |feature: &Name| *feature == class || feature.parse() == Ok(count);
        let arm = arms
            .iter()
            .find(|arm| arm.features.is_empty() || arm.features.iter().any(fits));
        Some(&arm.or(arms.last())?.then)
    }

    pub(crate) fn plural_class(&self, count: i64) -> &'static str {
        let rules = PluralRules::try_new_cardinal((&self.id).into());
        match rules.map(|rules| rules.category_for(count.unsigned_abs())) {
            Ok(PluralCategory::Zero) => "zero",
            Ok(PluralCategory::One) => "one",
            Ok(PluralCategory::Two) => "two",
            Ok(PluralCategory::Few) => "few",
            Ok(PluralCategory::Many) => "many",
            Ok(PluralCategory::Other) | Err(_) => "other",
        }
    }
}

impl Default for Language {
    /// That of a world which names none.
    fn default() -> Self {
        Self {
            dialect: Dialect::Plain,
            ..Self::undeclared(icu_locale_core::langid!("en"))
        }
    }
}

impl<'a> Features<'a> {
    /// As they are written.
    pub(crate) fn words(self) -> [&'a str; 4] {
        let number = if self.is_plural { "pl" } else { "sg" };
        let kind = if self.is_thing { "thing" } else { "character" };
        [self.person, self.gender, number, kind]
    }

    /// The first words all of whose features are among these.
    pub(crate) fn pick<T>(self, arms: &[Arm<T>]) -> Option<&T> {
        let own = self.words();
        let fits = |arm: &&Arm<T>| {
            arm.features
                .iter()
                .all(|feature| own.contains(&feature.as_str()))
        };
        Some(&arms.iter().find(fits)?.then)
    }
}
