//! The built-in language: its pronouns, the engine's own sentences, and enough grammar to turn a type's one
//! sentence into all the others.

pub(crate) mod clause;
pub(crate) mod conditions;
pub(crate) mod facts;
pub(super) mod ids;
pub(crate) mod messages;
pub(super) mod persons;
pub(crate) mod standstill;
mod verbs;

use std::sync::LazyLock;

use crate::rulebook::{
    grammar::Language,
    profile::{MemberKind, Profile},
};

pub(crate) static ENGLISH: LazyLock<Language> = LazyLock::new(Language::default);

/// The names of those who are not known.
pub(crate) const SOMEONE: &str = "someone";
pub(crate) const SOMETHING: &str = "something";

/// Abbreviations whose full stop ends no sentence.
pub(super) const ABBREVIATIONS: &str = "cf. e.g. i.e. vs. Dr. Mr. Mrs. Ms.";
/// Those whose full stop may. After one, an author's own words keep the case that they have.
pub(super) const DOUBTFUL_ABBREVIATIONS: &str = "a.m. p.m. etc. Jr. Sr. St.";

/// Parts as a list: "a, b and c".
pub(super) fn listed(parts: impl IntoIterator<Item = String>) -> String {
    let mut parts: Vec<String> = parts.into_iter().collect();
    let Some(last) = parts.pop() else {
        return String::new();
    };
    if parts.is_empty() {
        return last;
    }
    format!("{} and {last}", parts.join(", "))
}

/// "Ann's", or "the roses'" for a name that `may_be_plural` and ends as plurals do.
pub(super) fn possessive(name: &str, may_be_plural: bool, apostrophe: char) -> String {
    if name.ends_with("'s") || name.ends_with("’s") {
        name.to_owned()
    } else if (may_be_plural || name.starts_with("the ")) && verbs::base(name).is_some() {
        format!("{name}{apostrophe}")
    } else {
        format!("{name}{apostrophe}s")
    }
}

/// "an apple" or "some roses". A character's name takes no article, and nor does one that has its own.
pub(super) fn indefinite(profile: &Profile, name: &str) -> String {
    let lower = name.to_lowercase();
    let has_own = lower
        .split_once(' ')
        .is_some_and(|(first, _)| is_among(first, "a an some the"));
    let article = match &profile.article {
        Some(article) => article.as_str(),
        None if has_own || profile.kind == MemberKind::Character => "",
        None if profile.plural => "some",
        None if lower.starts_with(['a', 'e', 'i', 'o', 'u']) => "an",
        None => "a",
    };
    format!("{article} {name}").trim_start().to_owned()
}

/// Whether a word is in a list that has spaces between its words.
fn is_among(word: &str, list: &str) -> bool {
    // Every reason is worded through here, and a search is far quicker than splitting.
    list.contains(word) && list.split(' ').any(|listed| listed == word)
}

fn is_preposition(word: &str) -> bool {
    is_among(
        word,
        "about after against around at behind by for from in into near of off on out over to \
         toward towards under up with",
    )
}
