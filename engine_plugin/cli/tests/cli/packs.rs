//! `cif add`, and `cif new --empty`.

use crate::harness::{Desk, Run, WORLD};

fn empty_world() -> Desk {
    let desk = Desk::with(&[]);
    desk.cif("new w --empty").exits(0);
    desk
}

#[test]
fn the_packs_are_listed_with_their_descriptions() {
    let desk = Desk::with(&[]);
    let listed = desk.cif("add --json").exits(0).json();
    let description = listed["packs"][1]["description"].as_str().unwrap();
    desk.cif("add")
        .exits(0)
        .prints(&format!("friendship  {description}\n"));
    desk.cif("add friendship").exits(2);
}

#[test]
fn an_empty_world_takes_a_pack_with_the_basics_and_plays() {
    let desk = empty_world();
    desk.cif("check w --strict")
        .exits(0)
        .prints("3 characters, 0 exchanges");
    desk.cif("add friendship w/world.ron")
        .exits(0)
        .prints("packs/basics/types.ron")
        .prints("packs/friendship/tests.ron");
    desk.cif("check w --strict").exits(0);
    desk.cif("simulate w").exits(0).prints("→");
}

#[test]
fn the_tutorials_town_does_what_the_page_shows() {
    let page = include_str!("../../../../docs/tutorial.md").replace("\r\n", "\n");
    let blocks = page.split("```text\n").skip(1);
    let blocks: Vec<&str> = blocks.filter_map(|it| it.split("```").next()).collect();
    let [cast, story, before, ours, after, ..] = blocks[..] else {
        panic!("the tutorial has lost its town");
    };

    let desk = empty_world();
    desk.cif("add friendship w").exits(0);
    desk.cif("add rivalry w").exits(0);
    desk.write("w/cast.ron", cast);
    shows(&desk.cif("simulate w --turns 40 --seed 1"), story);

    let question = "why maya kit challenge\n";
    shows(&desk.feed("console w", question), before);
    desk.write("w/ours.ron", ours);
    shows(&desk.feed("console w", question), after);
}

/// Checks each line of an excerpt, apart from those that the reader types.
fn shows(run: &Run, excerpt: &str) {
    let is_typed = |line: &&str| line.starts_with("$ ") || line.starts_with("0> ");
    for line in excerpt.lines().filter(|line| !is_typed(line)) {
        assert!(run.out.contains(line), "no `{line}` in:\n{}", run.out);
    }
}

#[test]
fn what_is_there_is_never_overwritten() {
    let desk = empty_world();
    desk.cif("add gossip w").exits(0);
    let edited = format!("// Mine.\n{}", desk.read("w/packs/basics/types.ron"));
    desk.write("w/packs/basics/types.ron", &edited);

    desk.cif("add rivalry w").exits(0);
    for pack in ["gossip", "basics"] {
        desk.cif(&format!("add {pack} w"))
            .exits(1)
            .complains(&format!("already has packs/{pack}"));
    }
    assert_eq!(desk.read("w/packs/basics/types.ron"), edited);
}

#[test]
fn a_clash_is_placed_in_the_worlds_own_file_and_nothing_is_written() {
    let desk = Desk::with_world(WORLD);
    desk.cif("add friendship w")
        .exits(1)
        .complains("world.ron:3:18: the category `trait`")
        .complains("the type `friends` is also a name in the pack `friendship`");
    assert!(!desk.path("w/packs").exists());
}

#[test]
fn a_world_may_use_a_packs_ids_but_have_no_other_errors() {
    let desk = empty_world();
    desk.write(
        "w/more.ron",
        r#"[Character(id: "ada", traits: ["shy", "amphibious"])]"#,
    );
    desk.cif("add romance w")
        .exits(1)
        .complains("more.ron:1:")
        .complains("`amphibious`");
    assert!(!desk.path("w/packs").exists());

    desk.write("w/more.ron", r#"[Character(id: "ada", traits: ["shy"])]"#);
    desk.cif("add romance w").exits(0);
}

#[test]
fn an_unknown_pack_gets_a_suggestion() {
    empty_world()
        .cif("add freindship w")
        .exits(1)
        .complains("did you mean `friendship`");
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_no_part_of_a_pack() {
    let desk = empty_world();
    desk.limited("-f 8", "add family w")
        .exits(1)
        .complains("can't write");
    assert!(!desk.path("w/packs").exists());
    desk.cif("add family w").exits(0);
}

#[test]
fn new_worlds_prefer_specific_outcomes() {
    let desk = empty_world();
    desk.cif("new tea").exits(0);
    for manifest in ["w/world.ron", "tea/world.ron"] {
        assert!(desk.read(manifest).contains("prefer: Specific"));
    }
}
