//! Text to syntax trees, with byte spans that reach inside strings. Nothing here knows what a name means.

pub(crate) mod condition;
pub(crate) mod lexer;
mod node;
mod print;
mod ron;
pub(crate) mod source;
pub(crate) mod template;

pub use node::{Node, Text, Value};
pub(crate) use ron::parse_items;
pub(crate) use source::SourceFile;

pub use crate::name::{is_reserved, is_word_char};
use crate::{Name, Severity};

/// The top-level items of one file. `path` is for error messages.
pub fn parse(path: &str, text: &str) -> Result<Vec<Node>, crate::Diagnostics> {
    match parse_items(0, text) {
        (items, problems) if problems.is_empty() => Ok(items),
        (_, problems) => Err(crate::Sources::default().with(path, text).report(problems)),
    }
}

/// A stretch of one file of the sources.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub(crate) fn to(self, last: Self) -> Self {
        Self {
            end: last.end.max(self.start),
            ..self
        }
    }
}

/// A diagnostic that has not been tied to its file's text yet.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
}

pub(crate) type Parsed<T> = Result<T, Problem>;

impl Problem {
    pub(crate) fn error(span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            span,
            message: message.into(),
            help: None,
        }
    }

    pub(crate) fn warning(span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(span, message)
        }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(help.into()),
            ..self
        }
    }

    /// A name that is not among `known`, with the nearest one or, failing that, a short list.
    pub(crate) fn unknown<'a>(
        span: Span,
        what: &str,
        typed: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        let problem = Self::error(span, format!("unknown {what} `{typed}`"));
        let list = (1..=30)
            .contains(&known.len())
            .then(|| format!("`{}`", known.join("`, `")));
        match (Name::nearest(typed, known), list) {
            (Some(near), Some(list)) => {
                problem.help(format!("did you mean `{near}`? Valid here: {list}"))
            }
            (Some(near), None) => problem.help(format!("did you mean `{near}`?")),
            (None, Some(list)) => problem.help(format!("valid here: {list}")),
            (None, None) => problem,
        }
    }
}
