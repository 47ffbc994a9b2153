//! One undo history for edits, saves and changes to the story.

use std::sync::Arc;

use super::{item::Item, store::Swap, story::Story};

const KEPT: usize = 500;

/// What to do to take a change back. Doing it gives the entry that would make the change again.
pub(super) enum Entry {
    /// Unsaved text, and the item that was open.
    Drafts(Vec<Swap>, Option<Arc<Item>>),
    /// Files on disk.
    Disk(Vec<Swap>),
    Story(Story),
}

#[derive(Default)]
pub(super) struct Journal {
    pub undo: Vec<Entry>,
    pub redo: Vec<Entry>,
}

impl Entry {
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Drafts(..) => "edit",
            Self::Disk(_) => "save",
            Self::Story(_) => "change",
        }
    }
}

impl Journal {
    pub(super) fn record(&mut self, entry: Entry) {
        self.redo.clear();
        self.undo.push(entry);
        self.undo.drain(..self.undo.len().saturating_sub(KEPT));
    }

    /// Folds the last edit into the one before, so that a burst of typing is undone at once.
    pub(super) fn join_last(&mut self) {
        if let [.., Entry::Drafts(earlier, _), Entry::Drafts(later, _)] = &mut self.undo[..]
            && let ([earlier], [later]) = (&mut earlier[..], &later[..])
            && earlier.path == later.path
            && earlier.from == later.to
        {
            earlier.from.clone_from(&later.from);
            self.undo.pop();
        }
    }
}
