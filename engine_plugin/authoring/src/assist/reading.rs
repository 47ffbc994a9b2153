//! Reads half-typed text without compiling it, for completion and hover.

pub(super) mod markdown;
pub(super) mod site;
mod tokens;
pub(super) mod tree;
pub(super) mod vocabulary;
pub(super) mod words;
