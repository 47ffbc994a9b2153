//! The game's saves, as a player meets them.

use std::{fs, path::PathBuf};

use bevy::prelude::{Entity, FileDragAndDrop};

use bevy_egui::egui::Key;
use prom_game::Screen;

use crate::player::Player;

const AUTOSAVE: &str = "autosaves/story-first_steps.ron";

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
    let file = folder.path().join(AUTOSAVE);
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
    fs::write(folder.path().join(AUTOSAVE), "(format:2,anything:[])").unwrap();
    let mut player = Player::at_title(folder.path());
    player.click(&["Continue"]);
    assert!(player.sees("newer version"));
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("autosaves"), "a file in the way").unwrap();
    let mut player = Player::in_tutorial(folder.path());
    player.click(&["Kenji", "Wren", "Geek Out"]);
    assert!(player.sees("Could not write"));
    assert_eq!(player.step(), 1);
}

#[test]
fn a_save_that_is_unsound_or_newer_never_displaces_the_last_good_one() {
    let folder = after_two_turns();
    let autosave = folder.path().join(AUTOSAVE);
    let before_it = autosave.with_extension("previous");
    let [latest, previous] = [&autosave, &before_it].map(|it| fs::read_to_string(it).unwrap());
    for old in [
        latest.replacen("step:2,", "step:-5,", 1),
        "(format:2,anything:[])".to_owned(),
    ] {
        let mut player = Player::in_tutorial(folder.path());
        fs::write(&autosave, old).unwrap();
        player.click(&["Kenji", "Wren", "Geek Out"]);
        assert_eq!(fs::read_to_string(&before_it).unwrap(), previous);
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("saves/newer version 1.ron")).unwrap(),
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
    let save = folder.path().join(AUTOSAVE);
    fs::write(&diary, "Dear diary").unwrap();
    fs::create_dir(folder.path().join("autosaves")).unwrap();
    symlink(&diary, &save).unwrap();

    Player::in_tutorial(folder.path()).play("Kenji", "Wren", "Geek Out");
    assert_eq!(fs::read_to_string(diary).unwrap(), "Dear diary");
    let written = fs::symlink_metadata(save).unwrap();
    assert!(written.is_file());
    assert_eq!(written.permissions().mode() & 0o111, 0);
}

/// A data folder as release 0.1 left it, with one autosave for all stories.
fn from_the_first_release() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let saves = folder.path().join("saves");
    fs::create_dir(&saves).unwrap();
    fs::copy(
        crate::path("tests/frozen/1/autosave.ron"),
        saves.join("autosave.ron"),
    )
    .unwrap();
    folder
}

#[test]
fn a_save_of_format_1_opens_whole() {
    let folder = from_the_first_release();
    let mut player = Player::at_title(folder.path());
    player.click(&["Continue"]);
    assert_eq!(player.step(), 2);
    assert!(
        player.holds("played 'Geek Out'(@kenji, @wren) 2 ago and played 'Put In a Good Word'(@tobias, @wren) 1 ago")
    );
}

#[test]
fn the_first_releases_autosave_is_its_storys_and_is_never_overwritten() {
    let folder = from_the_first_release();
    let mut player = Player::at_title(folder.path());
    player.click(&["Stories", "Testing, One, Two", "Pick it up"]);
    player.play("Kenji", "Wren", "Make Friends");

    let kept = fs::read(folder.path().join("saves/autosave.ron")).unwrap();
    assert_eq!(
        kept,
        fs::read(crate::path("tests/frozen/1/autosave.ron")).unwrap()
    );
    let mut later = Player::at_title(folder.path());
    later.click(&["Continue"]);
    assert_eq!(later.step(), 3);
}

#[test]
fn a_move_elsewhere_leaves_a_storys_autosave_alone() {
    let folder = after_two_turns();
    let mut player = Player::at_title(folder.path());
    player.click(&["Free play", "Ring the bell"]);
    player.press(&[Key::Num1, Key::Num2, Key::Num1, Key::Space]);
    assert_eq!(player.step(), 1);

    let mut later = Player::at_title(folder.path());
    later.click(&["Continue"]);
    assert!(later.sees("Free play"));
    later.click(&[
        "Menu",
        "Back to the title",
        "Stories",
        "Testing, One, Two",
        "Pick it up",
    ]);
    assert_eq!(later.step(), 2);
}

#[test]
fn starting_a_story_afresh_is_asked_first_and_costs_nothing_until_a_move() {
    let folder = after_two_turns();
    let saved = fs::read(folder.path().join(AUTOSAVE)).unwrap();
    let mut player = Player::at_title(folder.path());
    player.click(&["Stories", "Testing, One, Two"]);
    assert_eq!(player.screen(), Screen::Stories);

    player.click(&["Start afresh"]);
    assert_eq!(player.step(), 0);
    assert_eq!(fs::read(folder.path().join(AUTOSAVE)).unwrap(), saved);
}

#[test]
fn a_save_of_a_story_that_the_world_lacks_says_so() {
    let folder = after_two_turns();
    let file = folder.path().join(AUTOSAVE);
    let text = fs::read_to_string(&file).unwrap();
    fs::write(&file, text.replace("first_steps", "lost_chapter")).unwrap();

    let mut player = Player::at_title(folder.path());
    player.click(&["Continue"]);
    assert!(player.sees("unknown story `lost_chapter`"));
    assert_eq!(player.screen(), Screen::Title);
}

#[test]
fn a_story_on_the_command_line_asks_about_its_autosave_too() {
    let folder = after_two_turns();
    let flags = ["--story", "first_steps"];
    let mut player = Player::launch(folder.path(), &crate::path("assets"), &flags);
    player.wait_for(Screen::Stories);
    player.click(&["Start afresh"]);
    assert!(player.sees("Skip"), "the opening scene plays");
}

fn drop_on_window(player: &mut Player, path_buf: PathBuf) {
    let window = Entity::PLACEHOLDER;
    player
        .app
        .world_mut()
        .write_message(FileDragAndDrop::DroppedFile { window, path_buf });
    player.frames(5);
}

#[test]
fn a_saved_file_and_an_exported_story_open_in_another_copy_of_the_game() {
    let folder = after_two_turns();
    let mut player = Player::at_title(folder.path());
    player.click(&[
        "Continue",
        "Menu",
        "Export this story",
        "Save or load",
        "Save to a file",
    ]);

    for name in ["Testing--One--Two-save-1.ron", "Testing--One--Two-1.ron"] {
        let elsewhere = tempfile::tempdir().unwrap();
        let mut friend = Player::at_title(elsewhere.path());
        drop_on_window(&mut friend, folder.path().join("exports").join(name));
        assert_eq!(friend.step(), 2, "{name}");
        friend.click(&["Undo"]);
        assert_eq!(friend.step(), 1, "{name}");
    }
}

#[test]
fn a_file_that_is_no_save_is_named_and_changes_nothing() {
    let folder = after_two_turns();
    let save = fs::read(folder.path().join(AUTOSAVE)).unwrap();
    let mut player = Player::at_title(folder.path());
    let files = [
        ("story.txt", &b"Testing, One, Two"[..], "it is neither a save nor a trace"),
        ("cut.ron", &save[..5000], "it is damaged or cut short"),
        ("other.ron", br#"(story: "first_steps", seed: 0, moves: [Play((initiator: "zed", responder: "wren", exchange: "Brag"))])"#, "at move 1"),
    ];
    for (name, bytes, cause) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
        drop_on_window(&mut player, folder.path().join(name));
        assert!(
            player.sees(&format!("{name} can't be opened: {cause}")),
            "{name}"
        );
    }
    assert_eq!(player.screen(), Screen::Title);
    assert!(!folder.path().join("saves").exists());
}
