//! Who a member of the cast is, apart from their facts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::name::Name;

/// The name and voice of a character, thing or item.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Profile {
    /// Unique in a society. Rules write it as `@id`.
    pub id: Name,
    /// What dialogue calls them.
    pub name: Name,
    /// What they are.
    pub kind: MemberKind,
    /// How dialogue refers to them.
    pub pronouns: Pronouns,
    /// A description for players.
    pub about: Name,
    /// Their own words for each phrase.
    pub phrases: BTreeMap<Name, Vec<Name>>,
    /// The id of a `Personality`, which sets their needs and how they choose.
    pub personality: Option<Name>,
    /// Whether a player moves them, so that autonomy and simulation never do.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub player: bool,
    /// Whether verbs after their name are plural, as after "roses".
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub plural: bool,
    /// What `{x:a}` puts before their name, where its first letter would give the wrong word.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub article: Option<Name>,
}

impl Profile {
    /// A character with they/them pronouns and no phrases of their own.
    pub fn new(id: impl Into<Name>, name: impl Into<Name>) -> Self {
        Self {
            id: id.into(),
            name: name.into(),
            kind: MemberKind::Character,
            pronouns: Pronouns::They,
            about: Name::default(),
            phrases: BTreeMap::new(),
            personality: None,
            player: false,
            plural: false,
            article: None,
        }
    }
}

/// What a member of the cast is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MemberKind {
    /// Someone who can be on stage.
    Character,
    /// A faction or a place: it holds facts and fills third roles.
    Thing,
    /// A piece of culture.
    Item,
}

/// A set of pronouns.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Pronouns {
    /// He, him, his.
    He,
    /// She, her, hers.
    She,
    /// They, them, theirs.
    #[default]
    They,
    /// It, its.
    It,
    /// Any other set.
    Other(CustomPronouns),
}

impl Pronouns {
    /// The words for they, them, their, theirs and themself.
    pub(crate) fn words(&self) -> [&str; 5] {
        match self {
            Self::He => ["he", "him", "his", "his", "himself"],
            Self::She => ["she", "her", "her", "hers", "herself"],
            Self::They => ["they", "them", "their", "theirs", "themself"],
            Self::It => ["it", "it", "its", "its", "itself"],
            Self::Other(own) => {
                [&own.they, &own.them, &own.their, &own.theirs, &own.themself].map(Name::as_str)
            }
        }
    }

    /// Whether verbs agree as they do with "they".
    pub(crate) fn plural(&self) -> bool {
        matches!(
            self,
            Self::They | Self::Other(CustomPronouns { plural: true, .. })
        )
    }

    /// Which nouns agree.
    pub(crate) fn nouns(&self) -> Nouns {
        match self {
            Self::He => Nouns::He,
            Self::She => Nouns::She,
            Self::They | Self::It => Nouns::They,
            Self::Other(own) => own.nouns,
        }
    }
}

/// Pronouns of one's own. Each field is named for its counterpart among they, them and their.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each word is named for its form")]
pub struct CustomPronouns {
    pub they: Name,
    pub them: Name,
    pub their: Name,
    pub theirs: Name,
    pub themself: Name,
    /// Whether verbs agree as they do with "they".
    pub plural: bool,
    /// Which nouns agree.
    pub nouns: Nouns,
}

impl CustomPronouns {
    /// From the words for they, them, their, theirs and themself, with singular verbs and neutral
    /// nouns.
    pub fn new(words: [impl Into<Name>; 5]) -> Self {
        let [they, them, their, theirs, themself] = words.map(Into::into);
        Self {
            they,
            them,
            their,
            theirs,
            themself,
            plural: false,
            nouns: Nouns::They,
        }
    }
}

/// Which of three agreeing nouns fits someone: boyfriend, girlfriend or partner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Nouns {
    /// The first.
    He,
    /// The second.
    She,
    /// The third.
    They,
}
