//! Prints a diagnostic with its source line underlined.

use std::{fmt, ops::Range};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{Diagnostic, Severity};
use crate::span::Place;

/// The most characters that the renderer is given of a place, and of the line on each side. That is
/// more than it has room for, so it marks the cuts itself.
const MOST_CHARS: usize = 300;

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let place = &self.place;
        let (excerpt, underlined) = excerpt(place);
        let snippet = Snippet::source(excerpt)
            .line_start(place.line())
            .path(place.path())
            .annotation(AnnotationKind::Primary.span(underlined));

        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let group = level
            .primary_title(&self.message)
            .element(snippet)
            .elements(self.help.iter().map(|help| Level::HELP.message(help)));
        let rendered = Renderer::plain().render(&[group]);

        // The renderer counts the column from where the excerpt starts.
        let heading = format!("--> {}:{}:", place.path(), place.line());
        let Some((before, after)) = rendered.split_once(heading.as_str()) else {
            return f.write_str(&rendered);
        };
        let after = after.trim_start_matches(|c: char| c.is_ascii_digit());
        write!(f, "{before}{heading}{}{after}", place.column())
    }
}

/// The text round a place on its first line, and the place's range within that.
///
/// The renderer reads all that it is given, so with whole lines the mistakes in a file of one line
/// would take quadratic time.
fn excerpt(place: &Place) -> (&str, Range<usize>) {
    let Place { file, range } = place;
    let text = file.text.as_str();
    let (_, line) = file.line_at(range.start);

    let start = range.start.min(line.end);
    let end = start + leading_bytes(&text[start..range.end.min(line.end)]);
    let from = start - trailing_bytes(&text[line.start..start]);
    let to = end + leading_bytes(&text[end..line.end]);
    (&text[from..to], start - from..end - from)
}

/// The length of the first [`MOST_CHARS`] characters.
fn leading_bytes(text: &str) -> usize {
    text.chars().take(MOST_CHARS).map(char::len_utf8).sum()
}

/// The length of the last [`MOST_CHARS`] characters.
fn trailing_bytes(text: &str) -> usize {
    text.chars()
        .rev()
        .take(MOST_CHARS)
        .map(char::len_utf8)
        .sum()
}
