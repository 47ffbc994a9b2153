//! Finds the files that lie in a world's folder but don't belong to the world.

mod copies;
mod foreign;

use super::files::File;
use crate::{diagnostic::Problem, sources::Sources};

/// What to do about a stray file or folder.
pub(super) const SET_ASIDE: &str =
    "move it out of the world's folder, or start its name with ~ to set it aside";

/// The files that seem to be content, and an error for each stray.
///
/// The likelier a file is to be a copy, the later it comes, since of two
/// declarations of a name it is the second that gets the blame.
pub(super) fn separate<'a>(sources: &Sources, files: &'a [File]) -> (Vec<&'a File>, Vec<Problem>) {
    let (content, mut problems) = copies::separate(sources, files);

    let manifest = sources.manifest_path();
    let mut kept = Vec::new();
    for file in content {
        match foreign::identify(sources, file) {
            Some(problem) if file.path(sources) != manifest => problems.push(problem),
            _ => kept.push(file),
        }
    }
    (kept, problems)
}
