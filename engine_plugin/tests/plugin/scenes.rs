//! Members survive Bevy's own ways of copying entities: cloning, and scenes.

use std::any::TypeId;

use bevy::{ecs::entity::EntityHashMap, prelude::*, world_serialization::serde::WorldDeserializer};
use bevy_cif::{cif::Pronouns, prelude::*};
use serde::de::DeserializeSeed;

use crate::harness::Game;

const GUILD: &str = r#"[Thing(id: "guild", name: "the guild")]"#;

/// The text of a scene that holds these entities.
fn write_scene(game: &Game, entities: &[Entity]) -> String {
    let world = game.app.world();
    let registry = world.resource::<AppTypeRegistry>().read();
    let scene = DynamicWorldBuilder::from_world(world, &registry)
        .extract_entities(entities.iter().copied())
        .build();
    scene.serialize(&registry).unwrap()
}

/// Spawns a scene and runs a frame. Returns `known`, with what each of the scene's entities became.
fn spawn_scene(game: &mut Game, text: &str, known: &[(Entity, Entity)]) -> EntityHashMap<Entity> {
    let registry = game.app.world().resource::<AppTypeRegistry>().clone();
    let mut server = game.server().clone();
    let mut parser = ron::Deserializer::from_str(text).unwrap();
    let scene = WorldDeserializer {
        type_registry: &registry.read(),
        load_from_path: &mut server,
    }
    .deserialize(&mut parser)
    .unwrap();

    let mut map: EntityHashMap<Entity> = known.iter().copied().collect();
    scene
        .write_to_world(game.app.world_mut(), &mut map)
        .unwrap();
    game.frame();
    map
}

/// Makes the next entities differ from those of another game, so that an unmapped one would show.
fn pad(game: &mut Game) {
    for _ in 0..100 {
        game.spawn(());
    }
}

fn clone(game: &mut Game, original: Entity) -> Entity {
    game.app.world_mut().entity_mut(original).clone_and_spawn()
}

#[test]
fn a_clone_with_a_new_id_joins_with_the_originals_facts() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.insert(bo, Volitions::default());
    game.play(ada, bo, "Praise");
    game.take_log();

    let twin = clone(&mut game, bo);
    game.edit::<Character>(twin).id = "twin".to_owned();
    game.frame();
    assert!(game.take_log().is_empty());
    assert_eq!(game.cast(["bo", "twin"]), [bo, twin]);
    assert_eq!(game.get::<Member>(twin).id(), "twin");
    assert_eq!(game.get::<Networks>(twin).get("warmth", ada), Some(60));
    assert_eq!(game.volitions(twin, bo), ["Praise", "Befriend"]);
}

#[test]
fn a_clone_is_refused_until_it_has_an_id_of_its_own() {
    let mut game = Game::start();
    let bo = game.spawn(Embodies::new("bo"));
    game.frame();
    let twin = clone(&mut game, bo);
    game.frames(2);
    game.assert_refused("already a member");

    game.edit::<Character>(twin).id = "twin".to_owned();
    game.frame();
    assert_eq!(game.cast(["bo", "twin"]), [bo, twin]);
}

#[test]
fn characters_come_back_from_text_with_their_ties_reach_and_pronouns() {
    let mut old = Game::start();
    let character = Character::new("dee", "Dee").with_pronouns(Pronouns::She);
    let old_dee = old.spawn((character.clone(), Traits::from_iter(["bold"])));
    let old_eli = old.spawn(Character::new("eli", "Eli"));
    old.insert(old_dee, (Volitions::default(), Reach::Only(vec![old_eli])));
    old.play(old_dee, old_eli, "Befriend");
    old.play(old_dee, old_eli, "Praise");
    let text = write_scene(&old, &[old_dee, old_eli]);

    let mut game = Game::start();
    pad(&mut game);
    let societies = (old.society, game.society);
    let map = spawn_scene(&mut game, &text, &[societies]);
    assert!(game.take_log().is_empty());

    let [dee, eli] = game.cast(["dee", "eli"]);
    assert_eq!([map[&old_dee], map[&old_eli]], [dee, eli]);
    assert_eq!(game.get::<Character>(dee), &character);
    assert_eq!(game.get::<Reach>(dee), &Reach::Only(vec![eli]));
    assert!(game.get::<Relationships>(dee).has("friends", eli));
    assert!(game.holds("bold(x) and friends(x, y) and warmth(y, x) == 60"));
    assert_eq!(game.volitions(dee, eli), ["Praise"]);
}

#[test]
fn a_whole_cast_from_a_scene_takes_over_from_the_plugins_entities() {
    let mut old = Game::start_with(GUILD);
    let old_cast = old.cast(["ada", "bo", "cy", "guild"]);
    let [ada, bo, _, guild] = old_cast;
    old.edit::<Attributes>(guild).set("energy", 80);
    old.play(ada, bo, "Befriend");
    let text = write_scene(&old, &old_cast);

    let mut game = Game::start_with(GUILD);
    pad(&mut game);
    let map = spawn_scene(&mut game, &text, &[]);
    assert_eq!(game.take_log(), [""; 0]);
    assert_eq!(
        game.cast(["ada", "bo", "cy", "guild"]),
        old_cast.map(|entity| map[&entity])
    );
    assert!(game.holds("friends(@ada, @bo) and energy(@guild) == 80"));
}

#[test]
fn a_level_from_a_scene_embodies_its_people() {
    let mut editor = Game::new(None);
    let marker = editor.spawn(Embodies::new("bo"));
    let text = write_scene(&editor, &[marker]);

    let mut game = Game::start();
    let map = spawn_scene(&mut game, &text, &[]);
    assert_eq!(game.cast(["bo"]), [map[&marker]]);
}

#[test]
fn a_scene_of_a_persistent_member_does_not_undo_what_has_happened_since() {
    let mut game = Game::start();
    let [ada] = game.cast(["ada"]);
    let bo = game.spawn(Embodies::new("bo"));
    game.play(ada, bo, "Praise");
    let text = write_scene(&game, &[bo]);
    game.play(ada, bo, "Praise");
    game.despawn(bo);
    game.frame();

    let known = [(game.society, game.society), (ada, ada)];
    let map = spawn_scene(&mut game, &text, &known);
    assert_eq!(game.cast(["bo"]), [map[&bo]]);
    assert_eq!(game.get::<Networks>(map[&bo]).get("warmth", ada), Some(70));
}

#[test]
fn under_both_preludes_each_world_asset_has_its_own_name() {
    assert_eq!(
        TypeId::of::<WorldAsset>(),
        TypeId::of::<bevy::world_serialization::WorldAsset>()
    );
    assert_eq!(
        TypeId::of::<SocialWorldAsset>(),
        TypeId::of::<bevy_cif::WorldAsset>()
    );
}
