//! `Changed<T>` fires for real changes and no others.

use bevy::prelude::*;
use bevy_cif::prelude::*;

use crate::harness::Game;

#[derive(Resource, Default)]
struct Touched(Vec<Entity>);

fn note<T: Component>(changed: Query<Entity, Changed<T>>, mut touched: ResMut<Touched>) {
    touched.0.extend(&changed);
}

fn watch<T: Component>(game: &mut Game) {
    game.app
        .init_resource::<Touched>()
        .add_systems(Last, note::<T>);
    // To a new system everything looks changed.
    game.frame();
    take_touched(game);
}

fn take_touched(game: &mut Game) -> Vec<Entity> {
    std::mem::take(&mut game.app.world_mut().resource_mut::<Touched>().0)
}

#[test]
fn statuses_change_only_for_those_affected() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    watch::<Statuses>(&mut game);

    game.play(ada, bo, "Praise");
    assert_eq!(take_touched(&mut game), [bo]);
    game.advance(1);
    assert!(
        take_touched(&mut game).is_empty(),
        "a timer that only counts down is no change"
    );
    game.advance(1);
    assert_eq!(take_touched(&mut game), [bo], "running out is one");
}

#[test]
fn a_turn_leaves_alone_the_components_that_it_does_not_change() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.insert(ada, Volitions::default());
    watch::<Character>(&mut game);
    watch::<Traits>(&mut game);
    watch::<Relationships>(&mut game);
    watch::<Attributes>(&mut game);
    watch::<Volitions>(&mut game);

    game.play(ada, bo, "Praise");
    assert_eq!(game.take_log(), ["played Praise", "step 1"]);
    assert!(take_touched(&mut game).is_empty());
}

#[test]
fn an_idle_frame_changes_nothing() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.insert(ada, Volitions::default());
    watch::<LiveSociety>(&mut game);
    watch::<Character>(&mut game);
    watch::<Traits>(&mut game);
    watch::<Statuses>(&mut game);
    watch::<Relationships>(&mut game);
    watch::<Networks>(&mut game);
    watch::<Attributes>(&mut game);
    watch::<Volitions>(&mut game);
    game.play(ada, bo, "Befriend");
    game.take_log();
    assert!(!take_touched(&mut game).is_empty());

    let revision = game.live().revision();
    for _ in 0..5 {
        game.frame();
    }
    assert!(take_touched(&mut game).is_empty());
    assert!(game.take_log().is_empty());
    assert_eq!(game.live().revision(), revision);
}

/// Ada and Bo stand together and Cy far off, and their `Volitions` are watched.
///
/// Ranking again to the same result changes nothing that a game can see, so the cost of moving is
/// left to the `overhead` benchmark.
fn in_a_row() -> (Game, [Entity; 3]) {
    let mut game = Game::start();
    let cast = game.cast(["ada", "bo", "cy"]);
    for (entity, x) in cast.into_iter().zip([0.0, 5.0, 50.0]) {
        let place = Transform::from_xyz(x, 0.0, 0.0);
        game.insert(entity, (Volitions::default(), Reach::Within(10.0), place));
    }
    watch::<Volitions>(&mut game);
    (game, cast)
}

#[test]
fn moving_a_little_changes_nobodys_volitions() {
    let (mut game, [ada, bo, _]) = in_a_row();
    for _ in 0..10 {
        game.edit::<Transform>(bo).translation.x += 0.001;
        game.frame();
    }
    assert!(take_touched(&mut game).is_empty());
    assert_eq!(game.volitions(ada, bo), ["Praise", "Befriend"]);
}

#[test]
fn crossing_a_radius_changes_only_the_volitions_of_those_concerned() {
    let (mut game, [ada, bo, _]) = in_a_row();
    game.edit::<Transform>(bo).translation.x = 10.001;
    game.frame();

    let touched = take_touched(&mut game);
    assert!(touched == [ada, bo] || touched == [bo, ada], "{touched:?}");
    assert!(game.volitions(ada, bo).is_empty());
}
