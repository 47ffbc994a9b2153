//! Everything that a designer can do, and how it is done and undone.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use bevy_cif::cif::{Edit, Error, MemberId, Society, Step, syntax::parse};

use super::{
    item::Item, journal::Entry, project::is_content_path, rename::rename, session::Session,
    splice::Splice, store::Swap, story::under,
};

/// Edits of one item that come closer together than this are undone together.
const BURST: Duration = Duration::from_millis(700);

/// A request to a [`Session`].
#[derive(Clone, Debug)]
pub enum Action {
    /// Opens the smallest part of a file at a place.
    Open {
        /// The file.
        path: String,
        /// A byte offset into its text.
        offset: usize,
    },
    /// Gives the open item new text.
    Rewrite(String),
    /// Adds an item to the end of a file, which is made if need be, and opens it.
    Create {
        /// The file.
        path: String,
        /// The item, as RON.
        item: String,
    },
    /// Removes the open item.
    Delete,
    /// Renames a type, need, group or named condition everywhere.
    Rename {
        /// The type's key.
        key: String,
        /// How many members its facts name.
        places: usize,
        /// Its new id.
        to: String,
    },
    /// Writes every file that has unsaved edits.
    Save,
    /// Ends a conflict in favour of the edits made here.
    KeepMine(String),
    /// Ends a conflict in favour of the file on disk.
    TakeTheirs(String),
    /// Changes a fact of the running story.
    SetFact(Edit),
    /// Moves someone on or off stage.
    Stage(MemberId, bool),
    /// Goes back to just before a step's turn.
    Rewind(Step),
    /// Runs a line in the console.
    Command(String),
    /// Takes back the last edit, save or change to the story.
    Undo,
    /// Makes again what was last taken back.
    Redo,
}

type Notice = Result<String, String>;

impl Session {
    /// Does one thing. Either way the result is a sentence for the designer, which may be empty.
    pub fn apply(&mut self, action: Action) -> Result<String, String> {
        let in_burst = self
            .typed
            .take()
            .is_some_and(|typed| typed.elapsed() < BURST);
        self.notice = match action {
            Action::Open { path, offset } => {
                self.item = Some(Arc::new(Item::at(&path, self.text(&path).into(), offset)));
                Ok(String::new())
            }
            Action::Rewrite(text) => self.rewrite(&text, in_burst),
            Action::Create { path, item } => self.create(&path, &item),
            Action::Delete => self.delete(),
            Action::Rename { key, places, to } => self.rename(&key, places, &to),
            Action::Save => self.save(),
            Action::KeepMine(path) => self.resolve(&path, true),
            Action::TakeTheirs(path) => self.resolve(&path, false),
            Action::SetFact(edit) => self.change_story(|society| society.edit(&[edit]).map(drop)),
            Action::Stage(member, on_stage) => {
                self.change_story(|society| society.set_on_stage(member, on_stage))
            }
            Action::Rewind(step) => self.rewind(step),
            Action::Command(line) => {
                self.command(line);
                Ok(String::new())
            }
            Action::Undo => self.travel(true),
            Action::Redo => self.travel(false),
        };
        self.track_item();
        self.notice.clone()
    }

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

    fn rewrite(&mut self, text: &str, in_burst: bool) -> Notice {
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

    fn create(&mut self, path: &str, item: &str) -> Notice {
        if !is_content_path(path) {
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

    fn delete(&mut self) -> Notice {
        let item = self.open_item()?;
        let file = Splice::remove(&item.file, item.range.clone(), item.range.end).apply(&item.file);
        self.edit_files(vec![(item.path.clone(), file.into())], None);
        Ok(format!("Deleted from {}.", item.path))
    }

    fn rename(&mut self, key: &str, places: usize, to: &str) -> Notice {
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

    fn save(&mut self) -> Notice {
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
            Ok(()) => Ok(format!("Saved {what}.")),
            Err(reason) => Err(format!(
                "{reason} {}",
                self.keep_copies(&self.project.unsaved())
            )),
        }
    }

    /// Changes files on disk, and gives the entry that would change back those that it could.
    fn write(&mut self, swaps: Vec<Swap>) -> (Option<Entry>, Result<(), String>) {
        let (made, result) = self.project.write(swaps);
        self.written |= !made.is_empty();
        (
            (!made.is_empty()).then(|| Entry::Disk(made.into_iter().map(Swap::reversed).collect())),
            result,
        )
    }

    /// Keeps the text that each swap would have given, and says where.
    fn keep_copies(&self, swaps: &[Swap]) -> String {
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

    fn resolve(&mut self, path: &str, mine: bool) -> Notice {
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

    fn change_story(&mut self, change: impl FnOnce(&mut Society) -> Result<(), Error>) -> Notice {
        let mut society = self.society().clone();
        change(&mut society).map_err(|error| error.to_string())?;
        self.replace_society(society);
        Ok(String::new())
    }

    fn replace_society(&mut self, society: Society) {
        self.journal.record(Entry::Story(self.story.clone()));
        self.follow(&society);
        self.story_changed = true;
    }

    fn rewind(&mut self, step: Step) -> Notice {
        let earlier = self
            .story
            .seen_at(step)
            .ok_or_else(|| format!("The workbench has no record of step {step}."))?;
        let society =
            under(earlier, self.society().rulebook()).map_err(|error| error.to_string())?;
        self.replace_society(society);
        Ok(format!("Back at step {step}."))
    }

    fn command(&mut self, line: String) {
        const KEPT: usize = 200;
        let mut society = self.society().clone();
        let answer = self
            .console
            .run(&mut society, &line)
            .map_err(|error| error.to_string());
        if society.snapshot() != self.society().snapshot() {
            self.replace_society(society);
        }
        self.transcript.push((line, answer));
        self.transcript
            .drain(..self.transcript.len().saturating_sub(KEPT));
    }

    fn travel(&mut self, back: bool) -> Notice {
        let entry = if back {
            self.journal.undo.pop()
        } else {
            self.journal.redo.pop()
        };
        let entry = entry.ok_or_else(|| {
            format!(
                "There is nothing to {}.",
                if back { "undo" } else { "redo" }
            )
        })?;
        let notice = format!(
            "{} the {}.",
            if back { "Undid" } else { "Redid" },
            entry.name()
        );
        let (opposite, result) = self.carry_out(entry);
        let entries = if back {
            &mut self.journal.redo
        } else {
            &mut self.journal.undo
        };
        entries.extend(opposite);
        result.map(|()| notice)
    }

    fn carry_out(&mut self, entry: Entry) -> (Option<Entry>, Result<(), String>) {
        match entry {
            Entry::Disk(swaps) => self.write(swaps),
            Entry::Drafts(swaps, open) => {
                // Going on would quietly throw away what another program wrote.
                if let Some(swap) = swaps
                    .iter()
                    .find(|swap| swap.from.as_deref() != Some(self.text(&swap.path)))
                {
                    let kept = self.keep_copies(&swaps);
                    return (
                        None,
                        Err(format!(
                            "{} has changed on disk since, so it stays as it is. {kept}",
                            swap.path
                        )),
                    );
                }
                swaps.iter().for_each(|swap| {
                    self.project
                        .set(&swap.path, swap.to.clone().unwrap_or_default())
                });
                let was_open = std::mem::replace(&mut self.item, open);
                (
                    Some(Entry::Drafts(
                        swaps.into_iter().map(Swap::reversed).collect(),
                        was_open,
                    )),
                    Ok(()),
                )
            }
            Entry::Story(mut story) => match under(&story.now, self.society().rulebook()) {
                Ok(society) => {
                    story.follow(society);
                    self.story_changed = true;
                    self.invalidate();
                    (
                        Some(Entry::Story(std::mem::replace(&mut self.story, story))),
                        Ok(()),
                    )
                }
                Err(error) => (None, Err(error.to_string())),
            },
        }
    }
}
