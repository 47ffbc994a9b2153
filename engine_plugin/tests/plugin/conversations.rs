//! A conversation waits for whoever's turn it is.

use bevy::prelude::*;
use bevy_cif::{cif::Choice, prelude::*};

use crate::harness::Game;

/// Ada is the player. Bo, who is autonomous, has just offered her tea.
fn tea() -> (Game, [Entity; 3]) {
    let mut game = Game::start();
    let [ada, bo, cy] = game.cast(["ada", "bo", "cy"]);
    game.insert(bo, Autonomous);
    game.request(BeginConversation::new("Tea", [ada, bo]));
    game.advance(1);
    assert_eq!(game.take_log(), ["beat offer", "step 1"]);
    (game, [ada, bo, cy])
}

fn choice(game: &mut Game, speaker: Entity, beat: &str) -> Choice {
    game.ask(|social| {
        social
            .choices(speaker)
            .unwrap()
            .into_iter()
            .find(|choice| choice.beat == beat)
            .unwrap()
    })
}

#[test]
fn it_waits_for_the_player_and_then_goes_on() {
    let (mut game, [ada, bo, _]) = tea();
    game.advance(3);
    assert_eq!(game.take_log(), ["step 2", "step 3", "step 4"]);
    assert_eq!(
        game.ask(|social| [ada, bo].map(|who| social.choices(who).unwrap().len())),
        [2, 0]
    );

    let accept = choice(&mut game, ada, "accept");
    game.request(Speak::chosen(ada, accept));
    assert_eq!(
        game.take_log(),
        [
            "beat accept",
            "beat pour",
            "completed Tea",
            "ended Tea",
            "step 5"
        ]
    );
    assert_eq!(game.get::<Networks>(bo).get("familiarity", ada), Some(20));
}

#[test]
fn an_antithetical_choice_ends_it_without_its_completion() {
    let (mut game, [ada, bo, _]) = tea();
    game.insert(game.society, Pace::Manual);
    let decline = choice(&mut game, ada, "decline");
    game.request(Speak::chosen(ada, decline));
    assert_eq!(game.take_log(), ["beat decline", "ended Tea"]);
    assert_eq!(game.get::<Networks>(bo).get("familiarity", ada), Some(0));
}

#[test]
fn a_stale_choice_is_refused() {
    let (mut game, [ada, ..]) = tea();
    game.insert(game.society, Pace::Manual);
    let accept = choice(&mut game, ada, "accept");
    game.request(Speak::chosen(ada, accept.clone()));
    game.take_log();
    game.request(Speak::chosen(ada, accept));
    game.assert_refused("does not come next");
}

#[test]
fn nobody_is_in_two_at_once() {
    let (mut game, [ada, _, cy]) = tea();
    game.request(BeginConversation::new("Tea", [cy, ada]));
    game.assert_refused("`Tea` is not on offer");
    assert!(game.ranking(cy, ada).is_empty());
}

#[test]
fn an_interruption_frees_those_in_it() {
    let (mut game, [ada, _, cy]) = tea();
    game.request(Interrupt(ada));
    assert_eq!(game.take_log(), ["ended Tea"]);
    assert_eq!(game.ranking(cy, ada), ["Praise", "Befriend"]);
}

#[test]
fn one_with_a_timeout_gives_up_waiting() {
    let mut game = Game::start();
    game.request(BeginConversation::new("Knock", game.cast(["ada", "bo"])));
    game.advance(3);
    assert_eq!(
        game.take_log(),
        ["step 1", "step 2", "ended Knock", "step 3"]
    );
}

#[test]
fn going_off_stage_ends_it() {
    let (mut game, [ada, bo, cy]) = tea();
    game.insert(game.society, Pace::Manual);
    game.edit::<Character>(bo).on_stage = false;
    game.frame();
    assert_eq!(game.take_log(), ["ended Tea"]);
    assert_eq!(game.ranking(cy, ada), ["Praise", "Befriend"]);
}
