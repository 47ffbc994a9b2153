//! What types, members and exchanges used to be called.

use std::collections::BTreeMap;

use crate::name::{Name, is_word_char};

/// Today's names, by the former ones that saves may hold.
#[derive(Debug, Default)]
pub(crate) struct FormerNames {
    /// By category and former id, since an id is unique only within its category.
    pub types: BTreeMap<(Name, Name), Name>,
    pub members: BTreeMap<Name, Name>,
    pub exchanges: BTreeMap<Name, Name>,
    /// Triggers and posts whose names are made from other names, and so changed with them.
    pub derived: BTreeMap<Name, Name>,
}

impl FormerNames {
    pub(crate) fn is_empty(&self) -> bool {
        self.types.is_empty() && self.members.is_empty() && self.exchanges.is_empty()
    }
}

/// Today's name for one that may be among these former ones.
pub(crate) fn today(names: &BTreeMap<Name, Name>, name: &Name) -> Name {
    names.get(name).unwrap_or(name).clone()
}

/// The text with `to` in place of each `from` that is not part of a longer word.
pub(crate) fn respell(text: &str, from: &str, to: &str) -> String {
    let mut respelt = String::new();
    let mut copied = 0;
    for (start, _) in text.match_indices(from) {
        let end = start + from.len();
        let runs_back = from.starts_with(is_word_char) && text[..start].ends_with(is_word_char);
        let runs_on = from.ends_with(is_word_char) && text[end..].starts_with(is_word_char);
        if runs_back || runs_on {
            continue;
        }

        respelt.push_str(&text[copied..start]);
        respelt.push_str(to);
        copied = end;
    }

    respelt.push_str(&text[copied..]);
    respelt
}
