//! The game's flows, driven through its interface without a window.

use bevy_cif::cif::{Question, Trace};
use bevy_egui::egui::{Key, accesskit::Role, vec2};
use egui_kittest::{Harness, kittest::Queryable};
use prom_game::{Game, Portraits, Store};

use crate::{SCHOOL, path, world};

pub(crate) struct Player(Harness<'static, Game>);

impl Player {
    pub(crate) fn at_title(folder: &std::path::Path) -> Self {
        let mut game = Game::new(SCHOOL.clone(), Store::new(folder), Some(0));
        game.set_alt_prom(
            world("alt_prom"),
            &std::fs::read_to_string(path("assets/cards.ron")).unwrap(),
        )
        .unwrap();
        let draw = |ui: &mut bevy_egui::egui::Ui, game: &mut Game| {
            drop(prom_game::draw(ui, game, &Portraits::default()))
        };
        let mut harness = Harness::builder()
            .with_size(vec2(1296.0, 736.0))
            .with_step_dt(0.5)
            .with_max_steps(100)
            .build_ui_state(draw, game);
        harness.run_steps(3);
        Self(harness)
    }

    pub(crate) fn in_tutorial(folder: &std::path::Path) -> Self {
        let mut player = Self::at_title(folder);
        player.click(&["Stories", "Testing, One, Two", "Skip"]);
        player
    }

    pub(crate) fn click(&mut self, labels: &[&str]) {
        for label in labels {
            self.0
                .get_all_by_role_and_label(Role::Button, label)
                .next_back()
                .unwrap()
                .click();
            self.0.run_steps(4);
        }
    }

    fn press(&mut self, keys: &[Key]) {
        for &key in keys {
            self.0.key_press(key);
            self.0.run_steps(4);
        }
    }

    pub(crate) fn sees(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    pub(crate) fn step(&self) -> i32 {
        self.0.state().society().unwrap().step()
    }

    pub(crate) fn holds(&self, conditions: &str) -> bool {
        self.0
            .state()
            .society()
            .unwrap()
            .holds(&Question::new(conditions))
            .unwrap()
    }

    pub(crate) fn play(&mut self, initiator: &str, responder: &str, exchange: &str) {
        self.click(&[
            initiator,
            responder,
            &format!("Why {exchange}"),
            "Go for it",
        ]);
        while self.sees("Skip") {
            self.click(&["Skip", "Continue"]);
        }
    }
}

#[test]
fn following_the_tips_wins_the_tutorial_and_unlocks_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::in_tutorial(folder.path());
    for (initiator, responder, exchange) in [
        ("Kenji", "Wren", "Geek Out"),
        ("Tobias", "Wren", "Put In a Good Word"),
        ("Kenji", "Wren", "Make Friends"),
        ("Wren", "Kenji", "Geek Out"),
    ] {
        assert!(player.sees(exchange), "no tip suggests {exchange}");
        player.play(initiator, responder, exchange);
    }
    player.click(&["Finish", "Skip"]);
    assert!(player.sees("1 of 1 goals met"));

    player.click(&["Export this story"]);
    let exported = folder.path().join("exports/Testing--One--Two-1");
    let trace: Trace =
        ron::from_str(&std::fs::read_to_string(exported.with_extension("ron")).unwrap()).unwrap();
    let mut replay = trace.start(SCHOOL.clone()).unwrap();
    trace
        .moves
        .iter()
        .for_each(|story_move| drop(replay.apply(story_move).unwrap()));
    assert_eq!(
        replay.society().snapshot(),
        player.0.state().society().unwrap().snapshot()
    );
    assert!(
        std::fs::read_to_string(exported.with_extension("txt"))
            .unwrap()
            .contains("Kenji: ")
    );

    let mut later = Player::at_title(folder.path());
    later.click(&["Stories", "Tough Crowd"]);
    assert!(later.0.state().society().is_some());
}

#[test]
fn a_locked_story_does_not_start() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::at_title(folder.path());
    player.click(&["Stories", "Tough Crowd"]);
    assert!(player.0.state().society().is_none() && player.sees("to unlock"));
}

#[test]
fn the_keyboard_alone_plays_a_turn_and_undoes_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::at_title(folder.path());
    player.press(&[
        Key::Tab,
        Key::Enter,
        Key::Tab,
        Key::Tab,
        Key::Enter,
        Key::Escape,
        Key::Num1,
        Key::Num2,
        Key::Num1,
    ]);
    assert_eq!(player.step(), 1);
    player.press(&[Key::Escape]);
    assert!(player.sees("Wren's reasons"));
    player.press(&[Key::Space, Key::U]);
    assert_eq!(player.step(), 0);
}

#[test]
fn influence_buys_a_peek_and_then_runs_out() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::in_tutorial(folder.path());
    player.click(&["Kenji", "Wren", "Why Geek Out"]);
    assert!(!player.sees("It works!"));
    player.click(&["Peek"]);
    assert!(player.sees("It works!"));
    player.click(&["Close", "Why Compliment", "Peek"]);
    assert!(player.sees("Only Wren knows"));
}

#[test]
fn influence_reverses_a_verdict() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::at_title(folder.path());
    player.click(&[
        "Settings",
        "Freshman",
        "Close",
        "Stories",
        "Testing, One, Two",
        "Skip",
    ]);
    for _ in 0..5 {
        player.click(&["Dario", "Tobias"]);
        player.press(&[Key::Num1, Key::Space]);
        while !player.sees("Who makes the next move?") {
            player.press(&[Key::Escape]);
        }
    }
    player.click(&["Kenji", "Wren", "Geek Out", "Skip", "Reverse it", "Skip"]);
    assert!(
        player.sees("pulled some strings")
            && player.holds("played 'Geek Out'(@kenji, @wren) rejected within 1")
    );
    assert!(player.holds("never played 'Geek Out'(@kenji, @wren) accepted"));
}

#[test]
fn every_panel_opens_and_the_timeline_rewinds() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::in_tutorial(folder.path());
    player.play("Kenji", "Wren", "Geek Out");
    player.play("Tobias", "Wren", "Put In a Good Word");
    for (panel, shows) in [
        ("People", "Tastes"),
        ("Map", "Bonds"),
        ("Feed", "@"),
        ("Goals", "Hint for"),
    ] {
        player.click(&[panel]);
        assert!(player.sees(shows), "{panel}");
        player.click(&["Close"]);
    }
    player.click(&["Timeline", "Rewind Turn 1"]);
    assert_eq!(player.step(), 0);
}

#[test]
fn free_play_has_the_chosen_cast() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::at_title(folder.path());
    player.click(&["Free play", "Wren", "Ring the bell"]);
    let society = player.0.state().society().unwrap();
    assert!(
        society.on_stage().count() == 6 && society.is_on_stage(society.member("wren").unwrap())
    );
}

#[test]
fn an_alt_prom_night_takes_cards_and_ends_with_highlights() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::at_title(folder.path());
    player.click(&["Alt-Prom", "Just meddle", "Card 1", "Dario"]);
    assert!(player.sees("Next card"));
    player.0.run_steps(460);
    assert!(player.sees("Another night") && player.sees(" for the "));
}
