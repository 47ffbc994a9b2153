//! A menu can list what is locked, with the reason.

use bevy::prelude::*;
use bevy_cif::{SocialError, cif::Locked, prelude::*};

use crate::harness::Game;

const DARE: &str = r#"[
    Conversation(name: "Dare", beats: [
        (name: "ask", by: r, next: ["jump", "stay"]),
        (name: "jump", title: "Jump in after {r}", by: i, when: ["bold(i)"]),
        (name: "stay", by: i),
    ]),
]"#;

fn lines(locked: Vec<Locked>) -> Vec<String> {
    let line = |it: Locked| format!("{}: {}", it.title, it.reason);
    locked.into_iter().map(line).collect()
}

fn locked_offers(game: &mut Game, initiator: Entity, responder: Entity) -> Vec<String> {
    lines(game.ask(|social| social.locked_offers(initiator, responder).unwrap()))
}

fn locked_choices(game: &mut Game, character: Entity) -> Vec<String> {
    lines(game.ask(|social| social.locked_choices(character).unwrap()))
}

#[test]
fn an_exchange_is_listed_once_it_is_no_longer_on_offer() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    assert!(locked_offers(&mut game, ada, bo).is_empty());

    game.play(ada, bo, "Befriend");
    assert_eq!(game.ranking(ada, bo), ["Praise"]);
    assert_eq!(
        locked_offers(&mut game, ada, bo),
        ["Befriend: Ada and Bo are friends"]
    );
}

#[test]
fn asking_about_an_entity_that_is_no_member_is_an_error() {
    let mut game = Game::start();
    let [ada] = game.cast(["ada"]);
    let rock = game.spawn(());
    let answer = game.ask(|social| social.locked_offers(ada, rock));
    assert!(matches!(answer, Err(SocialError::NotAMember(it)) if it == rock));
}

#[test]
fn a_beat_is_listed_for_whoever_chooses_until_its_conditions_hold() {
    let mut game = Game::start_with(DARE);
    let [ada, bo, cy] = game.cast(["ada", "bo", "cy"]);
    game.request(BeginConversation::new("Dare", [ada, bo]));
    game.request(Speak::drawn(bo));
    assert_eq!(
        locked_choices(&mut game, ada),
        ["Jump in after Bo: Ada is not bold"]
    );
    assert!(locked_choices(&mut game, bo).is_empty());
    assert!(locked_choices(&mut game, cy).is_empty());

    game.edit::<Traits>(ada).set("bold", true);
    game.frame();
    assert!(locked_choices(&mut game, ada).is_empty());
    assert_eq!(game.ask(|social| social.choices(ada).unwrap().len()), 2);
}
