//! A world in one file, for hosts that can't list a folder.
//!
//! The file is [`MARK`], the format, and one gzip member, whose checksum gives damage away. That holds each
//! file's path and then its text, each after its length in bytes. Numbers take four bytes, lowest first.

use std::{
    io::{self, Read, Write},
    path::Path,
};

use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};

use super::Sources;
use crate::{limits, span::SourceFile};

const MARK: &[u8] = b"CIF\x1a";
const FORMAT: u32 = 1;
const DAMAGED: &str = "it is damaged or cut short; pack the world again";

impl Sources {
    /// Whether a path names a world in one file: `NAME.cif`.
    pub fn is_packed_name(path: impl AsRef<Path>) -> bool {
        let extension = path.as_ref().extension();
        extension.is_some_and(|it| it.eq_ignore_ascii_case("cif"))
    }

    /// The bytes of a `NAME.cif` that holds these files. Pack a [`Rulebook`](crate::Rulebook)'s own
    /// sources to be sure that they compile.
    pub fn pack(&self) -> Result<Vec<u8>, String> {
        let refusal = |reason: String| format!("can't pack the world: {reason}");
        let mut contents = Vec::new();
        for file in &self.files {
            if let Some(reason) = &file.unreadable {
                return Err(refusal(format!("{}: {reason}", file.path)));
            }
            check_path(&file.path).map_err(refusal)?;
            for text in [&file.path, &file.text] {
                contents.extend((text.len() as u32).to_le_bytes());
                contents.extend(text.as_bytes());
            }
            if contents.len() > limits::PACKED_BYTES {
                return Err(refusal(too_large()));
            }
        }
        compress(&contents).map_err(|error| refusal(error.to_string()))
    }

    /// The files in the bytes of a `NAME.cif`. The error says what is wrong with them.
    pub fn unpack(bytes: &[u8]) -> Result<Self, String> {
        let contents = decompress(bytes)?;
        let mut rest = contents.as_slice();
        let mut sources = Self::default();
        while !rest.is_empty() {
            let path = take_text(&mut rest).ok_or(DAMAGED)?;
            let text = take_text(&mut rest).ok_or(DAMAGED)?;
            check_path(path)?;
            let is_in_order = sources.files.last().is_none_or(|last| *last.path < *path);
            if !is_in_order || text.len() > limits::FILE_BYTES {
                return Err(DAMAGED.to_owned());
            }
            if sources.files.len() == limits::FILES {
                return Err(format!("it holds more than {} files", limits::FILES));
            }
            sources.put(SourceFile::new(path, text.to_owned()));
        }
        Ok(sources)
    }

    pub(super) fn read_packed(path: &Path) -> io::Result<Self> {
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path).and_then(|file| {
            file.take(limits::PACKED_BYTES as u64 + 1)
                .read_to_end(&mut bytes)
        });
        let blame =
            |kind, reason| io::Error::new(kind, format!("can't read {}: {reason}", path.display()));
        read.map_err(|error| blame(error.kind(), error.to_string()))?;
        Self::unpack(&bytes).map_err(|reason| blame(io::ErrorKind::InvalidData, reason))
    }
}

fn compress(contents: &[u8]) -> io::Result<Vec<u8>> {
    let header = [MARK, &FORMAT.to_le_bytes()].concat();
    let mut encoder = GzEncoder::new(header, Compression::best());
    encoder.write_all(contents)?;
    encoder.finish()
}

fn decompress(bytes: &[u8]) -> Result<Vec<u8>, String> {
    let mut rest = bytes
        .strip_prefix(MARK)
        .ok_or("it is not a packed world, as `cif pack` writes")?;
    match take_number(&mut rest) {
        Some(FORMAT) => {}
        Some(newer @ 2..) => {
            return Err(format!(
                "it is packed in format {newer}, and this release reads only format {FORMAT}"
            ));
        }
        _ => return Err(DAMAGED.to_owned()),
    }
    let mut contents = Vec::new();
    let read = GzDecoder::new(&mut rest)
        .take(limits::PACKED_BYTES as u64 + 1)
        .read_to_end(&mut contents);
    if bytes.len().max(contents.len()) > limits::PACKED_BYTES {
        return Err(too_large());
    }
    if read.is_err() || !rest.is_empty() {
        return Err(DAMAGED.to_owned());
    }
    Ok(contents)
}

fn take_number(bytes: &mut &[u8]) -> Option<u32> {
    let (number, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(u32::from_le_bytes(*number))
}

fn take_text<'a>(bytes: &mut &'a [u8]) -> Option<&'a str> {
    let length = take_number(bytes)?;
    str::from_utf8(bytes.split_off(..length as usize)?).ok()
}

/// Only a path that reading a folder could give is let through, so that unpacking writes nothing else.
fn check_path(path: &str) -> Result<(), String> {
    let is_plain =
        |part: &str| !part.is_empty() && !Sources::is_hidden(part) && !part.contains('\\');
    if path.split('/').all(is_plain) && Sources::is_content(path) {
        Ok(())
    } else {
        Err(format!("{path:?} is no name for a file in a world"))
    }
}

fn too_large() -> String {
    format!("it holds more than {} MB", limits::PACKED_BYTES >> 20)
}
