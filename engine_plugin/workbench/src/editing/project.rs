//! The files of a world: what is on disk, and the drafts that differ from it.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use bevy_cif::cif::{
    Sources,
    syntax::{Node, parse},
};

use super::{
    outline::{file_text, manifest_path, text_of},
    store::{Store, Swap, keep_elsewhere},
};

pub(crate) struct Project {
    store: Option<Store>,
    disk: Sources,
    drafts: BTreeMap<String, Draft>,
    /// Grows whenever any file's text changes.
    version: u64,
    stash_due: bool,
}

struct Draft {
    /// What was on disk when the editing began.
    base: Option<Arc<str>>,
    text: Arc<str>,
}

impl Project {
    /// `sources` stand in for the folder until it is read, or for good if there is none.
    pub(super) fn new(folder: Option<PathBuf>, sources: Sources, backups: usize) -> Self {
        let store = folder.map(|folder| Store { folder, backups });
        Self {
            store,
            disk: sources,
            drafts: BTreeMap::new(),
            version: 0,
            stash_due: false,
        }
    }

    pub(super) fn version(&self) -> u64 {
        self.version
    }

    /// A file with its unsaved edits. One that does not exist is empty.
    pub(super) fn text(&self, path: &str) -> &str {
        match self.drafts.get(path) {
            Some(draft) => &draft.text,
            None => file_text(&self.disk, path).unwrap_or_default(),
        }
    }

    /// The world as it would be if it were saved.
    pub(super) fn sources(&self) -> Sources {
        self.drafts
            .iter()
            .fold(self.disk.clone(), |sources, (path, draft)| {
                sources.with(path, draft.text.as_bytes())
            })
    }

    pub(super) fn unsaved(&self) -> Vec<Swap> {
        let swap = |(path, draft): (&String, &Draft)| Swap {
            path: path.clone(),
            from: draft.base.clone(),
            to: Some(draft.text.clone()),
        };
        self.drafts.iter().map(swap).collect()
    }

    /// The files that have changed both here and on disk.
    pub(super) fn conflicts(&self) -> Vec<&str> {
        let moved = self
            .drafts
            .iter()
            .filter(|(path, draft)| file_text(&self.disk, path) != draft.base.as_deref());
        moved.map(|(path, _)| path.as_str()).collect()
    }

    pub(super) fn set(&mut self, path: &str, text: Arc<str>) {
        let base = match self.drafts.remove(path) {
            Some(draft) => draft.base,
            None => file_text(&self.disk, path).map(Arc::from),
        };
        if *text != *base.as_deref().unwrap_or_default() {
            self.drafts.insert(path.to_owned(), Draft { base, text });
        }
        self.touch();
    }

    /// Makes a file's draft an edit of what is on disk now.
    fn rebase(&mut self, path: &str, text: Arc<str>) {
        self.drafts.remove(path);
        self.set(path, text);
    }

    fn touch(&mut self) {
        self.version += 1;
        self.stash_due = true;
    }

    /// Reads the folder again. Drafts stay as they are.
    pub(super) fn refresh(&mut self) {
        if let Some(store) = &self.store
            && let Ok(found) = Sources::read(&store.folder)
            && found != self.disk
        {
            self.disk = found;
            self.version += 1;
        }
    }

    /// Changes files on disk and leaves their text here alone. Returns the swaps that were made,
    /// which are none if any of the files changed meanwhile.
    pub(super) fn write(&mut self, mut swaps: Vec<Swap>) -> (Vec<Swap>, Result<(), String>) {
        self.refresh();
        if let Some(swap) = swaps
            .iter()
            .find(|swap| file_text(&self.disk, &swap.path) != swap.from.as_deref())
        {
            return (
                Vec::new(),
                Err(format!(
                    "{} changed on disk, so nothing was written.",
                    swap.path
                )),
            );
        }
        let texts: Vec<Arc<str>> = swaps
            .iter()
            .map(|swap| Arc::from(self.text(&swap.path)))
            .collect();
        let failure = swaps.iter().enumerate().find_map(|(at, swap)| {
            self.write_one(swap)
                .err()
                .map(|error| (at, format!("{} can't be written: {error}.", swap.path)))
        });
        if let Some((at, _)) = &failure {
            swaps.truncate(*at);
        }
        self.refresh();
        for (swap, text) in swaps.iter().zip(texts) {
            self.rebase(&swap.path, text);
        }
        (swaps, failure.map_or(Ok(()), |(_, message)| Err(message)))
    }

    fn write_one(&mut self, swap: &Swap) -> std::io::Result<()> {
        if let Some(store) = &self.store {
            return store.write(swap, manifest_path(&self.disk));
        }
        let others = self.disk.iter().filter(|&(path, _)| path != swap.path);
        let files = others.chain(swap.to.as_deref().map(|text| (swap.path.as_str(), text)));
        self.disk = files.fold(Sources::default(), |all, (path, text)| all.with(path, text));
        Ok(())
    }

    pub(super) fn in_memory(&self) -> Option<&Sources> {
        self.store.is_none().then_some(&self.disk)
    }

    /// Ends a conflict in favour of one side, once the other has been kept. Returns where.
    pub(super) fn resolve(&mut self, path: &str, mine: bool) -> Result<PathBuf, String> {
        self.refresh();
        let ours: Arc<str> = self.text(path).into();
        let theirs: Arc<str> = file_text(&self.disk, path).unwrap_or_default().into();
        let (winner, loser) = if mine { (ours, theirs) } else { (theirs, ours) };
        let kept = self.keep(path, &loser)?;
        self.rebase(path, winner);
        Ok(kept)
    }

    /// Copies one version of a file to a safe place, and says where.
    pub(super) fn keep(&self, path: &str, text: &str) -> Result<PathBuf, String> {
        let kept = self
            .store
            .as_ref()
            .and_then(|store| store.keep(path, text).ok());
        kept.map_or_else(|| keep_elsewhere(text.as_bytes(), ".ron"), Ok)
            .map_err(|error| format!("No copy of {path} could be made: {error}."))
    }

    /// Puts the drafts by, so that they outlast the program.
    pub(super) fn stash(&mut self) {
        let Some(store) = self.store.as_ref().filter(|_| self.stash_due) else {
            return;
        };
        let record = |(path, draft): (&String, &Draft)| {
            let record = Node::record("Draft")
                .with("path", Node::text(path))
                .with("text", Node::text(&draft.text));
            record.with("base", draft.base.as_deref().map(Node::text))
        };
        let all = (!self.drafts.is_empty())
            .then(|| Node::list(self.drafts.iter().map(record)).to_string());
        self.stash_due = store.stash(all.as_deref()).is_err();
    }

    /// Takes up the drafts that were put by, and says whether there were any.
    pub(super) fn recover(&mut self) -> bool {
        let Some(stashed) = self.store.as_ref().and_then(Store::stashed) else {
            return false;
        };
        for record in parse("drafts", &stashed).unwrap_or_default() {
            let field = |name: &str| record.field(name).and_then(text_of);
            if let (Some(path), Some(text)) = (field("path"), field("text"))
                && is_content_path(path)
                && file_text(&self.disk, path) != Some(text)
            {
                self.drafts.insert(
                    path.to_owned(),
                    Draft {
                        base: field("base").map(Arc::from),
                        text: text.into(),
                    },
                );
            }
        }
        self.touch();
        !self.drafts.is_empty()
    }
}

impl Drop for Project {
    fn drop(&mut self) {
        self.stash();
    }
}

/// Whether a file at this path would lie inside the world, and be loaded.
pub(super) fn is_content_path(path: &str) -> bool {
    let plain =
        |part: &str| !part.is_empty() && !Sources::is_hidden(part) && !part.contains(['\\', ':']);
    path.split('/').all(plain) && Sources::is_content(path)
}
