//! A hint is the next step toward a goal, from where the story stands.

use bevy::prelude::*;
use bevy_cif::{
    Hint, Request,
    cif::{Society, Trace},
    prelude::*,
};

use crate::harness::Game;

fn start() -> Game {
    let mut game = Game::picnic();
    game.listen::<HintFound>();
    game
}

#[track_caller]
fn hint(game: &mut Game, goal: &str) -> Hint {
    game.queue(FindHint::new(game.society, goal));
    game.until_logged("hint");
    let found = game.heard_once::<HintFound>();
    assert_eq!(found.society, game.society);
    assert_eq!(found.goal, goal);
    found.hint
}

#[test]
fn following_hints_meets_the_goal() {
    let mut game = start();
    // Cy is not there until Saturday.
    assert_eq!(hint(&mut game, "flask"), Hint::EndDay);
    game.request(EndDay(game.society));

    let Hint::Play(step) = hint(&mut game, "flask") else {
        panic!("the next step should be an exchange");
    };
    game.request(step);
    assert_eq!(game.take_log().last().unwrap(), "met flask");
    assert_eq!(hint(&mut game, "flask"), Hint::AlreadyMet);
}

#[test]
fn a_goal_that_nothing_leads_to_has_no_way() {
    assert_eq!(hint(&mut start(), "swim"), Hint::NoWay);
}

#[test]
fn asking_changes_nothing() {
    let mut game = start();
    let before = game.save_story();
    assert!(matches!(hint(&mut game, "basket"), Hint::Play(_)));
    assert_eq!(game.save_story(), before);
}

#[test]
fn an_unknown_goal_is_refused() {
    let mut game = start();
    game.request(FindHint::new(game.society, "baskets"));
    game.assert_refused("did you mean `basket`?");
}

#[test]
fn a_hint_from_before_a_move_was_taken_back_is_dropped() {
    let mut game = start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    let first = game.society;
    let morning = Society::clone(game.live());
    game.play(ada, bo, "Befriend");

    // Going back within the request's own pass is sure to beat the search.
    let go_back = move |social: Social, mut commands: Commands| {
        if matches!(social.current_request(first), Some(Request::FindHint(_))) {
            let morning = morning.clone();
            commands.queue(move |world: &mut World| {
                let mut live = world.get_mut::<LiveSociety>(first).unwrap();
                live.replace(morning);
            });
        }
    };
    game.app.add_systems(AfterStage(CifSystems::Play), go_back);
    game.request(FindHint::new(first, "basket"));
    assert_eq!(game.past_moves(), 0);

    // A longer search that starts later, in another society, is then the only one to be answered.
    game.open(game.load("porch"));
    game.request(BeginStory::new(game.society, Trace::story("picnic", 0)));
    assert_eq!(hint(&mut game, "swim"), Hint::NoWay);
}

#[test]
fn no_hint_arrives_after_a_later_move() {
    let mut game = start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.queue(FindHint::new(game.society, "swim"));
    game.play(ada, bo, "Praise");
    game.frames(200);

    // A quick search may be answered in its own pass, which is before the move.
    let mut log = game.take_log();
    if log[0] == "hint swim" {
        log.remove(0);
    }
    assert_eq!(log, ["played Praise", "step 1", "move 0"]);
}
