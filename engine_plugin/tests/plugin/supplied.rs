//! Content can name a character whom the game brings.

use bevy::prelude::*;
use bevy_cif::{
    SocialError,
    cif::{Pronouns, Trace},
    prelude::*,
};

use crate::harness::Game;

/// Everyone wants to befriend the player, and Ada likes them already.
const STRANGER: &str = r#"[
    Character(id: "player", name: "Stranger", supplied: true),
    Start(["warmth(@ada, @player) = 80"]),
    Rule(when: ["r is @player"], wants: "start friends", weight: 10),
]"#;

fn with_robin() -> (Game, Entity) {
    let mut game = Game::start_with(STRANGER);
    let robin = game.spawn(Character::new("player", "Robin").with_pronouns(Pronouns::She));
    game.frame();
    (game, robin)
}

#[test]
fn they_are_off_stage_and_have_no_entity_until_the_game_brings_one() {
    let mut game = Game::start_with(STRANGER);
    let society = game.society;
    let found = game.ask(|social| social.find(society, "player"));
    assert!(matches!(found, Err(SocialError::NoEntity(_))), "{found:?}");
    assert_eq!(game.on_stage(), ["Ada", "Bo", "Cy"]);
}

#[test]
fn a_character_with_their_id_is_whom_the_content_means() {
    let (mut game, robin) = with_robin();
    let [ada, bo] = game.cast(["ada", "bo"]);
    assert_eq!(game.on_stage(), ["Ada", "Bo", "Cy", "Robin"]);
    assert_eq!(game.get::<Networks>(ada).get("warmth", robin), Some(80));
    assert_eq!(game.ranking(bo, robin), ["Befriend", "Praise"]);
    assert_eq!(game.ranking(bo, ada), ["Praise", "Befriend"]);

    game.listen::<ExchangePlayed>();
    game.play(ada, robin, "Praise");
    let played = game.heard_once::<ExchangePlayed>();
    assert_eq!(played.scene.to_string(), "Ada: Fine hat, Robin.");
}

#[test]
fn an_entity_that_only_embodies_them_gets_the_authored_name() {
    let mut game = Game::start_with(STRANGER);
    let player = game.spawn(Embodies::new("player"));
    game.frame();
    assert_eq!(game.get::<Character>(player).name, "Stranger");
}

#[test]
fn they_outlive_their_entity() {
    let (mut game, robin) = with_robin();
    game.despawn(robin);
    game.frames(2);
    assert_eq!(game.on_stage(), ["Ada", "Bo", "Cy"]);
    assert!(game.holds("warmth(@ada, @player) == 80"));
}

#[test]
fn they_keep_the_games_name_and_pronouns_in_a_new_story() {
    let (mut game, robin) = with_robin();
    let before = game.get::<Character>(robin).clone();

    let trace = Trace::free(vec!["ada".into(), "player".into()], 0);
    game.request(BeginStory::new(game.society, trace));
    assert_eq!(game.on_stage(), ["Ada", "Robin"]);
    assert_eq!(game.get::<Character>(robin), &before);
}

#[test]
fn they_keep_the_games_name_through_a_hot_reload() {
    let (mut game, robin) = with_robin();
    let [bo] = game.cast(["bo"]);
    game.hot_reload("porch/more.ron", &STRANGER.replace("Stranger", "Traveller"));
    assert_eq!(game.get::<Character>(robin).name, "Robin");
    assert_eq!(game.ranking(bo, robin), ["Befriend", "Praise"]);
}
