//! `FactChanged` tells of each change that history holds, in terms of entities.

use bevy::prelude::*;
use bevy_cif::{cif::Cause, prelude::*};

use crate::harness::Game;

const MANNERS: &str = r#"[
    Flags(name: "label", direction: Directed, duration: 0, types: ["rude"]),
    Exchange(name: "Snub", intent: "lower warmth", then: ["rude(i, r)"]),
]"#;

fn start() -> (Game, [Entity; 2]) {
    let mut game = Game::start_with(MANNERS);
    game.listen::<FactChanged>();
    let pair = game.cast(["ada", "bo"]);
    (game, pair)
}

/// The changes to one type: whose, toward whom, and the values before and after.
fn changes(game: &mut Game, key: &str) -> Vec<(Entity, Option<Entity>, [i32; 2])> {
    let heard = game.heard::<FactChanged>();
    let fitting = heard.iter().filter(|it| it.key == key);
    fitting
        .map(|it| (it.entity, it.toward, [it.change.from, it.change.to]))
        .collect()
}

#[test]
fn a_directed_number_is_told_from_one_side() {
    let (mut game, [ada, bo]) = start();
    game.play(ada, bo, "Praise");
    assert_eq!(changes(&mut game, "warmth"), [(bo, Some(ada), [50, 60])]);
}

#[test]
fn a_label_is_told_though_it_is_gone_by_then() {
    let (mut game, [ada, bo]) = start();
    game.play(ada, bo, "Snub");
    assert!(!game.get::<Statuses>(ada).has("rude", bo));
    assert_eq!(changes(&mut game, "rude"), [(ada, Some(bo), [0, 1])]);
}

#[test]
fn a_reciprocal_fact_is_told_from_both_sides() {
    let (mut game, [ada, bo]) = start();
    game.play(ada, bo, "Befriend");
    assert_eq!(
        changes(&mut game, "friends"),
        [(ada, Some(bo), [0, 1]), (bo, Some(ada), [0, 1])]
    );
}

#[test]
fn what_a_trigger_changes_is_told() {
    let (mut game, [ada, bo]) = start();
    game.play(ada, bo, "Befriend");
    assert_eq!(
        changes(&mut game, "energy"),
        [(ada, None, [50, 55]), (bo, None, [50, 55])]
    );
}

#[test]
fn a_status_that_runs_out_is_told() {
    let (mut game, [ada, bo]) = start();
    game.play(ada, bo, "Praise");
    assert_eq!(changes(&mut game, "cheerful"), [(bo, None, [0, 1])]);

    game.advance(2);
    let expiry = game.heard_once::<FactChanged>();
    assert_eq!(expiry.entity, bo);
    assert_eq!(expiry.key, "cheerful");
    assert_eq!(expiry.change.to, 0);
    assert_eq!(expiry.happening.cause, Cause::Expiry);
}

#[test]
fn the_games_own_write_is_told_as_it_was_clamped() {
    let (mut game, [ada, _]) = start();
    game.edit::<Attributes>(ada).set("energy", 500);
    game.frame();
    assert_eq!(changes(&mut game, "energy"), [(ada, None, [50, 100])]);
}

#[test]
fn an_undo_is_not_told() {
    let (mut game, [ada, bo]) = start();
    game.insert(game.society, PastMoves::default());
    game.play(ada, bo, "Praise");
    game.heard::<FactChanged>();

    game.request(Undo(game.society));
    assert_eq!(game.get::<Networks>(bo).get("warmth", ada), Some(50));
    assert!(game.heard::<FactChanged>().is_empty());
}

#[test]
fn an_observer_on_an_entity_hears_only_of_its_own_facts() {
    #[derive(Resource, Default)]
    struct Keys(Vec<String>);

    let (mut game, [ada, bo]) = start();
    game.app.init_resource::<Keys>();
    let note = |changed: On<FactChanged>, mut keys: ResMut<Keys>| {
        keys.0.push(changed.key.to_string());
    };
    game.app.world_mut().entity_mut(ada).observe(note);

    game.play(ada, bo, "Praise");
    game.play(ada, bo, "Snub");
    assert_eq!(game.app.world().resource::<Keys>().0, ["rude"]);
}
