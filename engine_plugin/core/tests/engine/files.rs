//! Worlds as real editors save them.

mod grammar;
mod long_lines;
mod manifest;
mod strays;
mod walk;

use std::fs;

use cif_core::{Diagnostics, Rulebook, Society, Sources};

use crate::harness::{check, check_errors, compile, holds, place, run, sources, words};

const RULES: &str = "[\n\tRule(\n\t\twants: \"raise cool\", weight: 2, why: \"Café\",\n\t),\n]\n// no newline follows";

/// The same text as several editors would save it.
fn encodings(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.as_bytes().to_vec(),
        windows.as_bytes().to_vec(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ]
}

fn refused(sources: Sources) -> Diagnostics {
    Rulebook::compile(sources).expect_err("the world should be refused")
}

#[test]
fn every_encoding_and_line_end_means_the_same() {
    for bytes in encodings(RULES) {
        let mut society = Society::new(compile(sources("").with("rules.ron", bytes)), 0);
        assert_eq!(run(&mut society, "why ada bo raise cool"), "+2 Café");
    }
}

#[test]
fn every_encoding_and_line_end_gives_the_true_place() {
    for bytes in encodings(&RULES.replace("\"Café\",", "\"Café\", cpa: 1,")) {
        assert_eq!(
            place(&refused(sources("").with("rules.ron", bytes))[0]),
            ("rules.ron", 3, 48)
        );
    }
    for bytes in encodings("[Rool()]") {
        assert_eq!(
            place(&refused(sources("").with("rules.ron", bytes))[0]),
            ("rules.ron", 1, 2)
        );
    }
}

#[test]
fn windows_1252_is_named() {
    let found =
        refused(sources("").with("cast.ron", b"[\nCharacter(id: \"zoe\", name: \"Zo\xeb\")]"));
    assert_eq!(found[0].place.path(), "cast.ron");
    assert!(
        found[0].message.contains("line 2") && found[0].message.contains("Windows-1252"),
        "{found}"
    );
}

#[test]
fn an_optional_field_can_be_written_four_ways() {
    check(
        r#"Flags(name: "a", duration: 3, types: ["bare"]),
        Flags(name: "b", duration: Some(3), types: ["wrapped"]),
        Flags(name: "c", duration: None, types: ["unset"]),
        Flags(name: "d", types: ["omitted"]),"#,
        "set bare(@ada) and wrapped(@ada) and unset(@ada) and omitted(@ada)
        step 2
        yes bare(@ada) and wrapped(@ada)
        step
        facts ada => unset(@ada) | omitted(@ada)",
    );
}

#[test]
fn a_misspelt_variant_early_in_a_long_file_lists_the_valid_names() {
    let rest = "Rule(wants: \"raise cool\", weight: 1),\n".repeat(196);
    let text = format!(
        "[\n// Spite\nFlags(name: \"spite\", direction: Sideways, types: [\"hates\"]),\n{rest}]"
    );
    let found = refused(sources("").with("long.ron", text));
    assert_eq!(place(&found[0]), ("long.ron", 3, 33));
    assert!(
        ["Undirected", "Directed", "Reciprocal"]
            .iter()
            .all(|name| words(&found[0]).contains(name)),
        "{found}"
    );
}

#[test]
fn an_error_shows_its_source_line_underlined() {
    let found = refused(sources(r#"Start(["loyel(@ada)"]),"#)).to_string();
    assert!(
        [
            "world.ron:2:9",
            "Start([\"loyel(@ada)\"])",
            "^^^^^",
            "`loyal`"
        ]
        .iter()
        .all(|it| found.contains(it)),
        "{found}"
    );
}

#[test]
fn each_broken_file_is_reported() {
    let found = refused(sources("").with("a.ron", "[Rule(").with("b.ron", "[\"open"));
    assert_eq!(
        found.iter().map(|it| it.place.path()).collect::<Vec<_>>(),
        ["a.ron", "b.ron"]
    );
}

#[test]
fn a_file_cut_off_anywhere_is_refused_without_a_panic() {
    for (end, _) in RULES
        .char_indices()
        .skip(1)
        .take_while(|&(at, _)| !RULES[..at].contains(']'))
    {
        assert_eq!(
            refused(sources("").with("rules.ron", &RULES[..end]))[0]
                .place
                .path(),
            "rules.ron"
        );
    }
}

#[test]
fn empty_files_load_and_rules_added_later_fire() {
    let empty = sources(r#"Microtheory(name: "Later", rules: []),"#)
        .with("blank.ron", "")
        .with("rules.ron", "[]");
    let mut society = Society::new(compile(empty.clone()), 0);
    assert_eq!(run(&mut society, "volitions ada bo"), "nothing");
    let mut society = society
        .reloaded(compile(empty.with("rules.ron", RULES)))
        .unwrap()
        .society;
    assert_eq!(run(&mut society, "volitions ada bo"), "+2 raise cool");
}

#[test]
fn names_match_in_any_script_composed_or_not() {
    let cast = "[Flags(name: \"性格\", types: [\"内気\"]), Character(id: \"zo\u{eb}\"), Start([\"内気(@zoe\u{308})\"])]";
    let society = Society::new(compile(sources("").with("cast.ron", cast)), 0);
    assert!(holds(&society, "内気(@zo\u{eb})"));
    assert_eq!(
        society.member("zoe\u{308}").unwrap(),
        society.member("zo\u{eb}").unwrap()
    );
}

#[test]
fn a_name_that_looks_like_a_tag_stays_text() {
    check(
        r#"Character(id: "odd", name: "{r}, \"the Brace\""),
        Exchange(name: "Greet", intent: "raise warmth", outcomes: [
            Accept(name: "hi", then: ["nice(i, r)"], retold: "{i} greeted {r}", scene: [Say(r, "Hello, {i}.")]),
        ]),"#,
        r#"save
        play odd bo Greet ~> Bo: Hello, {r}, "the Brace".
        save
        history => 0 {r}, "the Brace" greeted Bo"#,
    );
}

#[test]
fn a_folder_is_read_in_order_of_path_without_editors_leftovers() {
    let dir = tempfile::tempdir().unwrap();
    let root = dir.path().join("my world");
    fs::create_dir_all(root.join("more rules")).unwrap();
    for (path, text) in [
        ("world.ron", "World(format: 1)"),
        ("more rules/b.ron", "[]"),
        ("a.ron", "[]"),
        (".a.ron", "broken"),
        ("#a.ron", "broken"),
        ("a.ron~", "broken"),
        ("notes.txt", "broken"),
    ] {
        fs::write(root.join(path), text).unwrap();
    }
    let read = Sources::read(&root).unwrap();
    assert_eq!(
        read.iter().map(|(path, _)| path).collect::<Vec<_>>(),
        ["a.ron", "more rules/b.ron", "world.ron"]
    );
    assert_eq!(Sources::read(root.join("world.ron")).unwrap(), read);
    assert!(Sources::read(dir.path()).is_err());
}

#[test]
fn a_world_of_a_newer_format_is_refused() {
    check_errors("World(format: §2),", &["newer engine"]);
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_folder_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    let world = folder.path().join("world");
    std::fs::create_dir(&world).unwrap();
    std::fs::write(world.join("world.ron"), "World(format: 1)").unwrap();
    std::fs::write(folder.path().join("diary.txt"), "outside").unwrap();
    std::os::unix::fs::symlink("../diary.txt", world.join("file.ron")).unwrap();
    std::os::unix::fs::symlink("..", world.join("folder")).unwrap();
    let refused = cif_core::Rulebook::compile(Sources::read(world).unwrap()).unwrap_err();
    assert_eq!(
        refused.iter().map(|it| it.place.path()).collect::<Vec<_>>(),
        ["file.ron", "folder"]
    );
    assert!(!refused.to_string().contains("outside"), "{refused}");
}

#[test]
fn a_file_to_which_notepad_added_txt_is_not_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("world.ron.txt"), "World(format: 1)").unwrap();
    assert!(
        Sources::read(folder.path())
            .unwrap_err()
            .to_string()
            .contains("world.ron.txt")
    );
    std::fs::write(folder.path().join("world.ron"), "World(format: 1)").unwrap();
    std::fs::write(folder.path().join("notes.txt"), "Not content.").unwrap();
    let refused = cif_core::Rulebook::compile(Sources::read(folder.path()).unwrap()).unwrap_err();
    assert_eq!(
        refused.iter().map(|it| it.place.path()).collect::<Vec<_>>(),
        ["world.ron.txt"]
    );
}

#[test]
fn a_missing_or_newer_manifest_is_the_only_error() {
    for (manifest, cause) in [
        ("", "a world needs"),
        ("World(format: 2, gravity: 9)", "newer engine"),
    ] {
        let sources = Sources::default()
            .with("a.ron", "Novelty(size: 3)")
            .with("world.ron", manifest);
        let refused = cif_core::Rulebook::compile(sources).unwrap_err();
        assert!(
            refused.len() == 1 && refused[0].message.contains(cause),
            "{refused}"
        );
    }
}

#[test]
fn typographic_signs_and_other_comment_marks_get_a_hint() {
    use crate::harness::check_errors;
    check_errors(r#"Rule(wants: "raise cool", weight: §−4),"#, &["`-`"]);
    check_errors(
        r#"Rule(when: ["cool(i, r) §≥ 4"], wants: "raise cool", weight: 4),"#,
        &["`>=`"],
    );
    check_errors("§# A note.", &["`//`"]);
}
