//! Undo, saving and loading.

use bevy_cif::{cif::Society, prelude::*};

use crate::harness::Game;

#[test]
fn replacing_the_society_undoes_a_turn() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.insert(ada, Volitions::default());
    let before = Society::clone(game.live());
    game.play(ada, bo, "Befriend");
    let after = game.live().snapshot();
    assert_eq!(game.volitions(ada, bo), ["Praise"]);

    game.edit::<LiveSociety>(game.society).replace(before);
    game.frame();
    assert_eq!(game.cast(["ada", "bo"]), [ada, bo]);
    assert!(!game.get::<Relationships>(bo).has("friends", ada));
    assert_eq!(game.get::<Attributes>(ada).get("energy"), Some(50));
    assert_eq!(game.volitions(ada, bo), ["Praise", "Befriend"]);
    assert_eq!((game.live().step(), game.live().history().count()), (0, 0));

    game.play(ada, bo, "Befriend");
    assert_eq!(
        game.live().snapshot(),
        after,
        "the same move gives the same story"
    );
}

#[test]
fn undo_brings_back_who_left_and_removes_who_joined() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.play(ada, bo, "Befriend");
    let before = Society::clone(game.live());
    game.despawn(bo);
    let dee = game.spawn(Character::new("dee", "Dee"));
    game.frame();

    game.edit::<LiveSociety>(game.society).replace(before);
    game.frame();
    let [bo] = game.cast(["bo"]);
    assert!(game.get::<Relationships>(ada).has("friends", bo));
    assert!(!game.has::<Character>(dee));
}

/// A new app that resumes the story of another.
fn resume(old: &Game) -> Game {
    let mut game = Game::new(None);
    game.open(game.load("porch").with_snapshot(old.live().snapshot()));
    game
}

#[test]
fn a_snapshot_in_a_new_app_shows_in_components_and_queries() {
    let mut old = Game::start();
    let [ada, bo] = old.cast(["ada", "bo"]);
    let dee = old.spawn((Character::new("dee", "Dee"), Traits::from_iter(["bold"])));
    old.play(ada, dee, "Befriend");
    old.play(ada, bo, "Praise");

    let mut game = resume(&old);
    let [ada, bo, dee] = game.cast(["ada", "bo", "dee"]);
    assert_eq!(game.live().step(), 2);
    assert_eq!(game.get::<Character>(dee).name, "Dee");
    assert!(game.get::<Traits>(dee).has("bold"));
    assert!(game.get::<Statuses>(bo).has("cheerful", None));
    assert!(game.get::<Relationships>(ada).has("friends", dee));
    assert_eq!(game.get::<Networks>(bo).get("warmth", ada), Some(60));
    assert_eq!(game.get::<Attributes>(ada).get("energy"), Some(55));
    assert_eq!(game.ranking(dee, ada), ["Praise"]);
    assert_eq!(game.ranking(dee, bo), ["Befriend", "Praise"]);
}

#[test]
fn a_status_ends_on_the_same_step_after_a_load() {
    let mut old = Game::start();
    let [ada, bo] = old.cast(["ada", "bo"]);
    old.play(ada, bo, "Praise");

    for mut game in [resume(&old), old] {
        let [bo] = game.cast(["bo"]);
        game.advance(1);
        assert!(game.get::<Statuses>(bo).has("cheerful", None));
        game.advance(1);
        assert!(!game.get::<Statuses>(bo).has("cheerful", None));
    }
}

#[test]
fn a_conversation_goes_on_after_a_load() {
    let mut old = Game::start();
    let [ada, bo] = old.cast(["ada", "bo"]);
    old.request(BeginConversation::new("Tea", [ada, bo]));
    old.request(Speak::drawn(bo));

    let mut game = resume(&old);
    let [ada] = game.cast(["ada"]);
    let accept = game.ask(|social| social.choices(ada).unwrap().remove(0));
    game.request(Speak::chosen(ada, accept));
    assert_eq!(game.take_log(), ["beat accept", "step 2"]);
}
