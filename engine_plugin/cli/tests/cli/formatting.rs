//! `cif fmt` changes what it should, and says why it leaves a file alone.

use std::fs;

use serde_json::json;

use crate::harness::Desk;

const MANIFEST: &str = "World(format: 1)\n";
// It names a trait that nothing declares, so the world doesn't compile.
const CRAMPED: &str = r#"[Character(id:"ada",traits:["shy"])]"#;
const TIDY: &str = "[\n    Character(id: \"ada\", traits: [\"shy\"]),\n]\n";

fn desk() -> Desk {
    Desk::with(&[("w/world.ron", MANIFEST), ("w/people/cast.ron", CRAMPED)])
}

#[test]
fn it_rewrites_and_lists_only_the_files_that_change() {
    let desk = desk();
    let modified = || {
        fs::metadata(desk.path("w/world.ron"))
            .unwrap()
            .modified()
            .unwrap()
    };
    let before = modified();

    let run = desk.cif("fmt w/world.ron").exits(0);
    assert_eq!(run.out, "people/cast.ron\n1 file changed\n");
    assert_eq!(desk.read("w/people/cast.ron"), TIDY);
    assert_eq!(modified(), before);

    desk.cif("fmt w --check")
        .exits(0)
        .prints("0 files would change");
}

#[test]
fn a_check_fails_and_writes_nothing() {
    let desk = desk();
    desk.cif("fmt w --check").exits(1).prints("people/cast.ron");

    let report = desk.cif("fmt w --check --json").exits(1).json();
    assert_eq!(
        report,
        json!({"ok": false, "changed": ["people/cast.ron"], "errors": []})
    );
    assert_eq!(desk.read("w/people/cast.ron"), CRAMPED);
}

#[test]
fn a_file_with_a_syntax_error_is_reported_while_the_others_are_formatted() {
    let desk = desk();
    let broken = "[\nRule(weight 1)]";
    desk.write("w/broken.ron", broken);

    desk.cif("fmt w").exits(1).complains("broken.ron:2:");
    assert_eq!(desk.read("w/broken.ron"), broken);
    assert_eq!(desk.read("w/people/cast.ron"), TIDY);

    let report = desk.cif("fmt w --json").exits(1).json();
    assert_eq!(report["errors"][0]["file"], "broken.ron");
    assert_eq!(report["errors"][0]["line"], 2);
}

#[test]
fn a_byte_order_mark_and_line_ends_are_kept() {
    let desk = desk();
    desk.write("w/people/cast.ron", &format!("\u{feff}{CRAMPED}\r\n"));

    desk.cif("fmt w").exits(0);
    let expected = format!("\u{feff}{}", TIDY.replace('\n', "\r\n"));
    assert_eq!(desk.read("w/people/cast.ron"), expected);
}

#[test]
fn a_file_in_another_encoding_is_left_alone() {
    let utf16: Vec<u8> = CRAMPED.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = b"// caf\xe9\n[ ]".to_vec();
    for (bytes, cause) in [(utf16, "it is UTF-16"), (latin, "is not UTF-8")] {
        let desk = desk();
        let path = desk.path("w/people/cast.ron");
        fs::write(&path, &bytes).unwrap();

        desk.cif("fmt w").exits(1).complains(cause);
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_neither_followed_nor_replaced() {
    let desk = desk();
    desk.write("outside.ron", CRAMPED);
    std::os::unix::fs::symlink(desk.path("outside.ron"), desk.path("w/link.ron")).unwrap();

    desk.cif("fmt w")
        .exits(1)
        .complains("link.ron: it is a link");
    assert!(desk.path("w/link.ron").is_symlink());
    assert_eq!(desk.read("outside.ron"), CRAMPED);
}

#[test]
fn new_and_imported_worlds_are_already_formatted() {
    let schema = r#"{"schema": [
        {"category": "trait", "isBoolean": true, "directionType": "undirected", "types": ["shy"]}
    ]}"#;
    let cast = r#"{"cast": ["ada", "bo"]}"#;
    let desk = Desk::with(&[("old/schema.json", schema), ("old/cast.json", cast)]);

    desk.cif("new fresh").exits(0);
    desk.cif("fmt fresh --check").exits(0);

    desk.cif("import ensemble old --out imported").exits(0);
    desk.cif("fmt imported --check").exits(0);
}
