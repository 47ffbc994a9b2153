//! What had to be guessed or left out.

use std::{
    cell::RefCell,
    collections::{HashMap, HashSet},
};

/// Every value that is read holds a reference to these, so they change behind a shared one.
#[derive(Default)]
pub(super) struct Notes(RefCell<Log>);

#[derive(Default)]
struct Log {
    entries: Vec<Entry>,
    /// Places and notes. Several passes read one value, and each would say the same of it.
    said: HashSet<(String, String)>,
    /// The entry that stands for all its repeats, by file and note.
    tallies: HashMap<(String, String), usize>,
}

struct Entry {
    place: String,
    note: String,
    repeats: usize,
}

impl Notes {
    pub(super) fn add(&self, place: String, note: String) {
        let mut log = self.0.borrow_mut();
        if log.said.insert((place.clone(), note.clone())) {
            log.push(place, note);
        }
    }

    /// Adds a note at its first place in a file, and only counts the others.
    pub(super) fn tally(&self, file: &str, place: String, note: String) {
        let mut log = self.0.borrow_mut();
        if !log.said.insert((place.clone(), note.clone())) {
            return;
        }

        let next = log.entries.len();
        let key = (file.to_owned(), note.clone());
        let at = *log.tallies.entry(key).or_insert(next);
        if at == next {
            log.push(place, note);
        } else {
            log.entries[at].repeats += 1;
        }
    }

    /// Each place and its note, in the order they were made.
    pub(super) fn take(&self) -> Vec<(String, String)> {
        let worded = |entry: Entry| match entry.repeats {
            0 => (entry.place, entry.note),
            repeats => (
                entry.place,
                format!("{} (and {repeats} more in this file)", entry.note),
            ),
        };
        self.0.take().entries.into_iter().map(worded).collect()
    }
}

impl Log {
    fn push(&mut self, place: String, note: String) {
        self.entries.push(Entry {
            place,
            note,
            repeats: 0,
        });
    }
}
