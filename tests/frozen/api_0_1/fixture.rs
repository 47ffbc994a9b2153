//! The Allotments: generous Ivy grows leeks, Sam is dozy, and Ren is gruff.

use std::{fs, sync::Arc};

use bevy_cif::cif::{MemberId, Rulebook, Society, Sources};
use tempfile::TempDir;

pub(super) const SEED: u64 = 7;

const FILES: [(&str, &str); 5] = [
    ("cast.ron", include_str!("world/cast.ron")),
    ("exchanges.ron", include_str!("world/exchanges.ron")),
    ("facts.ron", include_str!("world/facts.ron")),
    ("stories.ron", include_str!("world/stories.ron")),
    ("world.ron", include_str!("world/world.ron")),
];

/// A file that makes everyone want to raise trust by one more.
pub(super) const EXTRA_RULE: &str = r#"[Rule(wants: "raise trust", weight: 1)]"#;

/// A file whose second line misspells a trait.
pub(super) const MISTAKE: &str = r#"[
    Rule(when: ["genrous(i)"], wants: "raise trust", weight: 1),
]"#;

pub(super) fn sources() -> Sources {
    let mut sources = Sources::default();
    for (path, text) in FILES {
        sources.insert(path, text);
    }
    sources
}

/// The world's files and one more, `extra.ron`.
pub(super) fn sources_with(extra: &str) -> Sources {
    sources().with("extra.ron", extra)
}

/// A folder that holds the world in `allotments`.
pub(super) fn asset_folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    let world = folder.path().join("allotments");
    fs::create_dir(&world).unwrap();
    for (path, text) in FILES {
        fs::write(world.join(path), text).unwrap();
    }
    folder
}

pub(super) fn compile(sources: Sources) -> Arc<Rulebook> {
    match Rulebook::compile(sources) {
        Ok(rulebook) => Arc::new(rulebook),
        Err(mistakes) => panic!("{mistakes}"),
    }
}

pub(super) fn rulebook() -> Arc<Rulebook> {
    compile(sources())
}

pub(super) fn society() -> Society {
    Society::new(rulebook(), SEED)
}

pub(super) fn member(society: &Society, id: &str) -> MemberId {
    society.member(id).unwrap()
}

/// The value of a fact about two members.
pub(super) fn between(society: &Society, name: &str, first: &str, second: &str) -> i32 {
    let first = member(society, first);
    let second = member(society, second);
    society.fact(name, first, Some(second)).unwrap().value
}
