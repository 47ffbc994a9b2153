//! Round trips over copies of the worlds that ship.

use std::{fs, path::Path};

use bevy_cif::cif::{MANIFEST, Sources, syntax::parse};
use bevy_cif_workbench::internals::Action;
use tempfile::TempDir;

use crate::fixture::open;

/// A copy of each world, with its text.
pub(crate) fn worlds() -> Vec<(TempDir, Sources)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/worlds");
    let mut all = Vec::new();
    for world in fs::read_dir(root)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if !world.join(MANIFEST).is_file() {
            continue;
        }
        let (copy, sources) = (tempfile::tempdir().unwrap(), Sources::read(&world).unwrap());
        for (path, _) in sources.iter() {
            let file = copy.path().join(path);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::copy(world.join(path), file).unwrap();
        }
        all.push((copy, sources));
    }
    assert!(!all.is_empty());
    all
}

pub(crate) fn ron_files(sources: &Sources) -> impl Iterator<Item = (&str, &str)> {
    sources
        .iter()
        .filter(|(path, _)| !Sources::is_catalogue(path))
}

#[test]
fn editing_every_item_changes_only_the_bytes_that_were_typed() {
    const MARK: &str = "/* edited */";
    for (folder, sources) in worlds() {
        let mut session = open(folder.path());
        let read = || {
            sources
                .iter()
                .map(|(path, _)| fs::read(folder.path().join(path)).unwrap())
                .collect::<Vec<_>>()
        };
        let before = read();
        for (path, text) in ron_files(&sources) {
            let mut expected = text.to_owned();
            for item in parse(path, text).unwrap().iter().rev() {
                session
                    .apply(Action::Open {
                        path: path.to_owned(),
                        offset: item.range().start,
                    })
                    .unwrap();
                let (inside, close) = session
                    .open_text()
                    .unwrap()
                    .split_at(session.open_text().unwrap().len() - 1);
                let marked = format!("{inside}{MARK}{close}");
                session.apply(Action::Rewrite(marked)).unwrap();
                expected.insert_str(item.range().end - 1, MARK);
            }
            assert_eq!(session.text(path), expected, "{path}");
        }
        session.apply(Action::Save).unwrap();
        for (path, text) in Sources::read(folder.path()).unwrap().iter() {
            assert_eq!(text, session.text(path), "{path}");
        }
        assert_ne!(read(), before);
        session.apply(Action::Undo).unwrap();
        assert_eq!(read(), before);
    }
}

#[test]
fn the_first_type_of_every_category_can_be_renamed_and_back() {
    for (folder, sources) in worlds() {
        let mut session = open(folder.path());
        let book = session.society().rulebook().clone();
        let items = ron_files(&sources).flat_map(|(path, text)| parse(path, text).unwrap());
        let declared = items
            .filter(|item| matches!(item.name(), "Flags" | "Numbers"))
            .count();
        for category in book
            .types()
            .chunk_by(|a, b| a.category == b.category)
            .take(declared)
        {
            let (kind, places) = (&category[0], category[0].places());
            if book
                .types()
                .iter()
                .filter(|other| other.id == kind.id)
                .count()
                > 1
            {
                continue;
            }
            for (key, to) in [
                (kind.key.as_str(), "renamed_type"),
                ("renamed_type", kind.id.as_str()),
            ] {
                session
                    .apply(Action::Rename {
                        key: key.to_owned(),
                        places,
                        to: to.to_owned(),
                    })
                    .unwrap();
            }

            // Each rename has left a note of the name before it.
            session.apply(Action::Undo).unwrap();
            session.apply(Action::Undo).unwrap();
            assert!(session.unsaved().is_empty(), "{}", kind.key);
        }
    }
}
