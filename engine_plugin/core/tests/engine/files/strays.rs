//! Backups, saves and other files that lie in a world's folder.

use cif_core::{Diagnostics, Sources, Trace};

use super::refused;
use crate::harness::{compile, save_text, society, sources, words};

const MANIFEST: &str = "World(format: 1)";
const CAST: &str = r#"[Character(id: "ada"), Character(id: "bo"), Character(id: "cy")]"#;
const FACTS: &str = r#"[Flags(name: "trait", types: ["shy"]), Start(["shy(@ada)"])]"#;

fn world() -> Sources {
    Sources::default()
        .with("world.ron", MANIFEST)
        .with("cast.ron", CAST)
        .with("facts.ron", FACTS)
}

fn paths(found: &Diagnostics) -> Vec<&str> {
    found.iter().map(|it| it.place.path()).collect()
}

/// Expects one message, in the file at `path`, that holds these words.
#[track_caller]
fn check_blamed(sources: Sources, path: &str, expected: &str) {
    let found = refused(sources);
    assert_eq!(paths(&found), [path], "{found}");
    assert!(words(&found[0]).contains(expected), "{found}");
}

#[test]
fn a_second_manifest_is_blamed_wherever_it_sorts() {
    for path in ["backup/world.ron", "world copy.ron", "a.ron", "z/world.ron"] {
        for text in [MANIFEST, "World(format: 2, gravity: 9)"] {
            check_blamed(world().with(path, text), path, "belongs in world.ron");
        }
    }
}

#[test]
fn a_copy_of_the_whole_world_is_one_error() {
    let sources = world()
        .with("2024/world.ron", MANIFEST)
        .with("2024/cast.ron", CAST)
        .with("2024/facts.ron", FACTS)
        .with("2024/unfinished.ron", "[Rule(");
    check_blamed(sources, "2024/world.ron", "2024/ holds another world");
}

#[test]
fn a_copy_of_a_file_is_one_error() {
    for path in [
        "cast copy.ron",
        "cast (1).ron",
        "cast.old.ron",
        "Copy of cast.ron",
        "backup/cast.ron",
        "2024/cast.ron",
        "people.ron",
    ] {
        check_blamed(world().with(path, CAST), path, "a copy of cast.ron");
    }
}

#[test]
fn a_copy_of_a_world_in_one_file_is_one_error() {
    let text = format!("{MANIFEST} {CAST}").replace(['[', ']'], "");
    let sources = Sources::default()
        .with("world.ron", &text)
        .with("a.ron", &text);
    check_blamed(sources, "a.ron", "a copy of world.ron");
}

#[test]
fn one_repeated_name_is_blamed_on_the_likelier_copy() {
    let text = r#"[Character(id: "ada"), Character(id: "di"), Character(id: "ed")]"#;
    for path in ["backup.ron", "cast 2.ron", "extras.ron"] {
        check_blamed(world().with(path, text), path, "already a member");
    }
}

#[test]
fn a_stray_hides_no_mistake_in_the_content() {
    let sources = world()
        .with("cast copy.ron", CAST)
        .with("settings.ron", "(volume: 0.5)")
        .with("start.ron", r#"Start(["shy(@nobody)"])"#);
    let found = refused(sources);
    assert_eq!(
        paths(&found),
        ["cast copy.ron", "settings.ron", "start.ron"]
    );
}

#[test]
fn content_that_only_looks_like_a_copy_loads() {
    let book = compile(
        world()
            .with("old/cast.ron", r#"[Character(id: "di")]"#)
            .with("lore/world.ron", r#"[Thing(id: "council")]"#),
    );
    assert_eq!(book.sources().iter().count(), 5);
}

#[test]
fn a_file_that_is_not_content_is_named_once() {
    let snapshot = save_text(&society(""));
    let game = format!("Slot(level: 3, social: {snapshot})");
    let trace = Trace::story("dinner", u64::MAX).to_ron();
    let scene = r#"(resources: {}, entities: {4294967296: (components: {"Sun": (lux: 1e5)})})"#;

    for (text, expected) in [
        (snapshot.as_str(), "a saved snapshot"),
        (&snapshot[..100], "a damaged snapshot"),
        (game.as_str(), "a saved game"),
        (trace.as_str(), "a trace"),
        (scene, "a Bevy scene"),
        ("# Notes\nFix Maya (soon).", "plain text"),
        ("\0\0\0\0\0\0", "binary data"),
        (r#"[(title: "A"), (title: "B")]"#, "found `(title: …)`"),
        (r#"{"volume": 0.5, "key": 'w'}"#, "found a map"),
        ("[Weapon(cost: 1), Weapon(cost: 2)]", "`Weapon`"),
        ("Things to do:\nMend Bo's rules.\nSleep!", "plain text"),
    ] {
        check_blamed(sources("").with("a.ron", text), "a.ron", expected);
        check_blamed(sources("").with("a.ron", text), "a.ron", "not content");
    }
}

#[test]
fn a_misspelt_item_is_still_content() {
    let sources = world().with("a.ron", r#"[Charactor(id: "di")]"#);
    let found = refused(sources);
    assert_eq!(found[0].message, "unknown kind of item `Charactor`");
}
