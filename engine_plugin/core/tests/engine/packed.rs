//! A world in one file.

use std::{fs, io::Write};

use cif_core::{Rulebook, Sources};
use flate2::{Compression, write::GzEncoder};

use crate::{harness::compile, pinned};

const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen");

/// As another program might write one.
fn packed_by_hand(texts: &[&str]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(b"CIF\x1a\x01\0\0\0".to_vec(), Compression::fast());
    for text in texts {
        encoder
            .write_all(&(text.len() as u32).to_le_bytes())
            .unwrap();
        encoder.write_all(text.as_bytes()).unwrap();
    }
    encoder.finish().unwrap()
}

#[test]
fn the_frozen_file_holds_the_frozen_world_and_tells_its_story() {
    let packed = Sources::read(format!("{FROZEN}/packed-1/world.cif")).unwrap();
    assert_eq!(packed, Sources::read(format!("{FROZEN}/1/world")).unwrap());
    assert_eq!(pinned::hash(compile(packed)), pinned::HASH);
}

#[test]
fn messages_name_the_same_places() {
    let sources = Sources::default()
        .with("world.ron", "World(format: 1, name: \"Café\")")
        .with("règles/a.ron", "\u{feff}[\r\n  // é\r\n  Rool(),\r\n]");
    let unpacked = Sources::unpack(&sources.pack().unwrap()).unwrap();
    let [before, after] =
        [sources, unpacked].map(|it| Rulebook::compile(it).unwrap_err().to_string());
    assert!(before.contains("règles/a.ron:3:3"), "{before}");
    assert_eq!(before, after);
}

#[test]
fn a_file_that_is_cut_changed_or_added_to_never_gives_another_world() {
    let sources = Sources::default()
        .with("a.ron", "[]")
        .with("world.ron", "World(format: 1)");
    let whole = sources.pack().unwrap();
    for at in 0..whole.len() {
        assert!(Sources::unpack(&whole[..at]).is_err(), "cut at {at}");
        let mut changed = whole.clone();
        changed[at] ^= 0x10;
        // A few bytes of gzip's header mean nothing.
        assert!(
            Sources::unpack(&changed).is_err() || Sources::unpack(&changed) == Ok(sources.clone()),
            "changed at {at}"
        );
    }
    let longer = Sources::unpack(&[&whole[..], b"\n"].concat());
    assert_eq!(
        longer.unwrap_err(),
        "it is damaged or cut short; pack the world again"
    );
}

#[test]
fn another_kind_of_file_and_a_newer_format_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("Town.CIF");
    for (bytes, cause) in [
        (&b"<!doctype html>"[..], "not a packed world"),
        (b"CIF\x1a\x02\0\0\0", "packed in format 2"),
    ] {
        fs::write(&file, bytes).unwrap();
        let message = Sources::read(&file).unwrap_err().to_string();
        assert!(
            message.contains("Town.CIF") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn it_holds_only_what_a_folder_could() {
    assert!(Sources::unpack(&packed_by_hand(&["a/b.ron", "[]"])).is_ok());
    for path in ["../a.ron", "/a.ron", "a\\b.ron", ".git/a.ron", "run.sh", ""] {
        assert!(
            Sources::unpack(&packed_by_hand(&[path, "[]"]))
                .unwrap_err()
                .contains("no name for a file"),
            "{path}"
        );
    }
    assert!(Sources::unpack(&packed_by_hand(&["a.ron", "[]", "a.ron", "[]"])).is_err());
}

#[test]
fn a_file_that_could_not_be_read_is_not_packed_as_an_empty_one() {
    let sources = Sources::default().with("a.ron", b"[\"caf\xe9\"]");
    assert!(
        sources
            .pack()
            .unwrap_err()
            .contains("a.ron: line 1 is not UTF-8")
    );
}
