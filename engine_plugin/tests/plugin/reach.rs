//! `Reach` limits whom a character considers.

use bevy::prelude::*;
use bevy_cif::prelude::*;

use crate::harness::Game;

/// A game in which Ada keeps her `Volitions`.
fn start() -> (Game, [Entity; 3]) {
    let mut game = Game::start();
    let cast = game.cast(["ada", "bo", "cy"]);
    game.insert(cast[0], Volitions::default());
    (game, cast)
}

/// Those toward whom Ada has offers, a frame from now.
fn considered(game: &mut Game) -> Vec<&'static str> {
    game.frame();
    let [ada] = game.cast(["ada"]);
    ["bo", "cy"]
        .into_iter()
        .filter(|&id| !game.volitions(ada, game.cast([id])[0]).is_empty())
        .collect()
}

fn at(x: f32) -> GlobalTransform {
    GlobalTransform::from_xyz(x, 0.0, 0.0)
}

#[test]
fn a_list_reaches_those_on_it() {
    let (mut game, [ada, bo, cy]) = start();
    assert_eq!(considered(&mut game), ["bo", "cy"]);
    game.insert(ada, Reach::Only(vec![cy]));
    assert_eq!(considered(&mut game), ["cy"]);
    assert_eq!(
        game.ranking(ada, bo),
        ["Praise", "Befriend"],
        "the game may still ask about anyone"
    );
}

#[test]
fn a_group_reaches_whoever_is_in_it_now() {
    let (mut game, [ada, bo, cy]) = start();
    game.insert(ada, Reach::Group(1));
    game.insert(bo, Reach::Group(1));
    game.insert(cy, Reach::Group(2));
    assert_eq!(considered(&mut game), ["bo"]);
    game.insert(cy, Reach::Group(1));
    assert_eq!(considered(&mut game), ["bo", "cy"]);
}

#[test]
fn a_radius_reaches_those_within_it() {
    let (mut game, [ada, bo, cy]) = start();
    game.insert(ada, (Reach::Within(10.0), at(0.0)));
    game.insert(bo, at(10.0));
    game.insert(cy, at(10.5));
    assert_eq!(considered(&mut game), ["bo"]);
}

#[test]
fn a_radius_follows_those_who_move() {
    let (mut game, [ada, bo, cy]) = start();
    game.insert(ada, (Reach::Within(10.0), at(0.0)));
    game.insert(bo, at(5.0));
    game.insert(cy, at(50.0));
    game.frame();
    game.frame();
    game.insert(ada, at(45.0));
    assert_eq!(considered(&mut game), ["cy"]);
}

#[test]
fn removing_a_reach_opens_it_to_everyone() {
    let (mut game, [ada, _, cy]) = start();
    game.insert(ada, Reach::Only(vec![cy]));
    game.frame();
    game.app.world_mut().entity_mut(ada).remove::<Reach>();
    assert_eq!(considered(&mut game), ["bo", "cy"]);
}

#[test]
fn an_autonomous_character_acts_only_within_reach() {
    let (mut game, [ada, _, cy]) = start();
    game.insert(ada, (Autonomous, Reach::Only(vec![cy])));
    game.advance(10);
    let live = game.live();
    let responders: Vec<&str> = live
        .history()
        .filter_map(|it| it.role("r"))
        .map(|who| live.name(who))
        .collect();
    assert_eq!(responders, ["Cy"; 10]);
}
