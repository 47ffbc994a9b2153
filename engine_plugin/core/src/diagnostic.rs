//! Errors and warnings about content, each with its place.

mod render;

use std::{fmt, ops::Deref};

use crate::{
    name::Name,
    span::{Place, Span},
};

/// One thing that is wrong with a world. It prints with its source line underlined.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops the world from loading.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// What to try.
    pub help: Option<String>,
    /// Where it is.
    pub place: Place,
    /// What it is about, if that is a wrong word, so that a tool can mend it.
    pub misnomer: Option<Box<Misnomer>>,
}

/// A name, keyword or operator that is wrong where it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Misnomer {
    /// What was written, with escapes resolved. The diagnostic's place may also take in its quotes,
    /// its `@` or the record that it opens.
    pub written: Name,
    /// What was probably meant.
    pub meant: Option<Name>,
    /// Whether it stands for a type that the world doesn't declare.
    pub is_type: bool,
}

/// Whether a [`Diagnostic`] stops a world from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// It does.
    Error,
    /// It does not, but it is probably a mistake.
    Warning,
}

/// Everything that is wrong with a world: errors first, then in order of place.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// Whether any of them is an error.
    pub fn has_errors(&self) -> bool {
        self.iter()
            .any(|diagnostic| diagnostic.severity == Severity::Error)
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(all: I) -> Self {
        fn key(d: &Diagnostic) -> (Severity, &str, usize, &str) {
            (d.severity, d.place.path(), d.place.range.start, &d.message)
        }

        let mut all: Vec<Diagnostic> = all.into_iter().collect();
        all.sort_by(|a, b| key(a).cmp(&key(b)));
        // A node with several parents is checked once for each.
        all.dedup_by(|a, b| key(a) == key(b));
        Self(all)
    }
}

impl Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let all: Vec<String> = self.iter().map(Diagnostic::to_string).collect();
        f.write_str(&all.join("\n\n"))
    }
}

impl std::error::Error for Diagnostics {}

/// A diagnostic that has not been tied to its file's text yet.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
    pub misnomer: Option<Box<Misnomer>>,
}

/// What reading some text gives: a value, or the problem that stopped it.
pub(crate) type Parsed<T> = Result<T, Problem>;

impl Problem {
    pub(crate) fn error(span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            span,
            message: message.into(),
            help: None,
            misnomer: None,
        }
    }

    pub(crate) fn warning(span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(span, message)
        }
    }

    /// The same problem, with advice on what to try.
    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(help.into()),
            ..self
        }
    }

    /// The same problem, noting the wrong word and what could replace it.
    pub(crate) fn misnomer(self, written: &str, meant: Option<&str>) -> Self {
        let misnomer = Misnomer {
            written: written.into(),
            meant: meant.map(Name::from),
            is_type: false,
        };
        Self {
            misnomer: Some(Box::new(misnomer)),
            ..self
        }
    }

    /// The same problem, noting that its wrong word could be declared as a type.
    pub(crate) fn about_type(mut self) -> Self {
        if let Some(misnomer) = &mut self.misnomer {
            misnomer.is_type = true;
        }
        self
    }

    /// A name that is not among `known`, with the nearest one or, failing that, a short list.
    pub(crate) fn unknown<'a>(
        span: Span,
        what: &str,
        typed: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self::unknown_with_advice(span, what, typed, known, None)
    }

    /// [`unknown`](Self::unknown), with `advice` for a name that is no misspelling.
    pub(crate) fn unknown_with_advice<'a>(
        span: Span,
        what: &str,
        typed: &str,
        known: impl IntoIterator<Item = &'a str>,
        advice: Option<&str>,
    ) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        let nearest = Name::nearest(typed, known.iter().copied());
        let problem =
            Self::error(span, format!("unknown {what} `{typed}`")).misnomer(typed, nearest);

        let is_short = (1..=30).contains(&known.len());
        let list = is_short.then(|| format!("`{}`", known.join("`, `")));
        match (nearest, list, advice) {
            (Some(near), Some(list), _) => {
                problem.help(format!("did you mean `{near}`? Valid here: {list}"))
            }
            (Some(near), None, _) => problem.help(format!("did you mean `{near}`?")),
            (None, Some(list), Some(advice)) => {
                problem.help(format!("valid here: {list}; {advice}"))
            }
            (None, Some(list), None) => problem.help(format!("valid here: {list}")),
            (None, None, Some(advice)) => problem.help(advice),
            (None, None, None) => problem,
        }
    }
}
