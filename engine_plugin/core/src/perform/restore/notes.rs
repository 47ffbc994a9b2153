//! What a load tells of the differences that it found.

use std::collections::BTreeMap;

use crate::{
    name::Name,
    rulebook::schema::FactType,
    state::cast::{Cast, Pair},
};

/// The most facts of one type that get a note each. A large cast could have millions.
const FACTS_NAMED: usize = 100;

#[derive(Default)]
pub(super) struct Notes {
    sentences: Vec<String>,
    /// For each type's key, how many of its facts there was something to say of.
    facts: BTreeMap<Name, usize>,
}

impl Notes {
    pub(super) fn push(&mut self, sentence: String) {
        self.sentences.push(sentence);
    }

    /// Adds a sentence unless it was the last.
    pub(super) fn push_once(&mut self, sentence: String) {
        if self.sentences.last() != Some(&sentence) {
            self.push(sentence);
        }
    }

    /// Adds a sentence that opens with a fact, as rules would write it.
    pub(super) fn of_fact(&mut self, cast: &Cast, kind: &FactType, pair: Pair, what: &str) {
        let count = self.facts.entry(kind.key.clone()).or_default();
        *count += 1;
        if *count <= FACTS_NAMED {
            let ids = pair.map(|slot| format!("@{}", cast[slot].profile.id));
            let members = ids[..kind.places()].join(", ");
            self.push(format!("`{}({members})` {what}", kind.key));
        }
    }

    pub(super) fn finish(mut self) -> Vec<String> {
        for (key, count) in self.facts {
            if count > FACTS_NAMED {
                let more = count - FACTS_NAMED;
                self.sentences
                    .push(format!("so it is with {more} more facts of `{key}`"));
            }
        }
        self.sentences
    }
}
