//! A disabled character takes no part, and misses nothing.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_cif::prelude::*;

use crate::harness::Game;

/// Works as `Disabled` does.
#[derive(Component)]
struct Asleep;

fn with_sleep() -> Game {
    let mut game = Game::custom(|app, assets| {
        app.register_disabling_component::<Asleep>();
        app.add_plugins((assets, CifPlugin));
    });
    game.open(game.load("porch"));
    game
}

/// Raises Bo's energy by 15, without him.
fn send_soup(game: &mut Game) {
    let [ada] = game.cast(["ada"]);
    let soup = Report::new("soup", ["energy(cook) -= 5", "energy(@bo) += 15"]).by("cook", ada);
    game.request(ReportHappening(soup));
}

fn add_one_energy(game: &mut Game, entity: Entity) {
    let mut attributes = game.edit::<Attributes>(entity);
    let energy = attributes.get("energy").unwrap();
    attributes.set("energy", energy + 1);
}

#[test]
fn their_facts_stay_current_so_adding_to_one_loses_nothing() {
    let mut game = Game::start();
    let [bo] = game.cast(["bo"]);
    game.insert(bo, Disabled);
    send_soup(&mut game);
    assert_eq!(game.get::<Attributes>(bo).get("energy"), Some(65));

    game.remove::<Disabled>(bo);
    add_one_energy(&mut game, bo);
    game.frame();
    assert!(game.holds("energy(@bo) == 66"));
}

#[test]
fn they_neither_act_nor_are_acted_on() {
    let mut game = Game::start();
    let [ada, bo, cy] = game.cast(["ada", "bo", "cy"]);
    for entity in [ada, bo, cy] {
        game.insert(entity, Autonomous);
    }
    game.insert(bo, Disabled);
    game.advance(10);

    let live = game.live();
    let member = live.member_of(bo).unwrap();
    assert!(live.history().count() >= 10);
    assert!(live.history().all(|it| !it.involves(member)));
}

#[test]
fn they_have_no_offers_until_they_are_enabled() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.insert(ada, Volitions::default());
    game.insert(bo, (Volitions::default(), Disabled));
    game.play(bo, ada, "Praise");
    game.assert_refused("Bo is off stage");
    assert!(game.volitions(ada, bo).is_empty());
    assert!(game.volitions(bo, ada).is_empty());

    game.remove::<Disabled>(bo);
    game.frame();
    assert_eq!(game.volitions(ada, bo), ["Praise", "Befriend"]);
    assert_eq!(game.volitions(bo, ada), ["Praise", "Befriend"]);
}

#[test]
fn their_conversation_ends() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.request(BeginConversation::new("Tea", [ada, bo]));
    game.insert(bo, Disabled);
    game.frame();
    assert_eq!(game.take_log(), ["ended Tea"]);
}

#[test]
fn enabling_does_not_put_on_stage_someone_who_was_off_it() {
    let mut game = Game::start();
    let [bo] = game.cast(["bo"]);
    game.edit::<Character>(bo).on_stage = false;
    game.insert(bo, Disabled);
    game.frame();

    game.remove::<Disabled>(bo);
    game.frame();
    assert_eq!(game.on_stage(), ["Ada", "Cy"]);
}

#[test]
fn a_save_that_is_made_meanwhile_does_not_leave_them_off_stage() {
    let mut old = Game::start();
    let [bo] = old.cast(["bo"]);
    old.insert(bo, Disabled);
    old.frame();
    assert_eq!(old.on_stage(), ["Ada", "Cy"]);

    let mut game = Game::new(None);
    game.open(game.load("porch").with_snapshot(old.live().snapshot()));
    assert_eq!(game.on_stage(), ["Ada", "Bo", "Cy"]);
}

#[test]
fn an_undo_neither_enables_nor_disables_anyone() {
    let mut game = Game::start();
    let [ada, bo, cy] = game.cast(["ada", "bo", "cy"]);
    game.insert(game.society, PastMoves::default());
    game.insert(bo, Disabled);
    game.play(ada, cy, "Praise");

    game.remove::<Disabled>(bo);
    game.insert(cy, Disabled);
    game.request(Undo(game.society));
    assert_eq!(game.live().step(), 0);
    assert_eq!(game.on_stage(), ["Ada", "Bo"]);
}

#[test]
fn the_games_own_disabling_component_keeps_them_out_too() {
    let mut game = with_sleep();
    let [bo] = game.cast(["bo"]);
    game.insert(bo, Asleep);
    game.frame();
    assert_eq!(game.on_stage(), ["Ada", "Cy"]);

    game.remove::<Asleep>(bo);
    game.frame();
    assert_eq!(game.on_stage(), ["Ada", "Bo", "Cy"]);
}

#[test]
fn after_the_games_own_disabling_component_their_facts_catch_up() {
    let mut game = with_sleep();
    let [bo] = game.cast(["bo"]);
    game.insert(bo, Asleep);
    send_soup(&mut game);
    game.advance(1);

    game.remove::<Asleep>(bo);
    game.frame();
    add_one_energy(&mut game, bo);
    game.frame();
    assert!(game.holds("energy(@bo) == 66"));
}
