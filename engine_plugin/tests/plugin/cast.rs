//! Characters join and leave at any time.

use bevy::prelude::*;
use bevy_cif::prelude::*;

use crate::harness::Game;

#[test]
fn a_character_spawned_mid_story_takes_part() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.insert(ada, Volitions::default());
    game.advance(5);

    let dee = game.spawn((Character::new("dee", "Dee"), Traits::from_iter(["bold"])));
    game.play(dee, bo, "Praise");
    assert_eq!(game.get::<InSociety>(dee).0, game.society);
    assert_eq!(
        game.get::<Networks>(bo).get("warmth", dee),
        Some(60),
        "even in the frame that they arrive"
    );
    assert_eq!(game.ranking(dee, ada), ["Befriend", "Praise"]);
    assert_eq!(game.volitions(ada, dee), ["Praise", "Befriend"]);
}

#[test]
fn a_character_spawned_before_the_story_becomes_the_authored_one() {
    let mut game = Game::new(None);
    let early = game.spawn(Character::new("ada", "Ada"));
    game.open(game.load("porch"));
    assert_eq!(game.cast(["ada"]), [early]);
    assert_eq!(game.live().members().count(), 3);
}

#[test]
fn a_taken_id_is_refused_once() {
    let mut game = Game::start();
    let [ada] = game.cast(["ada"]);
    let twin = game.spawn(Character::new("ada", "Another Ada"));
    game.frame();
    game.frame();
    game.assert_refused("already a member");
    assert!(!game.has::<Member>(twin));
    assert_eq!(game.cast(["ada"]), [ada]);
}

#[test]
fn a_despawned_character_is_gone_but_history_names_them() {
    let mut game = Game::start();
    let [ada, bo, cy] = game.cast(["ada", "bo", "cy"]);
    game.insert(ada, Volitions::default());
    game.play(bo, ada, "Befriend");
    game.despawn(bo);
    game.frame();

    assert!(game.live().member("bo").is_err());
    assert_eq!(game.get::<Relationships>(ada).iter().count(), 0);
    assert!(game.volitions(ada, bo).is_empty());
    assert_eq!(game.volitions(ada, cy), ["Praise", "Befriend"]);
    let initiator = game.live().history().next().unwrap().role("i").unwrap();
    assert_eq!(game.live().name(initiator), "Bo");

    game.take_log();
    game.play(ada, bo, "Praise");
    game.assert_refused("not a member");
}

#[test]
fn a_despawn_in_mid_conversation_ends_it_and_the_rest_carry_on() {
    let mut game = Game::start();
    let [ada, bo, cy] = game.cast(["ada", "bo", "cy"]);
    game.request(BeginConversation::new("Tea", [ada, bo]));
    game.request(Speak::drawn(bo));
    game.take_log();

    game.despawn(bo);
    game.frame();
    assert_eq!(game.take_log(), ["ended Tea"]);
    assert!(game.live().conversations().is_empty());
    game.play(ada, cy, "Praise");
    assert_eq!(game.take_log(), ["played Praise", "step 2"]);
}

#[test]
fn a_character_off_stage_has_no_offers() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.edit::<Character>(bo).on_stage = false;
    game.frame();
    assert!(game.ranking(ada, bo).is_empty());
    assert!(game.ranking(bo, ada).is_empty());
}

#[test]
fn an_observer_may_despawn_a_member_as_it_arrives() {
    let mut game = Game::new(None);
    game.app.add_observer(
        |added: On<Add, Member>, members: Query<&Member>, mut commands: Commands| {
            if members
                .get(added.entity)
                .is_ok_and(|member| ["bo", "pip"].contains(&member.id()))
            {
                commands.entity(added.entity).despawn();
            }
        },
    );
    game.open(game.load("porch"));
    game.spawn(Character::new("pip", "Pip"));
    game.until(|game| game.live().member("bo").is_err());
    game.advance(2);
    assert!(game.live().member("pip").is_err() && game.live().member("ada").is_ok());
}
