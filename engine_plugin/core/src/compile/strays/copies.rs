//! Finds files and folders that declare again what the rest of a world does.

use std::collections::{BTreeMap, BTreeSet};

use super::SET_ASIDE;
use crate::{
    compile::files::File,
    diagnostic::Problem,
    sources::{Sources, enclosing_folders, file_name},
    span::Span,
    syntax::{Node, Value},
};

/// The files that aren't copies, least suspect first, and an error for each
/// file or folder that is one.
pub(super) fn separate<'a>(sources: &Sources, files: &'a [File]) -> (Vec<&'a File>, Vec<Problem>) {
    let manifest_path = sources.manifest_path();
    let mut signs = sources.signs_of_copying();
    let mut inner_worlds = BTreeMap::new();
    for file in files {
        let path = file.path(sources);
        if let Some(manifest) = file.items.iter().find(|item| item.name() == "World")
            && path != manifest_path
        {
            signs[file.index] += 1;
            if Sources::is_manifest_name(file_name(path))
                && let Some(folder) = enclosing_folders(path).last()
            {
                inner_worlds.insert(folder, manifest.head());
            }
        }
    }

    let mut content: Vec<&File> = files.iter().collect();
    content.sort_by_key(|file| signs[file.index]);

    let mut problems = Vec::new();
    let mut stray_folders = BTreeSet::new();
    let mut stray_files = Vec::new();
    for repeats in find_repeats(sources, &content) {
        let path = repeats.file.path(sources);
        let inner_world = enclosing_folders(path)
            .filter(|&folder| !repeats.original.starts_with(folder))
            .find_map(|folder| inner_worlds.get_key_value(folder));

        if let Some((&folder, &manifest)) = inner_world {
            if stray_folders.insert(folder) {
                let message = format!("{folder} holds another world, or a copy of this one");
                problems.push(Problem::error(manifest, message).help(SET_ASIDE));
            }
        } else if path != manifest_path && repeats.make_a_copy(signs[repeats.file.index]) {
            stray_files.push(repeats);
        }
    }

    // A folder's one error speaks for every file in it.
    let is_in_stray_folder = |file: &File| {
        enclosing_folders(file.path(sources)).any(|folder| stray_folders.contains(folder))
    };
    let mut copies = BTreeSet::new();
    for repeats in stray_files {
        if !is_in_stray_folder(repeats.file) {
            copies.insert(repeats.file.index);
            problems.push(repeats.problem(sources));
        }
    }

    content.retain(|&file| !copies.contains(&file.index) && !is_in_stray_folder(file));
    (content, problems)
}

/// How much one file repeats of those before it.
struct Repeats<'a> {
    file: &'a File,
    /// How many names it declares.
    declared: usize,
    /// How many of them were declared before.
    repeated: usize,
    /// The first of those.
    first: Declaration<'a>,
    /// The path of the file that had that one already.
    original: &'a str,
}

impl Repeats<'_> {
    /// One shared name is as likely a slip, unless the path also shows `signs`
    /// of copying.
    fn make_a_copy(&self, signs: usize) -> bool {
        self.repeated * 2 > self.declared && (self.repeated > 1 || signs > 0)
    }

    fn problem(&self, sources: &Sources) -> Problem {
        let message = format!(
            "{} seems to be a copy of {}, which already declares `{}`",
            self.file.path(sources),
            self.original,
            self.first.name
        );
        Problem::error(self.first.span, message).help(SET_ASIDE)
    }
}

fn find_repeats<'a>(sources: &'a Sources, files: &[&'a File]) -> Vec<Repeats<'a>> {
    let mut owners: BTreeMap<(&str, &str), &File> = BTreeMap::new();
    let mut found = Vec::new();
    for &file in files {
        let declarations: Vec<Declaration> = file.items.iter().filter_map(declaration).collect();

        let mut repeated = Vec::new();
        for &declared in &declarations {
            let owner = *owners.entry((declared.kind, declared.name)).or_insert(file);
            if owner.index != file.index {
                repeated.push((declared, owner));
            }
        }

        if let Some(&(first, owner)) = repeated.first() {
            found.push(Repeats {
                file,
                declared: declarations.len(),
                repeated: repeated.len(),
                first,
                original: owner.path(sources),
            });
        }
    }
    found
}

/// A name that no two items of one kind may have.
#[derive(Clone, Copy)]
struct Declaration<'a> {
    kind: &'a str,
    name: &'a str,
    span: Span,
}

fn declaration(item: &Node) -> Option<Declaration<'_>> {
    let kind = item.name();
    let field = match kind {
        "Character" | "Thing" | "Item" | "Group" | "Condition" | "Personality" | "Story"
        | "Quantity" | "Template" | "Storyline" | "Ambition" => "id",
        "Flags" | "Numbers" | "Exchange" | "Branch" | "Accept" | "Neutral" | "Reject"
        | "Trigger" | "Conversation" | "Signal" | "Cue" | "Reaction" => "name",
        _ => return None,
    };

    let node = item.field(field)?;
    let Value::Text(name) = &node.value else {
        return None;
    };
    Some(Declaration {
        kind,
        name: name.as_str(),
        span: node.span,
    })
}
