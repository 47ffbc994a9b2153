//! Small changes to RON text that leave every other byte as it was.

use std::ops::Range;

use bevy_cif::cif::syntax::{Node, Value};

use super::encoding::line_end;

/// New text for one stretch of a string.
pub(crate) struct Splice {
    pub range: Range<usize>,
    pub text: String,
}

impl Splice {
    pub(crate) fn apply(&self, source: &str) -> String {
        [
            &source[..self.range.start],
            self.text.as_str(),
            &source[self.range.end..],
        ]
        .concat()
    }

    /// Removes an entry with its comma, and its line if nothing else is on it. `close` is the offset
    /// of the bracket that ends the entries.
    pub(crate) fn remove(source: &str, entry: Range<usize>, close: usize) -> Self {
        let (mut start, mut end) = (entry.start, entry_end(source, entry.end, close));
        let (before, comma) = (
            source[..start].trim_end_matches([' ', '\t']),
            after_comma(source, end),
        );
        end = source.len()
            - source[comma.unwrap_or(end)..]
                .trim_start_matches([' ', '\t'])
                .len();
        match line_end(&source[end..]).filter(|&newline| source[end..].starts_with(newline)) {
            Some(newline) if before.len() == line_start(source, start) => {
                (start, end) = (before.len(), end + newline.len());
            }
            Some(_) => start = before.len(),
            None if comma.is_none() && before.ends_with(',') => start = before.len() - 1,
            None => {}
        }
        Self {
            range: start..end,
            text: String::new(),
        }
    }

    /// Adds a last entry to a list, map, tuple or struct.
    pub(crate) fn append(source: &str, parent: &Node, entry: &str) -> Self {
        let last = match &parent.value {
            Value::List(items) | Value::Tuple(_, items) => items.last(),
            Value::Map(pairs) => pairs.last().map(|(_, value)| value),
            Value::Struct(_, fields) => fields.last().map(|(_, value)| value),
            _ => None,
        };
        Self::insert(
            source,
            last.map(|last| last.range().end),
            parent.range().end - 1,
            entry,
        )
        .0
    }

    /// Adds a last item to a file, whose items so far end at `last`. Also gives the offset of the new one.
    pub(super) fn append_item(source: &str, last: Option<usize>, item: &str) -> (Self, usize) {
        let newline = line_end(source).unwrap_or("\n");
        let first = next_token(source, 0);
        let after = match last {
            Some(end) => after_comma(source, end).unwrap_or(end),
            None => first + usize::from(source[first..].starts_with('[')),
        };
        let close = next_token(source, after);
        if source[close..].starts_with(']') {
            return Self::insert(source, last, close, item);
        }
        let gap = if source.is_empty() || source.ends_with(['\n', '\r']) {
            ""
        } else {
            newline
        };
        let (lead, item, tail) = match last {
            Some(_) => (
                gap.to_owned(),
                item.replace('\n', newline),
                newline.to_owned(),
            ),
            None => (
                format!("{gap}[{newline}    "),
                item.replace('\n', &format!("{newline}    ")),
                format!(",{newline}]{newline}"),
            ),
        };
        (
            Self {
                range: source.len()..source.len(),
                text: format!("{lead}{item}{tail}"),
            },
            source.len() + lead.len(),
        )
    }

    fn insert(source: &str, last: Option<usize>, close: usize, entry: &str) -> (Self, usize) {
        let (end, line) = (
            last.map(|end| entry_end(source, end, close)),
            line_start(source, close),
        );
        if !source[line..close].trim().is_empty() {
            let (at, lead) = end.map_or((close, ""), |end| (end, ", "));
            let text = format!(
                "{lead}{}",
                entry.replace('\n', line_end(source).unwrap_or("\n"))
            );
            return (
                Self {
                    range: at..at,
                    text,
                },
                at + lead.len(),
            );
        }
        let (newline, indent) = (
            line_end(source).unwrap_or("\n"),
            format!("{}    ", &source[line..close]),
        );
        let (start, comma) = match end {
            Some(end) if after_comma(source, end).is_none() => (end, ","),
            _ => (line, ""),
        };
        let lead = format!("{comma}{}{indent}", &source[start..line]);
        let text = format!(
            "{lead}{},{newline}",
            entry.replace('\n', &format!("{newline}{indent}"))
        );
        (
            Self {
                range: start..line,
                text,
            },
            start + lead.len(),
        )
    }
}

/// Where `offset` in `old` has moved to in `new`, as well as can be told.
pub(super) fn carry(old: &str, new: &str, offset: usize) -> usize {
    let offset = old.floor_char_boundary(offset);
    let prefix = old
        .bytes()
        .zip(new.bytes())
        .take_while(|(a, b)| a == b)
        .count();
    let suffix = old
        .bytes()
        .rev()
        .zip(new.bytes().rev())
        .take_while(|(a, b)| a == b)
        .count();
    let line = old[offset..].lines().next().unwrap_or_default();
    new.floor_char_boundary(if offset + line.len() <= prefix {
        offset
    } else if old.len() - offset <= suffix {
        new.len() - (old.len() - offset)
    } else {
        let copies = new.match_indices(line).map(|(at, _)| at);
        copies
            .min_by_key(|at| at.abs_diff(offset))
            .unwrap_or(offset)
    })
}

/// The first offset from `at` that is neither blank nor in a comment.
pub(super) fn next_token(source: &str, at: usize) -> usize {
    let (mut rest, mut depth) = (&source[at..], 0);
    while let Some(first) = rest.chars().next() {
        let length = if rest.starts_with("/*") {
            depth += 1;
            2
        } else if depth > 0 && rest.starts_with("*/") {
            depth -= 1;
            2
        } else if depth > 0 || first.is_whitespace() {
            first.len_utf8()
        } else if rest.starts_with("//") {
            rest.find(['\n', '\r']).unwrap_or(rest.len())
        } else {
            break;
        };
        rest = &rest[length..];
    }
    source.len() - rest.len()
}

/// A node's range leaves out any `Some(…)` round it.
fn entry_end(source: &str, end: usize, close: usize) -> usize {
    match next_token(source, end) {
        next if next < close && source[next..].starts_with(')') => {
            entry_end(source, next + 1, close)
        }
        _ => end,
    }
}

fn after_comma(source: &str, end: usize) -> Option<usize> {
    let next = next_token(source, end);
    source[next..].starts_with(',').then_some(next + 1)
}

fn line_start(source: &str, at: usize) -> usize {
    source[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1)
}
