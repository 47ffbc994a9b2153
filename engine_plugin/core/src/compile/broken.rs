//! Goes on checking names past syntax errors, for an editor.
//!
//! What a broken item declares is unknown, so its raw text is the only evidence. An error that the
//! text might explain is held back until the item is mended.

use super::{Compiler, DECLARATIONS, files::File, problems::Problems, recorder::Recorder};
use crate::{
    diagnostic::{Problem, Severity},
    language::exchanges::NODE,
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

    let unparsed: Vec<&str> = files
        .iter()
        .flat_map(|file| unparsed_text(sources, file))
        .collect();
    let mentions = |word: &str| unparsed.iter().any(|text| text.contains(word));

    // The meaning of any item may rest on a declaration, or on a file that can't be read.
    let is_unreadable = sources.files.iter().any(|file| file.unreadable.is_some());
    if book.is_none() || is_unreadable || DECLARATIONS.into_iter().any(mentions) {
        return Vec::new();
    }

    // A broken node may be all that leads to any other.
    let mut orphans: Vec<Span> = Vec::new();
    let node_names = NODE.words();
    if node_names.iter().copied().any(mentions) {
        let items = files.iter().flat_map(|file| &file.items);
        let nodes = items.filter(|item| node_names.contains(&item.name()));
        orphans.extend(nodes.map(|node| node.head()));
    }

    let mut found = problems.into_vec();
    found.retain(|problem| {
        let place = sources.place(problem.span);
        let name = place.text().trim_matches(['"', '\'', '@']);
        let may_be_declared = mentions(&format!("\"{name}\""));
        problem.severity == Severity::Error && !may_be_declared && !orphans.contains(&problem.span)
    });
    found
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
