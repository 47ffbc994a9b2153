//! Names, and the ways they are compared.

use std::{borrow::Borrow, fmt, ops::Deref, sync::Arc};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// Immutable text that is cheap to clone. Accents are composed, so equal-looking names are equal.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(Arc<str>);

impl Name {
    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// `text` without case, accents or punctuation, for matching what a person typed.
    pub fn fold(text: &str) -> String {
        text.nfkd()
            .filter(|&c| c.is_alphanumeric() && !is_combining_mark(c))
            .flat_map(char::to_lowercase)
            .collect()
    }

    /// The candidate that `typed` is most likely a misspelling of.
    pub fn nearest<'a>(
        typed: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Option<&'a str> {
        let typed = Self::fold(typed);
        let length = typed.chars().count();
        // Edit distance is quadratic, so very long or very unequal texts are not compared.
        if length >= 200 {
            return None;
        }

        // About one slip is forgiven in three letters. Ties go to the candidate that sorts first.
        let most_slips = (length + 1) / 3;
        let mut best: Option<(usize, &str)> = None;
        for candidate in candidates {
            if candidate.len().abs_diff(typed.len()) >= 32 {
                continue;
            }
            let slips = strsim::osa_distance(&typed, &Self::fold(candidate));
            let ranked = (slips, candidate);
            if slips <= most_slips && best.is_none_or(|best| ranked < best) {
                best = Some(ranked);
            }
        }
        best.map(|(_, candidate)| candidate)
    }
}

/// Whether the language keeps this word for itself, so that no type can have it as an id.
pub fn is_reserved(word: &str) -> bool {
    const RESERVED: [&str; 9] = [
        "count", "average", "times", "anyone", "knows", "heard", "tell", "lie", "intends",
    ];
    RESERVED.contains(&word)
}

/// Whether an id may hold this character.
pub fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || is_combining_mark(c)
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        if text.is_ascii() {
            Self(text.into())
        } else {
            Self(text.nfc().collect::<String>().into())
        }
    }
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        self
    }
}

impl PartialEq<str> for Name {
    fn eq(&self, other: &str) -> bool {
        self.as_str() == other
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::from)
    }
}
