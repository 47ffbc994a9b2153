//! Everything that the workbench knows about one world and its running story.

use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
    time::Duration,
};

use bevy::platform::time::Instant;
use bevy_cif::cif::{Diagnostics, Place, Rulebook, Society, Sources};
use cif_authoring::console::Console;

use super::{
    action::Action,
    check::{Checker, Heading},
    item::Item,
    journal::{Entry, Journal},
    outline::file_text,
    project::Project,
    splice::carry,
    story::{Story, under},
};

/// How often the folder is read again, and drafts are put by.
const POLL: Duration = Duration::from_secs(1);

/// A world being edited. Panels read it, and change it only through [`Action`]s.
pub struct Session {
    pub(super) project: Project,
    pub(super) journal: Journal,
    pub(super) console: Console,
    pub(crate) checker: Checker,
    pub(crate) story: Story,
    pub(crate) item: Option<Arc<Item>>,
    /// Each console command, and its answer.
    pub(crate) transcript: Vec<(String, Result<String, String>)>,
    /// What became of the last action.
    pub(crate) notice: Result<String, String>,
    /// When the open item was last typed in.
    pub(super) typed: Option<Instant>,
    pub(super) story_changed: bool,
    pub(super) written: bool,
    /// A language that has been picked here, which the game has yet to take up.
    pub(crate) chosen_locale: Option<String>,
    polled: Option<Instant>,
    revision: u64,
    preview: OnceLock<Option<Society>>,
}

impl Session {
    /// A session on `sources`, which were loaded from `folder`. It touches no file until it is used.
    pub fn new(folder: Option<PathBuf>, sources: Sources, backups: usize) -> Self {
        Self {
            project: Project::new(folder, sources, backups),
            journal: Journal::default(),
            console: Console::default(),
            checker: Checker::default(),
            story: Story::default(),
            item: None,
            transcript: Vec::new(),
            notice: Ok(String::new()),
            typed: None,
            story_changed: false,
            written: false,
            chosen_locale: None,
            polled: None,
            revision: 0,
            preview: OnceLock::new(),
        }
    }

    /// Takes in the game's society as it now stands.
    pub fn follow(&mut self, society: &Society) {
        self.story.follow(society.clone());
        self.invalidate();
    }

    /// The game has started another story, to which nothing of the last one applies.
    pub(crate) fn forget_story(&mut self) {
        (self.story, self.console) = (Story::default(), Console::default());
        for entries in [&mut self.journal.undo, &mut self.journal.redo] {
            entries.retain(|entry| !matches!(entry, Entry::Story(_)));
        }
        self.invalidate();
    }

    /// The society for the game to take over, if an action has changed it.
    pub fn take_society(&mut self) -> Option<Society> {
        std::mem::take(&mut self.story_changed).then(|| self.society().clone())
    }

    /// Whether files were written since this was last asked.
    pub fn take_written(&mut self) -> bool {
        std::mem::take(&mut self.written)
    }

    /// The files as they were last saved, if they have no folder and so are only in memory.
    pub(crate) fn in_memory(&self) -> Option<&Sources> {
        self.project.in_memory()
    }

    /// Notices changes on disk and finished checks. It never waits for one.
    pub(crate) fn tick(&mut self) {
        if self.polled.is_none_or(|polled| polled.elapsed() >= POLL) {
            self.poll();
        }
        let is_typing = self.typed.is_some_and(|typed| typed.elapsed() < POLL);
        if !(is_typing && Checker::IS_FELT) {
            self.check(false);
        }
    }

    /// Reads the folder now, and waits until the drafts have been checked.
    pub fn settle(&mut self) {
        self.poll();
        while self.is_checking() {
            self.check(true);
        }
    }

    fn poll(&mut self) {
        self.project.refresh();
        if self.polled.replace(Instant::now()).is_none() && self.project.recover() {
            self.notice = Ok("Unsaved edits from last time are back.".to_owned());
        }
        self.project.stash();
        self.track_item();
    }

    fn check(&mut self, wait: bool) {
        if self.checker.collect(wait) {
            self.invalidate();
        }
        self.checker
            .start(self.project.version(), || self.project.sources());
    }

    /// Finds the open item again if its file has changed under it.
    pub(super) fn track_item(&mut self) {
        let Some(item) = &self.item else { return };
        let text = self.project.text(&item.path);
        if *text != *item.file {
            let found = Item::at(
                &item.path,
                text.into(),
                carry(&item.file, text, item.range.start),
            );
            self.item = Some(Arc::new(found));
        }
    }

    pub(super) fn invalidate(&mut self) {
        self.revision += 1;
        self.preview.take();
    }

    /// Grows when the story changes or a check ends, so that panels can keep what they work out.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn is_checking(&self) -> bool {
        !self.checker.is_current(self.project.version())
    }

    /// The running story.
    pub fn society(&self) -> &Society {
        &self.story.now
    }

    /// The running story under the latest drafts that had no errors.
    pub fn preview(&self) -> &Society {
        let reload = || under(self.society(), &self.checker.sound.as_ref()?.book).ok();
        self.preview
            .get_or_init(reload)
            .as_ref()
            .unwrap_or(self.society())
    }

    /// The rulebook of the latest drafts that had no errors.
    pub(crate) fn book(&self) -> &Rulebook {
        self.checker
            .sound
            .as_ref()
            .map_or(self.society().rulebook(), |sound| &sound.book)
    }

    /// The errors and warnings of the latest check.
    pub fn problems(&self) -> &Diagnostics {
        &self.checker.findings.problems
    }

    /// A file with its unsaved edits.
    pub fn text(&self, path: &str) -> &str {
        self.project.text(path)
    }

    /// The text of the item that is open.
    pub fn open_text(&self) -> Option<&str> {
        self.item.as_ref().map(|item| item.text.as_str())
    }

    /// The files that have unsaved edits.
    pub fn unsaved(&self) -> Vec<String> {
        self.project
            .unsaved()
            .into_iter()
            .map(|swap| swap.path)
            .collect()
    }

    /// The files that have changed both here and on disk.
    pub fn conflicts(&self) -> Vec<&str> {
        self.project.conflicts()
    }

    /// What undo and redo would each take back or make again.
    pub(crate) fn next_in_journal(&self) -> [Option<&'static str>; 2] {
        [&self.journal.undo, &self.journal.redo].map(|entries| entries.last().map(Entry::name))
    }

    /// The action that opens a place in `sources`, which may be older than the drafts.
    pub(crate) fn go_to(&self, sources: &Sources, place: &Place) -> Action {
        self.go_to_offset(sources, place.path(), place.range().start)
    }

    pub(crate) fn go_to_heading(&self, heading: &Heading) -> Action {
        self.go_to_offset(
            &self.checker.findings.sources,
            &heading.path,
            heading.offset,
        )
    }

    fn go_to_offset(&self, sources: &Sources, path: &str, offset: usize) -> Action {
        let offset = carry(
            file_text(sources, path).unwrap_or_default(),
            self.text(path),
            offset,
        );
        Action::Open {
            path: path.to_owned(),
            offset,
        }
    }
}
