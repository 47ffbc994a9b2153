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
    fs::write(folder.path().join("saves/autosave.ron"), "(format:2,anything:[])").unwrap();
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
