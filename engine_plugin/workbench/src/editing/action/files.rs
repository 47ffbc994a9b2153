//! The actions that edit and save a world's files.

use std::sync::Arc;

use bevy::platform::time::Instant;
use bevy_cif::cif::Sources;
use bevy_cif::cif::syntax::parse;
use cif_authoring::{FormatError, format_file};

use super::Notice;
use crate::editing::{
    download::download, item::Item, journal::Entry, project::is_content_path, rename::rename,
    session::Session, splice::Splice, store::Swap,
};

impl Session {
    fn open_item(&self) -> Result<Arc<Item>, String> {
        self.item
            .clone()
            .ok_or_else(|| "No item is open.".to_owned())
    }

    fn edit_files(&mut self, files: Vec<(String, Arc<str>)>, open: Option<Arc<Item>>) {
        let mut back = Vec::new();
        for (path, text) in files {
            let before = Arc::from(self.text(&path));
            self.project.set(&path, text.clone());
            back.push(Swap {
                path,
                from: Some(text),
                to: Some(before),
            });
        }
        let was_open = std::mem::replace(&mut self.item, open);
        self.journal.record(Entry::Drafts(back, was_open));
    }

    pub(super) fn rewrite(&mut self, text: &str, in_burst: bool) -> Notice {
        let old = self.open_item()?;
        let new = old.rewritten(text);
        if new.file != old.file {
            self.edit_files(
                vec![(new.path.clone(), new.file.clone())],
                Some(Arc::new(new)),
            );
            if in_burst {
                self.journal.join_last();
            }
            self.typed = Some(Instant::now());
        }
        Ok(String::new())
    }

    pub(super) fn create(&mut self, path: &str, item: &str) -> Notice {
        if !is_content_path(path) || Sources::is_catalogue(path) {
            return Err(format!(
                "`{path}` can't be a file of this world. Try a name such as rules/mine.ron."
            ));
        }
        let text = self.text(path);
        let items = parse(path, text)
            .map_err(|_| format!("Fix the errors in {path} before adding to it."))?;
        let (splice, offset) =
            Splice::append_item(text, items.last().map(|last| last.range().end), item);
        let file: Arc<str> = splice.apply(text).into();
        self.edit_files(
            vec![(path.to_owned(), file.clone())],
            Some(Arc::new(Item::at(path, file, offset))),
        );
        Ok(format!("Added to {path}."))
    }

    pub(super) fn delete(&mut self) -> Notice {
        let item = self.open_item()?;
        let file = Splice::remove(&item.file, item.range.clone(), item.range.end).apply(&item.file);
        self.edit_files(vec![(item.path.clone(), file.into())], None);
        Ok(format!("Deleted from {}.", item.path))
    }

    pub(super) fn format(&mut self) -> Notice {
        let item = self.open_item()?;
        let path = &item.path;
        let file: Arc<str> = match format_file(path, &item.file) {
            Ok(file) => file.into(),
            Err(FormatError::Syntax(_)) => {
                return Err(format!("Fix the errors in {path} before formatting it."));
            }
            Err(error) => return Err(format!("{path} stays as it is: {error}.")),
        };
        if file == item.file {
            return Ok(format!("{path} is already formatted."));
        }

        let open = item.in_formatted(file.clone());
        self.edit_files(vec![(path.clone(), file)], Some(Arc::new(open)));
        Ok(format!("Formatted {path}."))
    }

    pub(super) fn rename(&mut self, key: &str, places: usize, to: &str) -> Notice {
        let files = rename(self.project.sources(), key, places, to)?;
        let notice = format!("Renamed `{key}` to `{to}`. Files changed: {}.", files.len());
        self.edit_files(
            files
                .into_iter()
                .map(|(path, text)| (path, text.into()))
                .collect(),
            self.item.clone(),
        );
        Ok(notice)
    }

    pub(super) fn save(&mut self) -> Notice {
        let unsaved = self.project.unsaved();
        let what = match &unsaved[..] {
            [] => return Ok("There is nothing to save.".to_owned()),
            [one] => one.path.clone(),
            many => format!("{} files", many.len()),
        };
        let (back, result) = self.write(unsaved);
        if let Some(back) = back {
            self.journal.record(back);
        }
        self.project.stash();
        match result {
            Ok(()) if self.in_memory().is_some() => {
                Ok(format!("Saved {what}, in memory only. Download keeps it."))
            }
            Ok(()) => Ok(format!("Saved {what}.")),
            Err(reason) => Err(format!(
                "{reason} {}",
                self.keep_copies(&self.project.unsaved())
            )),
        }
    }

    /// Unsaved edits and mistakes go too, since this may be the only copy of them.
    pub(super) fn download(&self) -> Notice {
        let bytes = self.project.sources().pack()?;
        let place =
            download(&bytes).map_err(|cause| format!("The world can't be downloaded: {cause}."))?;
        Ok(format!("{place} `cif unpack` makes a folder of it."))
    }

    /// Changes files on disk, and gives the entry that would change back those that it could.
    pub(super) fn write(&mut self, swaps: Vec<Swap>) -> (Option<Entry>, Result<(), String>) {
        let (made, result) = self.project.write(swaps);
        self.written |= !made.is_empty();
        (
            (!made.is_empty()).then(|| Entry::Disk(made.into_iter().map(Swap::reversed).collect())),
            result,
        )
    }

    /// Keeps the text that each swap would have given, and says where.
    pub(super) fn keep_copies(&self, swaps: &[Swap]) -> String {
        let copies = swaps
            .iter()
            .filter_map(|swap| Some(self.project.keep(&swap.path, swap.to.as_deref()?)));
        match copies.collect::<Result<Vec<_>, String>>().as_deref() {
            Ok([]) => String::new(),
            Ok([one]) => format!("Your version is kept in {}.", one.display()),
            Ok([first, ..]) => format!("Your versions are kept, the first in {}.", first.display()),
            Err(reason) => reason.clone(),
        }
    }

    pub(super) fn resolve(&mut self, path: &str, mine: bool) -> Notice {
        let before: Arc<str> = self.text(path).into();
        let kept = self.project.resolve(path, mine)?;
        let saved = if mine {
            self.save()?
        } else {
            let back = Swap {
                path: path.to_owned(),
                from: Some(self.text(path).into()),
                to: Some(before),
            };
            self.journal
                .record(Entry::Drafts(vec![back], self.item.clone()));
            format!("Took {path} from disk.")
        };
        Ok(format!(
            "{saved} The other version is kept in {}.",
            kept.display()
        ))
    }
}
