//! A game writes facts through components.

use bevy::prelude::*;
use bevy_cif::{cif::Cause, prelude::*};

use crate::harness::Game;

#[test]
fn writing_traits_through_a_query_changes_the_next_volitions() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.insert(ada, Volitions::default());
    game.frame();
    assert_eq!(game.volitions(ada, bo), ["Praise", "Befriend"]);

    game.app.add_systems(
        Update,
        |mut wishers: Query<&mut Traits, With<Volitions>>| {
            for mut traits in &mut wishers {
                traits.set("bold", true);
            }
        },
    );
    game.frame();
    assert_eq!(game.volitions(ada, bo), ["Befriend", "Praise"]);
    assert_eq!(game.get::<Volitions>(ada)[0].score, 11);
    assert_eq!(game.ranking(bo, ada), ["Praise", "Befriend"]);
}

#[test]
fn a_reciprocal_write_is_mirrored() {
    let mut game = Game::start();
    let [ada, bo, cy] = game.cast(["ada", "bo", "cy"]);
    game.edit::<Relationships>(ada).set("friends", bo, true);
    game.frame();
    assert!(game.get::<Relationships>(bo).has("friends", ada));
    assert_eq!(game.get::<Relationships>(cy).iter().count(), 0);

    game.edit::<Relationships>(bo).set("friends", ada, false);
    game.frame();
    assert!(!game.get::<Relationships>(ada).has("friends", bo));
}

#[test]
fn a_directed_write_is_not_mirrored() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.edit::<Networks>(ada).set("warmth", bo, 80);
    game.frame();
    assert_eq!(game.get::<Networks>(ada).get("warmth", bo), Some(80));
    assert_eq!(game.get::<Networks>(bo).get("warmth", ada), Some(50));
}

#[test]
fn of_two_conflicting_writes_the_later_in_the_cast_wins() {
    for order in [[0, 1], [1, 0]] {
        let mut game = Game::start();
        let [ada, cy] = game.cast(["ada", "cy"]);
        for (writer, other, value) in order.map(|at| [(ada, cy, 70), (cy, ada, 30)][at]) {
            game.edit::<Networks>(writer)
                .set("familiarity", other, value);
        }
        game.frame();
        assert_eq!(game.get::<Networks>(ada).get("familiarity", cy), Some(30));
        assert_eq!(game.get::<Networks>(cy).get("familiarity", ada), Some(30));
    }
}

#[test]
fn the_writes_of_one_frame_are_logged_as_one_happening() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.edit::<Attributes>(bo).set("energy", 20);
    game.edit::<Traits>(ada).set("bold", true);
    game.frame();
    game.frame();

    let history: Vec<_> = game.live().history().collect();
    assert_eq!(history.len(), 1);
    assert_eq!(history[0].cause, Cause::Edit);
    let changes: Vec<_> = history[0]
        .changes
        .iter()
        .map(|it| (game.live().name(it.first), it.key.as_str(), it.from, it.to))
        .collect();
    assert_eq!(changes, [("Ada", "bold", 0, 1), ("Bo", "energy", 50, 20)]);
}

#[test]
fn numbers_are_clamped() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    // The second time round the society is already at its limits, and so does not change.
    for _ in 0..2 {
        game.edit::<Attributes>(ada).set("energy", 500);
        game.edit::<Networks>(ada).set("warmth", bo, -500);
        game.frame();
        assert_eq!(game.get::<Attributes>(ada).get("energy"), Some(100));
        assert_eq!(game.get::<Networks>(ada).get("warmth", bo), Some(0));
    }
    assert_eq!(game.live().history().count(), 1);
}

#[test]
fn an_unknown_name_is_reported_once_and_taken_back() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.edit::<Traits>(ada).set("bolt", true);
    game.edit::<Networks>(ada).set("warmth", bo, 60);
    game.frame();
    game.frame();
    game.assert_refused("did you mean `bold`?");
    assert_eq!(game.get::<Traits>(ada).iter().count(), 0);
    assert_eq!(
        game.get::<Networks>(ada).get("warmth", bo),
        Some(60),
        "the sound write beside it stands"
    );
}

#[test]
fn a_name_in_the_wrong_component_is_reported_and_taken_back() {
    let mut game = Game::start();
    let [ada] = game.cast(["ada"]);
    game.edit::<Traits>(ada).set("cheerful", true);
    game.frame();
    game.assert_refused("belongs in `Statuses`");
    assert!(!game.get::<Traits>(ada).has("cheerful"));
    assert!(!game.get::<Statuses>(ada).has("cheerful", None));
}

#[test]
fn a_written_status_runs_out() {
    let mut game = Game::start();
    let [ada] = game.cast(["ada"]);
    game.edit::<Statuses>(ada).set("cheerful", None, true);
    game.advance(2);
    assert!(game.get::<Statuses>(ada).has("cheerful", None));
    game.advance(1);
    assert!(!game.get::<Statuses>(ada).has("cheerful", None));
}
