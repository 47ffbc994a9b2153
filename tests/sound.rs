//! What the game plays, heard through its own mixer.

use std::fs;

use bevy_cif::cif::MemberKind;
use bevy_egui::egui::Key;

use crate::{SCHOOL, path, player::Player};

const SAMPLES_A_SECOND: usize = 2 * 44_100;

/// The loudest of the next second's samples.
fn peak(sound: &mut impl Iterator<Item = f32>) -> f32 {
    sound
        .take(SAMPLES_A_SECOND)
        .map(f32::abs)
        .fold(0.0, f32::max)
}

#[test]
fn everyone_has_a_voice() {
    for character in SCHOOL.cast().filter(|it| it.kind == MemberKind::Character) {
        assert!(
            path(&format!("assets/sound/voices/{}.ogg", character.id)).is_file(),
            "{}",
            character.id
        );
    }
}

#[test]
fn music_plays_until_it_is_turned_off() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::at_title(folder.path());
    let mut sound = prom_game::listen(&mut player.app);
    player.until(|_| peak(&mut sound) > 0.05);

    // The first such button is the music's.
    player.click(&["Settings", "Off"]);
    peak(&mut sound);
    assert!(peak(&mut sound) < 0.001);
}

#[test]
fn voices_and_verdicts_are_heard_and_nothing_clips() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("settings.ron"),
        "(music: Off, voices: Loud, effects: Loud, text_speed: Slow)",
    )
    .unwrap();
    let mut player = Player::in_tutorial(folder.path());
    let mut sound = prom_game::listen(&mut player.app);
    player.click(&["Kenji", "Wren"]);
    player.until(|player| {
        player.click(&["Swap", "Swap"]);
        peak(&mut sound) > 0.01
    });

    player.press(&[Key::Num1]);
    player.until(|_| peak(&mut sound) > 0.1);
    player.press(&[Key::Escape]);
    assert!((0.1..1.0).contains(&peak(&mut sound)));
}
