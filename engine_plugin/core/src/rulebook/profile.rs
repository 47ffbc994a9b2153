//! Who a member of the cast is, apart from their facts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Name;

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
    Other {
        /// The words for they, them, their, theirs and themself.
        words: [Name; 5],
        /// Whether verbs agree as they do with "they".
        plural: bool,
        /// Which of three agreeing nouns fits: 0 as for he, 1 as for she, otherwise the last.
        noun: u8,
    },
}

impl Pronouns {
    pub(crate) fn words(&self) -> [&str; 5] {
        match self {
            Self::He => ["he", "him", "his", "his", "himself"],
            Self::She => ["she", "her", "her", "hers", "herself"],
            Self::They => ["they", "them", "their", "theirs", "themself"],
            Self::It => ["it", "it", "its", "its", "itself"],
            Self::Other { words, .. } => words.each_ref().map(Name::as_str),
        }
    }

    pub(crate) fn plural(&self) -> bool {
        matches!(self, Self::They | Self::Other { plural: true, .. })
    }

    pub(crate) fn noun(&self) -> u8 {
        match self {
            Self::He => 0,
            Self::She => 1,
            Self::They | Self::It => 2,
            Self::Other { noun, .. } => (*noun).min(2),
        }
    }
}
