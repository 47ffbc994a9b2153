//! A manifest that is called `NAME.world.ron`.

use std::fs;

use cif_core::{Society, Sources};

use super::refused;
use crate::harness::{compile, save_text, words};

const MANIFEST: &str = r#"[World(format: 1), Character(id: "bo")]"#;

/// A world with a member in its manifest, and one in a file on each side of `world.ron`.
fn world(manifest: &str) -> Sources {
    Sources::default()
        .with("cast.ron", r#"[Character(id: "ada")]"#)
        .with("yard.ron", r#"[Character(id: "cy")]"#)
        .with(manifest, MANIFEST)
}

fn opening(sources: Sources) -> String {
    save_text(&Society::new(compile(sources), 0))
}

#[test]
fn the_name_of_the_manifest_has_no_bearing_on_the_story() {
    for name in ["abbey.world.ron", "town.world.ron", "zoo.world.ron"] {
        assert_eq!(opening(world(name)), opening(world("world.ron")), "{name}");
    }
}

#[test]
fn beside_world_ron_such_a_file_is_ordinary_content() {
    let book = compile(world("world.ron").with("a.world.ron", r#"[Character(id: "di")]"#));
    let ids: Vec<&str> = book.cast().map(|it| it.id.as_str()).collect();
    assert_eq!(ids, ["di", "ada", "bo", "cy"]);

    let found = refused(world("world.ron").with("a.world.ron", "World(format: 1)"));
    assert_eq!(found[0].place.path(), "a.world.ron");
    assert!(words(&found[0]).contains("belongs in world.ron"), "{found}");
}

#[test]
fn one_in_a_folder_below_is_not_the_manifest() {
    compile(world("town.world.ron").with("lore/old.world.ron", "[]"));

    let found = refused(world("lore/town.world.ron"));
    assert!(words(&found[0]).contains("belongs in world.ron"), "{found}");
}

#[test]
fn several_are_one_error_that_names_them() {
    let found = refused(world("town.world.ron").with("city.world.ron", "World(format: 1)"));
    assert_eq!(found.len(), 1, "{found}");
    assert!(
        words(&found[0]).contains("city.world.ron and town.world.ron"),
        "{found}"
    );
}

#[test]
fn a_mistake_about_the_manifest_gives_its_name() {
    let empty = refused(Sources::default().with("town.world.ron", "[]"));
    assert_eq!(empty[0].place.path(), "town.world.ron");
    assert!(words(&empty[0]).contains("in town.world.ron"), "{empty}");

    let twice = refused(world("town.world.ron").with("a.ron", "World(format: 1)"));
    assert_eq!(twice[0].place.path(), "a.ron");
    assert!(
        words(&twice[0]).contains("belongs in town.world.ron"),
        "{twice}"
    );
}

#[test]
fn the_world_is_read_by_its_folder_or_by_its_manifest() {
    let folder = tempfile::tempdir().unwrap();
    let manifest = folder.path().join("town.world.ron");
    let expected = world("town.world.ron");
    for (path, text) in expected.iter() {
        fs::write(folder.path().join(path), text).unwrap();
    }

    assert_eq!(Sources::read(folder.path()).unwrap(), expected);
    assert_eq!(Sources::read(&manifest).unwrap(), expected);
    assert!(Sources::read(folder.path().join("city.world.ron")).is_err());

    fs::write(folder.path().join("world.ron"), "[]").unwrap();
    assert!(Sources::read(&manifest).is_err());
}
