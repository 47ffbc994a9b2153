//! Reads input a line at a time, without trusting it to be text or to have line breaks.

use std::{
    fmt,
    io::{self, BufRead, Read},
};

/// The most bytes in a request or a command. Parsing can take a hundred times as much memory.
pub(crate) const LONGEST_REQUEST: usize = 16 << 20;

/// Why a line was passed over.
pub(crate) enum BadLine {
    /// It has more than this many bytes.
    TooLong(usize),
    /// It starts with this, as nearly as can be told.
    NotUtf8(String),
}

impl fmt::Display for BadLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooLong(bytes) => write!(f, "the line is longer than {} MiB", bytes >> 20),
            Self::NotUtf8(_) => f.write_str("the line is not UTF-8"),
        }
    }
}

/// The next line, or `None` at the end of the input. A bad line is read to its end, so that the
/// one after it is whole.
pub(crate) fn read(
    input: &mut impl BufRead,
    longest: usize,
) -> io::Result<Option<Result<String, BadLine>>> {
    const CHUNK: usize = 8 << 10;
    let mut bytes = Vec::new();
    while bytes.last() != Some(&b'\n') {
        // Memory may run out before the limit is reached.
        if bytes.len() > longest || bytes.try_reserve(CHUNK).is_err() {
            input.skip_until(b'\n')?;
            return Ok(Some(Err(BadLine::TooLong(longest.min(bytes.len())))));
        }
        let mut chunk = Read::take(&mut *input, CHUNK as u64);
        if chunk.read_until(b'\n', &mut bytes)? == 0 {
            break;
        }
    }

    if bytes.is_empty() {
        return Ok(None);
    }
    Ok(Some(String::from_utf8(bytes).map_err(|error| {
        let start = &error.as_bytes()[..error.as_bytes().len().min(CHUNK)];
        BadLine::NotUtf8(String::from_utf8_lossy(start).into_owned())
    })))
}

/// A line without the byte-order mark, spaces and line break that may surround it.
pub(crate) fn trim(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}
