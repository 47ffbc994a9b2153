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

/// One game in which nothing propagates transforms, and one in which Bevy does.
fn with_and_without_propagation() -> [(Game, [Entity; 3]); 2] {
    let mut game = Game::custom(|app, assets| {
        app.add_plugins((assets, TransformPlugin, CifPlugin));
    });
    game.open(game.load("porch"));
    let cast = game.cast(["ada", "bo", "cy"]);
    game.insert(cast[0], Volitions::default());
    [start(), (game, cast)]
}

fn placed(x: f32) -> Transform {
    Transform::from_xyz(x, 0.0, 0.0)
}

#[test]
fn a_radius_follows_transforms_with_or_without_the_transform_plugin() {
    for (mut game, [ada, bo, cy]) in with_and_without_propagation() {
        game.insert(ada, (Reach::Within(10.0), placed(0.0)));
        game.insert(bo, placed(5.0));
        game.insert(cy, placed(50.0));
        assert_eq!(considered(&mut game), ["bo"]);

        game.edit::<Transform>(ada).translation.x = 45.0;
        assert_eq!(considered(&mut game), ["cy"]);
    }
}

#[test]
fn a_radius_follows_someone_who_is_carried_by_a_parent() {
    for (mut game, [ada, bo, cy]) in with_and_without_propagation() {
        let cart = game.spawn(placed(100.0));
        game.insert(ada, (Reach::Within(10.0), placed(0.0)));
        game.insert(bo, (placed(1.0), ChildOf(cart)));
        game.insert(cy, (placed(-95.0), ChildOf(cart)));
        assert_eq!(considered(&mut game), ["cy"]);
        game.frame();

        game.edit::<Transform>(cart).translation.x = 5.0;
        assert_eq!(considered(&mut game), ["bo"]);
    }
}

#[test]
fn a_radius_leaves_out_whoever_has_no_place() {
    let (mut game, [ada, bo, _]) = start();
    game.insert(ada, Reach::Within(10.0));
    game.insert(bo, placed(0.0));
    assert!(considered(&mut game).is_empty());

    game.insert(ada, placed(0.0));
    assert_eq!(considered(&mut game), ["bo"]);
}
