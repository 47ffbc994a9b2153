//! The game's saves, as a player meets them.

use std::fs;

use crate::interface::Player;

fn after_two_turns() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::in_tutorial(folder.path());
    player.play("Kenji", "Wren", "Geek Out");
    player.play("Tobias", "Wren", "Put In a Good Word");
    folder
}

#[test]
fn continue_resumes_the_story_and_its_undo() {
    let folder = after_two_turns();
    let mut player = Player::at_title(folder.path());
    player.click(&["Continue"]);
    assert_eq!(player.step(), 2);
    player.click(&["Undo"]);
    assert_eq!(player.step(), 1);
}

#[test]
fn a_save_that_is_cut_short_is_reported_and_the_one_before_offered() {
    let folder = after_two_turns();
    let file = folder.path().join("saves/autosave.ron");
    fs::write(&file, &fs::read(&file).unwrap()[..5000]).unwrap();
    let mut player = Player::at_title(folder.path());
    player.click(&["Continue"]);
    assert!(player.sees("damaged or cut short"));
    player.click(&["Load the one before it"]);
    assert_eq!(player.step(), 1);
}

#[test]
fn a_save_from_a_newer_version_says_so() {
    let folder = after_two_turns();
    fs::write(
        folder.path().join("saves/autosave.ron"),
        "(format:2,anything:[])",
    )
    .unwrap();
    let mut player = Player::at_title(folder.path());
    player.click(&["Continue"]);
    assert!(player.sees("newer version"));
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("saves"), "a file in the way").unwrap();
    let mut player = Player::in_tutorial(folder.path());
    player.click(&["Kenji", "Wren", "Geek Out"]);
    assert!(player.sees("Could not write"));
    assert_eq!(player.step(), 1);
}

#[test]
fn a_save_that_is_unsound_or_newer_never_displaces_the_last_good_one() {
    let folder = after_two_turns();
    let saves = folder.path().join("saves");
    let [latest, previous] = ["autosave.ron", "autosave.previous"]
        .map(|name| fs::read_to_string(saves.join(name)).unwrap());
    for old in [
        latest.replacen("step:2,", "step:-5,", 1),
        "(format:2,anything:[])".to_owned(),
    ] {
        let mut player = Player::in_tutorial(folder.path());
        fs::write(saves.join("autosave.ron"), old).unwrap();
        player.click(&["Kenji", "Wren", "Geek Out"]);
        assert_eq!(
            fs::read_to_string(saves.join("autosave.previous")).unwrap(),
            previous
        );
    }
    assert_eq!(
        fs::read_to_string(saves.join("newer version 1.ron")).unwrap(),
        "(format:2,anything:[])"
    );
}

/// The test runs itself again with a limit on the size of files. That kills it in mid-write, or with
/// the signal ignored makes the write fail as on a full disk.
#[cfg(unix)]
#[test]
fn the_last_save_survives_a_full_disk_and_a_kill_in_mid_write() {
    if let Some(folder) = std::env::var_os("CRAMPED_FOLDER") {
        let mut player = Player::in_tutorial(folder.as_ref());
        player.click(&["Kenji", "Wren", "Geek Out"]);
        return assert!(player.sees("Could not write") && player.step() == 1);
    }
    let folder = after_two_turns();
    for (signal, survives) in [("trap '' XFSZ", true), ("ulimit -c 0", false)] {
        let name = "saves::the_last_save_survives_a_full_disk_and_a_kill_in_mid_write";
        let child = std::process::Command::new("sh")
            .args([
                "-c",
                &format!("{signal}; ulimit -f 8; exec \"$0\" --exact {name}"),
            ])
            .arg(std::env::current_exe().unwrap())
            .env("CRAMPED_FOLDER", folder.path())
            .output()
            .unwrap();
        assert_eq!(child.status.code(), survives.then_some(0), "{child:?}");
        let mut player = Player::at_title(folder.path());
        player.click(&["Continue"]);
        assert_eq!(player.step(), 2);
    }
}

#[cfg(unix)]
#[test]
fn a_link_in_place_of_a_save_is_replaced_and_what_it_led_to_is_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let diary = folder.path().join("diary.txt");
    let save = folder.path().join("saves/autosave.ron");
    fs::write(&diary, "Dear diary").unwrap();
    fs::create_dir(folder.path().join("saves")).unwrap();
    symlink(&diary, &save).unwrap();

    Player::in_tutorial(folder.path()).play("Kenji", "Wren", "Geek Out");
    assert_eq!(fs::read_to_string(diary).unwrap(), "Dear diary");
    let written = fs::symlink_metadata(save).unwrap();
    assert!(written.is_file());
    assert_eq!(written.permissions().mode() & 0o111, 0);
}

#[test]
fn a_save_of_format_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("saves")).unwrap();
    fs::copy(
        crate::path("tests/frozen/1/autosave.ron"),
        folder.path().join("saves/autosave.ron"),
    )
    .unwrap();
    let mut player = Player::at_title(folder.path());
    player.click(&["Continue"]);
    assert_eq!(player.step(), 2);
    assert!(
        player.holds("played 'Geek Out'(@kenji, @wren) 2 ago and played 'Put In a Good Word'(@tobias, @wren) 1 ago")
    );
}
