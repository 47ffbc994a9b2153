//! The editor's open files, and the worlds that they are in.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use cif_core::{MANIFEST, Sources};

use super::{completion::Latest, handshake::Settings, paths, view::View, world::World};

/// A file that is open in the editor.
#[derive(Clone)]
pub(super) struct Buffer {
    /// As the editor spells it, since there are several ways to escape one path.
    pub(super) uri: String,
    pub(super) version: Option<i64>,
    pub(super) text: String,
}

pub(super) type Buffers = BTreeMap<PathBuf, Buffer>;

pub(super) struct Workspace {
    settings: Settings,
    latest: Latest,
    buffers: Buffers,
    /// By folder. A world stays when its files are closed, and so do its diagnostics.
    worlds: BTreeMap<PathBuf, World>,
    /// Whether the diagnostics may differ from those last published.
    pub(super) has_news: bool,
    /// Whether the next diagnostics should have fresh lints among them.
    wants_lints: bool,
}

impl Workspace {
    pub(super) fn new(settings: Settings, latest: Latest) -> Self {
        Self {
            settings,
            latest,
            buffers: Buffers::new(),
            worlds: BTreeMap::new(),
            has_news: false,
            wants_lints: false,
        }
    }

    pub(super) fn open(&mut self, file: PathBuf, buffer: Buffer) {
        self.buffers.insert(file.clone(), buffer);
        self.reread(&[file]);
    }

    pub(super) fn change(&mut self, file: PathBuf, buffer: Buffer) {
        for (root, world) in &mut self.worlds {
            if file.starts_with(root) {
                world.touch();
                self.has_news = true;
            }
        }
        self.buffers.insert(file, buffer);
    }

    pub(super) fn close(&mut self, file: PathBuf) {
        self.buffers.remove(&file);
        self.reread(&[file]);
    }

    /// Looks again at the worlds that hold these files or folders, or that lie within them.
    pub(super) fn reread(&mut self, files: &[PathBuf]) {
        self.worlds.retain(|root, world| {
            let is_concerned = files
                .iter()
                .any(|file| root.starts_with(file) || paths::path_within(root, file).is_some());
            if !is_concerned {
                return true;
            }

            let Ok(disk) = Sources::read(root) else {
                self.latest.forget(root);
                return false;
            };
            world.replace_disk(disk);
            true
        });

        // A new manifest makes a world of files that were already open.
        let open: Vec<PathBuf> = self.buffers.keys().cloned().collect();
        for root in open.iter().filter_map(|file| paths::root_of(file)) {
            self.load(root);
        }
        self.ask_for_lints();
    }

    fn load(&mut self, root: &Path) {
        if !self.worlds.contains_key(root)
            && let Ok(disk) = Sources::read(root)
        {
            self.worlds.insert(root.to_owned(), World::new(disk));
            self.ask_for_lints();
        }
    }

    pub(super) fn lacks_lints(&self) -> bool {
        !self.wants_lints && self.worlds.values().any(World::lacks_lints)
    }

    pub(super) fn ask_for_lints(&mut self) {
        self.wants_lints = true;
        self.has_news = true;
    }

    /// Brings the lints up to date, if they have been asked for.
    pub(super) fn lint(&mut self) {
        if std::mem::take(&mut self.wants_lints) {
            for (root, world) in &mut self.worlds {
                world.analyse(root, &self.buffers, &self.latest);
                world.lint();
            }
        }
    }

    /// The folder of each world. One that lies within another comes after it.
    pub(super) fn roots(&self) -> Vec<PathBuf> {
        self.worlds.keys().cloned().collect()
    }

    /// A file and its world as they are now, unless it is in none.
    pub(super) fn view(&mut self, file: &Path) -> Option<View<'_>> {
        let root = paths::root_of(file)?;
        self.load(root);
        self.view_from(root, paths::path_within(root, file)?)
    }

    /// A world as it is now, for questions that are about no one file.
    pub(super) fn view_world(&mut self, root: &Path) -> Option<View<'_>> {
        self.view_from(root, MANIFEST.to_owned())
    }

    fn view_from(&mut self, root: &Path, path: String) -> Option<View<'_>> {
        let world = self.worlds.get_mut(root)?;
        let analysis = world.analyse(root, &self.buffers, &self.latest);

        Some(View {
            diagnostics: world.diagnostics(&analysis),
            analysis,
            root: root.to_owned(),
            path,
            buffers: &self.buffers,
            settings: self.settings,
        })
    }
}
