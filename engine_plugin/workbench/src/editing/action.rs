//! Everything that a designer can do, and how it is done and undone.

mod files;
mod society;
mod undo;

use std::{sync::Arc, time::Duration};

use bevy_cif::cif::{Edit, MemberId, Step};

use super::{item::Item, session::Session};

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
    /// Lays out the file of the open item, as `cif fmt` does.
    Format,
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
    /// Hands over the whole world as one packed file.
    Download,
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
            Action::Format => self.format(),
            Action::Rename { key, places, to } => self.rename(&key, places, &to),
            Action::Save => self.save(),
            Action::Download => self.download(),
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
}
