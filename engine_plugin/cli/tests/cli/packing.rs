//! `cif pack` and `cif unpack`, and the other commands on a packed world.

use std::fs;

use crate::harness::{Desk, WORLD};

fn packed() -> Desk {
    let desk = Desk::with(&[
        ("w/world.ron", WORLD),
        ("w/more/é.ron", "[\n  Character(id: \"cy\"),\n]\n"),
    ]);
    desk.cif("pack w --out site/w.cif")
        .exits(0)
        .prints("Packed 2 files");
    desk
}

#[test]
fn every_command_that_reads_a_world_says_the_same_of_its_packed_file() {
    let desk = packed();
    desk.write("t.ron", r#"(story: "picnic", seed: 0, moves: [Play((initiator: "ada", responder: "bo", exchange: "Chat"))])"#);
    for command in [
        "check W",
        "test W",
        "simulate W --turns 20",
        "sift W",
        "solve W",
        "replay W t.ron",
        "fmt W --check",
        "console W",
    ] {
        let [folder, file] =
            ["w", "site/w.cif"].map(|world| desk.feed(&command.replace('W', world), "facts\n"));
        assert!(
            !(folder.out.is_empty() && folder.err.is_empty()),
            "{command}"
        );
        assert_eq!(
            (folder.code, folder.out, folder.err),
            (file.code, file.out, file.err),
            "{command}"
        );
    }
    desk.cif("bench site/w.cif --json")
        .exits(0)
        .prints("turn_us");
}

#[test]
fn commands_that_edit_say_how_to_get_a_folder() {
    let desk = packed();
    for command in ["fmt site/w.cif", "add basics site/w.cif"] {
        desk.cif(command)
            .exits(1)
            .complains("`cif unpack` makes a folder");
    }
    desk.cif("unpack site/w.cif --out w")
        .exits(1)
        .complains("not empty");
    desk.cif("unpack site/w.cif --out copy").exits(0);
    for file in ["world.ron", "more/é.ron"] {
        assert_eq!(
            desk.read(&format!("copy/{file}")),
            desk.read(&format!("w/{file}"))
        );
    }
}

#[test]
fn a_broken_world_leaves_the_last_good_file() {
    let desk = packed();
    let before = fs::read(desk.path("site/w.cif")).unwrap();
    desk.write("w/bad.ron", "[Rool()]");
    desk.cif("pack w --out site/w.cif")
        .exits(1)
        .complains("bad.ron:1:2");
    assert_eq!(fs::read(desk.path("site/w.cif")).unwrap(), before);
    desk.cif("pack w --out w/world.ron")
        .exits(2)
        .complains("must end in .cif");
}

#[test]
fn a_damaged_file_is_named() {
    let desk = packed();
    let whole = fs::read(desk.path("site/w.cif")).unwrap();
    fs::write(desk.path("cut.cif"), &whole[..whole.len() / 2]).unwrap();
    desk.cif("check cut.cif")
        .exits(1)
        .complains("can't read cut.cif: it is damaged or cut short");
}
