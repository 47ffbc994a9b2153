//! Passes each translation of an old catalogue on to the entry that its text has become.

use std::{collections::VecDeque, hash::Hash};

use rustc_hash::FxHashMap;

use crate::{syntax::po::Entry, translate::catalogue::key};

/// How many bytes of texts may be compared in all. Past that, old translations are only set aside.
const COMPARED_BYTES: usize = 1 << 26;
/// How alike, from 0 to 1, a text must be to one that belonged to something else.
const LEAST_LIKENESS: f64 = 0.6;

/// Fills blank entries from old ones, and returns as obsolete those that have no heir.
pub(super) fn pass_on(old: Vec<Entry>, entries: &mut [Entry]) -> Vec<Entry> {
    let mut estate = Estate {
        old: old.into_iter().filter(Entry::has_work).map(Some).collect(),
        entries,
        budget: COMPARED_BYTES,
    };
    estate.pass_by(key);
    // A member has been renamed, or what a line plays in.
    estate.pass_by(|entry| entry.id().to_owned());
    estate.pass_by(|entry| (kind(entry).to_owned(), key(entry).1));
    // The text has been edited.
    estate.pass_to_likest(|entry| kind(entry).to_owned(), LEAST_LIKENESS);
    estate.pass_to_likest(
        |entry| (kind(entry).to_owned(), entry.notes.first().cloned()),
        0.0,
    );

    let retire = |entry: Entry| Entry {
        is_obsolete: true,
        notes: Vec::new(),
        places: Vec::new(),
        ..entry
    };
    estate.old.into_iter().flatten().map(retire).collect()
}

struct Estate<'a> {
    /// Each is taken when it finds an heir.
    old: Vec<Option<Entry>>,
    entries: &'a mut [Entry],
    budget: usize,
}

impl Estate<'_> {
    /// The positions of the old entries that are left, in groups.
    fn left<K: Hash + Eq>(&self, group: impl Fn(&Entry) -> K) -> FxHashMap<K, VecDeque<usize>> {
        let mut groups: FxHashMap<K, VecDeque<usize>> = FxHashMap::default();
        for (at, entry) in self.old.iter().enumerate() {
            if let Some(entry) = entry
                .as_ref()
                .filter(|entry| entry.field("msgstr").is_some())
            {
                groups.entry(group(entry)).or_default().push_back(at);
            }
        }
        groups
    }

    /// Passes translations on to entries that have the same of something.
    fn pass_by<K: Hash + Eq>(&mut self, what: impl Fn(&Entry) -> K) {
        let mut left = self.left(&what);
        for heir in 0..self.entries.len() {
            if !self.entries[heir].has_work()
                && let Some(old) = left
                    .get_mut(&what(&self.entries[heir]))
                    .and_then(VecDeque::pop_front)
            {
                self.pass(old, heir);
            }
        }
    }

    /// Within each group, passes translations on to the entries with the likest sources. One that was already
    /// obsolete stays so.
    fn pass_to_likest<K: Hash + Eq>(&mut self, group: impl Fn(&Entry) -> K, least: f64) {
        let left = self.left(&group);
        let mut pairs = Vec::new();
        for (heir, entry) in self
            .entries
            .iter()
            .enumerate()
            .filter(|(_, entry)| !entry.has_work())
        {
            for &at in left.get(&group(entry)).into_iter().flatten() {
                let Some(old) = &self.old[at] else { continue };
                self.budget = self
                    .budget
                    .saturating_sub(old.source().len() + entry.source().len());
                if self.budget == 0 {
                    break;
                }
                let likeness = strsim::sorensen_dice(old.source(), entry.source());
                if likeness >= least && !old.is_obsolete {
                    pairs.push((likeness, at, heir));
                }
            }
        }

        pairs.sort_by(|one, other| other.0.total_cmp(&one.0));
        for (_, old, heir) in pairs {
            if !self.entries[heir].has_work() {
                self.pass(old, heir);
            }
        }
    }

    fn pass(&mut self, old: usize, heir: usize) {
        let Some(mut old) = self.old[old].take() else {
            return;
        };
        let heir = &mut self.entries[heir];
        if key(&old).1 != key(heir).1 && old.translation().is_some() {
            old.mark_stale();
        }
        // A blank entry's last field is its empty `msgstr`.
        heir.fields.pop();
        heir.fields.extend(old.fields.pop());
        (heir.comments, heir.flags, heir.previous) = (old.comments, old.flags, old.previous);
    }
}

/// What an entry's id opens with, such as `line`.
fn kind(entry: &Entry) -> &str {
    entry.id().split('.').next().unwrap_or_default()
}
