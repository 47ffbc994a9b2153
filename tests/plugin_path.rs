//! The game stands on the plugin: its entities, its components, its hot reload and its workbench.

use std::{fs, path::Path, time::Duration};

use bevy::prelude::*;
use bevy_cif::{
    Rescan,
    cif::{Cause, Society},
    prelude::*,
};
use bevy_cif_workbench::Workbench;
use bevy_egui::egui::Key;
use prom_game::Screen;
use tempfile::TempDir;

use crate::player::Player;

/// Makes everyone want respect far more than anything else.
const EAGER: &str = r#"[Rule(wants: "raise cool", weight: 700, why: "the designer says so")]"#;

fn entity_of(player: &mut Player, id: &str) -> Entity {
    let school = player.school();
    school.entity(school.member(id).unwrap()).unwrap()
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

/// The game on a copy of its assets, which a test may edit.
struct Modder {
    player: Player,
    folder: TempDir,
}

impl Modder {
    fn at_title() -> Self {
        let folder = TempDir::new().unwrap();
        let assets = folder.path().join("assets");
        copy_folder(&crate::path("assets"), &assets);
        let mut player = Player::launch(&folder.path().join("data"), &assets, &[]);
        player
            .app
            .insert_resource(Rescan(Some(Duration::from_millis(200))));
        player.wait_for(Screen::Title);
        Self { player, folder }
    }

    /// Puts a file in place all at once, and waits until the game says something of it.
    fn edit(&mut self, file: &str, text: &str, awaited: &str) {
        let draft = self.folder.path().join("draft");
        fs::write(&draft, text).unwrap();
        fs::rename(draft, self.folder.path().join("assets/worlds").join(file)).unwrap();
        self.player.until(|player| player.sees(awaited));
    }
}

#[test]
fn a_turn_is_a_request_for_an_offer_from_the_initiators_volitions() {
    #[derive(Resource)]
    struct Asked(PlayExchange);

    let data = TempDir::new().unwrap();
    let mut player = Player::in_tutorial(data.path());
    player
        .app
        .add_observer(|request: On<PlayExchange>, mut commands: Commands| {
            commands.insert_resource(Asked(request.event().clone()));
        });
    let kenji = entity_of(&mut player, "kenji");
    let wren = entity_of(&mut player, "wren");
    let volitions = player.app.world().get::<Volitions>(kenji).unwrap();
    let best = volitions.toward(wren).next().unwrap().request.clone();

    player.play("Kenji", "Wren", &best.exchange);
    assert_eq!(player.app.world().resource::<Asked>().0, best);
}

#[test]
fn a_figure_is_its_members_entity_and_its_face_follows_their_statuses() {
    fn pictures(player: &mut Player, member: Entity) -> Vec<String> {
        let world = player.app.world_mut();
        let mut children = world.query::<&Children>();
        let parts: Vec<Entity> = children.query(world).iter_descendants(member).collect();
        let path = |part| Some(world.get::<Sprite>(part)?.image.path()?.to_string());
        parts.into_iter().filter_map(path).collect()
    }

    let data = TempDir::new().unwrap();
    let mut player = Player::in_tutorial(data.path());
    let [wren, blair] = ["wren", "blair"].map(|id| entity_of(&mut player, id));
    let world = player.app.world();
    assert_eq!(world.get(wren), Some(&Visibility::Inherited));
    assert_eq!(world.get(blair), Some(&Visibility::Hidden));

    let shocked = "art/faces/shocked.png".to_owned();
    assert!(!pictures(&mut player, wren).contains(&shocked));
    let mut statuses = player.app.world_mut().get_mut::<Statuses>(wren).unwrap();
    statuses.set("rattled", None, true);
    player.frames(2);
    assert!(pictures(&mut player, wren).contains(&shocked));
}

#[test]
fn a_live_edit_changes_the_cards_and_outlasts_an_undo() {
    let mut modder = Modder::at_title();
    modder
        .player
        .click(&["Stories", "Testing, One, Two", "Skip"]);
    modder.player.play("Kenji", "Wren", "Geek Out");

    modder.edit("prom/eager.ron", "[Rule(", "These files have mistakes");
    modder.edit("prom/eager.ron", EAGER, "Reloaded the school");
    let player = &mut modder.player;
    assert!(!player.sees("These files have mistakes"));
    assert_eq!(player.step(), 1);

    player.click(&["Undo", "Kenji", "Wren"]);
    assert_eq!(player.step(), 0);
    assert!(player.sees("he designer says so"));
}

#[test]
fn a_reload_keeps_the_second_of_two_saves_of_equal_length() {
    let mut modder = Modder::at_title();
    let saves = modder.folder.path().join("data/saves");
    let autosave = modder
        .folder
        .path()
        .join("data/autosaves/story-first_steps.ron");
    fs::create_dir_all(&saves).unwrap();
    modder
        .player
        .click(&["Stories", "Testing, One, Two", "Skip"]);
    for (name, exchange) in [("first", "Geek Out"), ("second", "Compliment")] {
        modder.player.play("Kenji", "Wren", exchange);
        fs::copy(&autosave, saves.join(name).with_extension("ron")).unwrap();
        modder.player.click(&["Undo"]);
    }

    for name in ["first", "second"] {
        modder.player.click(&["Menu", "Save or load", name]);
    }
    modder.edit("prom/eager.ron", EAGER, "Reloaded the school");
    assert!(modder.player.holds("played Compliment(@kenji, @wren) ever"));
    assert!(
        modder
            .player
            .holds("never played 'Geek Out'(@kenji, @wren)")
    );
}

#[test]
fn alt_prom_is_a_second_society_of_autonomous_characters_which_takes_up_a_new_file() {
    fn count<C: Component>(player: &mut Player) -> usize {
        let world = player.app.world_mut();
        world.query::<&C>().iter(world).count()
    }

    let mut modder = Modder::at_title();
    modder.player.click(&["Alt-Prom", "Just meddle"]);
    assert_eq!(count::<LiveSociety>(&mut modder.player), 2);
    let cast = count::<Autonomous>(&mut modder.player);
    assert!(cast > 2);

    let gatecrasher = r#"[Character(id: "gatecrasher", name: "Gatecrasher")]"#;
    modder.edit("alt_prom/late.ron", gatecrasher, "Gatecrasher");
    modder.player.frames(2);
    assert_eq!(count::<Autonomous>(&mut modder.player), cast + 1);

    modder.player.click(&["Menu", "Back to the title"]);
    assert_eq!(count::<LiveSociety>(&mut modder.player), 1);
    assert_eq!(count::<Autonomous>(&mut modder.player), 0);
}

#[test]
fn the_game_starts_once_a_broken_school_is_mended() {
    let folder = TempDir::new().unwrap();
    let assets = folder.path().join("assets");
    copy_folder(&crate::path("assets"), &assets);
    let broken = assets.join("worlds/prom/broken.ron");
    fs::write(&broken, "[Rule(").unwrap();

    let mut player = Player::launch(
        &folder.path().join("data"),
        &assets,
        &["--story", "new_kid"],
    );
    player.until(|player| player.sees("The game starts when they are mended"));
    fs::remove_file(broken).unwrap();
    player.wait_for(Screen::Play);
}

#[test]
fn turns_and_influence_follow_a_society_that_the_workbench_swaps_in() {
    let data = TempDir::new().unwrap();
    let mut player = Player::in_tutorial(data.path());
    let start = Society::clone(player.school());
    player.play("Kenji", "Wren", "Geek Out");
    player.play("Tobias", "Wren", "Put In a Good Word");
    let later = Society::clone(player.school());
    let turns = start.rulebook().story("first_steps").unwrap().days[0].turns;

    let school = player.school_entity();
    for (society, taken) in [(start, 0), (later, 2)] {
        let mut live = player
            .app
            .world_mut()
            .get_mut::<LiveSociety>(school)
            .unwrap();
        live.replace(society);
        player.frames(3);
        assert!(player.sees(&format!("{} turns left", turns - taken)));
        let sparkle = egui_phosphor::fill::SPARKLE;
        assert!(player.sees(&format!("{sparkle} {}", 2 + 2 * taken)));
    }
}

#[test]
fn the_workbench_opens_on_the_running_story_even_under_another_camera() {
    let data = TempDir::new().unwrap();
    let mut player = Player::in_tutorial(data.path());
    let world = player.app.world_mut();
    let first = world
        .query_filtered::<Entity, With<Camera>>()
        .single(world)
        .unwrap();
    world.despawn(first);
    world.spawn(Camera2d);
    player.frames(4);

    player.press(&[Key::F1]);
    assert!(player.app.world().resource::<Workbench>().is_open());
    assert!(player.sees("Volitions") && !player.sees("Who makes the next move?"));

    player.press(&[Key::F1]);
    assert!(player.sees("Who makes the next move?"));
}

#[test]
fn a_reversal_that_an_edit_has_ruled_out_keeps_the_turn() {
    let mut modder = Modder::at_title();
    modder.player.click(&[
        "Settings",
        "Freshman",
        "Close",
        "Stories",
        "Testing, One, Two",
        "Skip",
    ]);
    modder.player.save_up_influence();
    modder.player.click(&["Kenji", "Wren", "Geek Out", "Skip"]);
    let step = modder.player.step();

    let text =
        fs::read_to_string(crate::path("assets/worlds/prom/exchanges/geek_out.ron")).unwrap();
    let locked = text.replacen("when: [", r#"when: ["i is not @kenji", "#, 1);
    modder.edit("prom/exchanges/geek_out.ron", &locked, "Reloaded");

    modder.player.click(&["Reverse it"]);
    assert!(modder.player.sees("is not on offer"));
    assert_eq!(modder.player.step(), step);
}

#[test]
fn a_story_that_has_been_left_can_be_edited_away() {
    let mut modder = Modder::at_title();
    let extra = r#"[Story(
        id: "extra", title: "Detention", kind: Puzzle,
        days: [(title: "Monday", cast: ["kenji", "wren"], turns: 1)],
        endings: [(id: "bell", title: "The Bell")],
    )]"#;
    modder.edit("prom/extra.ron", extra, "Reloaded");
    modder.player.click(&["Stories", "Detention"]);
    modder.edit("prom/extra.ron", "[]", "unknown story `extra`");

    modder
        .player
        .click(&["Menu", "Back to the title", "Stories"]);
    assert!(modder.player.sees("Tough Crowd") && !modder.player.sees("Detention"));
}

#[test]
fn a_night_waits_while_its_world_has_a_clique_too_many() {
    let mut modder = Modder::at_title();
    modder
        .player
        .click(&["Alt-Prom", "Just meddle", "Card 1", "Dario"]);
    modder.edit(
        "alt_prom/third.ron",
        r#"[Thing(id: "chess_club")]"#,
        "on hold",
    );
    modder.edit("alt_prom/third.ron", "[]", "leans toward");

    let world = modder.player.app.world_mut();
    let mut societies = world.query::<&LiveSociety>();
    let mut history = societies.iter(world).flat_map(|it| it.history());
    assert!(
        history.any(|it| matches!(it.cause, Cause::Report(_))),
        "the card is remembered"
    );
}

#[test]
fn a_hint_goes_when_a_fact_is_changed_from_outside() {
    let data = TempDir::new().unwrap();
    let mut player = Player::in_tutorial(data.path());
    let goal = &crate::SCHOOL.story("first_steps").unwrap().goals[0];
    player.click(&["Goals", &format!("Hint for {}", goal.title)]);
    assert!(player.sees("Tell me more"));

    let wren = entity_of(&mut player, "wren");
    let mut statuses = player.app.world_mut().get_mut::<Statuses>(wren).unwrap();
    statuses.set("rattled", None, true);
    player.frames(2);
    assert!(!player.sees("Tell me more"));
}

#[test]
fn the_workbench_turns_to_the_society_that_is_on_screen() {
    let data = TempDir::new().unwrap();
    let mut player = Player::at_title(data.path());
    player.click(&["Alt-Prom", "Just meddle"]);
    player.press(&[Key::F1]);
    assert!(player.sees("Alt-Prom, step"));

    player.press(&[Key::F1]);
    player.click(&["Menu", "Back to the title"]);
    player.press(&[Key::F1]);
    assert!(player.sees(&format!("{}, step 0", crate::SCHOOL.name())));
}
