//! The game's flows, driven through its interface without a window.

use bevy_cif::cif::Trace;
use bevy_egui::egui::{Event, Key};
use prom_game::Screen;

use crate::{
    SCHOOL,
    player::{FRAME, Player},
};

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
        player.click(&[
            initiator,
            responder,
            &format!("Why {exchange}"),
            "Go for it",
            "Skip",
        ]);
        assert_eq!(player.sees("Goal met!"), initiator == "Wren");
        player.click(&["Continue"]);
        while player.sees("Skip") {
            player.click(&["Skip", "Continue"]);
        }
    }
    player.click(&["Finish", "Skip"]);
    assert!(player.sees("1 of 1 goals met") && player.sees(", best 4"));

    player.click(&["Export this story"]);
    let exported = folder.path().join("exports/Testing--One--Two-1");
    let trace: Trace =
        ron::from_str(&std::fs::read_to_string(exported.with_extension("ron")).unwrap()).unwrap();
    let mut replay = trace.start(SCHOOL.clone()).unwrap();
    trace
        .moves
        .iter()
        .for_each(|story_move| drop(replay.apply(story_move).unwrap()));
    assert_eq!(replay.society().snapshot(), player.school().snapshot());
    assert!(
        std::fs::read_to_string(exported.with_extension("txt"))
            .unwrap()
            .contains("Kenji: ")
    );

    let mut later = Player::at_title(folder.path());
    later.click(&["Stories", "Tough Crowd"]);
    assert_eq!(later.screen(), Screen::Play);
}

#[test]
fn a_locked_story_does_not_start() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::at_title(folder.path());
    player.click(&["Stories", "Tough Crowd"]);
    assert!(player.screen() == Screen::Stories && player.sees("to unlock"));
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
        Key::Num2,
        Key::Num4,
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
    player.save_up_influence();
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
        ("Yearbook", "Endings:"),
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
    let society = player.school();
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
    // Three minutes, and time to finish the last game.
    player.frames((240.0 / FRAME.as_secs_f32()) as usize);
    assert!(player.sees("Another night") && player.sees(" for the "));
}

#[test]
fn a_hint_gives_away_more_each_time_and_goes_with_the_next_move() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::in_tutorial(folder.path());
    let goal = &SCHOOL.story("first_steps").unwrap().goals[0];
    player.click(&["Goals", &format!("Hint for {}", goal.title)]);
    player.until(|player| player.sees("Think about what"));

    player.click(&["Tell me more"]);
    player.until(|player| player.sees("should have a word with"));
    player.click(&["Tell me more"]);
    assert!(player.sees("Have ") && !player.sees("Tell me more"));

    player.play("Kenji", "Wren", "Geek Out");
    assert!(!player.sees("Have "));
}

#[test]
fn a_card_says_what_is_at_stake_and_a_goal_shows_its_number() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::in_tutorial(folder.path());
    assert!(player.sees(" of 90"));
    player.click(&["Kenji", "Wren"]);
    assert!(player.sees("Wren's fondness +"));
    player.click(&["Why Geek Out"]);
    assert!(player.sees("If it works: ") && player.sees("If not: "));
    assert!(
        !player.sees("It works!"),
        "the answer is still to be paid for"
    );
}

#[test]
fn the_timeline_says_how_something_came_about() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::in_tutorial(folder.path());
    player.play("Kenji", "Wren", "Geek Out");
    player.play("Tobias", "Wren", "Put In a Good Word");
    player.play("Kenji", "Wren", "Make Friends");
    player.click(&["Timeline", "How did this happen?"]);
    assert!(player.sees("Because: ") && player.sees("Turn 1."));
}

#[test]
fn outside_the_tutorial_an_undo_costs_influence_and_starting_over_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::launch(
        folder.path(),
        &crate::path("assets"),
        &["--story", "new_kid"],
    );
    player.wait_for(Screen::Play);
    player.press(&[Key::Escape]);
    let take_turn = |player: &mut Player| {
        player.press(&[Key::Num1, Key::Num2, Key::Num1, Key::Space]);
        while !player.sees("Who makes the next move?") {
            player.press(&[Key::Escape]);
        }
    };
    take_turn(&mut player);

    let after_one = player.step();

    // The first turn leaves 4 points, and an undo takes 3.
    take_turn(&mut player);
    player.click(&["Undo"]);
    assert_eq!(player.step(), after_one);
    take_turn(&mut player);
    player.click(&["Undo"]);
    assert!(player.step() > after_one && player.sees("costs 3 influence, and you had 1"));

    player.click(&["Menu", "Start over"]);
    assert_eq!(player.step(), 0);
}

#[test]
fn enter_confirms_the_name_of_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::in_tutorial(folder.path());
    player.click(&["Menu", "Save or load"]);
    player.press(&[Key::Tab, Key::Tab]);
    player.send(Event::Text("Before it all".to_owned()));
    player.press(&[Key::Enter]);
    assert!(player.sees("Saved as “Before it all”"));
}

#[test]
fn a_scene_that_was_seen_in_another_sitting_gives_way_to_a_new_one() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = [(); 2].map(|()| {
        let mut player = Player::in_tutorial(folder.path());
        player.play("Kenji", "Wren", "Make Friends");
        player.school().seen_scenes()
    });
    assert_eq!(
        (first.len(), second.len()),
        (1, 2),
        "{first:?}, then {second:?}"
    );
}

#[test]
fn the_recap_of_a_night_names_the_cards_that_made_a_difference() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::at_title(folder.path());
    player.click(&["Alt-Prom", "Just meddle"]);
    player.send(Event::PointerGone);
    player.until(|player| player.sees("What Kenji wants"));
    for person in [
        "Dario", "Odessa", "Sunny", "Ash", "Blair", "Priya", "Milo", "Juniper",
    ] {
        player.click(&["Card 1", person]);
        player.frames((10.0 / FRAME.as_secs_f32()) as usize);
    }
    assert!(player.sees("Itching to play"));
    player.frames((240.0 / FRAME.as_secs_f32()) as usize);
    assert!(player.sees("Your doing: "));
}

/// Lets scenes pass until some text shows.
fn skip_until(player: &mut Player, text: &str) {
    player.until(|player| {
        if player.sees("Skip") {
            player.click(&["Skip"]);
        }
        player.sees(text)
    });
}

#[test]
fn a_climax_is_chosen_through_taken_back_and_picked_up_again() {
    const KIND: &str = "Ask Sunny how she is, and wait";
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::launch(
        folder.path(),
        &crate::path("assets"),
        &["--story", "heavy_crown"],
    );
    player.wait_for(Screen::Play);
    player.click(&[
        "Skip",
        "End day",
        "Skip",
        "End day",
        "Skip",
        "End day",
        "Skip",
        "Take the floor",
    ]);
    skip_until(&mut player, KIND);
    assert!(player.sees("Call Amadou as a character witness"));
    let before = player.step();

    player.click(&[KIND]);
    skip_until(&mut player, "Why it went that way");
    player.click(&["Continue"]);
    assert_eq!(player.step(), before + 2);
    assert!(!player.sees(KIND));

    let mut player = Player::at_title(folder.path());
    player.click(&["Continue"]);
    assert!(player.sees("Change the subject to her grandmother"));
    player.click(&["Undo"]);
    assert!(player.sees("Going back costs 3 influence"));
    for _ in 0..2 {
        player.press(&[Key::Num1]);
        skip_until(&mut player, "Why it went that way");
        player.click(&["Continue"]);
    }
    assert!(player.sees("That's the bell"));
}

#[test]
fn a_quiz_moves_only_its_go_betweens_and_is_saved_whole() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::launch(folder.path(), &crate::path("assets"), &["--quiz", "7"]);
    player.wait_for(Screen::Play);
    player.click(&["Skip"]);
    player.press(&[Key::Num1]);
    assert!(player.sees("Who makes the next move?"));
    player.click(&["Ash", "Felix"]);
    assert!(player.sees("Pop Quiz 7") && !player.sees("Swap"));
    player.press(&[Key::Escape, Key::Escape]);
    player.play("Ash", "Felix", "Play Peacemaker");

    let mut player = Player::at_title(folder.path());
    player.click(&["Load", "Pop quiz (autosave)"]);
    player.until(|player| player.sees("Pop Quiz 7"));
    assert_eq!(player.step(), 1);
    player.click(&["Menu", "Back to the title", "Stories"]);
    assert!(!player.sees("Pop Quiz"));
    player.click(&["Testing, One, Two"]);
    player.wait_for(Screen::Play);
    assert!(player.school().rulebook().story("pop_quiz").is_err());

    player.click(&["Menu", "Save or load", "Pop quiz (autosave)"]);
    player.until(|player| player.sees("Pop Quiz 7"));
}
