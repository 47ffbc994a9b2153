//! The language that a world is read in.

use std::sync::Arc;

use super::{Society, rulebook::Rulebook};
use crate::{
    error::Error,
    rulebook::locale::TextKind,
    translate::{LocaleInfo, PSEUDO},
};

/// Languages.
impl Rulebook {
    /// The locale that every world has, in which each text is its source, made longer and accented. Plain words on a
    /// screen then show what is not translated.
    pub const PSEUDO_LOCALE: &str = PSEUDO;

    /// The language that the world is written in, and then each that it has a catalogue for.
    pub fn locales(&self) -> &[LocaleInfo] {
        &self.locales.infos
    }

    /// The id of the language that it is read in, and that its stories are told in.
    pub fn locale(&self) -> &str {
        self.locale
            .as_ref()
            .map_or(&self.locales()[0].id, |locale| &locale.id)
    }

    /// The same world, read in another of its [`locales`](Self::locales). Nothing is compiled again. A tag such as
    /// `fr-CA` gives `fr` if there is nothing nearer.
    pub fn in_locale(&self, locale: &str) -> Result<Self, Error> {
        Ok(Self {
            book: self.book.clone(),
            program: self.program.clone(),
            locales: self.locales.clone(),
            locale: self.locales.find(&self.book, locale)?,
        })
    }

    /// What players read for a field that holds the world's own words: a `title`, an `about`, a `hint`, a check's
    /// `text`, or the world's name.
    pub fn translate<'a>(&'a self, text: &'a str) -> &'a str {
        self.plain(TextKind::Text, text)
    }

    /// What players read for the name of an exchange, a conversation or a mode. Moves and saves go by the name.
    pub fn title_of<'a>(&'a self, name: &'a str) -> &'a str {
        self.plain(TextKind::Title, name)
    }

    fn plain<'a>(&'a self, kind: TextKind, text: &'a str) -> &'a str {
        self.locale
            .as_ref()
            .map_or(text, |locale| locale.plain(kind, text))
    }
}

/// Languages.
impl Society {
    /// Tells the story in another of the world's [`locales`](Rulebook::locales) from now on, its past too. The plot
    /// is the same in each.
    ///
    /// The language is that of its [`rulebook`](Self::rulebook), and is not saved. [`reloaded`](Self::reloaded)
    /// keeps it.
    pub fn set_locale(&mut self, locale: &str) -> Result<(), Error> {
        let rulebook = self.rulebook.in_locale(locale)?;
        if rulebook.locale() != self.rulebook.locale() {
            self.engine_mut()
                .write(|state| state.set_locale(rulebook.locale.clone()));
            self.rulebook = Arc::new(rulebook);
        }
        Ok(())
    }
}
