//! Rules read the game's own components and resources through external types.

use bevy::prelude::*;
use bevy_cif::prelude::*;

use crate::harness::Game;

/// The wounded want friends, and everyone wants to befriend the rich.
const BODIES: &str = r#"[
    Numbers(name: "body", external: true, default: 100, max: 100, types: ["health"]),
    Numbers(name: "purse", external: true, max: 1000, types: ["gold"]),
    Flags(name: "gear", external: true, types: ["armed"]),
    Rule(when: ["health(i) < 30"], wants: "start friends", weight: 10),
    Rule(when: ["gold(r) > 500"], wants: "start friends", weight: 10),
]"#;

#[derive(Component)]
struct Health(i32);

/// Bo's.
#[derive(Resource)]
struct Gold(u16);

fn start() -> (Game, [Entity; 2]) {
    let mut game = Game::start_with(BODIES);
    game.app
        .mirror_component("health", |health: &Health| health.0)
        .mirror_resource("gold", "bo", |gold: &Gold| gold.0);
    let pair = game.cast(["ada", "bo"]);
    (game, pair)
}

/// Sets Ada's health and Bo's gold, and runs a frame.
fn write(game: &mut Game, health: i32, gold: u16) {
    let [ada] = game.cast(["ada"]);
    game.insert(ada, Health(health));
    game.app.insert_resource(Gold(gold));
    game.frame();
}

/// Takes away Ada's `Health` and the `Gold`, and runs a frame.
fn remove_both(game: &mut Game) {
    let [ada] = game.cast(["ada"]);
    game.remove::<Health>(ada);
    game.app.world_mut().remove_resource::<Gold>();
    game.frame();
}

/// Ada's health and Bo's gold, as the engine has them.
fn read(game: &Game) -> [i32; 2] {
    let live = game.live();
    [("health", "ada"), ("gold", "bo")].map(|(name, id)| {
        let member = live.member(id).unwrap();
        live.fact(name, member, None).unwrap().value
    })
}

#[test]
fn a_thousand_frames_of_writes_leave_no_history() {
    let (mut game, _) = start();
    game.listen::<FactChanged>();
    for frame in 0..1000_u16 {
        let health = i32::from(frame % 100);
        write(&mut game, health, frame);
        assert_eq!(read(&game), [health, i32::from(frame)]);
    }

    assert_eq!(game.live().history().count(), 0);
    assert!(game.heard::<FactChanged>().is_empty());
    assert!(game.take_log().is_empty());
}

#[test]
fn rules_and_volitions_follow_a_component() {
    let (mut game, [ada, bo]) = start();
    game.insert(ada, (Volitions::default(), Health(30)));
    game.frame();
    assert_eq!(game.volitions(ada, bo), ["Praise", "Befriend"]);

    game.edit::<Health>(ada).0 = 29;
    game.frame();
    assert_eq!(game.volitions(ada, bo), ["Befriend", "Praise"]);
    assert_eq!(game.ranking(bo, ada), ["Praise", "Befriend"]);
    assert_eq!(game.get::<Attributes>(ada).get("health"), Some(29));
}

#[test]
fn rules_and_volitions_follow_a_resource() {
    let (mut game, [ada, bo]) = start();
    let [cy] = game.cast(["cy"]);
    game.insert(ada, Volitions::default());
    write(&mut game, 100, 500);
    assert_eq!(game.volitions(ada, bo), ["Praise", "Befriend"]);

    game.app.world_mut().resource_mut::<Gold>().0 += 1;
    game.frame();
    assert_eq!(game.volitions(ada, bo), ["Befriend", "Praise"]);
    assert_eq!(game.volitions(ada, cy), ["Praise", "Befriend"]);
}

#[test]
fn a_flag_takes_a_bool() {
    #[derive(Component)]
    struct Sword {
        is_drawn: bool,
    }

    let (mut game, [ada, _]) = start();
    game.app
        .mirror_component("armed", |sword: &Sword| sword.is_drawn);
    for is_drawn in [true, false] {
        game.insert(ada, Sword { is_drawn });
        game.frame();
        assert_eq!(game.holds("armed(@ada)"), is_drawn);
    }
}

#[test]
fn a_newcomer_brings_their_value() {
    let (mut game, [ada, _]) = start();
    let dee = game.spawn(Health(10));
    game.frames(3);

    game.insert(dee, Character::new("dee", "Dee"));
    game.frame();
    assert_eq!(game.ranking(dee, ada), ["Befriend", "Praise"]);
}

#[test]
fn writing_the_same_value_again_leaves_the_revision_alone() {
    let (mut game, _) = start();
    write(&mut game, 40, 7);
    let revision = game.live().revision();

    for _ in 0..5 {
        write(&mut game, 40, 7);
    }
    assert_eq!(game.live().revision(), revision);

    write(&mut game, 41, 7);
    assert!(game.live().revision() > revision);
}

#[test]
fn numbers_are_clamped_and_then_count_as_unchanged() {
    let (mut game, _) = start();
    write(&mut game, -5, 5000);
    assert_eq!(read(&game), [0, 1000]);

    let revision = game.live().revision();
    write(&mut game, -6, 6000);
    assert_eq!(game.live().revision(), revision);
}

#[test]
fn removal_gives_the_default() {
    let (mut game, _) = start();
    write(&mut game, 40, 7);
    remove_both(&mut game);
    assert_eq!(read(&game), [100, 0]);
}

#[test]
fn the_games_value_wins_after_an_undo() {
    let (mut game, [ada, bo]) = start();
    game.insert(game.society, PastMoves::default());
    write(&mut game, 40, 7);
    game.play(ada, bo, "Praise");
    write(&mut game, 20, 9);

    game.request(Undo(game.society));
    assert_eq!(game.live().step(), 0);
    assert_eq!(read(&game), [20, 9]);
}

#[test]
fn an_undo_does_not_bring_back_the_value_of_what_was_removed() {
    let (mut game, [ada, bo]) = start();
    game.insert(game.society, PastMoves::default());
    write(&mut game, 40, 7);
    game.play(ada, bo, "Praise");
    remove_both(&mut game);

    game.request(Undo(game.society));
    assert_eq!(game.live().step(), 0);
    assert_eq!(read(&game), [100, 0]);
}

#[test]
fn the_games_value_wins_after_a_load() {
    let (mut game, _) = start();
    write(&mut game, 40, 7);
    let save = game.live().snapshot();
    write(&mut game, 20, 9);

    game.request(LoadSave::snapshot(game.society, save));
    assert_eq!(game.take_log(), ["save loaded"]);
    assert_eq!(read(&game), [20, 9]);
}

#[test]
fn the_games_value_wins_after_a_hot_reload() {
    let (mut game, _) = start();
    write(&mut game, 150, 5000);
    assert_eq!(read(&game), [100, 1000]);

    // Both ranges grow, and only the game still knows the whole values.
    game.hot_reload("porch/more.ron", &BODIES.replace("max: 1", "max: 9"));
    assert_eq!(read(&game), [150, 5000]);
}

#[test]
fn a_type_that_is_not_external_is_refused_once() {
    let (mut game, [ada, _]) = start();
    game.app
        .mirror_component("energy", |health: &Health| health.0);
    for health in 1..5 {
        write(&mut game, health, 0);
    }

    game.assert_refused("`energy`: it is not an external type");
    assert_eq!(game.get::<Attributes>(ada).get("energy"), Some(50));
    assert_eq!(read(&game), [4, 0], "the sound mirror beside it works");
}

#[test]
fn an_unknown_name_is_refused_once() {
    let (mut game, _) = start();
    game.app
        .mirror_resource("golds", "bo", |gold: &Gold| gold.0);
    for gold in 1..5 {
        write(&mut game, 100, gold);
    }
    game.assert_refused("did you mean `gold`?");
}
