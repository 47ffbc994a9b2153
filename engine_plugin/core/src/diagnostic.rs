//! Errors and warnings about content, each with its place.

use std::{fmt, ops::Range, sync::Arc};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::syntax::SourceFile;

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

/// A stretch of one file. It prints as `path:line:column`.
#[derive(Clone)]
pub struct Place {
    pub(crate) file: Arc<SourceFile>,
    pub(crate) range: Range<usize>,
}

impl Place {
    /// The file's path inside the world's folder.
    pub fn path(&self) -> &str {
        &self.file.path
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.file.line_at(self.range.start).0
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        let (_, line) = self.file.line_at(self.range.start);
        self.file.text[line.start..self.range.start].chars().count() + 1
    }

    /// Byte offsets into the decoded text of the file.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// The text at this place.
    pub fn text(&self) -> &str {
        &self.file.text[self.range()]
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", self.path(), self.line(), self.column())
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Place { file, range } = &self.place;
        let (number, line) = file.line_at(range.start);
        let underline =
            range.start.min(line.end) - line.start..range.end.min(line.end) - line.start;
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let snippet = Snippet::source(&file.text[line])
            .line_start(number)
            .path(&file.path)
            .annotation(AnnotationKind::Primary.span(underline));
        let group = level
            .primary_title(&self.message)
            .element(snippet)
            .elements(self.help.iter().map(|help| Level::HELP.message(help)));
        f.write_str(&Renderer::plain().render(&[group]))
    }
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

impl std::ops::Deref for Diagnostics {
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
