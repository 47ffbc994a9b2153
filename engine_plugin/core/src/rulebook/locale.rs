//! A world's texts in one language.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{
    name::Name,
    rulebook::{
        grammar::{Language, Noun},
        profile::{Profile, Pronouns},
        template::without_numeral,
        text::Part,
    },
    syntax::template::{Dialect, Piece},
};

/// What sort of text a translation is of. But for lines and names, equal texts of one sort share a
/// translation. That is how history, which holds a happening's `retold` text, finds its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum TextKind {
    Name,
    /// The name of an exchange, or of anything else that goes by its name in rules and saves too.
    Title,
    /// Any other text that has no tags.
    Text,
    Phrase,
    Line,
    /// A beat's words in a menu.
    Choice,
    Why,
    Retold,
    Says,
    /// One of the engine's own sentences.
    Engine,
}

impl TextKind {
    /// What the ids of such texts open with.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Title => "title",
            Self::Text => "text",
            Self::Phrase => "phrase",
            Self::Line => "line",
            Self::Choice => "choice",
            Self::Why => "why",
            Self::Retold => "retold",
            Self::Says => "says",
            Self::Engine => "engine",
        }
    }
}

/// The sound translations of one catalogue.
pub(crate) struct Locale {
    pub id: Name,
    pub language: Language,
    /// Whether it is the language that the world is written in.
    pub is_source: bool,
    /// That of the world's own language, if this is another and that is not built in.
    pub source: Option<Arc<Locale>>,
    /// By a name in the world, and then by a member's id or a [`bearer`].
    pub names: FxHashMap<Name, FxHashMap<Name, Noun>>,
    pub plain: FxHashMap<TextKind, FxHashMap<Name, Name>>,
    pub wordings: FxHashMap<TextKind, FxHashMap<Name, Vec<Piece>>>,
    /// By each line's number.
    pub lines: FxHashMap<usize, Vec<Part>>,
    /// The translation of each line and phrase as it was written, by its id.
    pub spoken: FxHashMap<Name, Name>,
}

impl Locale {
    /// One with no translations yet.
    pub(crate) fn new(id: Name, language: Language, source: Option<Arc<Self>>) -> Self {
        Self {
            id,
            language,
            is_source: false,
            source,
            names: FxHashMap::default(),
            plain: FxHashMap::default(),
            wordings: FxHashMap::default(),
            lines: FxHashMap::default(),
            spoken: FxHashMap::default(),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.names.is_empty()
            && self.plain.is_empty()
            && self.wordings.is_empty()
            && self.lines.is_empty()
    }

    /// The translation of a text that has no tags, or else the text.
    pub(crate) fn plain<'a>(&'a self, kind: TextKind, text: &'a str) -> &'a str {
        let own = self.plain.get(&kind).and_then(|texts| texts.get(text));
        match (own, &self.source) {
            (Some(own), _) => own,
            (None, Some(source)) => source.plain(kind, text),
            (None, None) => text,
        }
    }

    pub(crate) fn wording(&self, kind: TextKind, source: &str) -> Option<&[Piece]> {
        Some(self.wordings.get(&kind)?.get(source)?)
    }

    pub(crate) fn add_plain(&mut self, kind: TextKind, source: &Name, words: &str) {
        self.plain
            .entry(kind)
            .or_default()
            .insert(source.clone(), words.into());
    }

    pub(crate) fn add_noun(&mut self, profile: &Profile, noun: Noun) {
        let bearer = if profile.id.is_empty() {
            bearer(&profile.pronouns)
        } else {
            &profile.id
        };
        self.names
            .entry(profile.name.clone())
            .or_default()
            .insert(bearer.into(), noun);
    }

    /// The translation of a member's name, and any numeral that follows it, as in "Aldric II". One whom the game has
    /// renamed has none.
    pub(crate) fn noun<'n>(
        &self,
        id: &str,
        name: &'n str,
        pronouns: &Pronouns,
    ) -> Option<(&Noun, &'n str)> {
        [name, without_numeral(name)].into_iter().find_map(|own| {
            let bearers = self.names.get(own)?;
            Some((
                bearers.get(id).or(bearers.get(bearer(pronouns)))?,
                &name[own.len()..],
            ))
        })
    }

    /// Whether facts and conditions can still be worded by the built-in English, as for a variety of it that
    /// respells a few lines.
    pub(crate) fn leaves_facts_in_english(&self) -> bool {
        let has = |kind| self.wordings.contains_key(&kind);
        let is_english = self.language.dialect != Dialect::Declared && self.source.is_none();
        is_english && self.names.is_empty() && !has(TextKind::Says) && !has(TextKind::Engine)
    }
}

/// What stands in place of an id for those who bear a template's name: "the guard" may be a man or a woman.
pub(crate) fn bearer(pronouns: &Pronouns) -> &'static str {
    match pronouns {
        Pronouns::He => "(he)",
        Pronouns::She => "(she)",
        Pronouns::It => "(it)",
        Pronouns::They | Pronouns::Other(_) => "(they)",
    }
}
