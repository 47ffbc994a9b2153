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
