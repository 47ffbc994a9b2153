//! What translators and actors are given.

use crate::{
    error::Error,
    rulebook::grammar::Language,
    society::rulebook::Rulebook,
    translate::{
        recording::{self, Take},
        update,
    },
};

/// The path inside the world, and the text, of the catalogue for a language such as `fr`, brought up to date.
///
/// A translation whose source has changed is marked stale, and one whose source is gone is kept as obsolete.
/// A text that has none takes any that the `starter` catalogue has. It refuses a catalogue that it can't read whole.
pub fn catalogue(
    rulebook: &Rulebook,
    locale: &str,
    starter: &str,
) -> Result<(String, String), Error> {
    update::updated(&rulebook.book, locale, starter)
}

/// Whether the world has a `Language` for a tag, or for the language that it is a variety of.
pub fn has_grammar(rulebook: &Rulebook, locale: &str) -> bool {
    let declared = &rulebook.book.languages;
    Language::parse_id(locale).is_some_and(|id| {
        declared
            .iter()
            .any(|it| it.id == id || it.id == id.language.into())
    })
}

/// All that each character may have to say, in the rulebook's language: the narrator first, then the cast, then
/// the templates.
pub fn recording_script(rulebook: &Rulebook) -> impl Iterator<Item = Take> {
    recording::takes(&rulebook.book, rulebook.locale.as_deref())
}
