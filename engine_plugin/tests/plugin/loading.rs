//! `LoadSave` swaps a saved story into a running society, under the game's own entities.

use bevy::prelude::*;
use bevy_cif::{
    cif::{SavedStory, Snapshot},
    prelude::*,
};

use crate::harness::Game;

const KINDER: &str =
    r#"[Trigger(name: "Glow", edge: true, when: ["cheerful(x)"], then: ["energy(x) += 1"])]"#;

/// A story in which Ada has befriended Dee, who is not in the world's own cast.
fn save_with_dee() -> Snapshot {
    let mut game = Game::start();
    let [ada] = game.cast(["ada"]);
    let dee = game.spawn(Character::new("dee", "Dee"));
    game.play(ada, dee, "Befriend");
    game.live().snapshot()
}

/// The picnic after Ada has played these on Bo.
fn picnic_after(exchanges: &[&str]) -> SavedStory {
    let mut game = Game::picnic();
    let [ada, bo] = game.cast(["ada", "bo"]);
    for &exchange in exchanges {
        game.play(ada, bo, exchange);
    }
    game.save_story()
}

#[test]
fn members_keep_their_entities_and_the_rest_come_and_go() {
    let mut game = Game::start();
    let player = game.spawn((Embodies::new("ada"), Transform::from_xyz(1.0, 2.0, 3.0)));
    let eli = game.spawn(Character::new("eli", "Eli"));
    game.play(eli, player, "Praise");
    let [bo] = game.cast(["bo"]);
    game.take_log();

    let save = save_with_dee();
    game.request(LoadSave::snapshot(game.society, save.clone()));
    assert_eq!(game.take_log(), ["save loaded"]);
    assert_eq!(game.live().snapshot(), save);
    assert_eq!(game.cast(["ada", "bo"]), [player, bo]);
    assert_eq!(game.get::<Transform>(player).translation.z, 3.0);
    assert!(!game.exists(eli));

    let [dee] = game.cast(["dee"]);
    assert!(game.get::<Relationships>(player).has("friends", dee));
    assert!(!game.get::<Statuses>(player).has("cheerful", None));
}

#[test]
fn a_persistent_player_whom_the_save_lacks_joins_it() {
    let mut game = Game::start();
    let [ada] = game.cast(["ada"]);
    let pat = game.spawn((Character::new("pat", "Pat"), Persistent));
    game.play(pat, ada, "Befriend");
    game.take_log();

    game.request(LoadSave::snapshot(game.society, save_with_dee()));
    game.frame();
    assert_eq!(game.take_log(), ["save loaded"]);
    assert_eq!(game.cast(["pat"]), [pat]);
    assert!(!game.get::<Relationships>(pat).has("friends", ada));
}

#[test]
fn that_player_is_a_member_by_the_time_that_the_load_is_told() {
    #[derive(Resource)]
    struct WasMember(bool);

    let mut game = Game::start();
    let pat = game.spawn((Character::new("pat", "Pat"), Persistent));
    game.frame();
    let look = move |_: On<SaveLoaded>, social: Social, mut commands: Commands| {
        commands.insert_resource(WasMember(social.member(pat).is_ok()));
    };
    game.app.add_observer(look);

    game.request(LoadSave::snapshot(game.society, save_with_dee()));
    assert!(game.app.world().resource::<WasMember>().0);
}

#[test]
fn a_level_can_be_swapped_in_the_frame_of_the_load() {
    for spawns_members in [true, false] {
        let mut game = Game::new(None);
        let mut world = game.load("porch");
        if !spawns_members {
            world = world.without_spawning();
        }
        game.open(world);
        let player = game.spawn(Embodies::new("ada"));
        let bo = game.spawn(Embodies::new("bo"));
        game.frame();

        // Only the save has Dee, so she can't join until it is in.
        game.despawn(bo);
        let dee = game.spawn(Embodies::new("dee"));
        game.queue(LoadSave::snapshot(game.society, save_with_dee()));
        game.play(dee, player, "Praise");

        assert_eq!(game.take_log(), ["save loaded", "played Praise", "step 2"]);
        assert_eq!(game.cast(["ada", "dee"]), [player, dee]);
        assert!(game.get::<Relationships>(player).has("friends", dee));
        assert!(!game.on_stage().contains(&"Bo"));
    }
}

#[test]
fn it_can_be_asked_for_before_the_world_has_loaded() {
    let saved = picnic_after(&["Befriend"]);
    let mut game = Game::before_the_picnic();
    let player = game.spawn(Embodies::new("ada"));
    game.queue(LoadSave::story(game.society, saved.clone()));
    game.until(|game| game.has::<LiveStory>(game.society));

    assert_eq!(game.take_log(), ["loaded", "save loaded"]);
    assert_eq!(game.cast(["ada"]), [player]);
    assert_eq!(game.save_story(), saved);
}

#[test]
fn a_saved_story_keeps_its_undo() {
    let saved = picnic_after(&["Tease", "Praise"]);
    let mut game = Game::picnic();
    game.request(LoadSave::story(game.society, saved.clone()));
    assert_eq!(game.save_story(), saved);
    assert_eq!(game.past_moves(), 2);

    game.request(Undo(game.society));
    assert_eq!(game.save_story(), picnic_after(&["Tease"]));
}

#[test]
fn under_an_edited_world_it_falls_back_on_the_snapshot() {
    let saved = picnic_after(&["Praise"]);
    let mut game = Game::picnic();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.hot_reload("porch/kinder.ron", KINDER);

    // A replay would fire the new trigger.
    game.request(LoadSave::story(game.society, saved));
    assert_eq!(game.take_log(), ["save loaded"]);
    assert!(game.holds("energy(@bo) == 50 and warmth(@bo, @ada) == 60"));
    assert_eq!(game.story().turns_left(), Some(2));
    assert_eq!(game.past_moves(), 0);

    game.play(bo, ada, "Praise");
    assert_eq!(game.past_moves(), 1);
    assert_eq!(game.save_story().trace.moves.len(), 2);
}

#[test]
fn of_two_saves_of_equal_length_a_hot_reload_keeps_the_second() {
    let mut game = Game::picnic();
    let [ada, bo] = game.cast(["ada", "bo"]);
    let second = picnic_after(&["Befriend"]);
    game.request(LoadSave::story(game.society, picnic_after(&["Praise"])));
    game.request(LoadSave::story(game.society, second.clone()));

    game.hot_reload("porch/kinder.ron", KINDER);
    assert!(game.get::<Relationships>(ada).has("friends", bo));
    assert_eq!(game.get::<Networks>(bo).get("warmth", ada), Some(50));
    assert_eq!(game.save_story().trace, second.trace);
}

#[test]
fn a_snapshot_ends_the_story_that_was_being_played() {
    let mut game = Game::picnic();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.play(ada, bo, "Praise");

    game.request(LoadSave::snapshot(game.society, game.live().snapshot()));
    assert!(!game.has::<LiveStory>(game.society));
    assert_eq!(game.past_moves(), 0);
    assert_eq!(game.live().step(), 1);
}

#[test]
fn a_save_of_a_story_that_the_world_lacks_is_refused_and_nothing_changes() {
    let mut game = Game::start();
    game.advance(2);
    game.take_log();
    let before = game.live().snapshot();

    game.request(LoadSave::story(game.society, picnic_after(&["Praise"])));
    game.assert_refused("`picnic`");
    assert_eq!(game.live().snapshot(), before);
    assert!(!game.has::<LiveStory>(game.society));
}

#[test]
fn it_tells_what_in_the_save_no_longer_applies() {
    let saved = picnic_after(&["Tease"]);
    let mut game = Game::start();
    game.listen::<SaveLoaded>();
    game.request(LoadSave::snapshot(game.society, saved.snapshot));

    let notes = game.heard_once::<SaveLoaded>().notes;
    assert!(
        notes.iter().any(|it| it.contains("`angry_at`")),
        "{notes:#?}"
    );
}
