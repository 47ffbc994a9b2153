//! Parses each file of a world.

use crate::{
    diagnostic::Problem,
    sources::{MANIFEST, Sources},
    span::Span,
    syntax::{Node, parse_items},
};

/// One file of the sources, parsed as far as it can be.
pub(super) struct File {
    /// Its position among the sources.
    pub index: usize,
    pub items: Vec<Node>,
    /// Why it can't be read, or can't be parsed.
    pub problems: Vec<Problem>,
}

impl File {
    /// Every RON file, in authored order: that of their paths, with the manifest
    /// where `world.ron` would be, so that its name has no bearing on a story.
    pub(super) fn parse_all(sources: &Sources) -> Vec<Self> {
        let mut files = Vec::new();
        for (index, source) in sources.files.iter().enumerate() {
            if Sources::is_catalogue(&source.path) {
                continue;
            }
            let (items, problems) = parse_items(index as u32, &source.text);
            let mut file = Self {
                index,
                items,
                problems,
            };

            if let Some(reason) = &source.unreadable {
                let message = format!("can't read {}: {reason}", source.path);
                file.problems.push(Problem::error(file.start(), message));
            }
            files.push(file);
        }

        let manifest = sources.manifest_path();
        files.sort_by_key(|file| match file.path(sources) {
            path if path == manifest => MANIFEST,
            path => path,
        });
        files
    }

    pub(super) fn path<'a>(&self, sources: &'a Sources) -> &'a str {
        &sources.files[self.index].path
    }

    pub(super) fn text<'a>(&self, sources: &'a Sources) -> &'a str {
        &sources.files[self.index].text
    }

    /// Where to report what concerns the file as a whole.
    pub(super) fn start(&self) -> Span {
        Span::start_of(self.index as u32)
    }
}
