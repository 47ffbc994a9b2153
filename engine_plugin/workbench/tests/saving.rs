//! Saving never loses anyone's work.

use std::fs;

use bevy_cif::cif::Sources;
use bevy_cif_workbench::internals::{Action, Session};

use crate::fixture::{Fixture, RULES, WORLD, open};

/// The copies of `rules.ron` on one shelf of the hidden folder, oldest first.
fn copies(it: &Fixture, shelf: &str) -> Vec<String> {
    let folder = it
        .folder
        .path()
        .join(".workbench")
        .join(shelf)
        .join("rules.ron");
    let mut files: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    files.sort();
    files
        .iter()
        .map(|file| fs::read_to_string(file).unwrap())
        .collect()
}

#[test]
fn encodings_and_line_ends_are_kept() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.as_bytes().to_vec(),
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
    ];
    for encode in encodings {
        for end in ["\n", "\r\n", "\r"] {
            let mut it = Fixture::with_rules(&encode(&RULES.replace('\n', end)));
            it.edit("-3,", "-4,\n cap: 1,");
            it.apply(Action::Save);
            let expected = encode(&RULES.replace("-3,", "-4,\n cap: 1,").replace('\n', end));
            assert_eq!(
                fs::read(it.folder.path().join("rules.ron")).unwrap(),
                expected
            );
        }
    }
}

#[test]
fn mixed_line_ends_are_kept() {
    let mixed = RULES.replacen('\n', "\r\n", 3);
    let mut it = Fixture::with_rules(mixed.as_bytes());
    it.edit("-3", "-4");
    it.apply(Action::Save);
    assert_eq!(it.on_disk("rules.ron"), mixed.replace("-3", "-4"));
}

#[test]
fn the_newest_backups_are_kept_where_they_are_not_content() {
    let mut it = Fixture::new();
    for (from, to) in [("-3", "-4"), ("-4", "-5"), ("-5", "-6")] {
        it.edit(from, to);
        it.apply(Action::Save);
    }
    assert_eq!(
        copies(&it, "backups"),
        ["-4", "-5"].map(|weight| RULES.replace("-3", weight))
    );
    assert_eq!(Sources::read(it.folder.path()).unwrap().iter().count(), 2);
}

#[test]
fn undoing_a_save_restores_the_file_and_keeps_the_edit() {
    let mut it = Fixture::new();
    it.edit("-3", "-4");
    it.apply(Action::Save);
    it.apply(Action::Undo);
    assert_eq!(it.on_disk("rules.ron"), RULES);
    assert_eq!(it.session.unsaved(), ["rules.ron"]);
    it.apply(Action::Redo);
    assert_eq!(it.on_disk("rules.ron"), RULES.replace("-3", "-4"));
}

#[test]
fn a_conflict_keeps_both_versions_whichever_wins() {
    let (mine, theirs) = (RULES.replace("-3", "-4"), RULES.replace("-3", "-5"));
    let path = || "rules.ron".to_owned();
    for (choice, winner, loser) in [
        (Action::KeepMine(path()), &mine, &theirs),
        (Action::TakeTheirs(path()), &theirs, &mine),
    ] {
        let mut it = Fixture::new();
        it.edit("-3", "-4");
        fs::write(it.folder.path().join("rules.ron"), &theirs).unwrap();
        assert!(
            it.session
                .apply(Action::Save)
                .unwrap_err()
                .contains("changed on disk")
        );
        assert_eq!(it.on_disk("rules.ron"), theirs);
        assert_eq!(it.session.conflicts(), ["rules.ron"]);
        it.apply(choice);
        assert_eq!(it.on_disk("rules.ron"), *winner);
        assert_eq!(copies(&it, "kept").last(), Some(loser));
        assert!(it.session.unsaved().is_empty());
    }
}

#[test]
fn undo_does_not_overwrite_another_programs_change() {
    let mut it = Fixture::new();
    it.edit("-3", "-4");
    it.apply(Action::Save);
    fs::write(it.folder.path().join("rules.ron"), "[]").unwrap();
    assert!(it.session.apply(Action::Undo).is_err());
    assert!(it.session.apply(Action::Undo).is_err());
    assert_eq!(
        (
            it.on_disk("rules.ron").as_str(),
            it.session.text("rules.ron")
        ),
        ("[]", "[]")
    );
}

#[test]
fn a_file_that_cannot_be_written_is_reported_and_the_edit_kept() {
    let mut it = Fixture::new();
    let file = it.folder.path().join("rules.ron");
    let mut permissions = fs::metadata(&file).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    it.edit("-3", "-4");
    assert!(
        it.session
            .apply(Action::Save)
            .unwrap_err()
            .contains("read-only")
    );
    assert_eq!(it.on_disk("rules.ron"), RULES);
    assert_eq!(copies(&it, "kept"), [RULES.replace("-3", "-4")]);
}

#[test]
fn unsaved_edits_outlast_the_program() {
    let rules = RULES.replace('\n', "\r\n");
    let mut it = Fixture::with_rules(rules.as_bytes());
    it.edit("too shy", r#"Bo's \"shy\""#);
    let Fixture { session, folder } = it;
    drop(session);
    let session = open(folder.path());
    assert_eq!(
        session.text("rules.ron"),
        rules.replace("too shy", r#"Bo's \"shy\""#)
    );
    assert!(session.conflicts().is_empty());
}

#[cfg(unix)]
#[test]
fn a_save_keeps_a_files_permissions_and_its_backup_private() {
    use std::os::unix::fs::PermissionsExt;

    let mut it = Fixture::new();
    let file = it.folder.path().join("rules.ron");
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    it.edit("-3", "-4");
    it.apply(Action::Save);

    let backup = it.folder.path().join(".workbench/backups/rules.ron/1.bak");
    let modes = [file, backup].map(|path| fs::metadata(path).unwrap().permissions().mode() & 0o777);
    assert_eq!(modes, [0o640, 0o600]);
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link() {
    for link in [".workbench/backups", ".workbench/backups/rules.ron"] {
        let mut it = Fixture::new();
        let elsewhere = tempfile::tempdir().unwrap();
        let link = it.folder.path().join(link);
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(elsewhere.path(), link).unwrap();
        it.edit("-3", "-4");

        let error = it.session.apply(Action::Save).unwrap_err();
        assert!(error.contains("is a link"), "{error}");
        assert_eq!(fs::read_dir(elsewhere.path()).unwrap().count(), 0);
        assert_eq!(copies(&it, "kept"), [RULES.replace("-3", "-4")]);
    }
}

#[test]
fn a_world_with_no_folder_is_saved_in_memory_and_downloaded_whole() {
    let sources = Sources::default().with("world.ron", WORLD);
    let mut session = Session::new(None, sources.clone(), 2);
    let (path, item) = (
        "cast/cy.ron".to_owned(),
        r#"Character(id: "cy")"#.to_owned(),
    );
    session.apply(Action::Create { path, item }).unwrap();
    session.apply(Action::Save).unwrap();
    assert!(session.take_written() && session.unsaved().is_empty());

    session
        .apply(Action::Rewrite("Character(id: ".to_owned()))
        .unwrap();
    let notice = session.apply(Action::Download).unwrap();
    let file = notice
        .strip_prefix("The world is in ")
        .unwrap()
        .split_once(". ")
        .unwrap()
        .0;
    let downloaded = Sources::read(file).unwrap();
    fs::remove_file(file).unwrap();
    assert_eq!(
        downloaded,
        sources.with("cast/cy.ron", session.text("cast/cy.ron"))
    );

    for _ in 0..2 {
        session.apply(Action::Undo).unwrap();
    }
    assert_eq!(session.unsaved(), ["cast/cy.ron"]);
}
