//! Passes each entry of an old catalogue on to the one that its text has become.

use std::{collections::VecDeque, hash::Hash};

use rustc_hash::FxHashMap;

use crate::{name::Name, syntax::po::Entry, translate::catalogue::key};

/// How many bytes of texts one pass may compare. Past that, old translations are only set aside.
const COMPARED_BYTES: usize = 1 << 26;
/// From how alike, on a scale of 0 to 1, two texts are taken for one.
const ALIKE: f64 = 0.6;

/// Fills blank entries from old ones, and returns as obsolete the translations that may have no heir.
pub(super) fn pass_on(old: Vec<Entry>, entries: &mut [Entry]) -> Vec<Entry> {
    let mut estate = Estate {
        old: old.into_iter().map(Some).collect(),
        is_served: vec![false; entries.len()],
        entries,
        doubtful: Vec::new(),
    };
    estate.pass_by(key);
    // A member has been renamed, or what a line plays in.
    estate.pass_by(|entry| entry.id().to_owned());
    estate.pass_by(|entry| (kind(entry).to_owned(), key(entry).1));
    // The text has been edited: in its punctuation, where it stands, or as it was moved.
    estate.pass_by(|entry| (owner(entry), Name::fold(entry.source())));
    estate.pass_to_likest(owner, 0.0);
    estate.pass_to_likest(|entry| kind(entry).to_owned(), ALIKE);

    let retire = |entry: Entry| Entry {
        is_obsolete: true,
        notes: Vec::new(),
        places: Vec::new(),
        ..entry
    };
    let left = estate
        .doubtful
        .into_iter()
        .chain(estate.old.into_iter().flatten());
    left.filter(Entry::has_work).map(retire).collect()
}

struct Estate<'a> {
    /// Each is taken when it finds an heir. Blank ones take part, so that their heirs get nobody else's translation.
    old: Vec<Option<Entry>>,
    entries: &'a mut [Entry],
    /// For each of those, whether it has inherited.
    is_served: Vec<bool>,
    /// Old entries whose heirs are so unlike them that they are kept too.
    doubtful: Vec<Entry>,
}

impl Estate<'_> {
    /// The positions of the old entries that are left and `wanted`, in groups.
    fn left<K: Hash + Eq>(
        &self,
        group: impl Fn(&Entry) -> K,
        wanted: fn(&Entry) -> bool,
    ) -> FxHashMap<K, VecDeque<usize>> {
        let mut groups: FxHashMap<K, VecDeque<usize>> = FxHashMap::default();
        for (at, entry) in self.old.iter().enumerate() {
            if let Some(entry) = entry
                .as_ref()
                .filter(|entry| entry.field("msgstr").is_some() && wanted(entry))
            {
                groups.entry(group(entry)).or_default().push_back(at);
            }
        }
        groups
    }

    fn unserved(&self) -> Vec<usize> {
        (0..self.entries.len())
            .filter(|&at| !self.is_served[at])
            .collect()
    }

    /// Passes entries on to those that have the same of something.
    fn pass_by<K: Hash + Eq>(&mut self, what: impl Fn(&Entry) -> K) {
        let mut left = self.left(&what, |_| true);
        for heir in self.unserved() {
            if let Some(old) = left
                .get_mut(&what(&self.entries[heir]))
                .and_then(VecDeque::pop_front)
            {
                self.pass(old, heir);
            }
        }
    }

    /// Within each group, passes entries on to those with the likest sources. One that was obsolete stays so.
    fn pass_to_likest<K: Hash + Eq>(&mut self, group: impl Fn(&Entry) -> K, least: f64) {
        let left = self.left(&group, |entry| !entry.is_obsolete);
        let mut budget = COMPARED_BYTES;
        let mut pairs = Vec::new();
        for heir in self.unserved() {
            let source = self.entries[heir].source();
            for &at in left.get(&group(&self.entries[heir])).into_iter().flatten() {
                let old = self.old[at].as_ref().map_or("", Entry::source);
                budget = budget.saturating_sub(old.len() + source.len());
                if budget == 0 {
                    break;
                }
                pairs.extend(
                    Some((strsim::sorensen_dice(old, source), at, heir))
                        .filter(|pair| pair.0 >= least),
                );
            }
        }

        pairs.sort_by(|one, other| other.0.total_cmp(&one.0));
        for (likeness, old, heir) in pairs {
            if !self.is_served[heir] {
                self.doubtful
                    .extend(self.old[old].iter().filter(|_| likeness < ALIKE).cloned());
                self.pass(old, heir);
            }
        }
    }

    fn pass(&mut self, old: usize, heir: usize) {
        let Some(mut old) = self.old[old].take() else {
            return;
        };
        self.is_served[heir] = true;
        let heir = &mut self.entries[heir];

        let is_edited = key(&old).1 != key(heir).1;
        // A line's hash covers its speaker, with whom its words may agree.
        let hash = |entry: &Entry| entry.id().rsplit('.').next().map(str::to_owned);
        let is_recast = kind(heir) == "line" && hash(&old) != hash(heir);
        if is_edited && old.made_from() == Some(heir.source()) {
            old.mark_current();
        } else if (is_edited || is_recast) && old.translation().is_some() {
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

/// Its kind, and what its text belongs to.
fn owner(entry: &Entry) -> (String, Option<String>) {
    (kind(entry).to_owned(), entry.notes.first().cloned())
}
