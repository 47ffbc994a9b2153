//! Goes on checking names past syntax errors, for an editor.
//!
//! What a broken item declares is unknown, so its raw text is the only evidence. An error that the
//! text might explain is held back until the item is mended.

use super::{
    Compiler, DECLARATIONS, files::File, needs::INTENSITY_SUFFIX, problems::Problems,
    recorder::Recorder,
};
use crate::{
    diagnostic::{Problem, Severity},
    language::exchanges::NODE,
    name::is_word_char,
    sources::Sources,
    span::Span,
};

/// If some items don't parse, compiles the others, and returns the errors that are surely theirs.
pub(super) fn check_the_rest(
    sources: &Sources,
    files: &[File],
    recorder: &Recorder,
) -> Vec<Problem> {
    if files.iter().all(|file| file.problems.is_empty()) {
        return Vec::new();
    }

    let all: Vec<&File> = files.iter().collect();
    let problems = Problems::new(recorder);
    let book = Compiler::new(sources.clone(), &all, &problems).run();

    let is_unreadable = files
        .iter()
        .any(|file| sources.files[file.index].unreadable.is_some());
    if book.is_none() || is_unreadable {
        return Vec::new();
    }

    let mut errors = problems.into_vec();
    errors.retain(|problem| problem.severity == Severity::Error);
    let doubts = Doubts::of(sources, files, &errors);

    // A broken node may be all that leads to any other.
    let mut orphans: Vec<Span> = Vec::new();
    let node_names = NODE.words();
    if node_names.iter().any(|name| doubts.mention(name)) {
        let items = files.iter().flat_map(|file| &file.items);
        let nodes = items.filter(|item| node_names.contains(&item.name()));
        orphans.extend(nodes.map(|node| node.head()));
    }

    // The meaning of any item may rest on a declaration, so then only a wrong word is surely wrong.
    let lacks_declaration = DECLARATIONS.iter().any(|kind| doubts.mention(kind));
    errors.retain(|problem| {
        (problem.misnomer.is_some() || !lacks_declaration)
            && !doubts.may_explain(problem)
            && !orphans.contains(&problem.span)
    });
    errors
}

/// The text whose meaning is unknown.
struct Doubts<'a> {
    sources: &'a Sources,
    texts: Vec<&'a str>,
}

impl<'a> Doubts<'a> {
    /// What doesn't parse, and each group with an error which that might explain, since a group of
    /// unknown flags is never declared either.
    fn of(sources: &'a Sources, files: &[File], errors: &[Problem]) -> Self {
        let texts = files.iter().flat_map(|file| unparsed_text(sources, file));
        let mut doubts = Self {
            sources,
            texts: texts.collect(),
        };

        let mut spoilt = Vec::new();
        for file in files {
            for item in file.items.iter().filter(|item| item.name() == "Group") {
                let mut own = errors.iter().filter(|error| item.span.contains(error.span));
                if own.any(|error| doubts.may_explain(error)) {
                    spoilt.push(&file.text(sources)[item.range()]);
                }
            }
        }
        doubts.texts.extend(spoilt);
        doubts
    }

    fn mention(&self, word: &str) -> bool {
        self.texts.iter().any(|text| text.contains(word))
    }

    /// Whether the name that an error points at may be declared here. Either of its quotes may be
    /// the one that is missing.
    fn may_explain(&self, error: &Problem) -> bool {
        let place = self.sources.place(error.span);
        let name = place.text().trim_matches(['"', '\'', '@']);
        let name = name.strip_suffix(INTENSITY_SUFFIX).unwrap_or(name);
        self.texts.iter().any(|text| {
            text.match_indices(name).any(|(at, _)| {
                let (before, after) = (&text[..at], &text[at + name.len()..]);
                let is_whole = !before.ends_with(is_word_char) && !after.starts_with(is_word_char);
                is_whole && (before.ends_with('"') || after.starts_with('"'))
            })
        })
    }
}

/// For each syntax error of a file, the text between the sound items on either side.
fn unparsed_text<'a>(sources: &'a Sources, file: &File) -> Vec<&'a str> {
    let text = file.text(sources);
    let mut stretches = Vec::new();
    for problem in &file.problems {
        let next = file
            .items
            .partition_point(|item| item.span.start < problem.span.start);
        let start = file.items[..next].last().map_or(0, |it| it.range().end);
        let end = file
            .items
            .get(next)
            .map_or(text.len(), |it| it.range().start);
        stretches.extend(text.get(start..end));
    }
    stretches
}
