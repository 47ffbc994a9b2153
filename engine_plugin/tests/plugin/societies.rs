//! Societies keep to themselves, side by side or one after another.

use std::time::Duration;

use bevy::asset::AssetServer;
use bevy_cif::{Rescan, prelude::*};

use crate::harness::Game;

/// Shares a character and a type with the porch, so that anything left over would show.
const YARD: &str = r#"[
    World(format: 1, name: "Yard"),
    Flags(name: "bond", direction: Reciprocal, intent: true, types: ["friends"]),
    Character(id: "ada", name: "Ada"),
    Character(id: "zed", name: "Zed"),
    Exchange(name: "Wave", intent: "start friends", then: ["friends(i, r)"], scene: [Say(i, "Hello.")]),
]"#;

#[test]
fn two_societies_of_one_world_do_not_mix() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.open(game.load("porch"));
    let [other_ada, other_bo] = game.cast(["ada", "bo"]);

    game.play(ada, bo, "Befriend");
    assert!(game.get::<Relationships>(ada).has("friends", bo));
    assert!(
        !game
            .get::<Relationships>(other_ada)
            .has("friends", other_bo)
    );
    assert_eq!((game.live().step(), game.live().history().count()), (0, 0));

    game.take_log();
    game.play(ada, other_bo, "Praise");
    game.assert_refused("not a member");
    game.edit::<Networks>(ada).set("warmth", other_bo, 90);
    game.frame();
    game.assert_refused("not a member");
    assert_eq!(game.get::<Networks>(ada).iter().count(), 0);
}

#[test]
fn among_several_societies_a_newcomer_must_name_one() {
    let mut game = Game::start();
    let first = game.society;
    game.open(game.load("porch"));
    let dee = game.spawn(Character::new("dee", "Dee"));
    game.frame();
    game.assert_refused("needs an `InSociety`");

    game.insert(dee, InSociety(first));
    game.frame();
    assert!(game.get::<LiveSociety>(first).member_of(dee).is_ok());
    assert!(game.live().member("dee").is_err());
}

/// A story of the porch in which something has happened, with the yard on disk beside it.
fn porch_with_a_past(watch: Option<Rescan>, yard: &str) -> Game {
    let mut game = Game::new(watch);
    game.save("yard/world.ron", yard);
    game.open(game.load("porch"));
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.play(ada, bo, "Befriend");
    game
}

#[track_caller]
fn assert_only_a_fresh_yard(game: &mut Game) {
    game.until(|game| {
        game.has::<LiveSociety>(game.society) && game.live().rulebook().name() == "Yard"
    });
    assert_eq!((game.live().step(), game.live().history().count()), (0, 0));
    assert!(game.live().facts().is_empty());

    let world = game.app.world_mut();
    let mut ids: Vec<String> = world
        .query::<&Member>()
        .iter(world)
        .map(|member| member.id().to_owned())
        .collect();
    ids.sort();
    assert_eq!(ids, ["ada", "zed"]);

    let [ada, zed] = game.cast(["ada", "zed"]);
    assert_eq!(game.ranking(ada, zed), ["Wave"]);
    assert_eq!(game.get::<Relationships>(ada).iter().count(), 0);
    assert_eq!(game.get::<Attributes>(ada).get("energy"), None);
}

#[test]
fn a_despawned_society_leaves_nothing_to_the_next() {
    let mut game = porch_with_a_past(None, YARD);
    game.despawn(game.society);
    game.open(game.load("yard"));
    assert_only_a_fresh_yard(&mut game);
}

#[test]
fn a_world_that_replaces_another_keeps_nothing_of_it() {
    let mut game = porch_with_a_past(None, YARD);
    game.insert(game.society, game.load("yard"));
    assert_only_a_fresh_yard(&mut game);
}

#[test]
fn nor_does_one_that_had_already_loaded() {
    let mut game = porch_with_a_past(None, YARD);
    let yard = game.load("yard");
    game.until(|game| {
        game.app
            .world()
            .resource::<AssetServer>()
            .is_loaded(yard.handle())
    });
    game.insert(game.society, yard);
    assert_only_a_fresh_yard(&mut game);
}

#[test]
fn nor_does_one_that_was_broken_when_it_took_over() {
    let mut game = porch_with_a_past(Some(Rescan(Some(Duration::from_millis(20)))), "[");
    let yard = game.load("yard");
    game.until(|game| {
        game.app
            .world()
            .resource::<AssetServer>()
            .is_loaded(yard.handle())
    });
    game.insert(game.society, yard);
    game.until_logged("broken");
    game.save("yard/world.ron", YARD);
    assert_only_a_fresh_yard(&mut game);
}
