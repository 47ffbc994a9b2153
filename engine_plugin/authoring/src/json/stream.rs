//! Writes answers as they are worked out, so that none has to fit in memory.

use std::io::{self, Write};

use cif_core::Error;
use serde::Serialize;

/// How much of a list is held before any is written. Up to this size, a failure leaves no trace.
const HELD_BYTES: usize = 1 << 20;

/// Why an answer was not given in full.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Nothing has been written.
    #[error(transparent)]
    Refused(#[from] Error),
    /// Part of a list has been written, and then the error beside it.
    #[error(transparent)]
    CutShort(Error),
    /// The output takes no more.
    #[error(transparent)]
    Output(#[from] io::Error),
}

/// Writes the line `{key: value}`.
pub(crate) fn keyed(out: &mut impl Write, key: &str, value: &impl Serialize) -> io::Result<()> {
    write!(out, "{{\"{key}\":")?;
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out, "}}")
}

/// Writes a value as one line.
pub(crate) fn line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// Writes the line `{"error": message}`.
pub(crate) fn error(out: &mut impl Write, error: &Error) -> io::Result<()> {
    keyed(out, "error", &message(error))
}

/// Writes the line `{key: [items]}`. The key is written as it is, so it must need no escapes.
///
/// If an item fails within the first megabyte, nothing is written. After that, the list ends early,
/// with `error` beside it.
pub fn list<T: Serialize>(
    out: &mut impl Write,
    key: &str,
    items: impl Iterator<Item = Result<T, Error>>,
) -> Result<(), Failure> {
    let mut held = format!("{{\"{key}\":[").into_bytes();
    let mut has_begun = false;
    for (at, item) in items.enumerate() {
        let item = match item {
            Ok(item) => item,
            Err(error) if has_begun => {
                out.write_all(&held)?;
                writeln!(out, "],\"error\":{}}}", message(&error))?;
                return Err(Failure::CutShort(error));
            }
            Err(error) => return Err(Failure::Refused(error)),
        };
        if at > 0 {
            held.push(b',');
        }
        serde_json::to_writer(&mut held, &item).map_err(io::Error::from)?;
        if held.len() >= HELD_BYTES {
            out.write_all(&held)?;
            held.clear();
            has_begun = true;
        }
    }
    out.write_all(&held)?;
    Ok(writeln!(out, "]}}")?)
}

/// Writes the line `{key: text}`, where the text is the pieces joined.
pub(crate) fn text(
    out: &mut impl Write,
    key: &str,
    pieces: impl Iterator<Item = String>,
) -> io::Result<()> {
    write!(out, "{{\"{key}\":\"")?;
    for piece in pieces {
        let quoted = serde_json::to_vec(&piece)?;
        out.write_all(&quoted[1..quoted.len() - 1])?;
    }
    writeln!(out, "\"}}")
}

fn message(error: &Error) -> serde_json::Value {
    error.to_string().trim_start_matches("error: ").into()
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    /// What is written for a list that fails after so many items of a kilobyte.
    fn failing_after(count: usize) -> (Result<(), Failure>, Vec<u8>) {
        let items = std::iter::repeat_n(Ok("x".repeat(1024)), count);
        let mistake = Err(Error::Invalid("a \"mistake\"".to_owned()));
        let mut out = Vec::new();
        let result = list(&mut out, "items", items.chain([mistake]));
        (result, out)
    }

    #[test]
    fn a_short_list_that_fails_writes_nothing() {
        let (result, out) = failing_after(3);
        assert!(matches!(result, Err(Failure::Refused(_))));
        assert!(out.is_empty());
    }

    #[test]
    fn a_long_list_that_fails_ends_as_json_with_the_error() {
        let (result, out) = failing_after(1500);
        assert!(matches!(result, Err(Failure::CutShort(_))));
        let answer: Value = serde_json::from_slice(&out).unwrap();
        assert_eq!(answer["items"].as_array().unwrap().len(), 1500);
        assert_eq!(answer["error"], "a \"mistake\"");
    }
}
