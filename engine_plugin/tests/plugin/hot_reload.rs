//! Edits to real files reach a running story, and broken ones don't.

use std::{fs, io::Write, time::Duration};

use bevy::prelude::*;
use bevy_cif::{Rescan, prelude::*};

use crate::harness::{Game, RULES, SCHEMA};

const WATCHER_ONLY: Rescan = Rescan(None);
const OFTEN: Rescan = Rescan(Some(Duration::from_millis(20)));

const EAGER: &str = r#"[Rule(wants: "start friends", weight: 50)]"#;
const MISSPELT: &str = r#"[Rule(wants: "start freinds", weight: 50)]"#;
const AS_AUTHORED: [&str; 2] = ["Praise", "Befriend"];
const WHEN_EAGER: [&str; 2] = ["Befriend", "Praise"];

/// A story in which Ada, who keeps her `Volitions`, has praised Bo.
fn start(rescan: Rescan) -> (Game, [Entity; 2]) {
    let mut game = Game::new(Some(rescan));
    game.open(game.load("porch"));
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.insert(ada, Volitions::default());
    game.play(ada, bo, "Praise");
    game.take_log();
    assert_eq!(game.volitions(ada, bo), AS_AUTHORED);
    (game, [ada, bo])
}

/// Waits for Ada's ranking to be this one, and checks that the story is still the same story.
#[track_caller]
fn await_ranking(game: &mut Game, [ada, bo]: [Entity; 2], ranking: [&str; 2]) {
    game.until(|game| game.volitions(ada, bo) == ranking);
    assert_eq!(game.cast(["ada", "bo"]), [ada, bo]);
    assert_eq!(game.live().step(), 1);
    assert_eq!(game.get::<Networks>(bo).get("warmth", ada), Some(60));
    assert!(game.get::<Statuses>(bo).has("cheerful", None));
}

#[test]
fn an_edit_changes_the_ranking_through_the_watcher() {
    let (mut game, pair) = start(WATCHER_ONLY);
    fs::write(game.path("porch/rules.ron"), EAGER).unwrap();
    await_ranking(&mut game, pair, WHEN_EAGER);
    game.until_logged("reloaded");

    fs::write(game.path("porch/rules.ron"), RULES).unwrap();
    await_ranking(&mut game, pair, AS_AUTHORED);
}

#[test]
fn a_broken_edit_leaves_the_old_world_running() {
    let (mut game, [ada, bo]) = start(WATCHER_ONLY);
    fs::write(game.path("porch/rules.ron"), MISSPELT).unwrap();
    assert!(game.until_logged("broken").contains("rules.ron:1:"));
    assert_eq!(game.ranking(ada, bo), AS_AUTHORED);
    game.play(ada, bo, "Praise");
    assert_eq!(game.get::<Networks>(bo).get("warmth", ada), Some(70));

    fs::write(game.path("porch/rules.ron"), EAGER).unwrap();
    game.until(|game| game.volitions(ada, bo) == WHEN_EAGER);
}

#[test]
fn a_save_by_rename_applies_and_an_editors_extras_are_ignored() {
    let (mut game, pair) = start(OFTEN);
    for extra in [
        "rules.ron~",
        "rules.ron.bak",
        ".rules.ron.swp",
        ".#rules.ron",
        "#rules.ron#",
        "~rules.ron",
    ] {
        fs::write(game.path("porch").join(extra), "not RON").unwrap();
    }
    fs::write(game.path("porch/rules.ron.tmp"), EAGER).unwrap();
    fs::rename(
        game.path("porch/rules.ron.tmp"),
        game.path("porch/rules.ron"),
    )
    .unwrap();
    await_ranking(&mut game, pair, WHEN_EAGER);
    assert!(
        game.take_log()
            .iter()
            .all(|line| line.starts_with("reloaded"))
    );
}

#[test]
fn a_file_moved_away_and_written_anew_loses_no_facts() {
    let knitting = |weight: i32| {
        format!(
            r#"[
                Flags(name: "hobby", types: ["knits"]),
                Rule(when: ["knits(i)"], wants: "start friends", weight: {weight}),
            ]"#
        )
    };
    let (mut game, [ada, bo]) = start(OFTEN);
    game.save("porch/hobbies.ron", &knitting(1));
    game.until_logged("reloaded");
    game.edit::<Traits>(ada).set("knits", true);
    game.frame();

    fs::rename(game.path("porch/hobbies.ron"), game.path("hobbies.old")).unwrap();
    game.until_logged("reloaded the world no longer has the type `knits`");
    assert!(!game.get::<Traits>(ada).has("knits"));

    game.save("porch/hobbies.ron", &knitting(50));
    await_ranking(&mut game, [ada, bo], WHEN_EAGER);
    assert!(game.get::<Traits>(ada).has("knits"));
}

#[test]
fn a_half_written_file_waits_until_it_is_finished() {
    let (mut game, [ada, bo]) = start(OFTEN);
    let (first, rest) = EAGER.split_at(EAGER.len() / 2);
    game.save("porch/rules.ron", first);
    game.until_logged("broken");
    assert_eq!(game.ranking(ada, bo), AS_AUTHORED);

    let mut file = fs::OpenOptions::new()
        .append(true)
        .open(game.path("porch/rules.ron"))
        .unwrap();
    file.write_all(rest.as_bytes()).unwrap();
    drop(file);
    await_ranking(&mut game, [ada, bo], WHEN_EAGER);
}

#[test]
fn a_world_broken_at_start_up_loads_once_it_is_fixed() {
    let mut game = Game::new(Some(OFTEN));
    game.save("porch/rules.ron", MISSPELT);
    game.society = game.spawn(game.load("porch"));
    game.until_logged("broken");
    assert!(!game.has::<LiveSociety>(game.society));

    game.save("porch/rules.ron", EAGER);
    game.until_logged("loaded");
    let [ada, bo] = game.cast(["ada", "bo"]);
    assert_eq!(game.ranking(ada, bo), WHEN_EAGER);
}

#[test]
fn a_file_broken_when_added_loads_once_it_is_fixed() {
    let (mut game, [ada, bo]) = start(OFTEN);
    game.save("porch/more rules/eager.ron", MISSPELT);
    assert!(
        game.until_logged("broken")
            .contains("more rules/eager.ron:1:")
    );
    assert_eq!(game.ranking(ada, bo), AS_AUTHORED);

    game.save("porch/more rules/eager.ron", EAGER);
    await_ranking(&mut game, [ada, bo], WHEN_EAGER);
}

#[test]
fn an_added_file_and_a_deleted_one_both_take_effect() {
    let (mut game, [ada, bo]) = start(OFTEN);
    game.save("porch/eager.ron", EAGER);
    fs::remove_file(game.path("porch/rules.ron")).unwrap();
    game.until(|game| {
        game.get::<Volitions>(ada)
            .toward(bo)
            .map(|offer| offer.score)
            .eq([50, 0])
    });
    await_ranking(&mut game, [ada, bo], WHEN_EAGER);
}

#[test]
fn a_new_character_gets_an_entity() {
    let (mut game, [ada, _]) = start(OFTEN);
    game.save(
        "porch/dee.ron",
        r#"[Character(id: "dee", name: "Dee", traits: ["bold"])]"#,
    );
    game.until_logged("reloaded");
    let [dee] = game.cast(["dee"]);
    assert!(game.get::<Traits>(dee).has("bold"));
    assert_eq!(game.volitions(ada, dee), AS_AUTHORED);
}

#[test]
fn a_renamed_type_is_an_error_at_every_stale_use() {
    let (mut game, [ada, bo]) = start(OFTEN);
    game.save("porch/schema.ron", &SCHEMA.replace("warmth", "fondness"));
    let broken = game.until_logged("broken");
    assert_eq!(
        [
            broken.matches("rules.ron:").count(),
            broken.matches("exchanges.ron:").count()
        ],
        [1, 2],
        "{broken}"
    );
    await_ranking(&mut game, [ada, bo], AS_AUTHORED);
}

#[test]
fn a_file_that_is_emptied_waits_to_be_written() {
    let (mut game, pair) = start(OFTEN);
    game.save("porch/rules.ron", "");
    assert!(game.until_logged("broken").contains("rules.ron:1:"));
    await_ranking(&mut game, pair, AS_AUTHORED);
    game.save("porch/rules.ron", EAGER);
    await_ranking(&mut game, pair, WHEN_EAGER);
}

#[cfg(unix)]
#[test]
fn links_are_refused_and_not_followed() {
    let mut game = Game::new(None);
    game.save("elsewhere.ron", EAGER);
    for (target, link) in [
        ("../elsewhere.ron", "eager.ron"),
        (".", "loop_a"),
        (".", "loop_b"),
    ] {
        std::os::unix::fs::symlink(target, game.path("porch").join(link)).unwrap();
    }
    game.society = game.spawn(game.load("porch"));
    let broken = game.until_logged("broken");
    assert!(
        ["eager.ron:1:", "loop_a:1:", "loop_b:1:"]
            .iter()
            .all(|place| broken.contains(place)),
        "{broken}"
    );
}
