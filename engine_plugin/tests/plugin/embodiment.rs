//! The game's own entities can be members, and come and go without taking the member with them.

use bevy::prelude::*;
use bevy_cif::prelude::*;

use crate::harness::Game;

/// A private type gives everyone a memory.
const VILLAGE: &str = r#"[
    Flags(name: "secret", direction: Directed, private: true, types: ["owes"]),
    Flags(name: "finish", of: Items, types: ["shiny"]),
    Thing(id: "guild", name: "the guild"),
    Item(id: "kettle", name: "the kettle", traits: ["shiny"]),
    Start(["energy(@guild) = 80"]),
    Exchange(name: "Vouch", intent: "raise warmth", when: ["friends(i, o)"], then: ["warmth(r, o) += 5"]),
]"#;

/// Spawns a level with one member in it, and runs a frame. Returns the level and that member.
fn enter_level(game: &mut Game, id: &str) -> [Entity; 2] {
    let level = game.spawn(());
    let resident = game.spawn((Embodies::new(id), ChildOf(level)));
    game.frame();
    [level, resident]
}

fn count_members(game: &mut Game) -> usize {
    let world = game.app.world_mut();
    world.query::<&Member>().iter(world).count()
}

#[test]
fn a_character_comes_back_with_their_level_knowing_and_feeling_all_they_did() {
    let mut game = Game::start_with(VILLAGE);
    let [ada] = game.cast(["ada"]);
    let [level, bo] = enter_level(&mut game, "bo");
    game.play(ada, bo, "Befriend");
    game.play(ada, bo, "Praise");
    let member = game.live().member_of(bo).unwrap();
    let memories = game.live().memories(member).to_vec();
    assert_eq!(memories.len(), 2);

    game.despawn(level);
    game.frames(2);
    let [_, bo] = enter_level(&mut game, "bo");

    assert_eq!(game.on_stage(), ["Ada", "Bo", "Cy"]);
    assert_eq!(game.live().member_of(bo).unwrap(), member);
    assert_eq!(game.live().memories(member), &memories[..]);
    assert_eq!(game.get::<Character>(bo).name, "Bo");
    assert_eq!(game.get::<Attributes>(bo).get("energy"), Some(55));
    assert!(game.get::<Statuses>(bo).has("cheerful", None));
    assert_eq!(game.get::<Networks>(bo).get("warmth", ada), Some(60));
    assert!(game.get::<Relationships>(bo).has("friends", ada));
    assert!(game.get::<Relationships>(ada).has("friends", bo));
}

#[test]
fn meanwhile_they_are_off_stage_and_no_component_names_their_old_entity() {
    let mut game = Game::start();
    let [ada] = game.cast(["ada"]);
    game.insert(ada, Volitions::default());
    let [level, bo] = enter_level(&mut game, "bo");
    game.play(ada, bo, "Befriend");

    game.despawn(level);
    game.advance(2);
    assert_eq!(game.on_stage(), ["Ada", "Cy"]);
    assert_eq!(count_members(&mut game), 2);
    assert_eq!(game.get::<Relationships>(ada).iter().count(), 0);
    assert!(game.volitions(ada, bo).is_empty());
    assert!(game.holds("friends(@ada, @bo)"));
}

#[test]
fn one_level_can_replace_another_within_a_frame() {
    let mut game = Game::start();
    let [ada] = game.cast(["ada"]);
    let [level, bo] = enter_level(&mut game, "bo");
    game.play(ada, bo, "Befriend");
    game.take_log();

    game.despawn(level);
    let [_, bo] = enter_level(&mut game, "bo");
    assert!(game.take_log().is_empty());
    assert!(game.get::<Relationships>(ada).has("friends", bo));
}

#[test]
fn leaving_with_a_level_ends_a_conversation() {
    let mut game = Game::start();
    let [ada] = game.cast(["ada"]);
    let [level, bo] = enter_level(&mut game, "bo");
    game.request(BeginConversation::new("Tea", [ada, bo]));

    game.listen::<ConversationEnded>();
    game.despawn(level);
    game.frame();
    assert_eq!(
        game.heard_once::<ConversationEnded>().participants,
        [ada, bo]
    );
}

#[test]
fn a_persistent_newcomer_can_be_embodied_later() {
    let mut game = Game::start();
    let dee = game.spawn((
        Character::new("dee", "Dee"),
        Traits::from_iter(["bold"]),
        Persistent,
    ));
    game.frame();
    game.despawn(dee);
    game.frame();

    let [_, dee] = enter_level(&mut game, "dee");
    assert_eq!(game.get::<Character>(dee).name, "Dee");
    assert!(game.get::<Traits>(dee).has("bold"));
}

#[test]
fn without_persistent_they_leave_for_good() {
    let mut game = Game::start();
    let [level, bo] = enter_level(&mut game, "bo");
    game.remove::<Persistent>(bo);
    game.despawn(level);
    game.frame();
    assert!(game.live().member("bo").is_err());
}

#[test]
fn an_entity_takes_over_from_the_plugins_own_in_mid_story() {
    let mut game = Game::start();
    let [ada, stand_in] = game.cast(["ada", "bo"]);
    game.insert(ada, Volitions::default());
    game.play(ada, stand_in, "Befriend");
    let before = game.live().snapshot();

    let [_, bo] = enter_level(&mut game, "bo");
    game.frame();
    assert!(!game.exists(stand_in));
    assert_eq!(game.cast(["bo"]), [bo]);
    assert!(game.get::<Relationships>(ada).has("friends", bo));
    assert_eq!(game.volitions(ada, bo), ["Praise"]);
    assert_eq!(game.live().snapshot(), before, "the story is untouched");
}

#[test]
fn an_entity_can_act_in_the_frame_that_it_is_spawned() {
    let mut game = Game::start();
    let [ada] = game.cast(["ada"]);
    let bo = game.spawn(Embodies::new("bo"));
    game.play(bo, ada, "Praise");
    assert_eq!(game.take_log(), ["played Praise", "step 1"]);
}

#[test]
fn things_and_items_can_be_embodied() {
    let mut game = Game::start_with(VILLAGE);
    let [_, guild] = enter_level(&mut game, "guild");
    let [_, kettle] = enter_level(&mut game, "kettle");

    assert_eq!(game.cast(["guild", "kettle"]), [guild, kettle]);
    assert_eq!(game.get::<Attributes>(guild).get("energy"), Some(80));
    assert!(game.get::<Traits>(kettle).has("shiny"));
    assert!(!game.has::<Character>(guild));
    assert!(!game.has::<Character>(kettle));
}

#[test]
fn a_second_entity_for_one_member_is_refused_once() {
    let mut game = Game::start();
    let [_, bo] = enter_level(&mut game, "bo");
    enter_level(&mut game, "bo");
    game.frames(2);
    game.assert_refused("already a member");
    assert_eq!(game.cast(["bo"]), [bo]);
}

#[test]
fn an_unknown_id_is_refused_once_and_joins_when_the_world_gains_it() {
    let mut game = Game::start();
    let [_, dee] = enter_level(&mut game, "dee");
    game.frames(2);
    game.assert_refused("`dee`");

    game.hot_reload("porch/dee.ron", r#"[Character(id: "dee", name: "Dee")]"#);
    assert_eq!(game.cast(["dee"]), [dee]);
}

#[test]
fn an_entity_that_embodies_another_member_takes_none_of_the_firsts_facts() {
    let mut game = Game::start();
    let [ada] = game.cast(["ada"]);
    let [_, actor] = enter_level(&mut game, "bo");
    game.play(ada, actor, "Praise");

    game.insert(actor, Embodies::new("cy"));
    game.frame();
    assert_eq!(game.get::<Character>(actor).name, "Cy");
    assert!(!game.get::<Statuses>(actor).has("cheerful", None));
    assert!(game.holds("cheerful(@bo) and not cheerful(@cy)"));
    assert_eq!(game.on_stage(), ["Ada", "Cy"]);
}

#[test]
fn an_offer_plays_though_its_third_role_has_no_entity() {
    let mut game = Game::start_with(VILLAGE);
    let [ada, bo, cy] = game.cast(["ada", "bo", "cy"]);
    let dee = game.spawn((Character::new("dee", "Dee"), Persistent));
    game.play(ada, cy, "Befriend");
    game.play(ada, dee, "Befriend");
    game.despawn(dee);
    game.frame();

    // One casting names Cy's entity, and the other has none to name.
    let castings: Vec<PlayExchange> = game.ask(|social| {
        let castings = social.castings(ada, bo, "Vouch").unwrap();
        castings.iter().map(|offer| offer.play()).collect()
    });
    let for_dee = castings.into_iter().find(|it| it.roles.is_empty());
    game.request(for_dee.unwrap());
    assert_eq!(game.get::<Networks>(bo).get("warmth", cy), Some(50));

    let [_, dee] = enter_level(&mut game, "dee");
    assert_eq!(game.get::<Networks>(bo).get("warmth", dee), Some(55));
}

#[test]
fn a_society_without_spawning_waits_for_the_games_entities() {
    let mut game = Game::new(None);
    game.open(game.load("porch").without_spawning());
    assert_eq!(count_members(&mut game), 0);
    assert!(game.on_stage().is_empty());

    let ada = game.spawn(Embodies::new("ada"));
    let bo = game.spawn(Character::new("bo", "Bo"));
    game.play(ada, bo, "Befriend");
    assert_eq!(count_members(&mut game), 2);
    assert_eq!(game.on_stage(), ["Ada", "Bo"]);

    game.despawn(bo);
    game.frames(2);
    assert_eq!(count_members(&mut game), 1);
    assert!(game.holds("friends(@ada, @bo)"));
}

/// A story in which the game's own Bo and Pat have made friends. Ada's entity is the plugin's.
fn with_two_of_the_games() -> (Game, [Entity; 3]) {
    let mut game = Game::start();
    let [ada] = game.cast(["ada"]);
    let bo = game.spawn(Embodies::new("bo"));
    let pat = game.spawn((Character::new("pat", "Pat"), Persistent));
    game.play(bo, pat, "Befriend");
    game.take_log();
    (game, [ada, bo, pat])
}

#[track_caller]
fn assert_only_the_games_went_on(game: &mut Game, [ada, bo, pat]: [Entity; 3]) {
    assert!(!game.exists(ada));
    assert_eq!(game.cast(["bo", "pat"]), [bo, pat]);
    assert_eq!(count_members(game), 4);
    assert_eq!(game.get::<Attributes>(bo).get("energy"), Some(50));
    assert_eq!(game.get::<Relationships>(pat).iter().count(), 0);
    assert!(!game.holds("friends(@bo, _)"));
}

#[test]
fn despawning_a_society_spares_the_games_entities_for_the_next() {
    let (mut game, [ada, bo, pat]) = with_two_of_the_games();
    game.despawn(game.society);
    game.frames(2);
    assert!(game.exists(bo) && game.exists(pat));
    assert_eq!(count_members(&mut game), 0);
    assert!(game.take_log().is_empty());

    game.open(game.load("porch"));
    assert_only_the_games_went_on(&mut game, [ada, bo, pat]);
}

#[test]
fn so_does_giving_it_another_world() {
    let (mut game, cast) = with_two_of_the_games();
    game.insert(game.society, game.load("porch"));
    game.until_logged("loaded");
    assert_only_the_games_went_on(&mut game, cast);
}
